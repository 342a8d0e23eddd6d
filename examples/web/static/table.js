// The table's page: hands each message to whatever shows it, and each button to the socket.
import { drawClock, setClock, stopClock } from "./clock.js";
import * as dialogs from "./dialogs.js";
import { $, write } from "./dom.js";
import { drawFelt, highlight } from "./felt.js";
import { fit } from "./fit.js";
import { offerFocus } from "./keys.js";
import { keepForPage, pageState, remember, tables } from "./memory.js";
import { Moves } from "./moves.js";
import { notify, retireNotice } from "./notice.js";
import { drawPanels } from "./panels.js";
import { guardPresses } from "./presses.js";
import { drawRoom } from "./room.js";
import { connect } from "./socket.js";
import { say, words } from "./words.js";

const token = location.hash.slice(1);
const linkTo = (token) => `/table.html#${token}`;
// The page's own state outlasts a reload even where the browser's storage is blocked.
const roundsRead = () =>
  Math.max(pageState().roundsRead ?? 0, ...tables().map(({ read }) => read?.[token] ?? 0));
let update;
const seen = () => update && { seen: update.version };
const send = connect(token, {
  query: () => ({ language: words.language, read: roundsRead(), ...seen() }),
  onMessage(message) {
    unanswered.delete(message.type);
    HANDLERS[message.type]?.(message);
  },
  onLost,
});
const moves = new Moves(send);
const unanswered = new Map(); // Requests other than moves, by type. A new socket repeats them.
let table; // What seldom changes: the link's seat, the rules, and whether hints are allowed.
let story = []; // The events and notices that this page has been sent.
let hinted = null; // The move that a hint has pointed at.
let lastError = null;

const HANDLERS = {
  update: onUpdate,
  review: dialogs.showReview,
  rematch(next) {
    rememberTable(next.token, false);
    location.assign(`#${next.token}`);
  },
  hint({ revision, advice, text, spoken }) {
    if (revision !== update.view.revision) return;
    notify(text, "hint", spoken);
    highlight((hinted = advice?.move));
  },
  error(error) {
    lastError = error;
    // A socket that is being turned away closes next, and `onLost` then shows the error.
    if ($("table").classList.contains("offline")) return;
    // A move that was sent again is stale if its first copy got through, which is no fault.
    const isHarmless = error.reason === "stale" && moves.wasResent;
    moves.refused();
    if (isHarmless) return;
    unanswered.clear();
    dialogs.failReview(error.message);
    notify(error.message);
  },
};

function onUpdate(message) {
  const { view, news, notices, has_rematch } = message;
  const before = update?.view;
  const isBack = $("table").classList.contains("offline");
  // A proposal or a vote changes the table, but leaves the game where it was.
  const hasMovedOn =
    view.revision !== before?.revision || notices.some(({ kind }) => kind === "undone");
  [update, table, lastError] = [message, message.table ?? table, null];
  story = message.retells ? news : [...story, ...news];
  const listing = (at) => String([at.is_over, at.resigned]);
  if (!has_rematch && (isBack || listing(view) !== listing(before)))
    rememberTable(token, view.is_over);

  write($("connection"), "");
  $("table").hidden = false;
  $("table").classList.remove("offline");
  $("table").dataset.revision = view.revision;
  if (hasMovedOn) hinted = null;
  // A refusal such as "It is Bilal's turn" must not outlast the start of one's own.
  if (view.is_my_turn && !before?.is_my_turn) notify("", "");
  else if (hasMovedOn || isBack) retireNotice();
  // Everyone has read the result by the time that they agree to play on.
  if (before?.is_over && !view.is_over) markRead();
  setClock(update);
  drawRoom(update);
  draw(hasMovedOn);
  drawPanels(update, story, review);
  dialogs.rewarn(words.requests.leave, update.words.leaving);
  moves.updated(update, hasMovedOn);
  const asked = unanswered.get("request")?.request;
  if (!isBack || !update.requests.includes(asked)) unanswered.delete("request");
  if (isBack) for (const request of unanswered.values()) send(request);
}

