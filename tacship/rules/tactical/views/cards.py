"""The party ship's card of gauges, and the sheet pane for any combatant."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tacship.core.caching import by_identity
from tacship.core.state.statistics import shown, signed, title
from tacship.core.views.models import Card, Foldable, Gauge, Line, SheetView, Span, Spans, Tone
from tacship.core.views.wording import (
    brief_health,
    fate_lines,
    health_tone,
    joined,
    labelled,
    listed,
)
from tacship.kits.decks.plan import FEET, square_name
from tacship.kits.resources import left
from tacship.kits.sf2e.creatures import FOCUS
from tacship.kits.sf2e.dying import chances_to_pull_through
from tacship.kits.sf2e.statistics import stealth_dc
from tacship.kits.shields import brief_shields
from tacship.kits.spell_slots import slots_worded
from tacship.rules.tactical.actions.classes import class_actions, class_notes
from tacship.rules.tactical.actions.keys import listed_actions
from tacship.rules.tactical.actions.odds import SHORT_SAVES
from tacship.rules.tactical.content import ACTIVITIES, BAYS, FRAMES, GRADES, UPGRADES, WEAPONS
from tacship.rules.tactical.mechanics.class_counts import class_counts
from tacship.rules.tactical.mechanics.position import armor_class_against
from tacship.rules.tactical.mechanics.stations import (
    broken,
    grade,
    grade_benefit,
    helmed_by,
    helmers,
    upgrades,
)
from tacship.rules.tactical.mechanics.statistics import (
    armor_class,
    check_modifier,
    sensor_range,
    speed,
)
from tacship.rules.tactical.state.fight import COMPROMISED, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station
from tacship.rules.tactical.views.wording import (
    contact_label,
    effect_notes,
    notes,
    tone_of,
)


def _line(label: str, items: Iterable[str], tone: Tone = "plain") -> Iterator[Spans]:
    if text := ", ".join(items):
        yield (Span(label, "dim"), Span(text, tone))


def _gauges(unit: Unit) -> Iterator[Line]:
    if unit.looks:
        return
    shields, most = unit.sheet.on_file("sp"), unit.max_hp
    if shields:
        yield Gauge("SP", unit.sp, shields, "resource")
    elif unit.sp or unit.kind == "ship":
        yield (Span("SP   ", "dim"), Span(str(unit.sp), "resource"))
    if most is not None and unit.hp is not None:
        yield Gauge(unit.pool_name, unit.hp, most, health_tone(unit.hp, most))
    elif unit.is_ship or unit.is_creature:
        left = f"?, with {unit.taken} lost" if unit.hp is None else f"{unit.hp}/?"
        yield (Span(f"{unit.pool_name:5}", "dim"), Span(left, "warning" if unit.taken else "plain"))


def _armor(fight: TacticalFight, unit: Unit) -> Spans:
    """Show the AC, against the active combatant if that is a foe who could attack it."""
    active = fight.active
    foe = active is not None and active.side != unit.side and (active.in_space or not unit.is_ship)
    ac = armor_class_against(fight, unit, active) if foe and active else armor_class(fight, unit)
    parts = f" = {ac.parts()}" if ac.modifiers or ac.source else ""
    return (Span("AC ", "dim"), Span(shown(ac.total), "strong"), Span(parts, "dim"))


def _saves(fight: TacticalFight, unit: Unit) -> str:
    totals = {name: check_modifier(fight, unit, save).total for save, name in SHORT_SAVES.items()}
    known = {name: total for name, total in totals.items() if total is not None or unit.is_ship}
    return " ".join(f"{name} {signed(total)}" for name, total in known.items())


def ship_card(fight: TacticalFight, ship: Unit) -> Card:
    """Return a party ship's card. A small terminal shows only the first seven rows."""
    helmed = helmers(fight, ship)
    lights = [_station_light(ship, station, station.id in helmed) for station in ship.stations]
    crewed = []
    for station, light in zip(ship.stations, lights, strict=True):
        crew = helmed[station.id].name if station.id in helmed else ""
        crewed.append((light, Span(f"{station.id:9} ", "dim"), Span(crew, "party")))
    lines: list[Line | Foldable] = [
        *_gauges(ship),
        *_compromised(ship),
        Foldable((Span("Stations ", "dim"), *lights), tuple(crewed)),
        _armor(fight, ship),
    ]
    if conditions := _ship_conditions(fight, ship):
        brief = listed(_ungauged(effect_notes(fight, ship, brief=True)))
        lines.append(Foldable(brief, conditions))
    lines += _handling(fight, ship)
    return Card(ship.name, tuple(lines), tone_of(ship), ship.id)


