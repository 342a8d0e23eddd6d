// The lobby's list of this browser's tables, and their links.
import { $, el, write } from "./dom.js";
import { forget, isKept, tables } from "./memory.js";
import { isolated, say, words } from "./words.js";

const COPIED_MS = 2000;
const THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export function showTables() {
  $("saved").hidden = !tables().length;
  $("tables").replaceChildren(...tables().map(tableItem));
  $("not-remembered").hidden = isKept("tables");
}

function tableItem(table) {
  const { names, links, time, isOver, gone = [] } = table;
  const title = el("h3", {}, Object.values(names).map(isolated).join(" · "));
  const when = new Date(time).toLocaleString(words.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const onclick = () => {
    if (!confirm(say("really_forget"))) return;
    forget(table);
    showTables();
    $("new-table").open ||= !tables().length;
  };
  // The link of someone who has left only watches.
  const playable = Object.entries(links).filter(([seat]) => seat in names && !gone.includes(seat));
  const watch = links.watch ?? gone.map((seat) => links[seat]).find(Boolean);
  const rows = [...playable, ...(watch ? [["watch", watch]] : [])].map(([seat, path]) =>
    linkRow(
      seat in names ? say("play_as", { name: names[seat] }) : say("watch"),
      new URL(path, location).href,
    ),
  );
  const mark = isOver ? el("small", { className: "finished" }, say("finished")) : "";
  const heading = el("div", {}, title, el("small", {}, when), " ", mark);
  return el(
    "li",
    {},
    el("header", {}, heading, el("button", { className: "quiet", onclick }, say("forget"))),
    ...rows,
  );
}

function linkRow(label, href) {
  const address = el("input", {
    value: href,
    readOnly: true,
    dir: "ltr",
    ariaLabel: say("link", { label }),
  });
  address.onfocus = () => address.select();
  const button = el("button", { className: "quiet", ariaLive: "polite" }, say("copy"));
  button.onclick = async () => {
    if (!(await copy(address))) return;
    write(button, say("copied"));
    setTimeout(() => write(button, say("copy")), COPIED_MS);
  };
  return el(
    "div",
    { className: "link" },
    // The group may have played again since this browser saw the table.
    el("a", { href: href.replace("#", "?latest#"), className: "choice" }, label),
    address,
    button,
  );
}

async function copy(address) {
  try {
    await navigator.clipboard.writeText(address.value);
    return true;
  } catch {
    // Without TLS there is no `navigator.clipboard`. If this fails too, the link is left selected.
    address.focus();
    return document.execCommand("copy");
  }
}

const [before, after] = words.phrases["only_here"].split("{flag}");
$("only-here").append(before, el("code", { dir: "ltr" }, "--host 0.0.0.0"), after);
$("only-here").hidden = !THIS_MACHINE.test(location.hostname);
addEventListener("storage", showTables);
// The Back button may restore an old copy of this page, whose list is out of date.
addEventListener("pageshow", showTables);
