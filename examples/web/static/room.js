// The room's messages on the felt: who is awaited or away, a warning, a proposal, and notices.
import { isTimed } from "./clock.js";
import { $, el, voiced, write } from "./dom.js";
import { fit } from "./fit.js";
import { keepForPage, pageState } from "./memory.js";
import { say } from "./words.js";

const READING_MS = 8000;
const MOST_NOTICES = 3;

/** Return the `label` and the `effect` of a request, if it is on offer. */
export const offer = ({ requests, words }, name) => words.requests[requests.indexOf(name)];

/** Draw the lines that stand until something changes. Return any that calls for the reader. */
export function drawRoom(update, story, table) {
  const { view, awaited, proposal, words, is_closed } = update;
  const warning = warningIn(story, update, table);
  const missed = !is_closed && timeoutIn(story, view.seat)?.text;
  const mustAnswer = Boolean(offer(update, "return") || missed);
  // A spectator's status is shown beside the buttons.
  const status = is_closed ? `${say("next_game")} ${words.status}` : view.seat && words.status;
  const text = warning || status || [missed, words.waiting].filter(Boolean).join(" ");
  write($("presence-text"), text);
  write($("return-effect"), (!status && offer(update, "return")?.effect) || "");
  $("presence").classList.toggle("warning", Boolean(warning));
  $("return").hidden = !mustAnswer;
  $("call").hidden = mustAnswer || !awaited.length || !offer(update, "roll_call");

  write($("proposal-text"), proposal?.text ?? "");
  for (const name of ["agree", "refuse"]) $(name).hidden = !offer(update, name);
  $("refuse").classList.toggle("own", proposal?.seat === view.seat);
  if (warning || mustAnswer || is_closed) return text;
  return offer(update, "agree") ? proposal.text : "";
}

/** Return the warning about the reader's time, if it was given for the time that is running. */
function warningIn(story, update, { turn_seconds }) {
  const last = story.findLast(
    ({ kind, seat }) => kind === "called_roll" || (kind === "hurry" && seat === update.view.seat),
  );
  const isShort = update.seconds_left < (turn_seconds ?? Infinity) / 2;
  return isTimed(update) && isShort && last?.kind === "hurry" ? last.text : "";
}

/** Return the notice that `seat` ran out of time, if they have not been heard from since. */
function timeoutIn(story, seat) {
  const own = story.filter((item) => item.seat === seat && !["hurry", "lapsed"].includes(item.kind));
  const notice = own.findLast(({ kind }) => kind === "timed_out");
  // The bot's move has the notice's revision. Saying "I am here" leaves no trace in the news.
  const isLatest = notice && own.at(-1).revision === notice.revision;
  return isLatest && notice.revision !== pageState().answered ? notice : null;
}

/** Note that the reader has sent something, which answers any timeout. */
export function answerTimeout({ view }, story) {
  const notice = timeoutIn(story, view.seat);
  if (notice) keepForPage({ answered: notice.revision });
}

/** Show the notices in an update's news, but none that a standing line or a plate already says. */
export function announce({ view, news, proposal }) {
  const isSaid = ({ kind, seat }) =>
    ["proposed", "ready", "hurry", "called_roll"].includes(kind) ||
    (kind === "agreed" && proposal) ||
    (["timed_out", "away"].includes(kind) && seat === view.seat);
  for (const notice of news.filter(({ type }) => type === "notice")) {
    // What became of an earlier proposal would read as the answer to this one.
    if (notice.kind === "proposed") dismiss(...$("notices").querySelectorAll(".answer"));
    if (!isSaid(notice)) show(notice);
  }
}

/** Show a notice for long enough to read it, however fast the game goes on. */
function show({ text, spoken, request }) {
  const line = el("p", { className: request ? "answer" : "" }, ...voiced(text, spoken));
  $("notices").append(line);
  setTimeout(() => dismiss(line), READING_MS);
  if ($("notices").children.length > MOST_NOTICES) $("notices").firstChild.remove();
}

function dismiss(...lines) {
  for (const line of lines) line.remove();
  fit();
}

$("notices").onclick = () => dismiss(...$("notices").children);
