// What is new in a message: the result of the player's move, and words for a screen reader.

import { byId, html } from "../dom.js";
import { linesAdded } from "../log.js";
import { isDialogOpen } from "./dialog.js";
import { turnWords } from "./header.js";
import { state } from "./state.js";

const MOST_ANNOUNCED = 8;

/** @param {string[]} sentences */
export function announce(sentences) {
  if (sentences.length === 0) return;
  const region = byId(isDialogOpen() ? "dialog-news" : "news");
  region.replaceChildren(...sentences.slice(-MOST_ANNOUNCED).map((text) => html("p", {}, text)));
}

/** @param {Message | null} message */
function turnOf(message) {
  const snapshot = message?.snapshot;
  return snapshot?.me ? turnWords(snapshot, snapshot.me) : "";
}

/** Only a page that has been touched may vibrate, and an iPhone never does. */
function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

/**
 * Keep the player's own rolls until the command after theirs, and return the new ones.
 * @param {Message | null} before
 * @param {Message} after
 */
function takeRolls(before, after) {
  const [was, now] = [before?.snapshot, after.snapshot];
  const isUnseen = (/** @type {{id: string}} */ { id }) => !before?.rolls.some((r) => r.id === id);
  const words = was?.me ? after.rolls.filter(isUnseen).map((roll) => roll.words) : [];
  const hasMovedOn = was?.step !== now?.step;
  if ((hasMovedOn || words.length > 0) && !state.isRollPending) state.rolls = [];
  if (hasMovedOn || words.length > 0) state.isRollPending = !hasMovedOn;
  state.rolls = [...state.rolls, ...words.map((text) => ({ text, tone: "own-roll" }))];
  return words;
}

/**
 * Keep the result or the refusal of the player's move, and return what to announce.
 * @param {Message | null} before
 * @param {Message} after
 */
export function takeNews(before, after) {
  const [was, now] = [before?.snapshot, after.snapshot];
  if (after.status === "asking" && before?.status !== "asking")
    return ["Waiting for the GM to admit you"];
  const added = was && now ? linesAdded(was.log, now.log) : [];
  const news = [...takeRolls(before, after), ...added.map((line) => line.text)];
  const outcome = after.proposal;
  // On coming into a fight, the outcome is one from the fight before.
  const isOutcomeNew =
    was?.me && now?.me && outcome && JSON.stringify(outcome) !== JSON.stringify(before?.proposal);
  const wasAwaited = before?.proposal?.status === "waiting" || Boolean(before?.questions.length);
  const isAwaited = outcome?.status === "waiting" || after.questions.length > 0;

  if (was?.step !== now?.step) {
    const isMine = wasAwaited || isOutcomeNew;
    // The fight can change a moment before word comes of the proposal that changed it.
    const aloud = added.filter((line) => line.tone === "aloud");
    state.result = isMine && was?.active === now?.active ? added : aloud;
    if (!isAwaited || !now?.me) state.notice = "";
  }
  if (isOutcomeNew) {
    const hasFailed = outcome.status !== "waiting" && outcome.status !== "done";
    state.notice = hasFailed ? outcome.words : "";
    if (outcome.status !== "done") news.push(outcome.words);
  }
  if (turnOf(after) && turnOf(after) !== turnOf(before)) news.push(turnOf(after));
  const isTurnNew = now?.me?.my_turn && !was?.me?.my_turn;
  if (isTurnNew || after.questions.length > (before?.questions.length ?? 0)) buzz();
  return news;
}
