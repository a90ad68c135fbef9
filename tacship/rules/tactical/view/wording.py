"""Short phrases about a combatant that several panes share."""

from tacship.core.state import PARTY
from tacship.core.view import Span, Tone
from tacship.rules.tactical.conditions import MALFUNCTIONING
from tacship.rules.tactical.effects import QUIET, describe
from tacship.rules.tactical.position import STICK_TO_COVER
from tacship.rules.tactical.state import Battle, Unit
from tacship.rules.tactical.stations import broken
from tacship.rules.tactical.stats import on_file


def tone_of(unit: Unit) -> Tone:
    if unit.out or unit.kind == "feature":
        return "dim"
    return "party" if unit.side == PARTY else "hazard" if unit.kind == "hazard" else "enemy"


def health_tone(value: int, most: int | None) -> Tone:
    if not value or (most and value <= most / 4):
        return "danger"
    return "warning" if most and value <= most / 2 else "good"


def health(unit: Unit) -> Span:
    if unit.out or unit.looks:
        return Span(unit.out or unit.looks, "dim")
    if unit.hp is None:
        vulnerable = unit.is_ship or unit.is_creature
        return Span(f"-{unit.taken}", "warning") if unit.taken else Span("?" * vulnerable, "dim")
    most = on_file(unit.sheet, "hp")
    return Span(f"{unit.hp}/{'?' if most is None else most}", health_tone(unit.hp, most))


def effect_notes(fight: Battle, unit: Unit, but: tuple[str, ...] = ()) -> list[str]:
    worded = (
        f"+{effect.value} cover" if effect.name == STICK_TO_COVER else describe(fight, effect)
        for effect in unit.effects
        if effect.name not in QUIET and effect.name != MALFUNCTIONING and effect.name not in but
    )
    fallen = unit.hp == 0 and not unit.has("compromised") and not unit.has("dying") and not unit.out
    states = ["undetected"] * unit.hidden + [
        "inoperable" if unit.is_ship else "unconscious"
    ] * fallen
    return states + list(dict.fromkeys(worded))


def notes(fight: Battle, unit: Unit) -> list[str]:
    down = broken(unit)
    every = len(down) == len(unit.stations) > 1
    return effect_notes(fight, unit) + (
        ["all stations ✕"] if every else [f"{key} ✕" for key in down]
    )
