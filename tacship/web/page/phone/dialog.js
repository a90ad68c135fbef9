// The panel that slides up over the page, for an action or a question.

import { button, byId, html, show } from "../dom.js";
import { icon } from "../icons.js";

/**
 * @typedef {object} Dialog
 * @property {string} key
 * @property {string} title
 * @property {string} note
 * @property {string} classes
 * @property {import("../dom.js").Child[]} body It scrolls.
 * @property {import("../dom.js").Child[]} controls They stay put, under the thumb.
 * @property {() => void} close
 */

const element = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {Dialog | null} */
let current = null;

/** @param {Dialog | null} dialog */
export function showDialog(dialog) {
  const isNew = dialog?.key !== current?.key;
  current = dialog;
  if (!dialog) {
    element.close();
    return show(byId("dialog-content"));
  }
  const heading = html(
    "div",
    { class: "heading" },
    html("h2", { id: "dialog-title", tabindex: -1 }, dialog.title),
    html("span", { class: "cost" }, dialog.note),
    button({ class: "close", "aria-label": "Close", tap: dialog.close }, icon("close")),
  );
  element.className = dialog.classes;
  show(
    byId("dialog-content"),
    heading,
    html("div", { key: dialog.key, class: "body" }, ...dialog.body),
    html("div", { key: "controls", class: "controls" }, ...dialog.controls),
  );
  if (!element.open) element.showModal();
  if (isNew) byId("dialog-title").focus();
}

/** While it is open the rest of the page is inert, live regions and all. */
export function isDialogOpen() {
  return element.open;
}

// Escape, or Android's back gesture.
element.addEventListener("close", () => element.open || current?.close());
// A tap outside it. While the page ignores taps, one on its buttons falls through to here too.
element.addEventListener("click", (event) => {
  if (event.target === element && !document.body.classList.contains("settling")) current?.close();
});
