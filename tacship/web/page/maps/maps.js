// Any kind of map, as a picture and in words.

import { panel } from "../cards.js";
import { html, svg } from "../dom.js";
import * as deck from "./deck.js";
import * as grid from "./grid.js";
import { rulers } from "./squares.js";
import * as zones from "./zones.js";

/**
 * The whole of a map of squares.
 * @param {DeckMap | GridMap} map
 * @param {Marks} marks
 */
export function extent(map, marks) {
  return map.kind === "deck" ? deck.extent(map) : grid.extent(map, marks);
}

/**
 * The square to keep in view.
 * @param {DeckMap | GridMap} map
 */
export function focus(map) {
  return map.kind === "deck" ? deck.focus(map) : grid.focus(map);
}

/**
 * Return an area of this size about a point, moved to stay on the map.
 * @param {Area} whole
 * @param {number[]} point
 * @param {number} width
 * @param {number} height
 * @returns {Area}
 */
export function areaAbout(whole, [x, y], width, height) {
  /** @param {number} middle @param {number} size @param {number} start @param {number} length */
  const placed = (middle, size, start, length) => {
    if (size >= length) return start + (length - size) / 2;
    return Math.min(Math.max(middle - size / 2, start), start + length - size);
  };
  return {
    x: placed(x, width, whole.x, whole.width),
    y: placed(y, height, whole.y, whole.height),
    width,
    height,
  };
}

/** @param {Area} view */
export function viewBox({ x, y, width, height }) {
  return `${x} ${y} ${width} ${height}`;
}

/** @param {DeckMap | GridMap} map @param {Marks} marks @param {Area} view */
export function squaresPicture(map, marks, view) {
  const layers = map.kind === "deck" ? deck.draw(map, marks, view) : grid.draw(map, marks, view);
  const attributes = { class: `picture ${map.kind}`, viewBox: viewBox(view), "aria-hidden": true };
  return svg(
    "svg",
    attributes,
    layers,
    rulers(view, map.kind === "deck" ? deck.extent(map) : view),
  );
}

/**
 * The map for a screen reader.
 * @param {AnyMap} map
 */
export function description(map) {
  let lines;
  if (map.kind === "deck") lines = deck.describe(map);
  else lines = map.kind === "grid" ? grid.describe(map) : zones.describe(map);
  return html(
    "ul",
    { class: "spoken" },
    lines.map((line) => html("li", {}, line)),
  );
}

/**
 * @param {AnyMap} map
 * @param {Marks} marks
 * @param {(map: DeckMap | GridMap) => Element} framed Draws a map of squares.
 */
export function mapPanel(map, marks, framed) {
  let caption = "";
  if (map.kind === "zones") caption = zones.caption(map);
  if (map.kind === "grid") caption = grid.caption(map);
  return panel(
    map.title,
    `map map-${map.kind}`,
    map.kind === "zones" ? zones.picture(map, marks) : framed(map),
    caption && html("p", { class: "key" }, caption),
    description(map),
  );
}