def _compromised(ship: Unit) -> Iterator[Line]:
    value = ship.value("compromised")
    yield Gauge("Compromised", value, COMPROMISED.fatal, "danger" if value else "dim", pips=True)
    if damage := listed(_damage_notes(ship), "danger"):
        yield damage


def _ungauged(remarks: Iterable[str]) -> Iterator[str]:
    """Leave out the notes that `_compromised` stands for."""
    return (note for note in remarks if not note.startswith(("compromised ", "wrecked ")))


def _ship_conditions(fight: TacticalFight, ship: Unit) -> tuple[Spans, ...]:
    return tuple((Span(note, "warning"),) for note in _ungauged(effect_notes(fight, ship)))


def _handling(fight: TacticalFight, ship: Unit) -> Iterator[Spans]:
    yield (Span(_saves(fight, ship)),)
    yield (Span(f"Speed {shown(speed(fight, ship))}, heading {ship.heading}"),)
    yield from _line("Drones ", _drones(fight, ship))


def _station_light(ship: Unit, station: Station, helmed: bool) -> Span:
    if station.id in broken(ship):
        return Span(f"✕{station.mark} ", "danger")
    return Span(f"●{station.mark} ", "good") if helmed else Span(f"○{station.mark} ", "dim")


def _damage_notes(ship: Unit) -> Iterator[str]:
    if ship.out:
        yield ship.out.capitalize()
    if wrecked := ship.value("wrecked"):
        yield f"Wrecked {wrecked}"
    if value := ship.dying_value:
        chance = float(chances_to_pull_through(COMPROMISED.fatal)[value])
        yield f"{chance:.1%} to {'last' if wrecked else 'pull through'}"


def _drones(fight: TacticalFight, ship: Unit) -> list[str]:
    states = Counter(
        f"{drone.kind} {'out' if drone.deployed else 'resting'}"
        for drone in ship.drones
        if drone.deployed or drone.ready > fight.round
    )
    return [state if count == 1 else f"{count} {state}" for state, count in states.items()]


def sheet_of(fight: TacticalFight, unit: Unit, *, with_actions: bool = True) -> SheetView:
    sheet, station = unit.sheet, helmed_by(fight, unit)
    kind = FRAMES[sheet.frame].name if sheet.frame else station.id if station else ""
    level = "" if sheet.level is None else f"level {sheet.adjusted_level}"
    if sheet.adjustment != "none":
        level = f"{sheet.adjustment} {level}".strip()
    parts = (unit.name, contact_label(unit), sheet.character_class, f"{level} {kind}".strip())
    name = ", ".join(filter(None, parts))
    actions, defences = listed_actions(fight, unit) if with_actions else (), _defences(unit.sheet)
    lines: list[Line] = [*_gauges(unit)]
    details: list[Line] = []
    if with_actions and unit.kind == "crew" and not actions and not unit.out:
        details.append((Span("Actions come from stations: m walks to one.", "accent"),))
    if not unit.looks:
        lines += filter(None, (*_state(fight, unit), _magic(fight, unit), defences))
        details += _details(fight, unit)
    headline = _headline(fight, unit, defences)
    return SheetView(name, tone_of(unit), headline, tuple(lines), actions, tuple(details), unit.id)


def _state(fight: TacticalFight, unit: Unit) -> Iterator[Line]:
    """Its AC and conditions. A party ship's are worded as on its card, so that none shows twice."""
    if unit.kind == "ship":
        if unit.out or unit.dying_value or unit.value("wrecked"):
            yield from _compromised(unit)
        yield _armor(fight, unit)
        yield from _ship_conditions(fight, unit)
        return
    yield from fate_lines(unit)
    if unit.is_ship or unit.is_creature or unit.sheet.ac is not None:
        yield (*_armor(fight, unit), Span(f"  {_saves(fight, unit)}"))
    yield listed(class_notes(fight, unit) + notes(fight, unit))


def _magic(fight: TacticalFight, unit: Unit) -> Spans:
    """Show what is left of its slots, from rank 1, its Focus Points and what its class counts."""
    focus = left(unit, FOCUS)
    points = "" if focus is None else f"{focus}/{unit.sheet.resources[FOCUS]}"
    counts = {
        name.title(): [f"{n}/{most}"] for name, (n, most) in class_counts(fight, unit).items()
    }
    return labelled(counts | {"Slots": [slots_worded(unit)], "Focus": [points]})


