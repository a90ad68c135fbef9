// An action from its first tap until it is sent: its target, its choices and its preview.

import { post, requestId } from "../connection.js";
import { change, dismissed, redraw, state, whyOffline } from "./state.js";

/** @typedef {import("./state.js").Draft} Draft */

/** How long a draft stays out of sight for want of its first preview. */
const PREVIEW_PATIENCE = 400;
/** @type {string | null} */
let lastTarget = null;

/** @param {string} key */
export function actionOf(key) {
  return state.message?.snapshot?.actions.find((action) => action.key === key);
}

/**
 * What must still be picked, in a few words, or nothing.
 * @param {Action} action
 * @param {Draft} draft
 */
export function missing(action, draft) {
  if (action.needs_target && !draft.target) return "Pick a target";
  const choice = action.choices.find((each) => each.required && !(each.name in draft.choices));
  if (!choice) return "";
  return choice.map ? "Pick a square" : "Pick one above";
}

/** @param {Draft} draft @returns {Proposal} */
function proposalOf({ key, target, choices }) {
  return { step: state.message?.snapshot?.step ?? "", key, target, choices };
}

/**
 * The draft with the first of whatever is still to be picked. Its preview tells whether there is a
 * die to give, so the keypad is there from the start and no later tap moves the buttons.
 * @param {Action} action @param {Draft} draft @returns {Draft}
 */
function completed(action, draft) {
  const choices = { ...draft.choices };
  for (const { name, required, values, bands } of action.choices) {
    if (required) choices[name] ??= values[0]?.value ?? bands[0]?.squares[0];
  }
  const first = action.needs_target ? action.targets.find((each) => !each.why_not) : null;
  return { ...draft, target: draft.target ?? first?.id ?? null, choices };
}

/** @param {Choice} choice @param {number | string} value */
function offers(choice, value) {
  const isSquare = choice.bands.some((band) => band.squares.includes(String(value)));
  return isSquare || choice.values.some((each) => each.value === value);
}

/**
 * Drop what the action no longer offers, and pick what there is only one of.
 * @param {Draft} draft
 * @param {Action} action
 */
function fit(draft, action) {
  const targets = action.targets.filter((each) => !each.why_not).map((each) => each.id);
  if (draft.target && !targets.includes(draft.target)) draft.target = null;
  else if (action.needs_target && targets.length === 1) draft.target = targets[0];
  /** @type {Draft["choices"]} */
  const kept = {};
  for (const choice of action.choices) {
    const value = draft.choices[choice.name];
    if (offers(choice, value)) kept[choice.name] = value;
    else if (choice.required && choice.values.length === 1 && !choice.map) {
      kept[choice.name] = choice.values[0].value;
    }
  }
  draft.choices = kept;
}

/** Bring the draft up to date with the snapshot and the player's taps, and preview it. */
export async function refresh() {
  const draft = state.draft;
  if (!draft) return;
  const action = actionOf(draft.key);
  if (!action) return change({ draft: null, notice: "That action is no longer on offer." });
  // An action that is barred for the moment offers nothing, but what was picked may fit again.
  if (action.why_not) {
    Object.assign(draft, { preview: null, previewed: "", isShown: true });
    return redraw();
  }
  fit(draft, action);
  const proposal = proposalOf(completed(action, draft));
  const previewed = JSON.stringify(proposal);
  if (previewed === draft.previewed) return redraw();
  Object.assign(draft, { previewed, isPreviewDue: true });
  redraw();
  const { preview = null, error = "" } = await post("preview", { proposal });
  if (draft.previewed !== previewed) return;
  Object.assign(draft, {
    preview: preview ?? draft.preview,
    isPreviewDue: false,
    error,
    previewed: error ? "" : previewed,
    isShown: true,
  });
  redraw();
}

/** @param {Action} action @param {Draft["choices"]} choices @returns {Draft} */
function newDraft(action, choices) {
  const isSameFoe =
    action.needs_target && action.targets.some((t) => t.id === lastTarget && !t.why_not);
  const target = isSameFoe ? lastTarget : null;
  return {
    key: action.key,
    target,
    choices,
    die: null,
    preview: null,
    previewed: "",
    isPreviewDue: true,
    isShown: false,
    error: "",
  };
}

/** @param {Action} action @param {Draft["choices"]} choices */
export function begin(action, choices = {}) {
  const draft = newDraft(action, choices);
  Object.assign(state, { draft, ...dismissed() });
  setTimeout(() => {
    draft.isShown = true;
    redraw();
  }, PREVIEW_PATIENCE);
  refresh();
}

/** @param {Draft} draft @param {Partial<Draft>} changes */
export function edit(draft, changes) {
  Object.assign(draft, { error: "" }, changes);
  refresh();
}

/** @param {Draft} draft @param {number | "roll" | null} die */
export async function send(draft, die) {
  if (state.isSending || whyOffline()) return;
  const title = draft.preview?.title ?? actionOf(draft.key)?.name ?? "";
  const proposal = die ? { ...proposalOf(draft), die } : proposalOf(draft);
  const request = requestId();
  change({ isSending: true, sent: { request, title }, ...dismissed() });
  const { error } = await post("propose", { request, proposal });
  state.isSending = false;
  // The reply may have been lost, and yet the stream has told of the request.
  if (!error || state.message?.proposal?.request === request) {
    lastTarget = draft.target ?? lastTarget;
    if (state.draft === draft) state.draft = null;
  } else if (state.draft === draft) {
    draft.error = error;
  } else {
    state.notice = error;
  }
  redraw();
}

/**
 * Send an action that takes no target, choice or die.
 * @param {Action} action
 */
export function sendAtOnce(action) {
  send(newDraft(action, {}), null);
}

/** @param {Outcome} outcome */
export async function withdraw({ request }) {
  const { error } = await post("withdraw", { request });
  // The stream says that it was taken back, and may have said so already.
  if (error) change({ notice: error });
}
