// Draws the felt. It knows no rules: the update brings every legal move and every sentence.
import { SEATS, backs, captioned, fan, held, picture, placeOf, trick } from "./cards.js";
import { $, el, paragraphs, redraw, write } from "./dom.js";
import { drawHand } from "./hand.js";
import { resultSheet } from "./scores.js";
import { say, words } from "./words.js";

/** Draw an update. `story` is the news so far, and `result` a `round_ended` event to show. */
export function drawFelt(update, { story, result, goal }, moves) {
  const { view } = update;
  // Between rounds the view is already in the next one, but the felt shows the last.
  const isBehind = result && !view.is_over;
  write($("heading"), isBehind ? `${say("round")} ${result.round_number}` : update.words.heading);
  drawTrump(isBehind ? null : view.trump);
  drawPrompt(update, isBehind);
  $("felt").classList.toggle("resting", Boolean(result));
  $("felt").classList.toggle("early", !view.completed_tricks.length);
  for (const seat of SEATS)
    $(placeOf(seat, view.seat)).replaceChildren(...player(seat, update, result));
  $("lines").replaceChildren(...ledger(update, story, goal));
  redraw($("centre"), ...(result ? roundResult(result, update) : business(update, story, moves)));
  drawHand(update, moves);
}

function drawPrompt({ view, words, spoken, players, away }, isBehind) {
  const present = SEATS.filter((s) => !players[s].bot && ![...away, ...view.resigned].includes(s));
  const isReadingAlone = isBehind && present.length === 1 && present[0] === view.seat;
  const isMine = Boolean(isReadingAlone) || (view.is_my_turn && present.includes(view.seat));
  // A result covers the choices, so the prompt must not ask for one.
  const urging = isReadingAlone ? say("read_on") : say("awaited");
  const instead = isBehind && (isMine ? urging : words.brief_prompt);
  write($("full-prompt"), instead || view.words.prompt);
  write($("brief-prompt"), instead || words.brief_prompt);
  write($("spoken-prompt"), instead || spoken.prompt);
  $("prompt").classList.toggle("mine", isMine);
}

function drawTrump(suit) {
  $("trump").hidden = !suit;
  if (!suit) return;
  $("trump").replaceChildren(
    `${say("trump")}: `,
    el("b", { className: `suit-${suit}` }, words.suits[suit]),
  );
}

function player(seat, { view, players, words }, result) {
  const lit = view.winners.includes(seat) || seat === view.turn;
  const said = words.seats[seat];
  // A result has its own dealer.
  const badges = said.badges.filter((badge) => badge !== say("dealer"));
  if (seat === (result?.result ?? view).dealer) badges.unshift(say("dealer"));
  const plate = el(
    "div",
    { className: lit ? "plate lit" : "plate" },
    el("strong", { dir: "auto" }, players[seat].name),
    el("p", {}, (result ? said.result : said.standing).replace(" · ", "\n")),
    el("div", { className: "badges" }, ...badges.map((text) => el("span", {}, text))),
  );
  return seat === view.seat || result ? [plate] : [plate, backs(view.hand_sizes[seat])];
}

/** Return what happened before the play. It stays on the felt until the first trick is over. */
function ledger({ view, words }, story, goal) {
  if (view.completed_tricks.length || view.is_over) return [];
  const shown = captioned(fan(view.shown.map((card) => held(card))), say("shown"));
  // If this player took part in any exchange, those between the other two are left out.
  const own = words.exchanges.filter((_, index) => view.exchanges[index].drawn);
  const forgone = story
    .slice(story.findLastIndex(({ type }) => type === "round_ended") + 1)
    .filter(({ type, in_tricks }) => type === "waived" || in_tricks);
  const lines = [
    ...(own.length ? own : words.exchanges),
    ...forgone.map(({ text }) => text),
    ...words.debts,
  ];
  return [
    ...paragraphs(view.results.length ? [] : [goal]),
    ...(view.shown.length ? [shown] : []),
    ...paragraphs(lines),
  ];
}

function roundResult(result, update) {
  const sheet = el("div", { className: "result" }, resultSheet(result, update.players));
  return [sheet, captioned(trick("last_trick", update), say("last_trick"))];
}

function business(update, story, moves) {
  const { view } = update;
  const choices = view.legal_moves
    .map((move, index) => ({ move, ...view.words.moves[index] }))
    .filter(({ move }) => !move.card);
  if (choices.length) return offers(choices, moves);
  if (view.phase.type === "drawing")
    return [backs(view.hand_sizes[view.phase.debtor], view.phase.position)];
  if (view.phase.type === "giving_back") return [captioned(picture(view.drawn), say("drawn"))];
  if (view.current_trick.length) return [trick("current_trick", update)];
  // A finished trick stays until the next lead.
  if (!view.completed_tricks.length) return [];
  const won = story.findLast(({ type }) => type === "trick_won");
  return [trick("last_trick", update), el("p", { className: "win" }, won?.text ?? "")];
}

/** Return a face-down fan for each debtor, and a button for every other move. */
function offers(choices, moves) {
  const button = (move, properties, ...children) => {
    const element = el("button", { onclick: () => moves.choose(move), ...properties }, ...children);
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

/** Point at the button that makes `move`, or at none. */
export function highlight(move) {
  $("felt").querySelector(".hinted")?.classList.remove("hinted");
  if (!move) return;
  const buttons = [...$("centre").querySelectorAll("button")];
  const button =
    $(`card-${move.card}`) ?? buttons.find(({ dataset }) => dataset.move === JSON.stringify(move));
  button?.classList.add("hinted");
}
