// The player's actions. Each keeps its place and its height, whether or not it can be taken.

import { button, html, spoken } from "../dom.js";
import { begin } from "./draft.js";

/** @param {Action} action */
function opener(action) {
  return { key: action.key, class: action.why_not && "barred", tap: () => begin(action) };
}

/** @param {Action} action */
function tile(action) {
  const why = action.why_not && spoken(`Not now: ${action.why_not}`);
  return button(
    opener(action),
    html("b", {}, action.name),
    " ",
    html("span", { class: "cost" }, action.cost),
    why,
  );
}

/**
 * On another's turn every action has the same reason, so what it does is shown instead.
 * @param {Action} action
 * @param {boolean} isAnothersTurn
 */
function row(action, isAnothersTurn) {
  const isWhyShown = !isAnothersTurn && action.why_not;
  const numbers = [action.detail, action.range].filter(Boolean).join(" · ");
  return button(
    opener(action),
    html("b", {}, action.name),
    html("span", { class: "cost" }, action.cost),
    html(
      "small",
      {},
      action.why_not && spoken("Not now: "),
      isWhyShown
        ? html("span", { class: "why" }, action.why_not)
        : numbers && html("span", { class: "numbers" }, numbers),
      (isWhyShown || numbers) && action.summary && " · ",
      action.summary,
    ),
  );
}

/** @param {Snapshot} snapshot */
export function actionList({ actions, me, active }) {
  const rows = actions.filter((action) => action.group === "action");
  const tiles = ["move", "other"].flatMap((group) =>
    actions.filter((each) => each.group === group),
  );
  const isMyTurn = me?.my_turn ?? false;
  const isAnothersTurn = Boolean(active) && !isMyTurn;
  const canMove = isMyTurn && tiles.some((each) => each.group === "move" && !each.why_not);
  const advice = canMove ? "You can move, or end your turn." : "You have no actions here just now.";
  return [
    html(
      "div",
      { class: "tiles", role: "group", "aria-label": "Moving and more" },
      tiles.map(tile),
    ),
    html(
      "div",
      { class: "actions", role: "group", "aria-label": "Actions" },
      rows.map((each) => row(each, isAnothersTurn)),
    ),
    rows.length === 0 && html("p", { class: "empty" }, advice),
  ];
}
