// Fetches what a page cannot start without, and keeps trying until it arrives.
import { el } from "./dom.js";

const SLOW_MS = 1500;
const RETRY_MS = 1000;
const PATIENCE_MS = 8000;
// The page may have no phrases yet, so this one is built in, in every language.
const WAITING = {
  en: "Waiting for the server…",
  hi: "सर्वर का इंतज़ार है…",
  ur: "سرور کا انتظار ہے…",
};

/** Return the JSON at `url`. A banner is shown if that takes long. */
export async function download(url) {
  const lines = Object.entries(WAITING).map(([lang, text]) => el("p", { lang, dir: "auto" }, text));
  const banner = el("div", { className: "banner", role: "alert" }, ...lines);
  const timer = setTimeout(() => document.body.append(banner), SLOW_MS);
  let json;
  while (!(json = await attempt(url).catch(() => null)))
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  clearTimeout(timer);
  banner.remove();
  return json;
}

async function attempt(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.ok ? response.json() : null;
}
