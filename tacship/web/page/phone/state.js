// All that the phone's page shows, and when it is drawn again.

import { linkWords } from "../connection.js";

/**
 * An action that the player has opened and not yet sent.
 * @typedef {object} Draft
 * @property {string} key
 * @property {string | null} target
 * @property {Record<string, number | string>} choices
 * @property {number | null} die
 * @property {Preview | null} preview The last to arrive. It stays up until the next does.
 * @property {string} previewed The proposal whose preview was last asked for, as JSON.
 * @property {boolean} isPreviewDue The one that is up is of something else.
 * @property {boolean} isShown False until its first preview is in, so that it opens at full size.
 * @property {string} error
 */

export const state = {
  /** @type {Message | null} */
  message: null,
  /** @type {import("../connection.js").Link} */
  link: "live",
  tab: "actions",
  /** @type {Draft | null} */
  draft: null,
  /** What has been typed for one question, and whether it has been put aside for now. */
  reply: { question: "", typed: "", isTotal: false, isAside: false, isSent: false, error: "" },
  /** The last proposal that this page sent. */
  sent: { request: "", title: "" },
  /** @type {Span[]} What came of it, or was read aloud, until the player moves on. */
  result: [],
  /** @type {Span[]} The player's own rolls, which are shown above the result. */
  rolls: [],
  /** The command that those rolls are part of has yet to end. */
  isRollPending: false,
  /** Why the last thing that the player tried did not happen. */
  notice: "",
  isSending: false,
  /** A seated player is picking another character. */
  isChoosing: false,
};

let draw = () => {};
let isTouched = false;
let isDrawOwed = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** Draw the page or, while a finger is on it, once that has lifted. */
export function redraw() {
  isDrawOwed = isTouched;
  if (!isTouched) draw();
}

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  redraw();
}

/** The changes that put away all that the player has been told. */
export function dismissed() {
  return { result: [], rolls: [], notice: "" };
}

/** Why nothing can be sent just now, or nothing. */
export function whyOffline() {
  return linkWords(state.link);
}

function lifted() {
  isTouched = false;
  // The tap comes first, on the page as the player saw it.
  if (isDrawOwed) setTimeout(redraw, 50);
}

addEventListener("pointerdown", () => {
  isTouched = true;
});
for (const name of ["pointerup", "pointercancel", "contextmenu", "blur", "visibilitychange"]) {
  addEventListener(name, lifted);
}