@by_identity
def _defences(sheet: Sheet) -> Spans:
    return labelled(
        {
            "Weak": (f"{kind} {n}" for kind, n in sheet.weaknesses.items()),
            "Resists": (f"{kind} {n}" for kind, n in sheet.resistances.items()),
            "Hardness": [str(sheet.hardness or "")],
            "Immune": sheet.immunities,
            "Not immune": sheet.not_immune,
        }
    )


def _headline(fight: TacticalFight, unit: Unit, defences: Spans) -> Spans:
    shields = brief_shields(unit)
    health = brief_health(unit, "?" if unit.is_ship or unit.is_creature else "")
    remarks = class_notes(fight, unit) + notes(fight, unit, brief=True)
    rest = joined((listed(remarks), _magic(fight, unit), defences))
    if not (rest or shields):
        # They fill a row that has nothing more pressing on it.
        rest = (Span(_saves(fight, unit), "dim"),)
    return joined((shields, health, _armor(fight, unit)[:2], rest))


def _numbers(fight: TacticalFight, unit: Unit) -> Iterator[str]:
    sheet = unit.sheet
    if unit.kind == "ship":
        yield f"Sensor range {shown(sensor_range(fight, unit))}"
    elif unit.is_ship:
        yield f"Speed {shown(speed(fight, unit))}, sensors {shown(sensor_range(fight, unit))}"
    elif unit.is_creature and unit.square:
        yield f"{square_name(unit.square)}, Speed {speed(fight, unit)}"
        if unit.reach > FEET:
            yield f"reach {unit.reach}"
    if unit.kind == "hazard" or unit.hidden:
        yield f"Stealth DC {shown(stealth_dc(fight, unit).total)}"
    for field in dict.fromkeys(("perception", *sheet.skills, "gunnery", "spell-attack")):
        if sheet.on_file(field) is not None:
            yield f"{title(field)} {signed(check_modifier(fight, unit, field).total)}"
    if sheet.class_dc is not None:
        yield f"Class DC {sheet.adjusted_dc(sheet.class_dc)}"
    if unit.kind == "crew":
        yield f"Hero Points {unit.hero_points}"


def _details(fight: TacticalFight, unit: Unit) -> Iterator[Spans]:
    sheet = unit.sheet
    down = broken(unit)
    stations = [f"✕ {s.id}" if s.id in down else s.id for s in unit.stations]
    if unit.kind == "ship":
        yield from _handling(fight, unit)
    yield from _line("", _numbers(fight, unit))
    if unit.kind == "ship":
        for name, station in zip(stations, unit.stations, strict=True):
            yield from _line(f"{name} ", equipment(unit, station))
        yield from _line("Bays ", (BAYS[bay].name for bay in sheet.bays))
        yield from _line("Escape pods ", [sheet.escape_pods])
    else:
        yield from _line("Stations ", stations)
        every = len(unit.identified) == len(unit.stations) > 0
        yield from _line("The crew has identified ", ["all"] if every else unit.identified)
    if unit.recalled:
        facts = "1 fact" if unit.recalled == 1 else f"{unit.recalled} facts"
        yield from _line("The crew has recalled ", [facts])
    ways = (
        f"{title(way.skill)} DC {sheet.adjusted_dc(way.dc)}"
        + (f" at {'/'.join(way.station)}" if way.station else "")
        + (f" ({way.successes} successes)" if way.successes else "")
        for way in sheet.disable
    )
    progress = f"{unit.value('disabling')}/{sheet.successes} " if sheet.successes > 1 else ""
    yield from _line(f"Disable {progress}", ways)
    yield from _line("Items ", (f"{name} {n}" for name, n in unit.items_left.items()))
    yield from _line("Spells ", sheet.spells)
    yield from _line("Traits ", filter(None, (sheet.size, *sheet.traits)))
    if sheet.activity and not fight.round:
        yield from _line("Activity ", [ACTIVITIES[sheet.activity].name])
    for action in (*sheet.actions, *class_actions(fight, unit)):
        if action.cost == "passive":
            yield (Span(f"{action.name} ", "strong"), Span(action.summary))
    yield from _line("", [sheet.notes], "dim")


def equipment(ship: Unit, station: Station) -> Iterator[str]:
    sheet = ship.sheet
    reached = grade(sheet, station)
    yield "grade unknown" if reached is None else GRADES[reached]
    for key in filter(None, (station.weapon, station.second_weapon)):
        weapon, dice = WEAPONS[key], grade_benefit(sheet, station, "dice") or "?"
        yield f"{weapon.name} {dice}{weapon.damage[1:]} ({weapon.terms})"
    yield from (drone.kind for drone in ship.drones if drone.station == station.id)
    yield from (UPGRADES[upgrade].name for upgrade in upgrades(sheet, station))
