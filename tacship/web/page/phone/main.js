// The phone's page: it follows the server, and draws whatever `state` holds.

import { follow, linkWords } from "../connection.js";
import { byId, html, show } from "../dom.js";
import { actionDialog } from "./action_dialog.js";
import { showDialog } from "./dialog.js";
import { actionOf, refresh } from "./draft.js";
import { footer, ticker } from "./footer.js";
import { header } from "./header.js";
import { joinScreen } from "./join.js";
import { announce, takeNews } from "./news.js";
import { questionDialog, turnTo } from "./question_dialog.js";
import { change, drawWith, redraw, state } from "./state.js";
import { tabs } from "./tabs.js";

/**
 * For this long after the buttons have changed, a tap was meant for what was there before. A
 * question comes unasked, and so takes longer to notice.
 */
const [SETTLING, SETTLING_ON_A_QUESTION] = [250, 500];
let layout = "";
let settlingTimer = 0;

/** @param {string} buttons Stands for the buttons that are on the screen. */
function settle(buttons, delay = SETTLING) {
  if (buttons === layout) return;
  layout = buttons;
  document.body.classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(takeTapsAgain, delay);
}

function takeTapsAgain() {
  document.body.classList.remove("settling");
}

/**
 * A question comes before a draft, which is kept beneath it.
 * @param {Message} message
 * @param {Snapshot} snapshot
 */
function dialogFor({ questions }, snapshot) {
  if (questions.length > 0 && !state.reply.isAside) return questionDialog(questions[0]);
  const { draft } = state;
  const action = draft?.isShown && actionOf(draft.key);
  return draft && action ? actionDialog(action, draft, snapshot) : null;
}

function draw() {
  const { message, link } = state;
  const snapshot = message?.snapshot;
  document.body.classList.toggle("stale", link !== "live");
  show(byId("link"), linkWords(link));
  if (message?.status !== "seated" || !snapshot?.me || state.isChoosing) {
    showDialog(null);
    show(byId("page"), joinScreen(message));
    return settle(message?.status ?? "");
  }
  const all = tabs(snapshot);
  const tab = all.find((each) => each.id === state.tab) ?? all[0];
  const dialog = dialogFor(message, snapshot);
  show(
    byId("page"),
    header(snapshot, snapshot.me),
    html("main", { key: tab.id, "aria-label": tab.name }, ...tab.content(snapshot)),
    footer(ticker(message, snapshot), snapshot, all),
  );
  showDialog(dialog);
  const action = state.draft && actionOf(state.draft.key);
  const offered = dialog
    ? [dialog.key, action?.targets.map((each) => each.id), !state.draft?.preview?.die]
    : snapshot.actions.map((each) => each.key);
  settle(
    JSON.stringify(offered),
    dialog?.classes === "question" ? SETTLING_ON_A_QUESTION : SETTLING,
  );
}

/** @param {Snapshot | null | undefined} was @param {Snapshot | null | undefined} now */
function hasOwnTurnEnded(was, now) {
  return was?.me?.my_turn && (!now?.me?.my_turn || now.round !== was.round);
}

/** @param {Message} message */
function receive(message) {
  const news = takeNews(state.message, message);
  if (hasOwnTurnEnded(state.message?.snapshot, message.snapshot)) state.draft = null;
  if (message.seat !== state.message?.seat || !message.snapshot?.me) state.draft = null;
  // A server that has been restarted may never have had the answer.
  if (state.link !== "live") state.reply.isSent = false;
  state.message = message;
  state.link = "live";
  turnTo(message.questions[0]);
  refresh();
  redraw();
  announce(news);
}

drawWith(draw);
redraw();
follow("events", receive, (link) => link !== state.link && change({ link }));
