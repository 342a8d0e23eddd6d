// The panels beside the felt: the last trick, the scores and the log.
import { trick } from "./cards.js";
import { $, el, redraw, voiced } from "./dom.js";
import { legend, scoreSheet } from "./scores.js";

const NEAR_END_PX = 8;
let logged = [];

/** Return a function that scrolls `box` to its end, unless the reader has scrolled back. */
function follower(box) {
  let isFollowing = true;
  let top = 0;
  function follow() {
    if (box.scrollTop < top) isFollowing = false;
    if (box.scrollHeight - box.clientHeight - box.scrollTop < NEAR_END_PX) isFollowing = true;
    if (isFollowing) box.scrollTop = box.scrollHeight;
    top = box.scrollTop;
  }
  new ResizeObserver(follow).observe(box);
  return follow;
}

const followers = [$("scores"), $("log")].map(follower);

export function drawPanels(update, story, onReview) {
  const { view } = update;
  // This call notes where the reader is before the boxes grow. The call at the end scrolls.
  for (const follow of followers) follow();
  $("last-trick").parentElement.hidden = !view.last_trick;
  $("last-trick").replaceChildren(view.last_trick ? trick("last_trick", update) : "");
  redraw($("scores"), scoreSheet(update, onReview));
  $("legend").replaceChildren(...(view.results.length ? legend() : []));
  drawLog(story);
  for (const follow of followers) follow();
}

/** Keep the lines that still stand, since a screen reader says every line that is added. */
function drawLog(story) {
  let kept = 0;
  while (kept < logged.length && logged[kept].text === story[kept]?.text) kept += 1;
  for (const line of [...$("log").children].slice(kept)) line.remove();
  for (const { type, text, spoken } of story.slice(kept))
    $("log").append(el("p", { className: type }, ...voiced(text, spoken)));
  logged = story;
}
