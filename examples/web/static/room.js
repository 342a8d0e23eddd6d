// The room's messages on the felt: the table's notices, an open proposal, and being away.
import { $, el, voiced, write } from "./dom.js";
import { fit } from "./fit.js";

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
  for (const notice of notices) {
    // What became of an earlier proposal would read as the answer to this one.
    if (notice.kind === "proposed") dismiss(...$("notices").querySelectorAll(".answer"));
    if (!isSaid(notice)) announce(notice);
  }
}

/** Show a notice for long enough to read it, however fast the game goes on. */
function announce({ text, spoken, request }) {
  const line = el("p", { className: request ? "answer" : "" }, ...voiced(text, spoken));
  $("notices").append(line);
  setTimeout(() => dismiss(line), READING_MS);
  if ($("notices").children.length > MOST_NOTICES) $("notices").firstChild.remove();
}

function dismiss(...lines) {
  for (const line of lines) line.remove();
  fit();
}

$("notices").onclick = () => dismiss(...$("notices").children);
