// The sensor map: a lane for each zone, with the highest at the top.

import { svg } from "../dom.js";
import { label } from "./squares.js";

const [WIDTH, LANE, GUTTER] = [320, 30, 62];
const [FEWEST_LANES, MOST_NAMED] = [7, 4];
/**
 * How far each of a ship's glyphs is turned. Any other glyph is drawn as it is.
 * @type {Record<string, number>}
 */
const HEADINGS = { "▲": 0, "△": 0, "▼": 180, "▽": 180 };

/**
 * Return the zones to draw, from the top. Null stands for a long gap.
 * @param {ZoneMap} map
 * @param {number[]} lit
 */
function lanes(map, lit) {
  const used = [...new Set([map.origin, ...lit, ...map.contacts.map((each) => each.zone)])];
  used.sort((a, b) => b - a);
  const [high, low] = [used[0], used[used.length - 1]];
  const spare = Math.max(Math.ceil((FEWEST_LANES - (high - low + 1)) / 2), 1);
  /** @type {(number | null)[]} */
  const shown = [];
  let above = high + spare + 1;
  for (const zone of [...used, low - spare]) {
    if (above - zone > 5) shown.push(null);
    else for (let empty = above - 1; empty > zone; empty--) shown.push(empty);
    shown.push(zone);
    above = zone;
  }
  return shown;
}

/** @param {Contact} shown @param {number} x @param {number} y @param {number} room In letters. */
function contact({ who, glyph, name, note, tone }, x, y, room) {
  const text = name.length > room ? `${name.slice(0, room - 3)}…${name.slice(-2)}` : name;
  const transform = `rotate(${HEADINGS[glyph] ?? 0})`;
  return svg(
    "g",
    { key: who, class: `contact ${tone}`, transform: `translate(${x} ${y})` },
    svg("circle", { r: 13 }),
    glyph in HEADINGS
      ? svg("path", { d: "M0-10 8 8 0 4-8 8z", transform })
      : label(glyph, 0, 0, 16),
    svg("text", { class: "name", x: 18, y: note ? -5 : 0 }, text),
    note && svg("text", { class: "note", x: 18, y: 8 }, note),
  );
}

/**
 * In a crowded zone, Raider 1 to Raider 9 are drawn as Raider ×9.
 * @param {Contact[]} contacts
 */
function grouped(contacts) {
  if (contacts.length <= MOST_NAMED) return contacts;
  /** @param {Contact} each */
  const stem = (each) => each.name.replace(/ \d+$/, "");
  /** @type {Map<string, Contact[]>} */
  const groups = new Map();
  for (const each of contacts) {
    const key = [stem(each), each.glyph, each.tone, each.note].join();
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()].map(([first, ...rest]) =>
    rest.length > 0 ? { ...first, name: `${stem(first)} ×${rest.length + 1}` } : first,
  );
}

/** @param {ZoneMap} map @param {number} zone @param {number} top @param {boolean} isLit */
function lane(map, zone, top, isLit) {
  const here = grouped(map.contacts.filter((each) => each.zone === zone));
  const across = here.length > 1 ? 2 : 1;
  const height = LANE * Math.max(Math.ceil(here.length / across), 1);
  const away = zone - map.origin;
  const isSensed = map.reach === null || Math.abs(away) <= map.reach;
  const [first, last] = map.weapon?.zones ?? [1, 0];
  const classes = ["lane", isSensed && "sensed", away === 0 && "origin", isLit && "lit"];
  const drawn = svg(
    "g",
    { key: zone, transform: `translate(0 ${top})` },
    svg("rect", { class: classes.filter(Boolean).join(" "), x: -WIDTH, width: 3 * WIDTH, height }),
    first <= zone &&
      zone <= last &&
      svg("rect", { class: "in-reach", x: GUTTER - 8, y: 2, width: 4, height: height - 4 }),
    label(String(zone), 15, LANE / 2, 12, "plain"),
    away !== 0 && label(away > 0 ? `+${away}` : `−${-away}`, 39, LANE / 2, 10, "dim"),
    here.map((each, n) => {
      const x = across > 1 ? GUTTER + 16 + (n % 2) * 128 : GUTTER + 80;
      return contact(each, x, LANE * (Math.floor(n / across) + 0.5), across > 1 ? 13 : 21);
    }),
  );
  return { drawn, height };
}

/** @param {ZoneMap} map @param {Marks} marks */
export function picture(map, marks) {
  const lit = (marks.lit ?? []).map(Number).filter(Number.isInteger);
  let [top, centre] = [0, 0];
  const drawn = lanes(map, lit).map((zone) => {
    if (zone === null) {
      top += LANE / 2;
      return label("· · ·", 24, top - LANE / 4, 12, "dim");
    }
    if (zone === map.origin) centre = top + LANE / 2;
    const each = lane(map, zone, top, lit.includes(zone));
    top += each.height;
    return each.drawn;
  });
  const rings = [1.5, 3.5, 5.5, 7.5].map((n) =>
    svg("circle", { cx: GUTTER + 80, cy: centre, r: n * LANE }),
  );
  return svg(
    "svg",
    { class: "picture zones", viewBox: `0 0 ${WIDTH} ${top}`, "aria-hidden": true },
    svg("g", { class: "rings" }, rings),
    drawn,
  );
}

/** @param {ZoneMap} map */
export function describe(map) {
  return map.contacts.map(({ name, zone, glyph, note }) => {
    const heading = glyph in HEADINGS && (HEADINGS[glyph] ? "heading down" : "heading up");
    const away = zone !== map.origin && `${Math.abs(zone - map.origin)} away`;
    return [`${name} in zone ${zone}`, away, heading, note].filter(Boolean).join(", ");
  });
}

/** @param {ZoneMap} map */
export function caption({ weapon }) {
  return weapon ? `${weapon.name}: zones ${weapon.zones[0]} to ${weapon.zones[1]}` : "";
}
