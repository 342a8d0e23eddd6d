// What this browser stores, such as its language and its tables' links. The server has no links.

const unsaved = {};

export function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Keep a value. If storage is blocked or full, it lasts only as long as the page. */
export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

export const isKept = (key) => !(key in unsaved);

/** Return what was kept for this page. It survives a reload and a change of language. */
export const pageState = () => history.state ?? {};

export const keepForPage = (values) => history.replaceState({ ...pageState(), ...values }, "");

/**
 * Return the tables, latest first. Each has `names` and `links` by seat, `time` and `isOver`.
 * It may also list the seats that no person plays any more, under `gone`, and have the number of
 * rounds whose results were `read` with each link.
 */
export const tables = () => recall("tables") ?? [];

const hasAny = (table, links) => Object.values(table.links).some((link) => links.includes(link));
const without = (links) => tables().filter((table) => !hasAny(table, links));

/** Add or update a table. If `formerLink` opened the game before it, it takes over that entry. */
export function remember(table, formerLink) {
  const known = [...Object.values(table.links), formerLink];
  const entries = tables().filter((old) => hasAny(old, known));
  const merged = (key) => Object.assign({}, ...[...entries, table].map((each) => each[key]));
  const entry = { ...table, links: merged("links"), read: merged("read"), time: Date.now() };
  keep("tables", [entry, ...without(known)]);
}

export const forget = (table) => keep("tables", without(Object.values(table.links)));
