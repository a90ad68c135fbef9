"""Short phrases about a combatant that several panes share."""

from tacship.core.effects import Effect
from tacship.core.state import PARTY
from tacship.core.view import Span, Tone
from tacship.rules.tactical.conditions import MALFUNCTIONING
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.effects import QUIET, describe, label
from tacship.rules.tactical.peril import in_peril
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
        return Span(f"{unit.taken} dmg", "warning") if unit.taken else Span("?" * vulnerable, "dim")
    most = on_file(unit.sheet, "hp")
    return Span(f"{unit.hp}/{'?' if most is None else most}", health_tone(unit.hp, most))


def effect_notes(fight: Battle, unit: Unit, *, brief: bool = False) -> list[str]:
    """What is on it, the gravest first. Brief ones leave out durations and bonuses."""

    def worded(effect: Effect) -> str:
        if effect.name == STICK_TO_COVER:
            return f"+{effect.value} cover"
        return label(effect.but(bonus={})) if brief else describe(fight, effect)

    shown = [e for e in unit.effects if e.name not in QUIET and e.name != MALFUNCTIONING]
    shown.sort(key=lambda effect: (effect.value is None, effect.name not in CONDITIONS))
    fallen = unit.hp == 0 and not unit.out and not in_peril(unit)
    states = ["undetected"] * unit.hidden
    states += ["inoperable" if unit.is_ship else "unconscious"] * fallen
    return states + list(dict.fromkeys(map(worded, shown)))


def notes(fight: Battle, unit: Unit, *, brief: bool = False) -> list[str]:
    down = broken(unit)
    if len(down) == len(unit.stations) > 1:
        down = ["all stations"]
    return effect_notes(fight, unit, brief=brief) + [f"✕ {key}" for key in down]
