// Open space: ships on a grid, and the ranges of a weapon.

import { svg } from "../dom.js";
import {
  areaOf,
  blockHolding,
  highlights,
  label,
  reticle,
  squareName,
  squaresNamed,
} from "./squares.js";

/**
 * A weapon can outrange the whole battle, so its range is not zoomed out for.
 * @param {GridMap} map
 * @param {Marks} marks
 */
export function extent(map, marks) {
  /** @type {Square[]} */
  const corners = map.markers.flatMap(({ block }) => [
    [block.left, block.top],
    [block.right, block.bottom],
  ]);
  const reach = squaresNamed((marks.bands ?? []).flatMap((band) => band.squares));
  const block = blockHolding(corners.length > 0 ? [...corners, ...reach] : [[0, 0]]);
  const longest = Math.max(block.right - block.left, block.bottom - block.top);
  return areaOf(block, Math.max(4, Math.ceil(longest / 4)));
}

/** @param {GridMap} map @returns {Square} */
export function focus(map) {
  const ours = map.markers.find((marker) => marker.tone === "party") ?? map.markers[0];
  return ours ? [ours.block.left, ours.block.top] : [0, 0];
}

/**
 * The lines run on past the view, to fill a frame of any shape.
 * @param {Area} view
 */
function lines(view) {
  const every = Math.ceil(view.width / 40);
  const span = Math.ceil(Math.max(view.width, view.height) / every) * every;
  const [left, top] = [view.x, view.y].map((n) => Math.floor(n / every) * every - span);
  let d = "";
  for (let n = 0; n <= 3 * span; n += every) {
    d += `M${left + n} ${top}v${3 * span}M${left} ${top + n}h${3 * span}`;
  }
  return svg("path", { class: "lines", d });
}

/** @param {Marker} shown @param {Marks} marks @param {number} size @param {boolean} isNamedAbove */
function marker(shown, marks, size, isNamedAbove) {
  const area = areaOf(shown.block);
  const [x, y] = [area.x + area.width / 2, area.y + area.height / 2];
  const away = Math.max(area.height / 2, size / 2) + size * 1.1;
  const r = Math.max(area.width, area.height, size) * 0.5 + size * 0.3;
  return svg(
    "g",
    { key: shown.who, class: `marker ${shown.tone}` },
    shown.who === marks.who && svg("circle", { class: "ring", cx: x, cy: y, r }),
    svg("rect", { ...area, rx: 0.25 }),
    label(shown.glyph, x, y, size * 1.1),
    label(shown.name + shown.sign, x, isNamedAbove ? y - away : y + away, size, "caption"),
  );
}

/** @param {GridMap} map @param {Marks} marks @param {Area} view */
export function draw(map, marks, view) {
  const size = view.width / 24;
  const ranges = marks.bands ? [] : map.ranges;
  const middle = map.markers.reduce((sum, each) => sum + each.block.top, 0) / map.markers.length;
  return [
    svg(
      "g",
      {},
      ranges.map((each) => svg("rect", { class: `range-${each.kind}`, ...areaOf(each.block) })),
    ),
    lines(view),
    highlights(marks),
    svg(
      "g",
      {},
      map.markers.map((each) => marker(each, marks, size, each.block.top < middle)),
    ),
    svg("g", {}, reticle(marks, Math.max(size, 1))),
  ];
}

/** @param {GridMap} map */
export function describe(map) {
  return map.markers.map(({ name, block }) => `${name} at ${squareName([block.left, block.top])}`);
}

/** @param {GridMap} map */
export function caption(map) {
  return [map.caption, `1 square is ${map.feet} ft`].filter(Boolean).join(" · ");
}
