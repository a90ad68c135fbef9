// Picking a square: by a tap on the map, or a step at a time with the arrows.

import { button, html } from "../dom.js";
import { icon } from "../icons.js";
import { coloured } from "../maps/bands.js";
import { description, focus } from "../maps/maps.js";
import { squareName, squaresNamed } from "../maps/squares.js";
import { touchMap } from "./touch_map.js";

/** @type {[import("../icons.js").Icon, number, number][]} */
const ARROWS = [
  ["left", -1, 0],
  ["up", 0, -1],
  ["down", 0, 1],
  ["right", 1, 0],
];
/** A thumb may miss by this many squares. */
const NEAR = 1.5;

/**
 * @param {Square[]} squares
 * @param {(square: Square) => number} distance Infinity rules one out.
 */
function nearest(squares, distance) {
  const ranked = squares.map((square) => ({ square, away: distance(square) }));
  return ranked.filter((each) => each.away < Infinity).sort((a, b) => a.away - b.away)[0]?.square;
}

/**
 * Return the name of the square on offer that a tap means, if any.
 * @param {Band[]} bands
 * @param {Square} tapped
 */
export function squareMeant(bands, tapped) {
  const found = nearest(squaresNamed(bands.flatMap((band) => band.squares)), ([x, y]) => {
    const away = Math.hypot(x - tapped[0], y - tapped[1]);
    return away <= NEAR ? away : Infinity;
  });
  return found && squareName(found);
}

/** @param {DeckMap | GridMap} map @param {Marks} marks @param {(name: string) => void} pick */
export function squarePicker(map, marks, pick) {
  const { bands = [], picked = "" } = marks;
  const from = squaresNamed([picked])[0] ?? focus(map);
  const arrows = ARROWS.map(([name, dx, dy]) => {
    const tap = () => {
      const next = nearest(squaresNamed(bands.flatMap((band) => band.squares)), ([x, y]) => {
        const ahead = (x - from[0]) * dx + (y - from[1]) * dy;
        const aside = Math.abs((x - from[0]) * dy + (y - from[1]) * dx);
        return ahead > 0 ? ahead + 3 * aside : Infinity;
      });
      if (next) pick(squareName(next));
    };
    return button({ class: "arrow", "aria-label": `Square ${name}`, tap }, icon(name));
  });
  /** @param {Square} square */
  const onTap = (square) => {
    const name = squareMeant(bands, square);
    if (name) pick(name);
  };
  const key = coloured(bands).map(
    ({ cost, colour }) => cost && html("span", { class: colour }, cost),
  );
  return html(
    "div",
    { class: "picker", role: "group", "aria-label": map.title },
    touchMap("picker", map, marks, onTap, arrows),
    html("p", { class: "key" }, key, html("output", {}, picked)),
    description(map),
  );
}
