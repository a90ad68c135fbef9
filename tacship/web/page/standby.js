// The screen that is shown while there is no fight to show.

import { html, svg } from "./dom.js";

function emblem() {
  return svg(
    "svg",
    { class: "emblem", viewBox: "-50 -50 100 100", "aria-hidden": true },
    [26, 37, 48].map((r) => svg("circle", { r })),
    svg("path", { class: "sweep", d: "M0-48A48 48 0 0 1 41.6-24" }),
    svg("path", { class: "ship", d: "M0-17 13 13 0 6-13 13z" }),
  );
}

/** @param {string} title @param {string} text @param {import("./dom.js").Child[]} more */
export function standby(title, text, ...more) {
  const heading = html("h1", {}, title);
  return html(
    "main",
    { key: "standby", class: "standby" },
    emblem(),
    heading,
    html("p", {}, text),
    ...more,
  );
}
