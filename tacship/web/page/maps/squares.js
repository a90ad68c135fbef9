// Squares: their names, and sets of them as SVG.

import { svg } from "../dom.js";
import { coloured } from "./bands.js";

/** @param {number} x */
export function columnName(x) {
  const first = x < 26 ? "" : String.fromCharCode(64 + Math.floor(x / 26));
  return first + String.fromCharCode(65 + (x % 26));
}

/** @param {Square} square */
export function squareName([x, y]) {
  return `${columnName(x)}${y + 1}`;
}

/**
 * Return the squares that these names stand for. A place's name is left out.
 * @param {string[]} names
 */
export function squaresNamed(names) {
  return names.flatMap((name) => {
    const match = /^([A-Z]{1,2})(\d+)$/.exec(name);
    if (!match) return [];
    const x = [...match[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    return [/** @type {Square} */ ([x - 1, Number(match[2]) - 1])];
  });
}

/** @param {Square[]} squares @returns {Block} */
export function blockHolding(squares) {
  const block = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of squares) {
    block.left = Math.min(block.left, x);
    block.right = Math.max(block.right, x);
    block.top = Math.min(block.top, y);
    block.bottom = Math.max(block.bottom, y);
  }
  return block;
}

/** @param {Block} block @returns {Area} */
export function areaOf({ left, top, right, bottom }, margin = 0) {
  const [width, height] = [right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin];
  return { x: left - margin, y: top - margin, width, height };
}

/**
 * One path for any number of squares, which keeps a large deck quick.
 * @param {Square[]} squares
 * @param {string} classes
 */
export function shaded(squares, classes) {
  const sorted = [...squares].sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  let d = "";
  let run = 0;
  sorted.forEach(([x, y], n) => {
    run += 1;
    if (sorted[n + 1]?.[0] !== x + 1 || sorted[n + 1][1] !== y) {
      d += `M${x + 1} ${y}v1h${-run}v-1z`;
      run = 0;
    }
  });
  return d && svg("path", { class: classes, d });
}

/**
 * The squares that can be picked, and those that a preview lights.
 * @param {Marks} marks
 */
export function highlights({ bands = [], lit = [] }) {
  const reach = coloured(bands).map(({ squares, colour }) =>
    shaded(squaresNamed(squares), `band ${colour}`),
  );
  return svg("g", {}, reach, shaded(squaresNamed(lit), "lit"));
}

/**
 * A reticle on the square that is picked.
 * @param {Marks} marks
 */
export function reticle({ picked = "" }, scale = 1) {
  const d = "M-.6-.25V-.6H-.25M.25-.6H.6V-.25M.6.25V.6H.25M-.25.6H-.6V.25";
  return squaresNamed([picked]).map(([x, y]) => {
    const transform = `translate(${x + 0.5} ${y + 0.5}) scale(${scale})`;
    return svg("path", { class: "reticle", d, transform });
  });
}

/**
 * Letters along the top of what is in view, and numbers down its left.
 * @param {Area} view
 * @param {Area} whole
 */
export function rulers(view, whole) {
  const size = view.width / 38;
  const every = Math.ceil(size * 1.5);
  const [left, top] = [Math.max(view.x, whole.x), Math.max(view.y, whole.y)];
  /** @param {number} start @param {number} end */
  const marked = (start, end) => {
    const found = [];
    for (let n = Math.max(Math.ceil(start + size - 0.1), 0); n < end - 1; n++) {
      if (n % every === 0) found.push(n);
    }
    return found;
  };
  const columns = marked(left, Math.min(view.x + view.width, whole.x + whole.width));
  const rows = marked(top, Math.min(view.y + view.height, whole.y + whole.height));
  return svg(
    "g",
    { class: "rulers" },
    columns.map((x) => label(columnName(x), x + 0.5, top + size * 0.8, size)),
    rows.map((y) => label(String(y + 1), left + size * 0.8, y + 0.5, size)),
  );
}

/**
 * Text at a point. It is scaled down from an ordinary size, since browsers misplace the letters
 * of a font that is less than a pixel high.
 * @param {string} text @param {number} x @param {number} y @param {number} size @param {string} classes
 */
export function label(text, x, y, size, classes = "") {
  return svg(
    "text",
    { class: classes, transform: `translate(${x} ${y}) scale(${size / 10})` },
    text,
  );
}
