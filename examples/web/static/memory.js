// What this browser keeps: its language, and its tables' links, which the server cannot tell again.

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

/** Return the tables, newest first. Each has its `names` and `links` by seat, and a `time`. */
export const tables = () => recall("tables") ?? [];

const shareALink = (one, other) =>
  Object.values(one.links).some((link) => Object.values(other.links).includes(link));

export function remember(table) {
  if (!tables().some((old) => shareALink(old, table)))
    keep("tables", [{ ...table, time: Date.now() }, ...tables()]);
}

export function forget(table) {
  keep(
    "tables",
    tables().filter((old) => !shareALink(old, table)),
  );
}
