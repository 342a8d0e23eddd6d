export const $ = (id) => document.getElementById(id);

/** Make an element. A string among its children stays text, whatever it holds. */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
