// The panels beside the felt: the last trick, the scores and the log.
import { trick } from "./cards.js";
import { $, el, voiced } from "./dom.js";
import { legend, scoreSheet } from "./scores.js";

const NEAR_END_PX = 8;
let logged = 0;
let roundsShown = null;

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

export function drawPanels(update, onReview) {
  const { view, events, claim } = update;
  // This call notes where the reader is before the boxes grow. The call at the end scrolls.
  for (const follow of followers) follow();
  $("last-trick").parentElement.hidden = !view.last_trick;
  $("last-trick").replaceChildren(view.last_trick ? trick("last_trick", update) : "");
  if (roundsShown !== view.results.length) {
    roundsShown = view.results.length;
    $("scores").replaceChildren(scoreSheet(update, onReview));
    $("legend").replaceChildren(...(roundsShown ? legend() : []));
  }
  // A claim comes before the plays that it made. A new connection repeats the recent events.
  const lines = claim
    ? [{ type: "claim", text: claim.text, revision: claim.revision + 0.5 }, ...events]
    : events;
  const fresh = lines
    .filter(({ revision }) => revision > logged)
    .sort((one, other) => one.revision - other.revision);
  for (const { type, text, spoken } of fresh)
    $("log").append(el("p", { className: type }, ...voiced(text, spoken)));
  logged = view.revision;
  for (const follow of followers) follow();
}
