// The table's page: hands each message to whatever shows it, and each button to the socket.
import { awaitReview, confirmFirst, showDetails, showReview, showRules } from "./dialogs.js";
import { $, write } from "./dom.js";
import { drawFelt, highlight } from "./felt.js";
import { fit } from "./fit.js";
import { offerFocus } from "./keys.js";
import { keepForPage, pageState, remember } from "./memory.js";
import { Moves } from "./moves.js";
import { notify, retireNotice } from "./notice.js";
import { drawPanels } from "./panels.js";
import { guardPresses } from "./presses.js";
import { connect } from "./socket.js";
import { say, words } from "./words.js";

const token = location.hash.slice(1);
const linkTo = (token) => `/table.html#${token}`;
const roundsRead = () => pageState().roundsRead ?? 0;
const send = connect(token, {
  query: () => ({ language: words.language, read: roundsRead() }),
  onMessage(message) {
    unanswered.delete(message.type);
    HANDLERS[message.type]?.(message);
  },
  onLost,
});
const moves = new Moves(send);
const unanswered = new Map(); // Requests other than moves, by type. A new socket repeats them.
let table; // What never changes: the link's seat, the rules, and whether hints are allowed.
let update;
let story = []; // Every event that this page has been sent.
let lastError = null;

const HANDLERS = {
  update: onUpdate,
  review: showReview,
  rematch(next) {
    rememberTable(next.token, false);
    // An old link is replaced in the history, so that Back does not lead forward again.
    location[pageState().hasPlayed ? "assign" : "replace"](`#${next.token}`);
  },
  hint({ revision, advice, text, spoken }) {
    if (revision !== update.view.revision) return;
    notify(text, "hint", spoken);
    if (advice) highlight(advice.move);
  },
  error(error) {
    lastError = error;
    // A socket that is being turned away closes next, and `onLost` then shows the error.
    if ($("table").classList.contains("offline")) return;
    // A move that was sent again is stale if its first copy got through, which is no fault.
    if (error.reason === "stale_revision" && moves.wasResent) return;
    moves.refused();
    unanswered.clear();
    notify(error.message);
  },
};

function onUpdate(message) {
  const { view, events, claim, has_rematch } = message;
  const seen = update?.view.revision;
  [update, table, lastError] = [message, message.table ?? table, null];
  // A new connection repeats the recent events.
  const from = events[0]?.revision ?? view.revision + 1;
  story = [...story.filter(({ revision }) => revision < from), ...events];
  if (!has_rematch && (message.table || view.is_over)) {
    keepForPage({ hasPlayed: true });
    rememberTable(token, view.is_over);
  }

  write($("connection"), "");
  $("table").hidden = false;
  $("table").classList.remove("offline");
  $("table").dataset.revision = view.revision;
  retireNotice();
  const resigned = events.findLast(({ type }) => type === "resigned");
  if (claim?.revision >= seen) notify(claim.text, "hint");
  else if (resigned?.revision > seen && !view.is_over) notify(resigned.text, "hint");
  draw();
  drawPanels(update, review);
  moves.updated(update);
  if (!view.seat) unanswered.delete("resign");
  if (message.table) for (const request of unanswered.values()) send(request);
  // A link that is opened after the next game has begun leads on to that game.
  if (has_rematch && !pageState().hasPlayed) ask("rematch");
}

function rememberTable(newToken, isOver) {
  const links = { [table.seat ?? "watch"]: linkTo(newToken) };
  remember({ names: update.names, links, isOver }, linkTo(token));
}

/** Return the `round_ended` event to show. It stays until the player goes on, or play does. */
function unreadResult() {
  const { view } = update;
  const ended = story.findLast(({ type }) => type === "round_ended");
  if (view.is_over) return ended?.revision === view.revision ? ended : null;
  const isPast = view.completed_tricks.length || (!view.seat && view.current_trick.length);
  return !isPast && ended?.round_number > roundsRead() ? ended : null;
}

function draw() {
  const { view, has_rematch } = update;
  const result = unreadResult();
  drawFelt(update, { story, result, goal: table.how_to_play[0] }, moves);
  const shown = {
    watching: !view.seat,
    hint: view.seat && !result && !view.is_over && table.allows_hints,
    claim: view.seat && !result && view.phase.type === "playing",
    review: view.seat && result,
    continue: result && !view.is_over,
    rematch: view.is_over && (view.seat || has_rematch),
    leave: view.seat && !view.is_over,
    help: true,
  };
  for (const [id, isShown] of Object.entries(shown)) $(id).hidden = !isShown;
  write($("rematch"), say(has_rematch ? "join_rematch" : "rematch"));
  write($("watching"), table.seat ? say("you_left") : say("watching"));
  fit();
  offerFocus();
}

function onLost(forGood) {
  const isKept = moves.suspend() || unanswered.size;
  $("table").classList.add("offline");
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

function review(round) {
  awaitReview(round);
  ask("review", { round });
}

$("hint").onclick = () => ask("hint");
$("rematch").onclick = () => ask("rematch");
$("leave").onclick = () => confirmFirst(say("resign"), say("really_leave"), () => ask("resign"));
$("claim").onclick = () => moves.claim();
$("review").onclick = () => review(update.view.results.length);
$("help").onclick = () => showRules(table);
$("more").onclick = $("earlier").onclick = () => showDetails(update);
$("continue").onclick = () => {
  keepForPage({ roundsRead: update.view.results.length });
  send({ type: "continue", round: roundsRead() });
  draw();
};
// The answer to the first press, such as a hint, matters more than this notice.
guardPresses(() => $("notice").textContent || notify(say("double_click"), "aside"));
// Another link in this tab changes only the part after "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
