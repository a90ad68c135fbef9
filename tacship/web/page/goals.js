// Goals, clocks and what was last read aloud.

import { panel } from "./cards.js";
import { html, spoken, svg } from "./dom.js";
import { icon } from "./icons.js";

/** A clock with more segments than this is drawn as one arc. */
const MOST_SEGMENTS = 24;

/**
 * An arc between two shares of the dial.
 * @param {number} from
 * @param {number} to
 * @param {boolean} on
 */
function arc(from, to, on) {
  const dashes = { "stroke-dasharray": `${to - from} 1`, "stroke-dashoffset": -from };
  return svg("circle", { class: on && "on", r: 19, pathLength: 1, ...dashes });
}

/** @param {Clock} clock */
function dial({ value, size }) {
  if (size > MOST_SEGMENTS) return [arc(0, 1, false), arc(0, value / size, true)];
  const gap = 0.012;
  return Array.from({ length: size }, (_, n) =>
    arc(n / size + gap, (n + 1) / size - gap, n < value),
  );
}

/** @param {Clock} shown */
function clock(shown) {
  const { name, value, size } = shown;
  const face = svg(
    "svg",
    { viewBox: "-24 -24 48 48" },
    svg("g", { transform: "rotate(-90)" }, dial(shown)),
    svg("text", {}, value),
  );
  const attributes = { class: "clock", role: "img", "aria-label": `${name} ${value} of ${size}` };
  return html("div", attributes, face, html("span", {}, name, html("small", {}, `of ${size}`)));
}

/** @param {Goal} shown */
function goal({ name, result, met }) {
  return html(
    "li",
    { class: result },
    html("span", { class: "box" }, met && icon("tick")),
    html("span", {}, name, met && spoken(", met,")),
    html("small", {}, result),
  );
}

/** @param {Snapshot} snapshot */
export function goals({ clocks, goals }) {
  if (clocks.length + goals.length === 0) return null;
  return panel(
    goals.length > 0 ? "Goals" : "Clocks",
    "goals",
    clocks.length > 0 && html("div", { class: "clocks" }, clocks.map(clock)),
    goals.length > 0 && html("ul", {}, goals.map(goal)),
  );
}

/** @param {Snapshot} snapshot */
export function readAloud({ read_aloud }) {
  return read_aloud && html("blockquote", { class: "read-aloud" }, read_aloud);
}