function rememberTable(newToken, isOver, read) {
  const { names, view } = update;
  const links = { [table.seat ?? "watch"]: linkTo(newToken) };
  const gone = [...table.bots, ...view.resigned];
  remember({ names, links, isOver, gone, read }, linkTo(token));
}

/** Return the `round_ended` event to show. It stays until the player goes on, or play does. */
function unreadResult() {
  const { view } = update;
  const ended = story.findLast(({ type }) => type === "round_ended");
  if (view.is_over) return ended?.revision === view.revision ? ended : null;
  const isPast = view.completed_tricks.length || (!view.seat && view.current_trick.length);
  return !isPast && ended?.round_number > roundsRead() ? ended : null;
}

function draw(hasMovedOn) {
  const { view, requests, has_rematch } = update;
  const result = unreadResult();
  drawFelt(update, { story, result, goal: table.how_to_play[0], bots: table.bots }, moves);
  drawClock(update);
  highlight(hinted);
  // These stay in place when they cannot be used, and a press then gets the reason.
  const isPlaying = view.seat && !result && !view.is_over;
  const shown = {
    watching: !view.seat,
    hint: isPlaying && table.allows_hints,
    undo: isPlaying,
    claim: isPlaying && view.phase.type === "playing",
    review: view.seat && result,
    continue: result && !view.is_over,
    extend: requests.includes("extend") && !has_rematch,
    rematch: view.is_over && (view.seat || has_rematch),
    stop: requests.includes("stop"),
    leave: requests.includes("leave"),
    help: true,
  };
  for (const [id, isShown] of Object.entries(shown)) $(id).hidden = !isShown;
  $("undo").ariaDisabled = String(!requests.includes("undo"));
  write($("rematch"), say(has_rematch ? "join_rematch" : "rematch"));
  write($("watching"), table.seat ? say("you_left") : say("watching"));
  fit();
  if (hasMovedOn) offerFocus();
}

function onLost(forGood) {
  const isKept = moves.suspend() || unanswered.size;
  $("table").classList.add("offline");
  stopClock();
  const cause = lastError?.reason === "store_unavailable" && lastError.message;
  const banner = `${cause || say("connection_lost")} ${isKept ? say("move_kept") : ""}`;
  write($("connection"), forGood ? "" : banner.trim());
  if (!forGood) return;
  const isDamaged = lastError?.reason === "damaged_table";
  write($("lost-title"), isDamaged ? lastError.message : say("unknown_link"));
  $("link-advice").hidden = isDamaged;
  $("table").hidden = true;
  $("lost").hidden = false;
}

function ask(type, details) {
  unanswered.set(type, { type, ...details });
  send(unanswered.get(type));
  if (type !== "review") notify(say("thinking"), "aside");
}

function request(name) {
  unanswered.set("request", { stamp: update.stamp, request: name });
  send(unanswered.get("request"));
}

function review(round) {
  dialogs.awaitReview(round);
  ask("review", { round });
}

function markRead() {
  keepForPage({ roundsRead: update.view.results.length });
  rememberTable(token, false, { [token]: roundsRead() });
  send({ type: "continue", round: roundsRead() });
}

const confirmed = (name, warning) =>
  dialogs.confirmFirst(words.requests[name], warning, () => request(name));

for (const button of document.querySelectorAll("[data-request]")) {
  button.textContent = words.requests[button.id];
  button.onclick = () => request(button.id);
}
$("undo").title = words.requests.undo;
$("claim").onclick = () => moves.claim();
$("stop").onclick = () => confirmed("stop", say("are_you_sure"));
$("leave").onclick = () => confirmed("leave", update.words.leaving);
$("hint").onclick = () => ask("hint");
$("rematch").onclick = () => ask("rematch");
$("review").onclick = () => review(update.view.results.length);
$("help").onclick = () => dialogs.showRules(table);
$("more").onclick = $("earlier").onclick = () => dialogs.showDetails(update);
$("continue").onclick = () => {
  markRead();
  draw(true);
};
// The answer to the first press, such as a hint, matters more than this notice.
guardPresses(() => $("notice").textContent || notify(say("double_click"), "aside"));
// Another link in this tab changes only the part after "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
