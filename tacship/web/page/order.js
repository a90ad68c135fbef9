// The order of turns, with each combatant's health.

import { panel, spans } from "./cards.js";
import { html, spoken } from "./dom.js";
import { icon } from "./icons.js";

/** @param {OrderRow} row */
function orderRow(row) {
  const classes = [row.tone, row.out && "out", row.done && "done"].filter(Boolean).join(" ");
  return html(
    "li",
    { key: row.id, class: classes, "aria-current": row.active || null },
    html("span", { class: "initiative" }, row.done ? icon("tick") : row.initiative),
    html("span", { class: "who" }, html("b", {}, row.name), " ", html("small", {}, row.role)),
    html("span", { class: "health" }, spans([row.health])),
    row.done && spoken("has acted"),
    row.out && spoken("out of the fight"),
    row.notes && html("span", { class: "notes" }, row.notes),
  );
}

/** @param {string} title @param {OrderRow[]} rows */
export function order(title, rows) {
  return panel(title, "order", html("ol", {}, rows.map(orderRow)));
}
