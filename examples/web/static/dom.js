// Helpers for making and changing elements.

export const $ = (id) => document.getElementById(id);

/** Make an element. A string among its children stays text, whatever it holds. */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const paragraphs = (texts) => texts.map((text) => el("p", {}, text));

/** Return nodes that show `text`, but give a screen reader `spoken`. */
export function voiced(text, spoken = text) {
  if (spoken === text) return [text];
  return [el("span", { ariaHidden: "true" }, text), el("span", { className: "unseen" }, spoken)];
}

/** Set an element's text only if it differs, since a screen reader repeats whatever is set. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawn = new WeakMap();

/** Replace an element's children only if they differ, so that the focus and a click survive. */
export function redraw(element, ...children) {
  const markup = children.map((child) => child.outerHTML).join("");
  if (drawn.get(element) !== markup) element.replaceChildren(...children);
  drawn.set(element, markup);
}
