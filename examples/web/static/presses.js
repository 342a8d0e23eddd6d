// Makes a double click, a double tap or a double Enter count once, on every control of a page.
// The first press changes the page, so the second would land on a control that nobody chose.
const DOUBLE_MS = 500;
const DOUBLE_PX = 12;

function isRepeat(click, last) {
  if (!last) return click.detail === 2;
  // A click from the keyboard has a `detail` of 0. Some touch screens report 1 for every tap.
  const isSoon = click.detail === 2 || click.timeStamp - last.timeStamp < DOUBLE_MS;
  if (!click.detail || !last.detail) return isSoon && click.detail === last.detail;
  return isSoon && Math.hypot(click.x - last.x, click.y - last.y) < DOUBLE_PX;
}

/** Start ignoring repeated presses. `onIgnored` is called for each one. */
export function guardPresses(onIgnored = () => {}) {
  // The last press that counted. If ignored ones were kept, steady tapping would never get through.
  let last = null;
  function onClick(click) {
    if (!click.target.closest("a, button, summary")) return;
    if (isRepeat(click, last)) {
      click.preventDefault();
      click.stopPropagation();
      onIgnored();
    } else last = click;
  }
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => {
    // After any other key, such as an arrow, the next press is deliberate.
    if (!["Enter", " "].includes(event.key)) last = null;
    else if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
