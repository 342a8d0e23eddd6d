// Play by keyboard: the arrows move along the felt's buttons, and the focus follows the turn.
import { $ } from "./dom.js";

let usingKeys = false;

const visible = (selector) =>
  [...$("felt").querySelectorAll(selector)].filter((button) => button.offsetParent);

/** Move the focus to a legal move, unless it is already on one or is outside the felt. */
export function offerFocus() {
  const focused = document.activeElement;
  const isFree = focused === document.body || $("felt").contains(focused);
  const offered = visible(".offered");
  if (usingKeys && isFree && !offered.includes(focused)) offered[0]?.focus({ preventScroll: true });
}

addEventListener("pointerdown", () => (usingKeys = false));
addEventListener("keydown", (event) => {
  usingKeys = true;
  let step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.closest("select, dialog")) return;
  // Cards are fanned from the left in every language, but other buttons follow the script.
  if (getComputedStyle(event.target).direction === "rtl") step = -step;
  const buttons = visible("button");
  const index = buttons.indexOf(event.target);
  buttons.at(index < 0 ? 0 : (index + step) % buttons.length)?.focus();
});
