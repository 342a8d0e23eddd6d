// Draws the felt. It knows no rules: the update brings every legal move and every sentence.
import { SEATS, backs, captioned, fan, held, picture, placeOf, trick } from "./cards.js";
import { $, el, paragraphs, write } from "./dom.js";
import { drawHand } from "./hand.js";
import { resultSheet } from "./scores.js";
import { say, words } from "./words.js";

/** Draw an update. `result` is a `round_ended` event, for as long as it should stay in view. */
export function drawFelt(update, { result, lastWin, goal }, moves) {
  const { view } = update;
  document.title = view.is_my_turn ? `● 3-2-5 · ${view.words.prompt}` : "3-2-5";
  write($("heading"), update.words.heading);
  drawTrump(view.trump);
  write($("prompt"), view.words.prompt);
  $("prompt").classList.toggle("mine", view.is_my_turn);
  $("felt").classList.toggle("resting", Boolean(result));
  $("felt").classList.toggle("early", !view.completed_tricks.length);
  for (const seat of SEATS)
    $(placeOf(seat, view.seat)).replaceChildren(...player(seat, update, result));
  $("ledger").replaceChildren(...(result ? [] : paragraphs(ledger(update, goal))));
  $("centre").replaceChildren(
    ...(result ? roundResult(result, update) : centre(update, lastWin, moves)),
  );
  $("ledger").scrollTop = $("ledger").scrollHeight;
  drawHand(update, moves);
}

function drawTrump(suit) {
  $("trump").hidden = !suit;
  if (!suit) return;
  $("trump").replaceChildren(
    `${say("trump")}: `,
    el("b", { className: `suit-${suit}` }, words.suits[suit]),
  );
}

function player(seat, { view, names, words }, result) {
  const lit = view.winners.includes(seat) || (seat === view.turn && !result);
  const plate = el(
    "div",
    { className: lit ? "plate lit" : "plate" },
    el("strong", { dir: "auto" }, names[seat]),
    (result?.words.results ?? words.standings)[seat].replace(" · ", "\n"),
    seat === (result?.result ?? view).dealer
      ? el("span", { className: "dealer" }, say("dealer"))
      : "",
  );
  return seat === view.seat || result ? [plate] : [plate, backs(view.hand_sizes[seat])];
}

/** What came before the play: it stays until the first trick is over. */
function ledger({ view, words }, goal) {
  if (view.completed_tricks.length) return [];
  if (!view.results.length) return [goal];
  // A player's own exchanges come before all else, and the prompt to pull already tells the debts.
  const own = words.exchanges.filter((_, index) => view.exchanges[index].drawn);
  const debts = view.legal_moves.some(({ type }) => type === "pull") ? [] : words.debts;
  return [...(own.length ? own : words.exchanges), ...debts];
}

function roundResult(result, update) {
  const sheet = el(
    "div",
    { className: "result" },
    resultSheet(result, update.names),
    ...paragraphs(result.words.debts),
  );
  return [sheet, captioned(trick(update.view.last_trick, update), say("last_trick"))];
}

function centre(update, lastWin, moves) {
  const { view } = update;
  const shown = view.shown.length && !view.completed_tricks.length;
  const cards = shown
    ? [
        el(
          "div",
          { className: "shown" },
          captioned(fan(view.shown.map((card) => held(card))), say("shown")),
        ),
      ]
    : [];
  return [...cards, ...business(update, lastWin, moves)];
}

function business(update, lastWin, moves) {
  const { view } = update;
  const choices = view.legal_moves
    .map((move, index) => ({ move, ...view.words.moves[index] }))
    .filter(({ move }) => !move.card);
  if (choices.length) return offers(choices, moves);
  if (view.phase.type === "drawing")
    return [backs(view.hand_sizes[view.phase.debtor], view.phase.position)];
  if (view.phase.type === "giving_back") return [captioned(picture(view.drawn), say("drawn"))];
  if (view.current_trick.length) return [trick({ plays: view.current_trick }, update)];
  // A finished trick stays until the next lead.
  return view.completed_tricks.length
    ? [trick(view.last_trick, update), el("p", { className: "win" }, lastWin)]
    : [];
}

/** A face-down fan for each debtor, and a button for every other move. */
function offers(choices, moves) {
  const button = (move, properties, ...children) => {
    const element = el(
      "button",
      { onclick: (click) => moves.choose(move, click), ...properties },
      ...children,
    );
    element.classList.add("offered");
    element.dataset.move = JSON.stringify(move);
    return element;
  };
  const pulls = choices.filter(({ move }) => move.type === "pull");
  const fans = [...new Set(pulls.map(({ move }) => move.debtor))].map((debtor) => {
    const theirs = pulls.filter(({ move }) => move.debtor === debtor);
    const cards = theirs.map(({ move, label, effect }) =>
      button(move, { ariaLabel: `${label} (${move.position + 1})`, title: effect }, picture(null)),
    );
    return captioned(fan(cards), theirs[0].label);
  });
  const others = choices
    .filter(({ move }) => move.type !== "pull")
    .map(({ move, label, effect }) =>
      button(
        move,
        { className: move.suit ? "choice suit" : "choice", title: effect },
        el("b", { className: `suit-${move.suit}` }, label),
        el("small", {}, effect),
      ),
    );
  return [
    el("div", { className: "pulls" }, ...fans),
    el("div", { className: "choices" }, ...others),
  ];
}

/** Point at the button that makes `move`. */
export function highlight(move) {
  const buttons = [...$("centre").querySelectorAll("button")];
  const button =
    $(`card-${move.card}`) ?? buttons.find(({ dataset }) => dataset.move === JSON.stringify(move));
  button?.classList.add("hinted");
}
