// The public log.

import { html } from "./dom.js";

/** @param {Span[]} lines */
export function logLines(lines) {
  const rows = lines.map((line) => html("li", { class: line.tone }, line.text));
  return html("ol", { class: "log" }, rows);
}

/**
 * Return the lines that are new. A snapshot holds only the end of the log, so its start moves.
 * After an undo nothing is new.
 * @param {Span[]} before @param {Span[]} after
 */
export function linesAdded(before, after) {
  for (let dropped = 0; dropped < before.length; dropped++) {
    const kept = before.slice(dropped);
    if (kept.every((line, n) => n >= after.length || line.text === after[n].text)) {
      return after.slice(kept.length);
    }
  }
  return before.length > 0 ? [] : after;
}

/**
 * The latest turn first, with the lines of each in their own order.
 * @param {Span[]} lines
 */
export function latestTurnFirst(lines) {
  /** @type {Span[][]} */
  const turns = [[]];
  for (const line of lines) {
    if (line.tone === "turn" || line.tone === "round") turns.unshift([]);
    turns[0].push(line);
  }
  return turns.flat();
}
