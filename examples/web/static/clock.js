// Counts down the time left for a move or a roll call. Only the server decides when it has run out.
import { placeOf } from "./cards.js";
import { $, el, write } from "./dom.js";
import { say } from "./words.js";

const HURRY_SECONDS = 20;
const REDRAW_MS = 250;
const clock = el("span", { id: "clock", role: "timer", dir: "ltr", title: say("time_left") });
let deadline = null;
let isMine = false;
let isRollCall = false;

/** Say whether the reader's own time is running, for a move or for a roll call. */
export const isTimed = ({ view, awaited, seconds_left }) =>
  seconds_left !== null && (awaited.length ? awaited.includes(view.seat) : view.is_my_turn);

/** Start counting from an update. The server sends a duration, since clocks may differ. */
export function setClock(update) {
  deadline = update.seconds_left === null ? null : Date.now() + update.seconds_left * 1000;
  [isMine, isRollCall] = [isTimed(update), update.awaited.length > 0];
}

/** Put the clock on the plate of the player to move. */
export function drawClock({ view }) {
  if (view.turn) $(placeOf(view.turn, view.seat)).querySelector(".badges").append(clock);
  count();
}

export const stopClock = () => (deadline = null);

function count() {
  const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  // A dialog covers the felt, so it has a clock too.
  const faces = [[clock, !isRollCall], [$("roll-clock"), isRollCall], [$("dialog-clock"), isMine]];
  for (const [face, isShown] of faces) {
    write(face, time);
    face.hidden = deadline === null || !isShown;
    face.className = seconds > HURRY_SECONDS ? "clock" : "clock hurry";
  }
}

setInterval(count, REDRAW_MS);
