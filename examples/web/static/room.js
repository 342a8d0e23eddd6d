// The strip at the top of the window: the table's notices, an open proposal, and being away.
// It floats, so that what another player does never moves a button under a finger.
import { $, el, voiced, write } from "./dom.js";
import { placeNotice } from "./fit.js";

const READING_MS = 8000;
const MOST_NOTICES = 3;

export function drawRoom({ view, notices, requests, proposal, words, has_rematch }) {
  // Once the next game has begun, nobody is left to answer a proposal in this one.
  const isOpen = proposal && !has_rematch;
  write($("proposal-text"), isOpen ? proposal.text : "");
  for (const request of ["agree", "refuse"])
    $(request).hidden = !isOpen || !requests.includes(request);
  $("return").hidden = !words.away || view.is_over;
  write($("away-text"), $("return").hidden ? "" : words.away);

  // The two standing lines already say these things.
  const isSaid = ({ kind, seat }) =>
    kind === "proposed" || (kind === "agreed" && isOpen) || (kind === "away" && seat === view.seat);
  for (const notice of notices) if (!isSaid(notice)) announce(notice);
}

/** Show a notice for long enough to read it, however fast the game goes on. */
function announce({ text, spoken }) {
  const line = el("p", {}, ...voiced(text, spoken));
  $("notices").append(line);
  setTimeout(() => line.remove(), READING_MS);
  if ($("notices").children.length > MOST_NOTICES) $("notices").firstChild.remove();
}

$("notices").onclick = () => $("notices").replaceChildren();
new ResizeObserver(() => {
  document.body.style.setProperty("--room", `${$("room").offsetHeight}px`);
  placeNotice();
}).observe($("room"));
