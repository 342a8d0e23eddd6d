// The panels beside the felt: the last trick, the scores and the log.
import { trick } from "./cards.js";
import { $, el } from "./dom.js";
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
  // Once before the boxes grow, to learn where the reader is, and once after.
  for (const follow of followers) follow();
  $("last-trick").parentElement.hidden = !view.last_trick;
  $("last-trick").replaceChildren(view.last_trick ? trick(view.last_trick, update) : "");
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
  $("log").append(...fresh.map(({ type, text }) => el("p", { className: type }, text)));
  logged = view.revision;
  for (const follow of followers) follow();
}
