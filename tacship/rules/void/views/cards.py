"""The party ship's card, and any combatant's sheet."""

from collections.abc import Iterator

from tacship.core.caching import by_identity
from tacship.core.state.statistics import plain, shown, signed
from tacship.core.views.models import Card, Gauge, Line, SheetView, Span, Spans
from tacship.core.views.wording import (
    brief_health,
    fate_lines,
    health,
    health_tone,
    joined,
    labelled,
    listed,
    side_tone,
)
from tacship.kits.decks.drifting import whereabouts
from tacship.kits.shields import brief_shields
from tacship.kits.spell_slots import slots_worded
from tacship.rules.void.actions.keys import listed_actions
from tacship.rules.void.actions.odds import weapon_terms
from tacship.rules.void.actions.weapons import readiness
from tacship.rules.void.mechanics.checks import armor_class
from tacship.rules.void.mechanics.conditions import creature_speed, operator, ship_speed
from tacship.rules.void.mechanics.flight import distances
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import ABILITIES, Sheet, Station
from tacship.rules.void.views.wording import notes


def _state(fight: VoidFight, unit: Unit) -> Iterator[Line]:
    sheet = unit.sheet
    if sheet.sp:
        yield Gauge("SP", unit.sp, sheet.sp, "resource")
    if (most := unit.max_hp) and unit.hp is not None:
        yield Gauge("HP", unit.hp, most, health_tone(unit.hp, most))
        yield from fate_lines(unit)
    else:
        yield (Span("HP   ", "dim"), health(unit))
    if not unit.looks:
        yield _numbers(fight, unit)
    if remarks := notes(fight, unit):
        yield listed(remarks)


def _numbers(fight: VoidFight, unit: Unit) -> Spans:
    ac = armor_class(fight, unit)
    speed = creature_speed(fight, unit) if unit.is_creature else ship_speed(fight, unit)
    parts = f" = {ac.parts()}" if ac.modifiers else ""
    crit = f"  crit >{shown(unit.sheet.on_file('threshold'))}" if unit.is_ship else ""
    rest = Span(f"{parts}  {shown(speed)} ft{crit}")
    return (Span("AC ", "dim"), Span(shown(ac.total), "strong"), rest)


def _station_status(fight: VoidFight, ship: Unit, station: Station) -> Span:
    if ship.is_down(station):
        return Span(f"✕{station.mark} ", "danger")
    if station.id in ship.used:
        return Span(f"✓{station.mark} ", "dim")
    manned = ship.crewing != "each" or operator(fight, ship, station)
    return Span(f"●{station.mark} ", "good") if manned else Span(f"○{station.mark} ", "dim")


def _lights(fight: VoidFight, ship: Unit) -> Spans:
    return tuple(_station_status(fight, ship, station) for station in ship.stations)


def _weapons(ship: Unit, *, brief: bool) -> Iterator[Spans]:
    for bay, weapon in ship.bays.items():
        state = readiness(ship, bay, weapon)
        terms = Span("" if brief else f"  {weapon_terms(weapon)}", "dim")
        yield Span(f"{weapon.name} "), Span(state, "good" if state == "ready" else "warning"), terms


def _shield(ship: Unit) -> Iterator[Spans]:
    if ship.sheet.sp:
        stops = ship.sheet.shield_type or "all damage"
        yield (Span(f"Shield: {stops}, +{shown(ship.sheet.regen)} a round", "dim"),)


def _named_lights(fight: VoidFight, ship: Unit) -> Iterator[Spans]:
    for station in ship.stations:
        name, worker = station.id.replace("-", " "), operator(fight, ship, station)
        manned_by = (Span(f" {worker.name}", side_tone(worker)),) if worker else ()
        yield _station_status(fight, ship, station), Span(name), *manned_by


def ship_card(fight: VoidFight, ship: Unit, *, names_stations: bool = False) -> Card:
    lights = _named_lights(fight, ship) if names_stations else [_lights(fight, ship)]
    lines = *_state(fight, ship), *lights, *_weapons(ship, brief=True), *_shield(ship)
    return Card(ship.name, lines, side_tone(ship), ship.id)


def sheet_of(fight: VoidFight, unit: Unit, *, with_actions: bool = True) -> SheetView:
    """A gunner shows the numbers of its ship."""
    ship = fight.vessel(unit)
    owner = ship if unit.kind == "gunner" else unit
    where = whereabouts(ship, unit.square) if unit.square and unit.is_creature else ship.name
    title = unit.name if ship is unit else f"{unit.name}, {where}"
    own = () if owner is unit else listed(notes(fight, unit))
    defences = _defences(owner.sheet)
    slots = labelled({"Slots": [slots_worded(owner)]})
    lines = tuple(filter(None, (*_state(fight, owner), own, *_shield(owner), slots, defences)))
    headline = joined((_headline(fight, owner), own, slots, defences))
    details = tuple(filter(None, _details(fight, owner)))
    actions = listed_actions(fight, unit) if with_actions else ()
    return SheetView(title, side_tone(unit), headline, lines, actions, details, owner.id)


@by_identity
def _defences(sheet: Sheet) -> Spans:
    return labelled(
        {
            "Vulnerable to": sheet.vulnerabilities,
            "Resists": sheet.resistances,
            "Immune to": sheet.immunities,
        }
    )


def _headline(fight: VoidFight, unit: Unit) -> Spans:
    shields = brief_shields(unit)
    if shields and unit.sheet.shield_type:
        shields += (Span(f" {unit.sheet.shield_type}", "dim"),)
    remarks = listed(notes(fight, unit, brief=True))
    return joined((shields, brief_health(unit), _numbers(fight, unit), remarks))


def _details(fight: VoidFight, unit: Unit) -> Iterator[Spans]:
    if unit.is_ship:
        yield labelled({"Range to": distances(fight, unit)})
        yield from _weapons(unit, brief=False)
        yield _lights(fight, unit)
        yield labelled({"At stations": _crew_at_stations(fight, unit)})
    yield labelled({"Spells": unit.sheet.spells})
    modifiers = (stat for name in ABILITIES if (stat := plain(unit, name)).base is not None)
    texts = [" ".join(f"{stat.label} {signed(stat.base)}" for stat in modifiers)]
    texts += [f"{weapon.name} {weapon_terms(weapon)}" for weapon in unit.sheet.weapons]
    yield from ((Span(text, "dim"),) for text in (*texts, unit.sheet.notes) if text)


def _crew_at_stations(fight: VoidFight, ship: Unit) -> Iterator[str]:
    if ship.crewing == "each":
        for station in ship.stations:
            if crew := operator(fight, ship, station):
                yield f"{crew.name} ({station.id})"
