// The bottom of the page: what has just happened, the tabs, and the end of the turn.

import { button, html } from "../dom.js";
import { icon } from "../icons.js";
import { logLines } from "../log.js";
import { begin, sendAtOnce, withdraw } from "./draft.js";
import { change, dismissed, state } from "./state.js";

const [LATEST_LINES, RESULT_LINES] = [3, 8];

/** @param {string} key @param {string} title @param {string} text @param {Element} control */
function callout(key, title, text, control) {
  const words = html("p", {}, html("b", {}, title), html("span", {}, text));
  return html("div", { key, class: `ticker callout ${key}` }, words, control);
}

/** @param {Message} message @param {Snapshot} snapshot */
export function ticker({ questions, proposal }, snapshot) {
  const dismiss = button(
    { class: "close", "aria-label": "Dismiss", tap: () => change(dismissed()) },
    icon("close"),
  );
  if (questions.length > 0) {
    const tap = () => change({ reply: { ...state.reply, isAside: false } });
    return callout(
      "asked",
      "You are asked",
      questions[0].prompt,
      button({ class: "primary", tap }, "Answer"),
    );
  }
  const title = proposal?.request === state.sent.request ? state.sent.title : "";
  if (proposal?.status === "waiting") {
    const control = button({ class: "secondary", tap: () => withdraw(proposal) }, "Take back");
    const text = state.notice || state.rolls.slice(-1)[0]?.text || title;
    return callout("waiting", "Waiting for the GM", text, control);
  }
  if (state.notice) return callout("notice", state.notice, "", dismiss);
  const lines = [...state.rolls, ...state.result.slice(-RESULT_LINES)];
  if (lines.length > 0) {
    return html("div", { key: "result", class: "ticker result" }, logLines(lines), dismiss);
  }
  // The header says how the fight ended, so only what followed that is news.
  const ending = snapshot.over ? snapshot.log.map((line) => line.tone).lastIndexOf("round") : -1;
  const log = snapshot.log.slice(ending + 1);
  return html("div", { key: "latest", class: "ticker latest" }, logLines(log.slice(-LATEST_LINES)));
}

/**
 * With actions still to take it asks first, since a slip would waste them.
 * @param {Snapshot} snapshot
 */
function endTurn({ actions }) {
  const end = actions.find((action) => action.group === "end");
  if (!end) return null;
  const isSpent = actions.every(
    ({ group, why_not }) => why_not || group === "other" || group === "end",
  );
  const isBarred = Boolean(end.why_not) || state.message?.proposal?.status === "waiting";
  const tap = () => (isSpent ? sendAtOnce(end) : begin(end));
  return button(
    { class: isSpent ? "end primary" : "end secondary", "aria-disabled": isBarred, tap },
    end.name,
  );
}

/** @param {Element} news @param {Snapshot} snapshot @param {import("./tabs.js").Tab[]} tabs */
export function footer(news, snapshot, tabs) {
  const buttons = tabs.map(({ id, name }) => {
    const tap = () => change({ tab: id, ...dismissed() });
    return button({ "aria-current": id === state.tab && "page", tap }, icon(id), name);
  });
  return html(
    "footer",
    {},
    html("section", { class: "news", "aria-label": "Latest" }, news),
    html(
      "div",
      { class: "dock" },
      html("nav", { "aria-label": "Tabs" }, buttons),
      endTurn(snapshot),
    ),
  );
}
