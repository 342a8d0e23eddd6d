// Creates a table, and shows its links.
import { $, el } from "./dom.js";

const form = document.querySelector("form");

function readForm() {
  const value = (name) => form.elements[name].value;
  const player = (seat) => [seat, { name: value(`name-${seat}`), bot: value(`bot-${seat}`) || null }];
  const rule = (field) => [field.name, field.type === "number" ? field.valueAsNumber : field.value];
  const chosen = [...$("rules").elements].filter((field) => field.value);
  return {
    players: Object.fromEntries(["A", "B", "C"].map(player)),
    rules: Object.fromEntries(chosen.map(rule)),
  };
}

function showLinks({ players, links }) {
  const rows = Object.entries(links).map(([seat, path]) => {
    const href = new URL(path, location).href;
    const label = seat in players ? `Play as ${players[seat].name}` : "Watch";
    const address = el("input", { value: href, readOnly: true, ariaLabel: `Link: ${label}` });
    address.onfocus = () => address.select();
    return el("li", {}, el("a", { href, className: "choice" }, label), address);
  });
  $("links").replaceChildren(...rows);
  $("created").hidden = false;
}

form.onsubmit = async (event) => {
  event.preventDefault();
  $("error").textContent = "";
  const table = readForm();
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("tables", { method: "POST", headers, body: JSON.stringify(table) });
    const answer = await response.json();
    if (!response.ok) {
      $("error").textContent = answer.message;
      return;
    }
    const created = { players: table.players, links: answer };
    showLinks(created);
    $("created").focus();
    // The server cannot tell the links again, so this tab keeps them for Back and Reload.
    sessionStorage.created = JSON.stringify(created);
  } catch {
    $("error").textContent = "The server did not answer. Try again.";
  }
};

if (sessionStorage.created) showLinks(JSON.parse(sessionStorage.created));
