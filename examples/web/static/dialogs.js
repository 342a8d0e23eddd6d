// What opens over the table: how to play, and the review of a round.
import { captioned, fan, held, marked } from "./cards.js";
import { $, el, paragraphs } from "./dom.js";
import { say } from "./words.js";

let awaitedRound = null;

function open(title, ...content) {
  awaitedRound = null;
  $("dialog-title").textContent = title;
  $("dialog-body").replaceChildren(...content);
  if (!$("dialog").open) $("dialog").showModal();
}

export function showRules({ how_to_play, house_rules }) {
  const settings = house_rules
    .filter(({ value }) => value !== null)
    .flatMap(({ label, value, choices }) => [
      el("dt", {}, label),
      el("dd", {}, choices?.[value] ?? value),
    ]);
  open(
    say("how_to_play"),
    ...paragraphs(how_to_play),
    el("h2", {}, say("house_rules")),
    el("dl", {}, ...settings),
  );
}

export function awaitReview(round) {
  open(`${say("review")}: ${say("round")} ${round}`, el("p", {}, say("thinking")));
  awaitedRound = round;
}

/** Return the round whose review somebody is waiting for, if any. */
export const awaitedReview = () => ($("dialog").open ? awaitedRound : null);

export function showReview({ round, mistakes, text }) {
  if (round !== awaitedReview()) return;
  awaitedRound = null;
  $("dialog-body").replaceChildren(
    ...(mistakes.length ? mistakes.map(mistake) : paragraphs([text])),
  );
}

function mistake({ moment, text, hand, trumps, current_trick, played, best }) {
  const cards = hand.map((card) =>
    held(
      card,
      marked({
        trump: trumps.includes(card),
        played: card === played.move.card,
        hinted: card === best.move.card,
      }),
    ),
  );
  const table = current_trick.length
    ? captioned(fan(current_trick.map(({ card }) => held(card))), say("current_trick"))
    : "";
  return el(
    "article",
    {},
    el("h3", {}, moment),
    el("div", { className: "position" }, captioned(fan(cards), say("hand")), table),
    el("p", {}, text),
  );
}

$("close").onclick = () => $("dialog").close();
