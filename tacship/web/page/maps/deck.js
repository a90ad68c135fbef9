// A deck, drawn as a blueprint: the hull, its rooms and doors, the stations and who is where.

import { svg } from "../dom.js";
import { areaOf, blockHolding, highlights, label, reticle, shaded, squareName } from "./squares.js";

const [WALL, OUTSIDE, ROUGH] = ["#", " ", "~"];
/** @type {Record<string, string>} */
const DOORS = { "+": "automatic", "/": "open", "=": "closed", "!": "locked" };

/** @param {DeckMap} map @returns {Area} */
export function extent(map) {
  const rows = map.plan.split("\n");
  const right = Math.max(...rows.map((row) => row.length)) - 1;
  return areaOf({ left: 0, top: 0, right, bottom: rows.length - 1 }, 0.9);
}

/** @param {DeckMap} map */
export function focus(map) {
  return map.focus;
}

/** @param {string} plan */
function terrain(plan) {
  const rows = plan.split("\n");
  /** @param {number} x @param {number} y */
  const at = (x, y) => rows[y]?.[x] ?? OUTSIDE;
  /** @type {Record<string, Square[]>} */
  const found = { hull: [], floor: [], rough: [] };
  /** @type {Element[]} */
  const features = [];
  let [walls, lines] = ["", ""];
  rows.forEach((row, y) => {
    [...row].forEach((symbol, x) => {
      if (symbol !== OUTSIDE) found.hull.push([x, y]);
      if (symbol === OUTSIDE || symbol === WALL) return;
      found.floor.push([x, y]);
      lines += `M${x} ${y + 1}v-1h1`;
      if (at(x, y - 1) === WALL) walls += `M${x} ${y}h1`;
      if (at(x, y + 1) === WALL) walls += `M${x} ${y + 1}h1`;
      if (at(x - 1, y) === WALL) walls += `M${x} ${y}v1`;
      if (at(x + 1, y) === WALL) walls += `M${x + 1} ${y}v1`;
      if (symbol === ROUGH) found.rough.push([x, y]);
      if (/\d/.test(symbol)) features.push(label(`↕${symbol}`, x + 0.5, y + 0.5, 0.5, "accent"));
      if (symbol in DOORS) {
        const isAcross = at(x - 1, y) === WALL || at(x + 1, y) === WALL;
        const d = isAcross ? `M${x} ${y + 0.5}h1` : `M${x + 0.5} ${y}v1`;
        features.push(svg("path", { class: `door ${DOORS[symbol]}`, d }));
      }
    });
  });
  return [
    shaded(found.hull, "hull-edge"),
    ...Object.entries(found).map(([name, squares]) => shaded(squares, name)),
    svg("path", { class: "lines", d: lines }),
    svg("path", { class: "walls", d: walls }),
    ...features,
  ];
}

/** @param {Token} token */
function fixture({ square: [x, y], sign, tone }) {
  const pad = { class: "station", x: x + 0.08, y: y + 0.08, width: 0.84, height: 0.84, rx: 0.14 };
  const size = sign.length > 1 ? 0.45 : 0.6;
  const isStation = /^[A-Z]/.test(sign);
  return svg(
    "g",
    { class: tone },
    isStation && svg("rect", pad),
    label(sign, x + 0.5, y + 0.5, size),
  );
}

/**
 * Name each fixture below or above its square, wherever nothing else is.
 * @param {DeckMap} map
 * @param {number} size
 */
function captions(map, size) {
  /** @type {Area[]} */
  const taken = [...map.fixtures, ...map.tokens].map((each) => areaOf(blockHolding([each.square])));
  /** @param {Area} a */
  const isFree = (a) =>
    !taken.some(
      (b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
    );
  return map.fixtures.map(({ square: [x, y], name, tone }) => {
    const width = name.length * size * 0.62;
    const spots = [y + 1.05, y - size - 0.05].map((top) => ({
      x: x + 0.5 - width / 2,
      y: top,
      width,
      height: size,
    }));
    const spot = name && spots.find(isFree);
    if (!spot) return null;
    taken.push(spot);
    return label(name, x + 0.5, spot.y + size / 2, size, `caption ${tone}`);
  });
}

/**
 * Two letters of a name, or its first and its number.
 * @param {string} name
 */
function initials(name) {
  const [first = "?", second = ""] = [...name];
  return first.toUpperCase() + (/\d+$/.exec(name)?.[0] ?? second);
}

/**
 * Foes have corners and the party has none, so that colour is not needed.
 * @param {Token} token
 * @param {string} ringed
 */
function creature({ square, body, name, sign, tone, who }, ringed) {
  const area = areaOf(blockHolding([square, ...body]), -0.02);
  const [x, y] = [area.x + area.width / 2, area.y + area.height / 2];
  const rx = tone === "party" ? area.width / 2 : 0.14;
  return svg(
    "g",
    { key: who, class: `token ${tone}` },
    who === ringed && svg("circle", { class: "ring", cx: x, cy: y, r: area.width / 2 + 0.2 }),
    svg("rect", { ...area, rx }),
    label(initials(name), x, y, 0.56),
    sign && label(sign, area.x + area.width, area.y, 0.6, "caption strong"),
  );
}

/** @param {DeckMap} map @param {Marks} marks @param {Area} view */
export function draw(map, marks, view) {
  const size = Math.min(Math.max(view.width / 42, 0.36), 0.9);
  const occupied = new Set(map.tokens.map((token) => squareName(token.square)));
  // A fire or a breach stays in view around whoever stands in it.
  const uncovered = map.fixtures.filter(
    (each) => each.tone === "danger" || !occupied.has(squareName(each.square)),
  );
  return [
    svg("g", {}, terrain(map.plan), shaded(map.smoke, "smoke"), shaded(map.marked, "marked")),
    highlights(marks),
    svg("g", {}, uncovered.map(fixture)),
    svg(
      "g",
      {},
      map.tokens.map((token) => creature(token, marks.who)),
    ),
    svg("g", {}, captions(map, size), reticle(marks)),
  ];
}

/** @param {DeckMap} map */
export function describe(map) {
  const named = [...map.tokens, ...map.fixtures].filter((each) => each.name);
  return named.map((each) => `${each.name} at ${squareName(each.square)}`);
}
