// The table's page: hands each message to whatever shows it, and each button to the socket.
import { SEATS } from "./cards.js";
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
import { announce, answerTimeout, drawRoom, offer } from "./room.js";
import { connect } from "./socket.js";
import { say, words } from "./words.js";

// These ask first, in a dialog that says what they will do.
const CONFIRMED = ["pause", "roll_call", "stop", "leave"];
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
const moves = new Moves(sendStamped);
const unanswered = new Map(); // Requests other than moves, by type. A new socket repeats them.
const requestButtons = document.querySelectorAll("[data-request]");
let table; // What seldom changes: the link's seat, the rules, and whether hints are allowed.
let story = []; // The events and notices that this page has been sent.
let hinted = null; // The move that a hint has pointed at.
let lastError = null;
let isPassingThrough = false; // The lobby's link has led to a game that has a later one.

const HANDLERS = {
  update: onUpdate,
  review: dialogs.showReview,
  rematch(next) {
    rememberTable(next.token, false);
    // Whoever pressed the button is here, and may come back to this result.
    if (isPassingThrough) history.replaceState(null, "", `#${next.token}`);
    else history.pushState({ isHere: true }, "", `#${next.token}`);
    location.reload();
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
  const { view, news, since, is_closed } = message;
  const before = update?.view;
  const isBack = $("table").classList.contains("offline");
  // A proposal or a vote changes the table, but leaves the game where it was.
  const hasMovedOn = view.revision !== before?.revision || news.some(isUndo);
  [update, table, lastError] = [message, message.table ?? table, null];
  story = news.reduce(continued, since ? story : []);
  const listing = (at) => String([at.is_over, at.resigned]);
  if (!is_closed && (isBack || listing(view) !== listing(before)))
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
  if (before) announce(update);
  draw(hasMovedOn);
  drawPanels(update, story, review);
  for (const name of CONFIRMED) dialogs.rewarn(words.requests[name], offer(update, name)?.effect);
  moves.updated(update, hasMovedOn);
  const asked = unanswered.get("request")?.request;
  if (!isBack || !update.requests.includes(asked)) unanswered.delete("request");
  if (isBack) for (const request of unanswered.values()) send(request);
  if (!before) arrive();
}

const isUndo = ({ kind }) => kind === "undone";

/** Return the story with one more item. An undo first takes back what came after its revision. */
function continued(told, item) {
  const stands = ({ revision }) => !isUndo(item) || !(revision > item.revision);
  return [...told.filter(stands), item];
}

/** Finish what the press that opened this page began. A reload does not do it again. */
function arrive() {
  if (pageState().isHere && offer(update, "return")) request("return");
  const address = new URL(location);
  isPassingThrough = update.is_closed && address.searchParams.has("latest");
  address.searchParams.delete("latest");
  history.replaceState({ ...pageState(), isHere: false }, "", address);
  if (isPassingThrough) ask("rematch");
}

function rememberTable(newToken, isOver, read) {
  const { players, view } = update;
  const names = Object.fromEntries(SEATS.map((seat) => [seat, players[seat].name]));
  const links = { [table.seat ?? "watch"]: linkTo(newToken) };
  const gone = SEATS.filter((seat) => players[seat].bot || view.resigned.includes(seat));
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
  const { view, requests, awaited, is_closed } = update;
  const result = unreadResult();
  drawFelt(update, { story, result, goal: table.how_to_play[0] }, moves);
  const isMyTurn = $("prompt").classList.contains("mine");
  const call = drawRoom(update, story, table) || (isMyTurn && $("brief-prompt").textContent);
  document.title = call ? `● ${call} · 3-2-5` : "3-2-5";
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
    extend: requests.includes("extend"),
    rematch: view.is_over && (view.seat || is_closed),
    pause: requests.includes("pause"),
    // While the table waits for someone, this button is on the felt instead.
    roll_call: requests.includes("roll_call") && !awaited.length,
    stop: requests.includes("stop"),
    leave: requests.includes("leave"),
    help: true,
  };
  for (const [id, isShown] of Object.entries(shown)) $(id).hidden = !isShown;
  $("undo").ariaDisabled = String(!requests.includes("undo"));
  write($("rematch"), is_closed ? say("join_rematch") : say("rematch"));
  for (const button of requestButtons) {
    const { request } = button.dataset;
    const { label = words.requests[request], effect = label } = offer(update, request) ?? {};
    write(button, label);
    button.title = effect;
  }
  write($("watching"), table.seat ? say("you_left") : say("watching"));
  fit();
  // A button such as "I am here" goes when it is pressed, and takes the focus with it.
  if (hasMovedOn || !document.activeElement.offsetParent) offerFocus();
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
  sendStamped(unanswered.get("request"));
  draw(false);
}

function sendStamped(message) {
  answerTimeout(update, story);
  send(message);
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

function confirmRequest(name) {
  const { label, effect } = offer(update, name);
  dialogs.confirmFirst(label, effect, () => request(name));
}

for (const button of requestButtons) {
  const name = button.dataset.request;
  button.onclick = () => (CONFIRMED.includes(name) ? confirmRequest(name) : request(name));
}
$("claim").onclick = () => moves.claim();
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
