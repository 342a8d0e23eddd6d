// The score sheet, and the sheet of one round.
import { SEATS } from "./cards.js";
import { el } from "./dom.js";
import { say } from "./words.js";

const name = (text, scope) => el("th", { scope, className: "name" }, el("bdi", {}, text));
// The <bdi> keeps a minus sign on the left of its digits in Urdu.
const figure = (number) => el("bdi", { dir: "ltr" }, String(number).replace("-", "−"));
// A debt paid in tricks can take a contract below zero. The plate calls the rest credit.
const needed = (contracts) => Object.fromEntries(SEATS.map((s) => [s, Math.max(contracts[s], 0)]));
// A fraction is read from the left in Urdu too.
function fraction(part, whole) {
  const halves = el("span", { dir: "ltr" }, el("span", {}, part), "/", el("span", {}, whole));
  return el("small", { className: "fraction" }, halves);
}

export function resultSheet({ round_number, result, scores }, players) {
  const columns = {
    tricks: result.tricks_won,
    contract: needed(result.contracts),
    points: result.points,
    total: scores,
  };
  const headings = [
    `${say("round")} ${round_number}`,
    ...Object.keys(columns).map((key) => say(key)),
  ];
  const row = (seat) =>
    el(
      "tr",
      {},
      name(players[seat].name, "row"),
      ...Object.values(columns).map((column) => el("td", {}, figure(column[seat]))),
    );
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...SEATS.map(row)));
}

/** The whole game's sheet. A player gets a button for each round, which calls `onReview(number)`. */
export function scoreSheet({ view, players }, onReview) {
  const rounds = view.results.map(({ points, tricks_won, contracts }, index) => {
    const number = index + 1;
    const cells = SEATS.map((seat) =>
      el(
        "td",
        {},
        figure(points[seat]),
        fraction(figure(tricks_won[seat]), figure(needed(contracts)[seat])),
      ),
    );
    const review = el(
      "button",
      { className: "review", onclick: () => onReview(number) },
      say("review"),
    );
    review.ariaLabel = `${say("review")}: ${say("round")} ${number}`;
    return el("tr", {}, el("th", { scope: "row" }, number, view.seat ? review : ""), ...cells);
  });
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, say("round")),
    ...SEATS.map((seat) => name(players[seat].name, "col")),
  );
  const totals = SEATS.map((seat) => el("td", {}, figure(view.scores[seat])));
  const foot = el("tr", {}, el("th", { scope: "row" }, say("total")), ...totals);
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rounds), el("tfoot", {}, foot));
}

/** What the figures in each cell of the score sheet are. */
export const legend = () => [say("points"), fraction(say("tricks"), say("contract"))];
