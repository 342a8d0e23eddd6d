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

  if (overflows()) $("felt").classList.add("brief");
  for (const [index, line] of lines.entries()) {
    if (!overflows()) return;
    line.hidden = true;
    $("earlier").hidden = false;
    write($("earlier"), say("more_lines", { count: index + 1 }));
  }
  if (overflows()) $("felt").classList.add("bare");
}

addEventListener("resize", fit);
