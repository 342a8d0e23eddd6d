// Keeps a socket to the table: draws each update, and sends the moves that the player picks.
import { $, el } from "./dom.js";
import { draw } from "./draw.js";

const RETRY_MS = 1000;
const DOUBLE_TAP_MS = 500;
let socket;
let usingKeys = false;

function connect() {
  const url = new URL("socket", location);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  let first = true;
  socket.onopen = () => socket.send(JSON.stringify(location.hash.slice(1)));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "error") return showError(message);
    // A connection's first update repeats the recent events.
    if (first) $("log").replaceChildren();
    first = false;
    showUpdate(message);
  };
  socket.onclose = () => {
    $("connection").textContent = "Connection lost. Trying again…";
    $("table").classList.add("offline");
    setTimeout(connect, RETRY_MS);
  };
}

function showError({ reason, message }) {
  if (reason === "unknown_link") {
    socket.onclose = null;
    $("connection").textContent = message;
  } else if (reason !== "stale_revision") {
    // A stale move needs no words: the update that overtook it is its answer.
    $("error").textContent = message;
  }
}

function showUpdate({ view, names, events }) {
  const focused = document.activeElement.id;
  $("connection").textContent = $("error").textContent = "";
  $("table").hidden = false;
  $("table").classList.remove("offline");
  $("table").dataset.revision = view.revision;
  draw(view, names, (move, click) => send({ revision: view.revision, move }, click));
  $("log").append(...events.map(({ type, text }) => el("p", { className: type }, text)));
  $("log").scrollTop = $("log").scrollHeight;
  // Drawing replaces the buttons, so a keyboard needs its place back.
  if (usingKeys && document.activeElement === document.body) {
    const next = (focused && $(focused)) || $("table").querySelector("button:not(.refused)");
    next?.focus({ preventScroll: true });
  }
}

function send(request, click) {
  // The revision stops one move from being made twice. But the answer can arrive between the two
  // halves of a double click, and the second half must not play whatever card then lies there.
  const second = click.detail > 1 || $("table").classList.contains("busy");
  if (second || socket.readyState !== WebSocket.OPEN) return;
  $("table").classList.add("busy");
  setTimeout(() => $("table").classList.remove("busy"), DOUBLE_TAP_MS);
  socket.send(JSON.stringify(request));
}

addEventListener("pointerdown", () => (usingKeys = false));
addEventListener("keydown", (event) => {
  usingKeys = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  const buttons = [...$("table").querySelectorAll("button")];
  buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length)?.focus();
});
// Another link pasted into this tab changes only the part after "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
connect();
