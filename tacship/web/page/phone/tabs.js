// What each of the five tabs shows.

import { card, panel } from "../cards.js";
import { button } from "../dom.js";
import { goals, readAloud } from "../goals.js";
import { latestTurnFirst, logLines } from "../log.js";
import { mapPanel } from "../maps/maps.js";
import { order } from "../order.js";
import { actionList } from "./action_list.js";
import { begin } from "./draft.js";
import { squareMeant } from "./square_picker.js";
import { change } from "./state.js";
import { touchMap } from "./touch_map.js";

/**
 * Return the move, if any, that takes a square on this map.
 * @param {Snapshot} snapshot
 * @param {AnyMap} map
 */
function moveOn(snapshot, map) {
  for (const action of snapshot.actions.filter((each) => each.group === "move")) {
    const choice = action.choices.find((each) => each.map === map.kind);
    if (choice) return { action, choice };
  }
  return null;
}

/**
 * A tap on a square in reach starts a move to it.
 * @param {Snapshot} snapshot
 */
function maps(snapshot) {
  return snapshot.maps.map((map) => {
    const move = moveOn(snapshot, map);
    const marks = { who: snapshot.me?.id ?? "", bands: move?.choice.bands };
    /** @param {Square} square */
    const onTap = (square) => {
      const name = move && squareMeant(move.choice.bands, square);
      if (name) begin(move.action, { [move.choice.name]: name });
    };
    return mapPanel(map, marks, (squares) => touchMap("tab", squares, marks, onTap));
  });
}

/** @param {Snapshot} snapshot */
function crew({ me, order_title, order: rows }) {
  const swap = button(
    { class: "secondary", tap: () => change({ isChoosing: true }) },
    "Change character",
  );
  return [me && card(me.sheet, me.details), order(order_title, rows), swap];
}

/** @param {Snapshot} snapshot */
function log(snapshot) {
  return [
    readAloud(snapshot),
    panel("Log, latest turn first", "", logLines(latestTurnFirst(snapshot.log))),
  ];
}

/**
 * @typedef {{id: import("../icons.js").Icon, name: string, content: (snapshot: Snapshot) =>
 * import("../dom.js").Child[]}} Tab
 */

/** @param {Snapshot} snapshot @returns {Tab[]} */
export function tabs(snapshot) {
  return [
    { id: "actions", name: "Act", content: actionList },
    {
      id: "maps",
      name: snapshot.maps.length > 0 ? "Maps" : "Scene",
      content: (s) => [maps(s), goals(s), s.cards.map((each) => card(each))],
    },
    { id: "ship", name: "Ship", content: (s) => [s.ship && card(s.ship), goals(s)] },
    { id: "crew", name: "Crew", content: crew },
    { id: "log", name: "Log", content: log },
  ];
}
