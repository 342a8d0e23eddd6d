// Pictures of cards: alone, face down in a fan, and in a trick.
import { el } from "./dom.js";
import { say, words } from "./words.js";

export const SEATS = ["A", "B", "C"];
const PLACES = ["near", "left", "right"];

/** Say where `seat` sits, for `viewer`. A spectator stands behind A. */
export const placeOf = (seat, viewer) =>
  PLACES.at(SEATS.indexOf(seat) - SEATS.indexOf(viewer ?? "A"));

export function picture(card) {
  const alt = card ? words.cards[card] : say("face_down");
  return el("img", { src: `/cards/${card ?? "back"}.svg`, alt, draggable: false });
}

export const fan = (holders) => el("div", { className: "fan" }, ...holders);

/** A card in a fan that is only to be looked at. */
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

export function trick({ plays, winner }, { view, names }) {
  const figures = plays.map(({ seat, card }) => {
    const figure = captioned(picture(card), el("bdi", {}, names[seat]));
    figure.className = `${placeOf(seat, view.seat)}${seat === winner ? " won" : ""}`;
    return figure;
  });
  return el("div", { className: "trick" }, ...figures);
}
