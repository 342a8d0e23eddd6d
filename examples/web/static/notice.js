// The line above the hand: a refusal, a hint, or word of a click that did nothing.
import { $, write } from "./dom.js";

const READING_MS = 2500;
let shownAt = 0;
let timer;

export function notify(text, kind = "error") {
  clearTimeout(timer);
  shownAt = performance.now();
  $("notice").className = kind;
  write($("notice"), text);
}

/** The game has moved on. A hint goes at once, and a refusal once there was time to read it. */
export function retireNotice() {
  const wait = $("notice").className === "error" ? shownAt + READING_MS - performance.now() : 0;
  clearTimeout(timer);
  if (wait > 0) timer = setTimeout(() => notify(""), wait);
  else write($("notice"), "");
}
