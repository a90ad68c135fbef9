// Toned text, gauges, and the panels that hold them.

import { html, svg } from "./dom.js";

/** More pips than this could not be counted at a glance. */
const MOST_PIPS = 20;
const WIDEST_COLUMN = 16;

/** @param {Span[]} line */
export function spans(line) {
  return line.map((span) => html("span", { class: span.tone }, span.text));
}

/**
 * A short span that ends in a space was padded to line up with the rows around it.
 * @param {Span} span
 */
function cell({ text, tone }) {
  const isPadded = text.endsWith(" ") && text.length > 2 && text.length <= WIDEST_COLUMN;
  const style = isPadded && `display: inline-block; min-width: ${text.length * 0.72 + 1.2}ch`;
  return html("span", { class: tone, style }, text);
}

/** @param {Span[][]} lines */
function readout(lines) {
  const rows = lines.map((line) => html("li", {}, line.map(cell)));
  return rows.length > 0 && html("ul", { class: "readout" }, rows);
}

/** @param {Gauge} gauge */
function bar({ value, maximum, pips }) {
  if (pips && maximum <= MOST_PIPS) {
    const each = Array.from({ length: maximum }, (_, n) => html("i", { class: n < value && "on" }));
    return html("span", { class: "pips" }, each);
  }
  const share = maximum > 0 ? Math.min(Math.max(value / maximum, 0), 1) : 0;
  const level = svg("rect", { width: `${100 * share}%`, height: "100%" });
  return svg("svg", { class: "bar" }, level);
}

/** @param {Gauge} shown */
export function gauge(shown) {
  const { label, value, maximum, tone } = shown;
  return html(
    "div",
    { class: `gauge ${tone}`, role: "img", "aria-label": `${label} ${value} of ${maximum}` },
    html("span", { class: "label" }, label),
    html("span", { class: "figure" }, html("b", {}, value), `/${maximum}`),
    bar(shown),
  );
}

/** @param {string} title @param {string} classes @param {import("./dom.js").Child[]} children */
export function panel(title, classes, ...children) {
  const attributes = { class: `panel ${classes}`, "aria-label": title };
  return html("section", attributes, html("h2", {}, title), ...children);
}

/** @param {Card} shown @param {Span[][]} more */
export function card(shown, more = []) {
  const gauges = html("div", { class: "gauges" }, shown.gauges.map(gauge));
  const lines = readout([...shown.lines, ...more]);
  return panel(shown.title, `card ${shown.tone}`, shown.gauges.length > 0 && gauges, lines);
}
