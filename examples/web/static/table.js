// The table's page: hands each message to whatever shows it, and each button to the socket.
import { awaitReview, awaitedReview, showReview, showRules } from "./dialogs.js";
import { $, write } from "./dom.js";
import { drawFelt, highlight } from "./felt.js";
import { offerFocus } from "./keys.js";
import { remember } from "./memory.js";
import { Moves } from "./moves.js";
import { notify, retireNotice } from "./notice.js";
import { drawPanels } from "./panels.js";
import { connect } from "./socket.js";
import { say } from "./words.js";

const token = location.hash.slice(1);
const send = connect(token, { onMessage: (message) => HANDLERS[message.type]?.(message), onLost });
const moves = new Moves(send);
let table; // What never changes: the rules, and whether hints are allowed.
let update;
let result = null; // The end of a round, which stays on the felt until the player goes on.
let lastWin = "";
let lastError = null;

const HANDLERS = {
  update: onUpdate,
  review: showReview,
  rematch: ({ token }) => (location.hash = token),
  hint({ revision, advice, text }) {
    if (revision !== update.view.revision) return;
    notify(text, "hint");
    if (advice) highlight(advice.move);
  },
  error(error) {
    lastError = error;
    // A move that was sent again is stale if its first copy got through, which is no fault.
    if (error.reason === "stale_revision" && moves.wasResent) return;
    moves.refused();
    notify(error.message);
  },
};

function onUpdate(message) {
  const { view, names, events, claim } = message;
  const seen = update?.view.revision;
  if (!update) remember({ names, links: { [view.seat ?? "watch"]: `/table.html#${token}` } });
  [update, table, lastError] = [message, message.table ?? table, null];
  lastWin = events.findLast(({ type }) => type === "trick_won")?.text ?? lastWin;
  // Of the events that a new connection repeats, only the very latest is news.
  const ended = events.findLast(({ type }) => type === "round_ended");
  if (ended && (ended.revision > seen || ended.revision === view.revision)) result = ended;
  const isPast = view.completed_tricks.length || (!view.seat && view.current_trick.length);
  if (isPast && result?.revision !== view.revision) result = null;

  write($("connection"), "");
  $("table").hidden = false;
  $("table").classList.remove("offline");
  $("table").dataset.revision = view.revision;
  retireNotice();
  if (claim?.revision >= seen) notify(claim.text, "hint");
  draw();
  drawPanels(update, review);
  moves.updated(update);
  if (message.table && awaitedReview()) review(awaitedReview());
}

function draw() {
  const { view, has_rematch } = update;
  drawFelt(update, { result, lastWin, goal: table.how_to_play[0] }, moves);
  const shown = {
    watching: !view.seat,
    hint: view.seat && !result && table.allows_hints,
    claim: view.seat && !result && view.phase.type === "playing",
    review: view.seat && result,
    continue: result && !view.is_over,
    rematch: view.is_over && (view.seat || has_rematch),
    help: true,
  };
  for (const [id, isShown] of Object.entries(shown)) $(id).hidden = !isShown;
  write($("rematch"), say(has_rematch ? "join_rematch" : "rematch"));
  offerFocus();
}

function review(round) {
  awaitReview(round);
  send({ type: "review", round });
}

function onLost(forGood) {
  const isMoveKept = moves.suspend();
  $("table").classList.add("offline");
  write(
    $("connection"),
    forGood ? "" : `${say("connection_lost")} ${isMoveKept ? say("move_kept") : ""}`.trim(),
  );
  if (!forGood) return;
  const isDamaged = lastError?.reason === "damaged_table";
  write($("lost-title"), isDamaged ? lastError.message : say("unknown_link"));
  $("link-advice").hidden = isDamaged;
  $("table").hidden = true;
  $("lost").hidden = false;
}

function ask(type) {
  if ($("table").classList.contains("offline")) return notify(say("offline"));
  notify(say("thinking"), "aside");
  send({ type });
}

$("hint").onclick = () => ask("hint");
$("rematch").onclick = () => ask("rematch");
$("claim").onclick = (click) => moves.claim(click);
$("review").onclick = () => review(result.round_number);
$("help").onclick = () => showRules(table);
$("continue").onclick = () => {
  result = null;
  draw();
};
// Another link in this tab changes only the part after "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
