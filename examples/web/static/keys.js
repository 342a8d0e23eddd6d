// Play by keyboard: the arrows move along the felt's buttons, and the focus follows the turn.
import { $ } from "./dom.js";

let usingKeys = false;

const visible = (selector, within = $("felt")) =>
  [...within.querySelectorAll(selector)].filter((button) => button.offsetParent);

/** Move the focus to a legal move, if it has been lost or is on a card that cannot be played. */
export function offerFocus() {
  const focused = document.activeElement;
  // The focus stays on a button such as Claim, or an Enter meant for it would play a card.
  const isFree = !focused.offsetParent || focused.matches("#hand :not(.offered)");
  if (usingKeys && isFree && !$("dialog").open)
    visible(".offered")[0]?.focus({ preventScroll: true });
}

/** Return the felt's buttons, each group from left to right. Cards run that way even in Urdu. */
function fromTheLeft() {
  const groups = new Set(visible("button").map((button) => button.parentElement));
  return [...groups].flatMap((group) => {
    const buttons = visible(":scope > button", group);
    return getComputedStyle(group).direction === "rtl" ? buttons.reverse() : buttons;
  });
}

addEventListener("pointerdown", () => (usingKeys = false));
addEventListener("keydown", (event) => {
  usingKeys = true;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.closest("select, dialog")) return;
  const buttons = fromTheLeft();
  const index = buttons.indexOf(event.target);
  (index < 0 ? visible("button")[0] : buttons.at((index + step) % buttons.length))?.focus();
});
