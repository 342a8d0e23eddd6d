// The dialog over the table: how to play, the felt's full text, questions, and a round's review.
import { captioned, fan, held, marked } from "./cards.js";
import { $, el, paragraphs, voiced, write } from "./dom.js";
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

/** Show everything that fit.js may have left out of the felt. */
export function showDetails({ view, words, spoken }) {
  const lines = [...$("lines").children].map((line) => line.cloneNode(true));
  for (const line of lines) line.hidden = false;
  // The pulls from one fan all have the same words.
  const choices = new Set(
    view.words.moves
      .filter((_, index) => !view.legal_moves[index].card)
      .map(({ label, effect }) => `${label}: ${effect}`),
  );
  const prompt = el("p", {}, ...voiced(view.words.prompt, spoken.prompt));
  open(words.heading, ...lines, prompt, ...paragraphs([...choices]));
}

/** Show a `warning`, and a button with that `label` to go ahead all the same. */
export function confirmFirst(label, warning, onConfirmed) {
  const onclick = () => {
    $("dialog").close();
    scrollTo(0, 0);
    onConfirmed();
  };
  open(label, el("p", {}, warning), el("button", { className: "choice", onclick }, label));
}

/** Change the warning above the button of that `label`, if it is being shown. */
export function rewarn(label, warning) {
  if (!$("dialog").open || $("dialog-title").textContent !== label) return;
  if (warning) write($("dialog-body").firstChild, warning);
  else $("dialog").close();
}

export function awaitReview(round) {
  open(`${say("review")}: ${say("round")} ${round}`, el("p", {}, say("thinking")));
  awaitedRound = round;
}

export function showReview({ round, mistakes, text }) {
  if (!awaitedRound || round !== awaitedRound) return;
  awaitedRound = null;
  $("dialog-body").replaceChildren(
    ...(mistakes.length ? mistakes.map(mistake) : paragraphs([text])),
  );
}

/** Show why a review will not come, if one is awaited. */
export const failReview = (text) => showReview({ round: awaitedRound, mistakes: [], text });

function mistake({ moment, text, view, played, best }) {
  const { sorted_hand, trumps, current_trick } = view;
  const cards = sorted_hand.map((card) =>
    held(
      card,
      marked({
        trump: trumps.includes(card),
        played: card === played.move.card,
        hinted: card === best.move.card,
      }),
    ),
  );
  const plays = current_trick.map(({ card }) =>
    held(card, marked({ trump: trumps.includes(card) })),
  );
  const table = plays.length ? captioned(fan(plays), say("current_trick")) : "";
  return el(
    "article",
    {},
    el("h3", {}, moment),
    el("div", { className: "position" }, captioned(fan(cards), say("hand")), table),
    el("p", {}, text),
  );
}

$("close").onclick = () => $("dialog").close();
