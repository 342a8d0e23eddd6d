// Fetches the words of the reader's language. Every sentence on a page comes from the server.
import { $, el } from "./dom.js";
import { keep, recall } from "./memory.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;

async function load() {
  const asked = new URLSearchParams(location.search).get("language");
  const wanted = [asked, recall("language"), ...navigator.languages]
    .filter(Boolean)
    .map((tag) => tag.split("-")[0]);
  for (;;) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(`/words?${new URLSearchParams({ wanted })}`, { signal });
      if (response.ok) return await response.json();
    } catch {
      // The page has no words yet in which to say so.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export const words = await load();

/** Isolated, a right-to-left name cannot reorder the text around it. */
export const isolated = (text) => `\u2068${text}\u2069`;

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
  // The address carries the choice too, for a browser that keeps nothing.
  location.replace(`${location.pathname}?language=${target.value}${location.hash}`);
};
