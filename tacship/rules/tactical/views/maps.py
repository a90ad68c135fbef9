"""The view models of the deck map and the sensor map."""

from typing import NamedTuple

from tacship.core.state.fight import PARTY
from tacship.core.views.models import Tone
from tacship.kits.decks.views import (
    HAZARD,
    DeckMap,
    Token,
    creature_token,
    draw_deck,
    plans_in_play,
)
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.conditions import helpless
from tacship.rules.tactical.actions.weapon_reach import WeaponReach, main_weapon_reach
from tacship.rules.tactical.mechanics.devices import devices_aboard
from tacship.rules.tactical.mechanics.environment import breaches, remarks
from tacship.rules.tactical.mechanics.position import is_behind
from tacship.rules.tactical.mechanics.quantum_field import field_squares, field_zones
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import sensor_range
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.views.wording import tone_of

_GLYPHS = {"hazard": "✱", "feature": "▒", "mine": "×"}
_DEVICES = {"mine": "¤", "turret": "╥"}


class Contact(NamedTuple):
    #: Empty for a goal's mark.
    who: str
    zone: int
    glyph: str
    name: str
    tone: Tone
    note: str = ""


class ZoneMap(NamedTuple):
    title: str
    contacts: tuple[Contact, ...]
    #: The zone that distances are counted from, and how far its sensors reach.
    origin: int
    reach: int | None
    focus: int
    #: That of the weapon of whoever is active or selected.
    weapon: WeaponReach | None = None
    kind: str = "zones"


def deck_map(fight: TacticalFight, ship: Unit, shown: Unit) -> DeckMap:
    tokens = (_token(fight, unit, unit.square) for unit in fight.aboard(ship) if unit.square)
    deck = draw_deck(fight, ship, broken(ship), tokens, shown)
    holes = (Token(at, "◌", "breach", "danger") for at in breaches(ship))
    devices = (Token(at, _DEVICES[name], name, "warning") for at, name in devices_aboard(ship))
    return deck._replace(
        title=", ".join([deck.title, *remarks(ship)]),
        fixtures=(*deck.fixtures, *holes, *devices),
        marked=field_squares(fight, ship),
        plans_in_play=plans_in_play(fight),
        smoke=tuple(sorted(ship.smoke)),
    )


def _token(fight: TacticalFight, unit: Unit, square: Square) -> Token:
    if unit.kind == "hazard":
        return Token(square, HAZARD, unit.name.lower(), "hazard", unit.id)
    return creature_token(unit, fight.space(unit), bool(helpless(fight, unit)))


def zone_map(fight: TacticalFight, ours: Unit, shown: Unit) -> ZoneMap:
    reach = sensor_range(fight, ours)
    units = [u for u in fight.combatants.values() if u.zone is not None]
    # A destroyed ship drifts on as a wreck. All else that is out has left the map.
    units = [u for u in units if not u.out or (u.is_ship and u.out not in ("fled", "escaped"))]
    contacts = tuple(
        Contact(u.id, u.zone or 0, _glyph(u), u.name, tone_of(u), _note(fight, u, ours))
        for u in units
    )
    contacts += tuple(
        Contact(maker.id, zone, "∴", "field", tone_of(maker)) for maker, zone in field_zones(fight)
    )
    if fight.goals:
        contacts += _goal_marks(fight)
    title = "Sensors" if reach is None else f"Sensors: range {reach}"
    focus = fight.vessel(shown).zone or 0
    return ZoneMap(title, contacts, ours.zone or 0, reach, focus, main_weapon_reach(fight, shown))


def _goal_marks(fight: TacticalFight) -> tuple[Contact, ...]:
    # Imported here to keep launch short, since many fights have no goal.
    from tacship.core.views.goal_marks import GOAL_SIGN, mark_tone, marked_goals
    from tacship.rules.tactical.mechanics.when import ARRIVAL_TESTS, zone_marks

    return tuple(
        Contact("", int(zone), GOAL_SIGN, goal.name, mark_tone(goal))
        for goal, zone in marked_goals(fight, "", ARRIVAL_TESTS, zone_marks)
    )


def _glyph(unit: Unit) -> str:
    """The party's ships are solid, and other ships hollow. A question mark means undetected."""
    if unit.out:
        return "✕"
    arrow = ("▲▼" if unit.side == PARTY else "△▽")[unit.heading == "down"]
    return _GLYPHS.get(unit.kind, arrow) + ("?" if unit.hidden else "")


def _note(fight: TacticalFight, unit: Unit, ours: Unit) -> str:
    if unit.out or unit.hidden or unit.has("hidden"):
        return unit.out or ("unseen" if unit.hidden else "hidden")
    if unit.is_ship and unit.side != ours.side and is_behind(fight, ours, unit):
        return "behind"
    return "cover" if unit.sheet.cover else "conceals" if unit.sheet.conceals else ""
