// Pictures of cards: alone, face down in a fan, and in a trick.
import { el } from "./dom.js";
import { download } from "./download.js";
import { say, words } from "./words.js";

// All the pictures come before play starts, so a bad line cannot break one in mid-game.
const PICTURES = await download("/cards.json");

export const SEATS = ["A", "B", "C"];
const PLACES = ["near", "left", "right"];

/** Say where `seat` sits, for `viewer`. A spectator stands behind A. */
export const placeOf = (seat, viewer) =>
  PLACES.at(SEATS.indexOf(seat) - SEATS.indexOf(viewer ?? "A"));

export function picture(card) {
  const alt = card ? words.cards[card] : say("face_down");
  const src = `data:image/svg+xml,${encodeURIComponent(PICTURES[card ?? "back"])}`;
  return el("img", { src, alt, draggable: false });
}

export const fan = (holders) => el("div", { className: "fan" }, ...holders);

/** Return a card that cannot be pressed. */
export const held = (card, className = "") => el("span", { className }, picture(card));

/** Return a class name: the keys of `marks` whose values are true. */
export const marked = (marks) =>
  Object.keys(marks)
    .filter((mark) => marks[mark])
    .join(" ");

export function backs(count, picked) {
  const cards = Array.from({ length: count }, (_, index) =>
    held(null, marked({ raised: index === picked })),
  );
  return Object.assign(fan(cards), { ariaHidden: "true" });
}

export const captioned = (content, caption) =>
  el("figure", {}, content, el("figcaption", {}, caption));

/** Draw the view's "current_trick" or its "last_trick". */
export function trick(which, { view, players }) {
  const { plays, winner } = which === "last_trick" ? view.last_trick : { plays: view[which] };
  // A last trick from the round before had another trump.
  const trumps = winner && !view.completed_tricks.length ? [] : view.trumps;
  const figures = plays.map(({ seat, card }) => {
    const face = held(card, marked({ trump: trumps.includes(card) }));
    const figure = captioned(face, el("bdi", {}, players[seat].name));
    figure.className = `${placeOf(seat, view.seat)}${seat === winner ? " won" : ""}`;
    return figure;
  });
  return el("div", { className: "trick" }, ...figures);
}
