"""The sensor map: a row for each zone, with the highest at the top."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from tacship.rules.tactical.actions.weapon_reach import WeaponReach
from tacship.rules.tactical.mechanics.play import LitZone
from tacship.rules.tactical.views.maps import Contact, ZoneMap
from tacship.ui.board.frame import title_room
from tacship.ui.board.names import name_set, shortened
from tacship.ui.board.rows import Piece, Row, fit, style_if, width_of
from tacship.ui.board.scrolling import Painted, Ruler, Size, Spot, scrolled, window_start

#: A line's contacts, each with its label.
Line = list[tuple[Contact, Row]]

#: Marks the zones that a weapon reaches with no penalty.
_IN_REACH = "█"
_REACH_WIDTH = 3
#: A pane this wide always keeps the column for reach, so that names stay put as the turns pass.
_ROOMY = 34


def wanted_size(_zones: ZoneMap, _width: int, _height: int) -> Size:
    """Ask for no size, since names are shortened and empty zones left out to suit any."""
    return 0, 0


def paint(
    zones: ZoneMap,
    chosen: str | None,
    lit: Sequence[LitZone | WeaponReach],
    size: Size,
    scroll: Size,
) -> Painted:
    marked = frozenset([each.zone for each in lit if isinstance(each, LitZone)])
    if named := next((each for each in lit if isinstance(each, WeaponReach)), None):
        zones = zones._replace(weapon=named)
    return _painted(zones, chosen, marked, size, scroll)


@lru_cache(maxsize=16)
def _painted(
    zones: ZoneMap, chosen: str | None, marked: frozenset[int], size: Size, scroll: Size
) -> Painted:
    (width, height), weapon = size, zones.weapon
    reach_width = _REACH_WIDTH if weapon or width >= _ROOMY else 0
    present: dict[int, list[Contact]] = {zone: [] for zone in (*marked, zones.origin)}
    for contact in zones.contacts:
        present.setdefault(contact.zone, []).append(contact)
    ends = (min(present) - height, max(present) + height)
    digits = max(len(str(zone)) for zone in ends), max(len(f"{z - zones.origin:+}") for z in ends)
    room = width - sum(digits) - 5 - reach_width
    names = name_set(tuple([contact.name for contact in zones.contacts]))
    chosen_zone = next((each.zone for each in zones.contacts if each.who == chosen), None)
    # Show the contacts' notes only if every zone still fits.
    for notes in (True, False) if len(present) < height else (False,):
        lines = {
            zone: _lines(tuple(here), chosen if zone == chosen_zone else None, room, notes, names)
            for zone, here in present.items()
        }
        if sum(map(len, lines.values())) < height:
            break

    rows: list[Row] = []
    zone_of_row: list[int | None] = []
    spots, focus = [], 0
    far = max(marked, key=lambda zone: abs(zone - zones.focus), default=zones.focus)
    for zone in _zones_shown(sorted(present, reverse=True), height - sum(map(len, lines.values()))):
        if zone is None:
            rows.append(((" " * digits[0] + "⋮", "dim"),))
            zone_of_row.append(None)
            continue
        focus = len(rows) if zone == far else focus
        away = zone - zones.origin
        sensed = zones.reach is None or abs(away) <= zones.reach
        label = f"{zone:>{digits[0]}} {f'{away:+}' if away else '':>{digits[1]}}"
        background = "lit" if zone in marked else style_if(sensed, "floor")
        mark, tone = _reach_mark(weapon, zone)
        reach = (f"{mark:{reach_width}} ", tone)
        for index, line in enumerate(lines.get(zone, [[]])):
            row = _gutter(" " * len(label) if index else label, zone in marked, sensed)
            row += (reach,)
            x = len(label) + reach_width + 4
            for contact, text in line:
                spots.append(Spot(x, len(rows), width_of(text), 1, contact.who or None))
                x += spots[-1].width + 1 + notes
                row += (*text, (" " * (1 + notes), ""))
            row = row[:-1] if line else (*row, ("· " * (room // 2) if sensed else "", "faint"))
            rows.append(fit(row, width, background))
            zone_of_row.append(zone)
    top = window_start(len(rows), height, focus)
    painted = scrolled(rows, spots, height, top, scroll[1])
    # The zones are the rows of a map that has one column.
    rulers = Ruler(0, [0] * width), Ruler(-top - painted.scrolled[1], zone_of_row)
    painted = painted._replace(rulers=rulers)
    if weapon is None:
        return painted
    return painted._replace(title=_title(zones, weapon, title_room(width, painted.more)))


def _title(zones: ZoneMap, weapon: WeaponReach, room: int) -> str:
    """Add the weapon to the title, and shorten the title first if both do not fit."""
    brief = "Sensors" if zones.reach is None else f"Sensors {zones.reach}"
    for start in (zones.title, brief):
        if cell_len(title := f"{start}  {_IN_REACH} {weapon.name}") <= room:
            return title
    name = shortened(weapon.name, room - len(f"Sensors {_IN_REACH} "))
    return f"Sensors {_IN_REACH} {name}" if name else brief


@lru_cache(maxsize=512)
def _reach_mark(weapon: WeaponReach | None, zone: int) -> Piece:
    """Return a solid bar for a zone in reach, or a faint one with the penalty for its range."""
    if weapon is None or zone not in weapon.zones:
        return "", ""
    if penalty := weapon.penalty(zone):
        return f"░{penalty}"[-_REACH_WIDTH:], "warning"
    return _IN_REACH, "warning"


def _gutter(label: str, lit: bool, sensed: bool) -> Row:
    """Return a zone's label and its vertical line, which is solid within sensor range."""
    if lit:
        return ("»", "accent"), (label, "dim"), (" ┃", "accent")
    return (" ", "accent"), (label, "dim"), (" │", "frame") if sensed else (" ┆", "faint")


