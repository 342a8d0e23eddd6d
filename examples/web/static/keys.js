// Play by keyboard: the arrows move along the felt's buttons, and the focus follows the turn.
import { $ } from "./dom.js";

let usingKeys = false;

const visible = (selector) =>
  [...$("felt").querySelectorAll(selector)].filter((button) => button.offsetParent);

/** Put the focus on a move that can be made, unless it is on one, or busy outside the felt. */
export function offerFocus() {
  const focused = document.activeElement;
  const isFree = focused === document.body || $("felt").contains(focused);
  const offered = visible(".offered");
  if (usingKeys && isFree && !offered.includes(focused)) offered[0]?.focus({ preventScroll: true });
}

addEventListener("pointerdown", () => (usingKeys = false));
addEventListener("keydown", (event) => {
  usingKeys = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  let step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.closest("select, dialog")) return;
  // Cards are fanned from the left in every language, but other buttons follow the script.
  if (getComputedStyle(event.target).direction === "rtl") step = -step;
  const buttons = visible("button");
  const index = buttons.indexOf(event.target);
  buttons.at(index < 0 ? 0 : (index + step) % buttons.length)?.focus();
});
