// Turns presses into moves. A move is sent, or kept until it can be sent, or refused with a reason.
import { confirmFirst } from "./dialogs.js";
import { notify } from "./notice.js";
import { say } from "./words.js";

export class Moves {
  #send;
  #update = null; // The latest update, or null while there is no connection.
  #pending = null; // What was sent and is not yet answered.
  #nextCard = null; // A card that was clicked before that answer came.
  wasResent = false;

  constructor(send) {
    this.#send = send;
  }

  /** Pause until the next update, and say whether a move is being kept for it. */
  suspend() {
    this.#update = null;
    return this.#pending !== null;
  }

  /** Take an update. `hasMovedOn` says whether the game is in a new position. */
  updated(update, hasMovedOn) {
    const isBack = this.#update === null;
    this.#update = update;
    if (this.#pending && !hasMovedOn) {
      // If the first copy arrives after all, the stamp keeps the move from being made twice.
      if (isBack) this.#send(this.#pending);
      this.wasResent ||= isBack;
      return;
    }
    const card = this.#nextCard;
    this.refused();
    if (card) this.chooseCard(card);
  }

  refused() {
    this.#pending = this.#nextCard = null;
  }

  choose(move) {
    if (this.#isReady()) this.#submit({ move });
  }

  claim() {
    if (this.#isReady()) this.#submit({ request: "claim" });
  }

  chooseCard(card) {
    // A quick player names trump and leads before the server has answered.
    if (this.#update && this.#pending?.move?.type === "name_trump") {
      this.#nextCard = card;
    } else if (this.#isReady()) {
      const { view, words, spoken } = this.#update;
      const index = view.legal_moves.findIndex((move) => move.card === card);
      const refusal = view.words.refused[card] ?? (words.too_soon || view.words.prompt);
      if (index < 0) notify(refusal, "error", spoken.refused[card]);
      else this.#chooseWarily(view.legal_moves[index], view.words.moves[index]);
    }
  }

  /** Ask before giving away a card that the narrator has a warning about, such as a high seven. */
  #chooseWarily(move, { label, effect }) {
    if (move.type !== "give_back" || !effect) return this.choose(move);
    // The clock may run out while the question is open, so the answer keeps this stamp.
    const { stamp } = this.#update;
    confirmFirst(label, effect, () => this.#isReady() && this.#submit({ stamp, move }));
  }

  #isReady() {
    if (!this.#update) notify(say("offline"));
    else if (this.#pending) notify(say("on_its_way"), "aside");
    else return true;
    return false;
  }

  #submit(request) {
    this.#pending = { stamp: this.#update.stamp, ...request };
    this.wasResent = false;
    notify("");
    this.#send(this.#pending);
  }
}
