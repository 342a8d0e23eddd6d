// Turns clicks into moves. Each click is sent once, kept until it can be, or answered in words.
import { notify } from "./notice.js";
import { say } from "./words.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 12;

export class Moves {
  #send;
  #update = null; // The latest, or null while there is no connection.
  #pending = null; // What was sent and is not yet answered.
  #nextCard = null; // A card that was clicked before that answer came.
  #lastClick = null;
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

  choose(move, click) {
    if (this.#isReady(click)) this.#submit({ revision: this.#update.view.revision, move }, click);
  }

  claim(click) {
    if (this.#isReady(click)) this.#submit({ type: "claim" }, click);
  }

  chooseCard(card, click) {
    // A quick player names trump and leads before the server has answered.
    if (
      this.#update &&
      this.#pending?.request.move?.type === "name_trump" &&
      !this.#isSecondHalf(click)
    ) {
      this.#nextCard = card;
    } else if (this.#isReady(click)) {
      const { view, words } = this.#update;
      const move = view.legal_moves.find((move) => move.card === card);
      if (move) this.choose(move, click);
      else notify(view.words.refused[card] ?? words.too_soon ?? view.words.prompt);
    }
  }

  #isReady(click) {
    if (!this.#update) notify(say("offline"));
    else if (this.#isSecondHalf(click)) notify(say("double_click"), "aside");
    else if (this.#pending) notify(say("on_its_way"), "aside");
    else return true;
    return false;
  }

  // The answer can arrive between the halves of a double click, and the second half must not play
  // whatever card then lies there. Some touch screens count no clicks, so the place and time tell.
  #isSecondHalf(click) {
    const last = this.#lastClick;
    if (!click?.detail || !last?.detail) return false;
    const distance = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
    return (
      distance < DOUBLE_CLICK_PX &&
      (click.detail > 1 || click.timeStamp - last.timeStamp < DOUBLE_CLICK_MS)
    );
  }

  #submit(request, click) {
    this.#pending = { revision: this.#update.view.revision, request };
    this.#lastClick = click;
    this.wasResent = false;
    notify("");
    this.#send(request);
  }
}
