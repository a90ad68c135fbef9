// Picking a character, and waiting for the GM to admit this device.

import { post } from "../connection.js";
import { button, html } from "../dom.js";
import { standby } from "../standby.js";
import { change, state } from "./state.js";

/** @param {string | null} name Null takes the request back. */
async function askFor(name) {
  const { error = "" } = await post("join", { name });
  change({ notice: error, isChoosing: false });
}

/** @param {Message} message */
function characters(message) {
  const buttons = message.characters.map(({ name, role, taken }) => {
    const isMine = name === message.seat;
    const tap = () => (isMine ? change({ isChoosing: false }) : askFor(name));
    const note = isMine ? "yours" : taken && "taken";
    return button(
      { key: name, tap },
      html("b", {}, name),
      html("small", {}, role),
      html("span", {}, note),
    );
  });
  return html("div", { class: "characters" }, buttons);
}

/** @param {Message} message */
function whyChoosing({ status, seat, snapshot, characters }) {
  if (status === "turned-away") return "The GM did not give you that seat. Pick again.";
  if (characters.length === 0) return "This fight has no characters yet.";
  return seat && !snapshot?.me
    ? `${seat} is not in this fight. Pick another?`
    : "Pick your character.";
}

/** @param {Message | null} message */
export function joinScreen(message) {
  if (!message) return standby("Hailing", "Looking for the GM's table.");
  if (message.status === "waiting") {
    const text = message.seat ? `Your seat is kept, ${message.seat}.` : "Keep this page open.";
    return standby("Standing by", `The GM has no fight open. ${text}`);
  }
  const problem = state.notice && html("p", { class: "problem", role: "alert" }, state.notice);
  if (message.status === "asking") {
    return standby(
      message.asks_for ?? "",
      "Waiting for the GM to admit you. They see this number:",
      html("p", { class: "code" }, message.code),
      problem,
      button({ class: "secondary", tap: () => askFor(null) }, "Pick someone else"),
    );
  }
  return standby("Take your station", whyChoosing(message), problem, characters(message));
}
