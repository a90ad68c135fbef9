// The top of the page: whose turn it is, when the player's comes, and the ship's gauges.

import { gauge, spans } from "../cards.js";
import { html } from "../dom.js";
import { icon } from "../icons.js";

const MOST_GAUGES = 3;
const LONGEST_HEADLINE = 22;

/** @param {Snapshot} snapshot @param {Me} me */
export function turnWords(snapshot, me) {
  if (snapshot.over) return "The fight is over";
  return me.when || "Stand by";
}

/** @param {string} words They stay on one line. */
function unbroken(words) {
  return words.replaceAll(" ", "\u00a0");
}

/** @param {Snapshot} snapshot @param {Me} me */
export function header(snapshot, me) {
  const { role, notes } = snapshot.order.find((row) => row.id === me.id) ?? {};
  const words = turnWords(snapshot, me);
  const [health] = me.sheet.gauges;
  return html(
    "header",
    { class: me.my_turn && "my-turn" },
    html(
      "div",
      { class: "identity" },
      html("h1", {}, me.name, " ", role && !notes && html("small", {}, role)),
      notes && html("p", { class: "warning" }, notes),
      health &&
        html("span", { class: health.tone }, `${health.label} ${health.value}/${health.maximum}`),
    ),
    html(
      "div",
      { class: "turn-banner" },
      html("strong", { class: words.length > LONGEST_HEADLINE && "long" }, words),
      html("span", { class: "left" }, me.my_turn && me.left[0]),
      html(
        "p",
        {},
        me.my_turn
          ? [`Round ${snapshot.round}`, ...me.left.slice(1)].map(unbroken).join(" · ")
          : spans(snapshot.status),
      ),
    ),
    html(
      "div",
      { class: "gauges", role: "group", "aria-label": snapshot.ship?.title },
      snapshot.ship && icon("ship"),
      snapshot.ship?.gauges.slice(0, MOST_GAUGES).map(gauge),
    ),
  );
}
