// The player's own cards. Each is always a button, so that a click on any of them gets an answer.
import { marked, picture } from "./cards.js";
import { $, el } from "./dom.js";
import { say, words } from "./words.js";

export function drawHand({ view }, moves) {
  const buttons = view.sorted_hand.map((card) => {
    // A card keeps its button, so that neither the focus nor a click is lost to an update.
    const button = $(`card-${card}`) ?? el("button", { id: `card-${card}` }, picture(card));
    const index = view.legal_moves.findIndex((move) => move.card === card);
    const marks = {
      offered: index >= 0,
      refused: card in view.refused,
      trump: view.trumps.includes(card),
      raised: card === view.drawn,
    };
    button.className = marked(marks);
    button.ariaDisabled = String(!marks.offered);
    button.ariaLabel = marks.trump ? `${words.cards[card]} (${say("trump")})` : words.cards[card];
    button.title = view.words.refused[card] ?? view.words.moves[index]?.effect ?? "";
    button.onclick = () => moves.chooseCard(card);
    return button;
  });
  for (const old of [...$("hand").children]) if (!buttons.includes(old)) old.remove();
  buttons.forEach((button, index) => {
    const there = $("hand").children[index] ?? null;
    if (there !== button) $("hand").insertBefore(button, there);
  });
}
