// An action that is being made ready: its target and choices, the preview, and the die.

import { button, html } from "../dom.js";
import { logLines } from "../log.js";
import { edit, missing, send } from "./draft.js";
import { facePad, rollButton, sendButton } from "./keypads.js";
import { squarePicker } from "./square_picker.js";
import { change, state, whyOffline } from "./state.js";

/** @typedef {import("./state.js").Draft} Draft */

/** @param {string} title @param {string} classes @param {Element[]} buttons */
function group(title, classes, buttons) {
  const attributes = { key: title, role: "group", "aria-label": title };
  return html("div", attributes, html("h3", {}, title), html("div", { class: classes }, buttons));
}

/** @param {Action} action @param {Draft} draft */
function targets(action, draft) {
  const buttons = action.targets.map(({ id, name, where, why_not, detail }) => {
    const isPicked = draft.target === id;
    const tap = () => edit(draft, { target: id });
    return button(
      { key: id, "aria-pressed": isPicked, "aria-disabled": Boolean(why_not), tap },
      html("b", {}, name),
      !why_not && where && html("small", {}, where),
      html("small", {}, why_not || detail),
    );
  });
  return buttons.length > 0 && group("Target", "targets", buttons);
}

/** @param {Choice} choice @param {Draft} draft @param {Snapshot} snapshot */
function chooser(choice, draft, snapshot) {
  const { [choice.name]: picked, ...others } = draft.choices;
  /** @param {number | string} value */
  const pick = (value) => {
    const isUndone = value === picked && !choice.required;
    edit(draft, { choices: isUndone ? others : { ...others, [choice.name]: value } });
  };
  const buttons = choice.values.map(({ value, label }) =>
    button({ key: value, "aria-pressed": value === picked, tap: () => pick(value) }, label),
  );
  if (choice.usual) {
    const tap = () => edit(draft, { choices: others });
    buttons.unshift(
      button({ key: "usual", "aria-pressed": picked === undefined, tap }, choice.usual),
    );
  }
  const map = snapshot.maps.find((each) => each.kind === choice.map);
  const lit = picked && draft.preview?.map === choice.map ? draft.preview.squares : [];
  const marks = {
    who: snapshot.me?.id ?? "",
    bands: choice.bands,
    lit,
    picked: String(picked ?? ""),
  };
  return html(
    "div",
    { key: choice.name },
    map && map.kind !== "zones" && squarePicker(map, marks, pick),
    buttons.length > 0 && group(choice.label, "values", buttons),
  );
}

/** @param {Action} action @param {Draft} draft @param {string} problem */
function previewOf(action, draft, problem) {
  const preview = missing(action, draft) ? null : draft.preview;
  let lines = (preview?.lines ?? []).filter((line) => line.text !== action.summary);
  if (preview?.caught.length) {
    lines = [...lines, { text: `Catches ${preview.caught.join(", ")}`, tone: "warning" }];
  }
  if (problem) lines = [{ text: problem, tone: "problem" }];
  else if (lines.length === 0) lines = [{ text: preview?.title ?? "", tone: "plain" }];
  return html("div", { key: "preview", class: "preview", role: "status" }, logLines(lines));
}

/** @param {Action} action @param {Draft} draft */
function controls(action, draft) {
  const wanted = action.why_not ? "" : missing(action, draft);
  const refusal = wanted ? "" : (draft.preview?.refusal ?? "");
  const barred = action.why_not || whyOffline() || refusal;
  const isReady = !barred && !wanted && !state.isSending && !draft.isPreviewDue;
  const preview = previewOf(action, draft, barred || draft.error);
  const die = draft.preview?.die;
  if (!die) {
    const text = action.why_not ? "Not now" : wanted || "Send";
    return [
      preview,
      html(
        "div",
        { class: "row" },
        sendButton(text, isReady, () => send(draft, null)),
      ),
    ];
  }
  const text = wanted || (draft.die ? `Send ${draft.die}` : "Tap your d20");
  return [
    preview,
    html("h3", {}, "Your d20 ", html("b", {}, die)),
    facePad(draft.die, (face) => edit(draft, { die: face })),
    html(
      "div",
      { class: "row" },
      rollButton(isReady, () => send(draft, "roll")),
      sendButton(text, isReady && draft.die !== null, () => send(draft, draft.die)),
    ),
  ];
}

/**
 * It is asked only while there is still something to do.
 * @param {Action} action
 * @param {Draft} draft
 * @param {Snapshot} snapshot
 * @returns {import("./dialog.js").Dialog}
 */
function endDialog(action, draft, { me }) {
  const close = () => change({ draft: null });
  const problem = action.why_not || whyOffline() || draft.preview?.refusal;
  const isReady = !problem && !state.isSending && !draft.isPreviewDue;
  const error = problem || draft.error;
  return {
    key: `action ${action.key}`,
    title: "You can still act",
    note: "",
    classes: "action",
    body: [
      html("p", { class: "summary" }, me?.left.join(" · ")),
      error && html("p", { class: "problem", role: "alert" }, error),
    ],
    controls: [
      html(
        "div",
        { class: "row" },
        button({ class: "secondary", tap: close }, "Go back"),
        sendButton(action.name, isReady, () => send(draft, null)),
      ),
    ],
    close,
  };
}

/**
 * @param {Action} action
 * @param {Draft} draft
 * @param {Snapshot} snapshot
 * @returns {import("./dialog.js").Dialog}
 */
export function actionDialog(action, draft, snapshot) {
  if (action.group === "end") return endDialog(action, draft, snapshot);
  const range = action.range && html("b", {}, action.range, action.summary && " · ");
  return {
    key: `action ${action.key}`,
    title: action.name,
    note: action.cost,
    classes: "action",
    body: [
      (range || action.summary) && html("p", { class: "summary" }, range, action.summary),
      targets(action, draft),
      action.choices.map((choice) => chooser(choice, draft, snapshot)),
    ],
    controls: controls(action, draft),
    close: () => change({ draft: null }),
  };
}
