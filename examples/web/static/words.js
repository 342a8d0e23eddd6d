// The wire's codes in English.

export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
export const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack" };
const REASONS = {
  must_follow_suit: "you must follow suit",
  just_drawn: "you have just drawn it",
  suit_too_short: "too few of the suit would stay behind",
};

export const spaced = (code) => String(code).replaceAll("_", " ");
export const reasonText = (reason) => REASONS[reason] ?? spaced(reason);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const cardSign = (card) => card.slice(0, -1) + SIGNS[card.at(-1)];

export function cardName(card) {
  const rank = card.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${SUITS[card.at(-1)]}`;
}

export function moveText(move) {
  switch (move.type) {
    case "name_trump":
      return `${SIGNS[move.suit]} ${SUITS[move.suit]}`;
    case "decline_trump":
      return "Decline";
    case "settle":
      return move.in_tricks ? "Pay in tricks" : "Pay in cards";
    case "waive":
      return "Waive your pulls";
  }
}

/** Say what the game is waiting for. */
export function promptText(view, names) {
  const { phase } = view;
  const ask = (task) => (view.is_my_turn ? `Your turn: ${task}.` : `${names[view.turn]} is to ${task}.`);
  switch (phase.type) {
    case "dealing":
      return `${names[view.dealer]} is dealing…`;
    case "settling":
      return ask(`settle with ${names[phase.debt.creditor]}`);
    case "pulling":
      return ask("pull a card");
    case "drawing":
      return `${names[phase.creditor]} is pulling a card from ${names[phase.debtor]}…`;
    case "giving_back":
      return ask(`give ${names[phase.debtor]} a card`);
    case "naming_trump":
      return ask("name trump");
    case "playing":
      return ask(view.current_trick.length ? "play" : "lead");
    case "finished": {
      const winners = new Intl.ListFormat("en").format(view.winners.map((seat) => names[seat]));
      return `${winners} ${view.winners.length > 1 ? "share the win" : "wins the game"}.`;
    }
  }
}
