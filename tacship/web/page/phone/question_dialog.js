// Something that the rules ask of this character: a roll, an amount, a choice or an offer.

import { post } from "../connection.js";
import { button, html } from "../dom.js";
import { logLines } from "../log.js";
import { digitPad, facePad, rollButton, sendButton } from "./keypads.js";
import { change, state, whyOffline } from "./state.js";

/** @param {Partial<typeof state.reply>} changes */
function edit(changes) {
  change({ reply: { ...state.reply, error: "", ...changes } });
}

/** @param {Question} question @param {string} reply */
async function answer(question, reply) {
  if (state.reply.isSent) return;
  edit({ isSent: true });
  const { error } = await post("answer", { question: question.id, reply });
  if (error && state.reply.question === question.id) edit({ error, isSent: false });
}

/** @param {Question} question @param {boolean} isReady */
function rollControls(question, isReady) {
  const { typed, isTotal } = state.reply;
  const { kind, modifier, low, high } = question;
  const roll = question.dice && rollButton(isReady, () => answer(question, "roll"));
  const takesFace = kind === "roll" && modifier !== null;
  const swap = button(
    { class: "swap", tap: () => edit({ isTotal: !isTotal, typed: "" }) },
    isTotal ? "Give the d20" : "Give a total",
  );
  if (takesFace && !isTotal) {
    const face = Number(typed);
    const sign = modifier < 0 ? "−" : "+";
    const sum = `${face || "d20"} ${sign} ${Math.abs(modifier)}${face ? ` = ${face + modifier}` : ""}`;
    const text = face ? `Send ${face}` : "Tap your d20";
    return [
      html("div", { class: "display" }, html("output", {}, sum), swap),
      facePad(face, (picked) => edit({ typed: String(picked) })),
      html(
        "div",
        { class: "row" },
        roll,
        sendButton(text, isReady && face > 0, () => answer(question, `n${face}`)),
      ),
    ];
  }
  const total = Number.parseInt(typed, 10);
  const fits = low <= total && total <= high;
  let text = fits ? `Send ${total}` : "Type the total";
  if (total > high) text = `At most ${high}`;
  return [
    html("div", { class: "display" }, html("output", {}, typed || "Total"), takesFace && swap),
    digitPad(typed, low < 0, (more) => edit({ typed: more })),
    html(
      "div",
      { class: "row" },
      roll,
      sendButton(text, isReady && fits, () => answer(question, String(total))),
    ),
  ];
}

/** @param {Question} question */
function controls(question) {
  const isReady = !state.reply.isSent && !whyOffline();
  /** @param {string} reply @param {string} text @param {string} classes */
  const option = (reply, text, classes, note = "") =>
    button(
      { class: classes, "aria-disabled": !isReady, tap: () => answer(question, reply) },
      text,
      note && html("small", {}, ` ${note}`),
    );
  if (question.kind === "offer") {
    return [
      html("div", { class: "row" }, option("n", "No", "secondary"), option("y", "Yes", "primary")),
    ];
  }
  if (question.kind === "choice") {
    return [
      html(
        "div",
        { class: "options" },
        question.choices.map((each, n) => option(each, each, "secondary", question.notes[n])),
      ),
    ];
  }
  return rollControls(question, isReady);
}

/**
 * Start afresh when the first open question is another one.
 * @param {Question | undefined} question
 */
export function turnTo(question) {
  const id = question?.id ?? "";
  if (id !== state.reply.question) {
    state.reply = {
      question: id,
      typed: "",
      isTotal: false,
      isAside: false,
      isSent: false,
      error: "",
    };
  }
}

/** @param {Question} question @returns {import("./dialog.js").Dialog} */
export function questionDialog(question) {
  const problem = whyOffline() || state.reply.error;
  return {
    key: `question ${question.id}`,
    title: question.prompt,
    note: question.kind === "amount" ? question.dice : "",
    classes: "question",
    body: [
      state.rolls.length > 0 && logLines(state.rolls.slice(-1)),
      question.hint && html("p", { class: "summary" }, question.hint),
      problem && html("p", { class: "problem", role: "alert" }, problem),
    ],
    controls: controls(question),
    close: () => edit({ isAside: true }),
  };
}
