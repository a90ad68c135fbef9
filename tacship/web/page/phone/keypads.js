// Giving a roll: a button for each face of a d20, or digits for a total.

import { button, html } from "../dom.js";
import { icon } from "../icons.js";

const LONGEST_TOTAL = 4;

/** @param {number | null} picked @param {(face: number) => void} pick */
export function facePad(picked, pick) {
  const faces = Array.from({ length: 20 }, (_, n) =>
    button({ "aria-pressed": picked === n + 1, tap: () => pick(n + 1) }, n + 1),
  );
  return html(
    "div",
    { key: "faces", class: "pad faces", role: "group", "aria-label": "Your d20" },
    faces,
  );
}

/** @param {string} typed @param {boolean} mayBeNegative @param {(typed: string) => void} type */
export function digitPad(typed, mayBeNegative, type) {
  /** @param {string} digit */
  const key = (digit) =>
    button({ tap: () => type((typed + digit).slice(0, LONGEST_TOTAL)) }, digit);
  const flipped = typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
  return html(
    "div",
    { key: "digits", class: "pad digits", role: "group", "aria-label": "Your total" },
    [..."123456789"].map(key),
    mayBeNegative ? button({ "aria-label": "Minus", tap: () => type(flipped) }, "−") : html("span"),
    key("0"),
    button({ "aria-label": "Erase", tap: () => type(typed.slice(0, -1)) }, icon("erase")),
  );
}

/** @param {string} text @param {boolean} isReady @param {() => void} tap */
export function sendButton(text, isReady, tap) {
  return button({ key: "send", class: "primary", "aria-disabled": !isReady, tap }, text);
}

/** @param {boolean} isReady @param {() => void} tap */
export function rollButton(isReady, tap) {
  return button(
    { key: "roll", class: "secondary", "aria-disabled": !isReady, tap },
    icon("die"),
    "Roll for me",
  );
}