def _label(contact: Contact, chosen: bool, room: int, notes: bool, among: frozenset[str]) -> Row:
    name = (
        f"{contact.glyph} {shortened(contact.name, room - len(contact.glyph) - 1, among)}".strip()
    )
    label: Row = ((name, f"{contact.tone} bold" + style_if(chosen, " reverse")),)
    if contact.note and notes and width_of(label) + len(contact.note) < room:
        label += ((f" {contact.note}", "dim"),)
    return label


def _unnumbered(contact: Contact) -> tuple[str, str]:
    return contact.glyph, contact.name.rstrip("0123456789").strip()


@lru_cache(maxsize=256)
def _lines(
    contacts: tuple[Contact, ...], chosen: str | None, room: int, notes: bool, among: frozenset[str]
) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0
    for contact in contacts:
        label = _label(contact, contact.who == chosen, room, notes, among)
        if not notes and lines[-1] and _unnumbered(lines[-1][-1][0]) == _unnumbered(contact):
            # Short of room, Raider 1 and Raider 2 are drawn as Raider 1 and 2.
            number = contact._replace(glyph="", name=contact.name.rpartition(" ")[2])
            brief = _label(number, contact.who == chosen, room, notes, among)
            label = brief if used + width_of(brief) <= room else label
        if lines[-1] and used + width_of(label) > room:
            lines.append([])
            used = 0
        lines[-1].append((contact, label))
        used += width_of(label) + 1 + notes
    return lines


def _zones_shown(needed: list[int], spare: int) -> list[int | None]:
    """Fill spare rows with empty zones, the short gaps first. None stands for a gap left out."""
    gaps = sorted((high - low - 1, high) for high, low in pairwise(needed) if high - low > 1)
    marked = {high for _, high in gaps[max(len(gaps) - max(spare, 0), 0) :]}
    spare -= len(marked)
    opened = {}
    for length, high in gaps:
        if high in marked and length - 1 <= spare:
            opened[high] = length
            spare -= length - 1
    spare = max(spare, 0)
    shown: list[int | None] = [*range(needed[0] + spare // 2, needed[0], -1)]
    for zone in needed:
        shown += range(zone, zone - opened.get(zone, 0) - 1, -1)
        if zone in marked and zone not in opened:
            shown.append(None)
    return [*shown, *range(needed[-1] - 1, needed[-1] - 1 - (spare + 1) // 2, -1)]
