// The line that floats over the felt, and shows a refusal, a hint, or why a press did nothing.
import { $, voiced } from "./dom.js";
import { placeNotice } from "./fit.js";

const READING_MS = 2500;
let shownAt = 0;
let timer;

export function notify(text, kind = "error", spoken = text) {
  clearTimeout(timer);
  shownAt = performance.now();
  $("notice").className = kind;
  $("notice").replaceChildren(...voiced(text, spoken));
  placeNotice();
}

/** Clear the notice after a move. A refusal stays until there has been time to read it. */
export function retireNotice() {
  const wait = $("notice").className === "error" ? shownAt + READING_MS - performance.now() : 0;
  clearTimeout(timer);
  if (wait > 0) timer = setTimeout(() => notify("", ""), wait);
  else notify("", "");
}

$("notice").onclick = () => notify("", "");
