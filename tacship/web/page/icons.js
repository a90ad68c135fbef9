// Line drawings, so that the page needs no font or image.

import { svg } from "./dom.js";

const PATHS = {
  actions: "M13 2 4 14h7l-1 8 9-12h-7z",
  maps: "M12 3a9 9 0 1 0 9 9M12 7.5a4.5 4.5 0 1 0 4.5 4.5M12 12l7-7",
  ship: "M12 2l8 19-8-4-8 4zM12 9v8",
  crew: "M12 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c0-9 16-9 16 0",
  log: "M4 6h16M4 12h16M4 18h10",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M21 17l-4-1M3 17l4-1",
  tick: "M4 12l6 6L20 6",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
