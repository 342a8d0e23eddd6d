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

  updated(update) {
    const isBack = this.#update === null;
    this.#update = update;
    if (this.#pending?.revision === update.view.revision) {
      // If the first copy arrives after all, the revision keeps the move from being made twice.
      if (isBack) this.#send(this.#pending.request);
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
    if (this.#isReady()) this.#submit({ revision: this.#update.view.revision, move });
  }

  claim() {
    if (this.#isReady()) this.#submit({ type: "claim" });
  }

  chooseCard(card) {
    // A quick player names trump and leads before the server has answered.
    if (this.#update && this.#pending?.request.move?.type === "name_trump") {
      this.#nextCard = card;
    } else if (this.#isReady()) {
      const { view, words } = this.#update;
      const index = view.legal_moves.findIndex((move) => move.card === card);
      const refusal = view.words.refused[card] ?? words.too_soon ?? view.words.prompt;
      if (index < 0) notify(refusal, "error", words.spoken.refused[card]);
      else this.#chooseWarily(view.legal_moves[index], view.words.moves[index]);
    }
  }

  /** Ask before giving away a card that the narrator has a warning about, such as a high seven. */
  #chooseWarily(move, { label, effect }) {
    if (move.type === "give_back" && effect) confirmFirst(label, effect, () => this.choose(move));
    else this.choose(move);
  }

  #isReady() {
    if (!this.#update) notify(say("offline"));
    else if (this.#pending) notify(say("on_its_way"), "aside");
    else return true;
    return false;
  }

  #submit(request) {
    this.#pending = { revision: this.#update.view.revision, request };
    this.wasResent = false;
    notify("");
    this.#send(request);
  }
}
