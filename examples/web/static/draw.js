// Draws a view. It knows no rules: every button comes from `legal_moves` or `refused`.
import { $, el } from "./dom.js";
import * as words from "./words.js";

const SEATS = ["A", "B", "C"];
const PLACES = ["near", "left", "right"];

/** Draw the whole table. A button calls `onMove(move, click)`. */
export function draw(view, plainNames, onMove) {
  // Isolated, a right-to-left name cannot reorder the sentence around it.
  const names = Object.fromEntries(SEATS.map((seat) => [seat, `\u2068${plainNames[seat]}\u2069`]));
  const button = (move, properties, ...children) =>
    el("button", { onclick: (click) => onMove(move, click), ...properties }, ...children);

  document.title = view.is_my_turn ? "Your turn · 3-2-5" : "3-2-5";
  const { rounds, target } = view.rules;
  $("round").textContent = `Round ${view.round_number}${target ? `, playing to ${target}` : ` of ${rounds}`}`;
  $("trump").textContent = view.trump ? `Trump ${words.SIGNS[view.trump]} ${words.SUITS[view.trump]}` : "";
  $("trump").className = `suit-${view.trump}`;
  $("prompt").textContent = words.promptText(view, names);
  $("prompt").classList.toggle("mine", view.is_my_turn);
  for (const seat of SEATS) $(placeOf(seat, view)).replaceChildren(...player(seat, view, names));
  $("centre").replaceChildren(...centre(view, names, button), ...notes(view, names));
  $("hand").replaceChildren(...view.hand.map((card) => heldCard(card, view, button)));
  $("reasons").textContent = reasons(view.refused);
  $("last-trick").replaceChildren(view.last_trick ? trick(view.last_trick, view, names) : "None yet.");
  $("scores").replaceChildren(scoreSheet(view, names));
  $("rules").textContent = Object.entries(view.rules)
    .map(([rule, value]) => words.spaced(`${rule}: ${value ?? "none"}`))
    .join(" · ");
}

function placeOf(seat, view) {
  return PLACES.at(SEATS.indexOf(seat) - SEATS.indexOf(view.seat ?? "A"));
}

function picture(card) {
  const alt = card ? words.cardName(card) : "face-down card";
  return el("img", { src: `cards/${card ?? "back"}.svg`, alt, draggable: false });
}

function backs(count, picked) {
  const cards = Array.from({ length: count }, () => picture(null));
  cards[picked]?.classList.add("raised");
  return el("div", { className: "fan", role: "img", ariaLabel: words.counted(count, "card") }, ...cards);
}

function player(seat, view, names) {
  const lit = seat === view.turn || view.winners.includes(seat);
  const plate = el(
    "div",
    { className: lit ? "plate lit" : "plate" },
    el("strong", {}, names[seat]),
    `${view.tricks_won[seat]} of ${words.counted(view.contracts[seat], "trick")}`,
    seat === view.dealer ? el("span", { className: "dealer" }, "Dealer") : "",
  );
  return seat === view.seat ? [plate] : [plate, backs(view.hand_sizes[seat])];
}

function centre(view, names, button) {
  const { phase } = view;
  const choices = view.legal_moves.filter((move) => !move.card);
  if (choices.length) return offers(choices, names, button);
  if (phase.type === "drawing") return [backs(view.hand_sizes[phase.debtor], phase.position)];
  if (phase.type === "giving_back") {
    return [el("figure", {}, picture(view.drawn), el("figcaption", {}, `Pulled from ${names[phase.debtor]}`))];
  }
  if (view.current_trick.length) return [trick({ plays: view.current_trick }, view, names)];
  // A finished trick stays until the next lead, and the tenth until the next deal.
  const lingers = view.completed_tricks.length || phase.type === "dealing";
  return lingers && view.last_trick ? [trick(view.last_trick, view, names)] : [];
}

/** A face-down fan for each debtor, and a button for every other move. */
function offers(moves, names, button) {
  const pulls = moves.filter((move) => move.type === "pull");
  const fans = [...new Set(pulls.map((move) => move.debtor))].map((debtor) => {
    const label = (move) => `Pull card ${move.position + 1} from ${names[debtor]}`;
    const cards = pulls
      .filter((move) => move.debtor === debtor)
      .map((move) => button(move, { ariaLabel: label(move) }, picture(null)));
    const fan = el("div", { className: "fan" }, ...cards);
    return el("figure", {}, fan, el("figcaption", {}, `${names[debtor]}'s cards`));
  });
  const others = moves
    .filter((move) => move.type !== "pull")
    .map((move) => button(move, { className: `choice suit-${move.suit}` }, words.moveText(move)));
  return [...fans, el("div", { className: "choices" }, ...others)];
}

function trick({ plays, winner }, view, names) {
  const figures = plays.map(({ seat, card }) => {
    const className = `${placeOf(seat, view)}${seat === winner ? " won" : ""}`;
    const caption = el("figcaption", {}, names[seat], seat === winner ? " wins" : "");
    return el("figure", { className }, picture(card), caption);
  });
  return el("div", { className: "trick" }, ...figures);
}

function notes(view, names) {
  const lines = view.debts.map(
    ({ debtor, creditor, count }) => `${names[debtor]} owes ${names[creditor]} ${words.counted(count, "pull")}.`,
  );
  const exchange = view.exchanges.at(-1);
  if (exchange?.drawn && !view.completed_tricks.length) {
    const [drawn, given] = [exchange.drawn, exchange.given].map(words.cardSign);
    lines.push(`${names[exchange.creditor]} took ${drawn} and gave ${names[exchange.debtor]} ${given}.`);
  }
  if (view.shown.length) lines.push(`Shown for trump: ${view.shown.map(words.cardSign).join(" ")}.`);
  return lines.length ? [el("p", {}, lines.join(" "))] : [];
}

function heldCard(card, view, button) {
  const move = view.legal_moves.find((move) => move.card === card);
  const reason = view.refused[card];
  let element = picture(card);
  if (move) {
    element = button(move, {}, element);
  } else if (reason) {
    // Not `disabled`, so that a keyboard or a finger can still ask why.
    const title = `Not the ${words.cardName(card)}: ${words.reasonText(reason)}.`;
    const onclick = () => ($("error").textContent = title);
    element = el("button", { className: "refused", ariaDisabled: "true", title, onclick }, element);
  }
  element.id = `card-${card}`;
  element.classList.toggle("raised", card === view.drawn);
  return element;
}

function reasons(refused) {
  const cards = (reason) => Object.keys(refused).filter((card) => refused[card] === reason);
  return [...new Set(Object.values(refused))]
    .map((reason) => `Not ${cards(reason).map(words.cardSign).join(" ")}: ${words.reasonText(reason)}.`)
    .join(" ");
}

function scoreSheet(view, names) {
  const row = (heading, tag, cell) =>
    el("tr", {}, el("th", {}, heading), ...SEATS.map((seat) => el(tag, {}, ...cell(seat))));
  const rounds = view.results.map(({ points, tricks_won, contracts }, index) =>
    row(index + 1, "td", (seat) => [points[seat], el("small", {}, ` (${tricks_won[seat]}/${contracts[seat]})`)]),
  );
  const total = row("Total", "th", (seat) => [view.scores[seat]]);
  return el("table", {}, row("Round", "th", (seat) => [names[seat]]), ...rounds, total);
}
