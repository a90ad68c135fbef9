// A map of squares that can be dragged, pinched and tapped.

import { button, html } from "../dom.js";
import { icon } from "../icons.js";
import { areaAbout, extent, focus, squaresPicture, viewBox } from "../maps/maps.js";
import { redraw } from "./state.js";

/** Squares across. A map that is wider than the first starts at the second. */
const [WIDEST_START, CLOSE_START, NARROWEST] = [30, 16, 7];
/** A finger that moves fewer pixels than this is tapping. */
const SLOP = 8;

/**
 * @typedef {{whole: Area, view: Area, isMoved: boolean, onTap: (square: Square) => void}} Camera
 */
/** @type {Map<string, Camera>} */
const cameras = new Map();

/**
 * The width at which all of the map is in view.
 * @param {Area} whole
 * @param {number} shape
 */
function widest(whole, shape) {
  return Math.max(whole.width, whole.height / shape);
}

/** @param {Camera} camera @param {number} zoom @param {number} dx @param {number} dy */
function move(camera, zoom, dx = 0, dy = 0) {
  const { whole, view } = camera;
  const shape = view.height / view.width;
  const width = Math.min(Math.max(view.width / zoom, NARROWEST), widest(whole, shape));
  const middle = [view.x + view.width / 2 + dx, view.y + view.height / 2 + dy];
  camera.view = areaAbout(whole, middle, width, width * shape);
  camera.isMoved = true;
}

/** @param {DeckMap | GridMap} map @param {Marks} marks @param {Area} whole */
function firstView(map, marks, whole) {
  const isPicking = marks.picked !== undefined;
  // The frame's height over its width. A picker has room to zoom in on a long, thin deck.
  const shape = Math.min(Math.max(whole.height / whole.width, isPicking ? 0.55 : 0.45), 0.85);
  let width = widest(whole, shape);
  // Space is shown whole, unless the squares to pick from would then be too small to tap.
  if (width > WIDEST_START && (map.kind === "deck" || isPicking)) {
    width = CLOSE_START;
  }
  const own = map.kind === "deck" && map.tokens.find((token) => token.who === marks.who);
  const [x, y] = own ? own.square : focus(map);
  return areaAbout(whole, [x + 0.5, y + 0.5], width, width * shape);
}

/**
 * @param {string} name Each name keeps its own zoom and position.
 * @param {DeckMap | GridMap} map @param {Marks} marks @param {(square: Square) => void} onTap
 * @param {Element[]} tools
 */
export function touchMap(name, map, marks, onTap, tools = []) {
  const whole = extent(map, marks);
  const key = `${name} ${map.kind} ${viewBox(whole)}`;
  const camera = cameras.get(key) ?? { whole, view: whole, isMoved: false, onTap };
  if (!camera.isMoved) camera.view = firstView(map, marks, whole);
  camera.onTap = onTap;
  cameras.set(key, camera);
  const { view } = camera;
  const isZoomed = view.width < widest(whole, view.height / view.width) - 0.01;
  /** @param {number} zoom @param {string} text @param {boolean} isAtLimit */
  const zoomButton = (zoom, text, isAtLimit) => {
    const tap = () => {
      // The first zoom closes in on the player, and not on the middle of the map.
      const [x, y] = isZoomed ? [0, 0] : focus(map);
      move(
        camera,
        zoom,
        isZoomed ? 0 : x - view.x - view.width / 2,
        isZoomed ? 0 : y - view.y - view.height / 2,
      );
      redraw();
    };
    return button(
      { "aria-label": text, "aria-disabled": isAtLimit, tap },
      icon(zoom > 1 ? "plus" : "minus"),
    );
  };
  return html(
    "div",
    { class: "touch-map" },
    html(
      "div",
      { class: isZoomed ? "frame zoomed" : "frame", "data-camera": key },
      squaresPicture(map, marks, view),
    ),
    html(
      "div",
      { class: "tools" },
      tools,
      zoomButton(1 / 1.6, "Zoom out", !isZoomed),
      zoomButton(1.6, "Zoom in", view.width <= NARROWEST),
    ),
  );
}

/** @type {{camera: Camera, picture: SVGSVGElement, travel: number} | null} */
let gesture = null;
/** @type {Map<number, PointerEvent>} */
const fingers = new Map();

addEventListener("pointerdown", (event) => {
  const frame = event.target instanceof Element ? event.target.closest(".frame") : null;
  const camera = cameras.get(frame?.getAttribute("data-camera") ?? "");
  const picture = frame?.querySelector("svg");
  if (!camera || !picture) return;
  gesture = { camera, picture, travel: fingers.size > 0 ? SLOP : 0 };
  fingers.set(event.pointerId, event);
});

addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!gesture || !last) return;
  const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
  if (gesture.travel + Math.hypot(dx, dy) < SLOP) return;
  gesture.travel = SLOP;
  fingers.set(event.pointerId, event);
  const other = [...fingers.values()].find((each) => each !== event);
  /** @param {PointerEvent} a @param {PointerEvent} b */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  const { camera, picture } = gesture;
  const scale = camera.view.width / picture.clientWidth / fingers.size;
  move(camera, other ? apart(event, other) / apart(last, other) : 1, -dx * scale, -dy * scale);
  picture.setAttribute("viewBox", viewBox(camera.view));
});

/** @param {PointerEvent} event */
function lift(event) {
  if (!fingers.delete(event.pointerId) || !gesture) return;
  const toMap = gesture.picture.getScreenCTM()?.inverse();
  if (event.type === "pointerup" && gesture.travel < SLOP && toMap) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
    gesture.camera.onTap([Math.floor(x), Math.floor(y)]);
  }
  redraw();
}

addEventListener("pointerup", lift);
addEventListener("pointercancel", lift);
