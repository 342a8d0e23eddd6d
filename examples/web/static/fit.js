// Makes the felt's contents fit the window, by leaving out the least needed words first.
// A button opens whatever is left out. The classes that are set here take effect in felt.css.
import { $, write } from "./dom.js";
import { say } from "./words.js";

const overflows = () => $("middle").scrollHeight > $("middle").clientHeight;

export function fit() {
  shorten();
  placeNotice();
}

/** Float the notice above the prompt, or at the top if it would cover the play. It moves nothing. */
export function placeNotice() {
  $("notice").classList.remove("aloft");
  const { top } = $("notice").getBoundingClientRect();
  const play = [...$("centre").children].map((part) => part.getBoundingClientRect().bottom);
  $("notice").classList.toggle("aloft", top < Math.max(...play));
}

function shorten() {
  const lines = [...$("lines").children];
  $("felt").classList.remove("brief", "bare");
  $("earlier").hidden = true;
  for (const line of lines) line.hidden = false;

  // Another player's message takes its space from the ledger first, so the choices keep their size.
  $("room").style.position = "absolute";
  if (overflows()) $("felt").classList.add("brief");
  $("room").style.position = "";
  for (const [index, line] of lines.entries()) {
    if (!overflows()) return;
    line.hidden = true;
    $("earlier").hidden = false;
    write($("earlier"), say("more_lines", { count: index + 1 }));
  }
  for (const step of ["brief", "bare"]) if (overflows()) $("felt").classList.add(step);
}

addEventListener("resize", fit);
