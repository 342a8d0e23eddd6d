// The form for a new table. Its levels and house rules come from the server.
import { $, el, paragraphs } from "./dom.js";
import { showTables } from "./links.js";
import { keepForPage, pageState, remember, tables } from "./memory.js";
import { guardPresses } from "./presses.js";
import { say, words } from "./words.js";

const SEATS = ["A", "B", "C"];
const TURN_MINUTES = [1, 2, 5];
const PATIENCE_MS = 10000;
// This is more than any valid entry, yet keeps the request within the server's limit.
const maxLength = 100;
const form = document.querySelector("form");
const valueOf = (name) => form.elements[name].value;
const entryIn = (control) => (control.type === "checkbox" ? "checked" : "value");

/** A labelled control, with room for an error. Its name is its path in the request. */
function field(label, control) {
  const error = el("p", { id: `${control.name}.error`, className: "error", role: "alert" });
  control.setAttribute("aria-describedby", error.id);
  control.id = control.name;
  return el(
    "div",
    { className: "field" },
    el("label", { htmlFor: control.id }, label),
    control,
    error,
  );
}

function menu(name, choices, chosen) {
  const options = choices.map(([value, text]) =>
    el("option", { value, selected: value === chosen }, text),
  );
  return el("select", { name }, ...options);
}

function playerFields(seat, index) {
  const name = el("input", {
    name: `players.${seat}.name`,
    value: say(`name_${seat}`),
    dir: "auto",
    maxLength,
  });
  const kinds = [
    ["", say("person")],
    ...words.levels.map((level) => [level, say("bot_level", { level: say(level) })]),
  ];
  return [
    field(say("name_of", { number: index + 1 }), name),
    field(
      say("kind_of", { number: index + 1 }),
      menu(`players.${seat}.bot`, kinds, index ? "medium" : ""),
    ),
  ];
}

function ruleField({ name, label, value, choices }) {
  if (choices) return field(label, menu(`rules.${name}`, Object.entries(choices), value));
  const placeholder = value ?? "—";
  return field(
    label,
    el("input", { name: `rules.${name}`, inputMode: "numeric", placeholder, maxLength }),
  );
}

function clockField() {
  const unit = { style: "unit", unit: "minute", unitDisplay: "long" };
  const lengths = TURN_MINUTES.map((n) => [String(60 * n), n.toLocaleString(words.language, unit)]);
  return field(say("turn_clock"), menu("turn_seconds", [...lengths, ["", say("no_clock")]], "120"));
}

/** Read a number in Latin, Devanagari or Urdu digits. Other text is left for the server to refuse. */
function numberIn(text) {
  const latin = text
    .replace(/[\u0966-\u096f]/g, (digit) => digit.charCodeAt() - 0x966)
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt() % 16);
  return /^\d+$/.test(latin) ? Number(latin) : text;
}

function readForm() {
  const player = (seat) => ({
    name: valueOf(`players.${seat}.name`),
    bot: valueOf(`players.${seat}.bot`) || null,
  });
  const rules = words.house_rules.map(({ name }) => [
    name,
    numberIn(valueOf(`rules.${name}`).trim()),
  ]);
  return {
    players: Object.fromEntries(SEATS.map((seat) => [seat, player(seat)])),
    rules: Object.fromEntries(rules.filter(([, value]) => value !== "")),
    hints: form.elements.hints.checked,
    turn_seconds: Number(valueOf("turn_seconds")) || null,
  };
}

function adjust() {
  // One person with two bots always has hints, and keeps nobody waiting.
  const people = SEATS.filter((seat) => !valueOf(`players.${seat}.bot`));
  $("hints").hidden = $("timing").hidden = people.length < 2;
  // A game with a target has no usual length.
  $("rules.rounds").classList.toggle("no-default", valueOf("rules.target") !== "");
}

function clearErrors() {
  for (const error of form.querySelectorAll(".error")) error.textContent = "";
  for (const control of form.elements) control.ariaInvalid = null;
}

function showError({ path = [], problem, message }) {
  const name = path.join(".");
  const place = $(`${name}.error`) ?? $("error");
  place.textContent = problem ?? message;
  if ($("rules").contains(place)) $("house-rules").open = true;
  form.elements[name]?.setAttribute("aria-invalid", "true");
  form.elements[name]?.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
}

async function create() {
  const table = readForm();
  const response = await fetch(`/tables?language=${words.language}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(table),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok) return showError(answer);
  remember({
    names: Object.fromEntries(SEATS.map((seat) => [seat, table.players[seat].name])),
    links: answer,
  });
  showTables();
  keepForPage({ isEditing: false });
  // With the form folded away, another Enter cannot make another table.
  $("new-table").open = false;
  $("saved").focus({ preventScroll: true });
  $("saved").scrollIntoView();
}

form.oninput = ({ target }) => {
  adjust();
  clearErrors();
  // Only what was changed is kept, so that the suggested names still follow the language.
  const draft = { ...pageState().draft, [target.name]: target[entryIn(target)] };
  keepForPage({ draft, isEditing: true });
};
form.onsubmit = async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  clearErrors();
  await create().catch(() => showError({ message: say("no_answer") }));
  form.ariaBusy = null;
};

$("players").append(...SEATS.flatMap(playerFields));
$("timing").append(clockField());
$("rules").append(...words.house_rules.map(ruleField));
$("how-to-play").append(...paragraphs(words.how_to_play));
const draft = Object.entries(pageState().draft ?? {});
for (const [name, entry] of draft) form.elements[name][entryIn(form.elements[name])] = entry;
$("new-table").open = pageState().isEditing || !tables().length;
$("house-rules").open = draft.some(([name]) => $("rules").contains($(name)));
guardPresses();
adjust();
showTables();
document.querySelector("main").hidden = false;
