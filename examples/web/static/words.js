// Fetches the words of the reader's language. Every sentence on a page comes from the server.
import { $, el } from "./dom.js";
import { download } from "./download.js";
import { keep, recall } from "./memory.js";

const asked = new URLSearchParams(location.search).get("language");
const wanted = [asked, recall("language"), ...navigator.languages]
  .filter(Boolean)
  .map((tag) => tag.split("-")[0]);
export const words = await download(`/words?${new URLSearchParams({ wanted })}`);

/** Wrap a name so that it cannot reorder the text around it, and drop any controls that could. */
export const isolated = (text) => `\u2068${String(text).replace(/\p{Bidi_Control}/gu, "")}\u2069`;

/** Return the phrase of that key, with its `{blanks}` filled in. */
export function say(key, blanks = {}) {
  return words.phrases[key].replace(/\{(\w+)\}/g, (_, blank) => isolated(blanks[blank]));
}

Object.assign(document.documentElement, { lang: words.language, dir: words.direction });
for (const element of document.querySelectorAll("[data-say]"))
  element.textContent = say(element.dataset.say);
for (const element of document.querySelectorAll("[data-label]"))
  element.ariaLabel = say(element.dataset.label);

const options = Object.entries(words.languages).map(([lang, name]) =>
  el("option", { value: lang, lang }, name),
);
$("language").append(...options);
$("language").value = words.language;
$("language").onchange = ({ target }) => {
  keep("language", target.value);
  // The address carries the choice too, in case the browser's storage is blocked.
  const address = new URL(location);
  address.searchParams.set("language", target.value);
  // Unlike loading a new address, a reload keeps `history.state`.
  history.replaceState(history.state, "", address);
  location.reload();
};
