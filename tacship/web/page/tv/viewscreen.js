// Where each part of a snapshot goes on the TV.

import { card, panel, spans } from "../cards.js";
import { html } from "../dom.js";
import { goals, readAloud } from "../goals.js";
import { logLines } from "../log.js";
import { areaAbout, extent, focus, mapPanel, squaresPicture } from "../maps/maps.js";
import { order } from "../order.js";

/** The most squares of a deck that can be made out across a room. */
const [MOST_ACROSS, MOST_DOWN] = [32, 18];
/** The width of the frame for open space, over its height. */
const GRID_SHAPE = 1.2;
const [LOG_LINES, ACTION_ROWS] = [12, 8];

/** @param {AnyMap} map @param {Marks} marks */
function drawnMap(map, marks) {
  return mapPanel(map, marks, (squares) => {
    let view = extent(squares, marks);
    if (squares.kind === "deck") {
      const [width, height] = [Math.min(view.width, MOST_ACROSS), Math.min(view.height, MOST_DOWN)];
      view = areaAbout(view, focus(squares), width, height);
    } else {
      const side = Math.max(view.width, view.height * GRID_SHAPE);
      view = areaAbout(view, focus(squares), side, side / GRID_SHAPE);
    }
    return squaresPicture(squares, marks, view);
  });
}

/** @param {Snapshot} snapshot */
function actions({ actor, actions }) {
  const listed = actions.filter((action) => action.group === "action" || action.group === "move");
  const open = listed.filter((action) => !action.why_not);
  // What cannot be taken gets only the rows that are left over.
  const barred = listed
    .filter((action) => action.why_not)
    .slice(0, Math.max(ACTION_ROWS - open.length, 0));
  const rows = [...open, ...barred].map(({ name, cost, range, detail, summary, why_not }) =>
    html(
      "li",
      { class: why_not && "barred" },
      html("b", {}, name),
      html("span", { class: "cost" }, cost),
      html("small", {}, why_not || detail || range || summary),
    ),
  );
  return rows.length > 0 && panel(`${actor}: actions`, "actions fitted", html("ul", {}, rows));
}

/**
 * With no map, the clocks and goals take the middle of the screen.
 * @param {Snapshot} snapshot
 */
export function viewscreen(snapshot) {
  const hasMaps = snapshot.maps.length > 0;
  const marks = { who: snapshot.active };
  const sideGoals = hasMaps && goals(snapshot);
  const cards = snapshot.cards.map((each) => card(each));
  const stage = hasMaps
    ? html(
        "div",
        { key: "maps", class: "stage" },
        snapshot.maps.map((map) => drawnMap(map, marks)),
      )
    : html(
        "div",
        { key: "scene", class: "scene fitted" },
        goals(snapshot),
        html("div", { class: "cards" }, cards),
      );
  return [
    html("header", {}, html("p", {}, spans(snapshot.status)), html("h1", {}, snapshot.title)),
    html(
      "main",
      { class: "viewscreen" },
      html(
        "div",
        { class: "side" },
        html("div", { class: "turns fitted" }, order(snapshot.order_title, snapshot.order)),
        sideGoals && html("div", { class: "side-goals fitted" }, sideGoals),
      ),
      html("div", { class: "middle" }, stage, readAloud(snapshot)),
      html(
        "div",
        { class: "below" },
        html("div", { class: "ship fitted" }, snapshot.ship && card(snapshot.ship)),
        actions(snapshot),
        panel("Log", "latest", html("div", {}, logLines(snapshot.log.slice(-LOG_LINES)))),
      ),
    ),
  ];
}
