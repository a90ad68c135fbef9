"""JSON for any view, and the part of the `--json` report that every rule set shares."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, cast

from tacship.core.state.fight import TEMP_HP, C, Combatant, F, Fight
from tacship.core.views.wording import STILL_THERE, how_it_ended

Facts = dict[str, Any]
Json = str | int | float | list["Json"] | dict[str, "Json"] | None


def as_json(value: object) -> Json:
    """Convert a view, or part of one. A record becomes an object whose `type` is its class."""
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value):
        names = [field.name for field in fields(value)]
    elif not isinstance(value, tuple):
        raise TypeError(f"A view cannot hold a {type(value).__name__}")
    elif not (names := getattr(value, "_fields", [])):
        return [as_json(each) for each in value]
    return {"type": type(value).__name__} | {name: as_json(getattr(value, name)) for name in names}


def fight_facts(fight: F, facts: Callable[[F, C], Facts]) -> Facts:
    """Return the report of a fight, using `facts` for each combatant's part."""
    everyone = cast("Mapping[str, C]", fight.combatants)
    placed = (everyone[slot.who] for slot in fight.order.slots if slot.who in everyone)
    return {
        "title": fight.title,
        "round": fight.round,
        "active": fight.active.name if fight.active else None,
        "order": [unit.name for unit in placed if unit.has_turns],
        "outcome": fight.outcome,
        "ending": how_it_ended(fight) if fight.outcome else None,
        "fates": _fates(fight) if fight.outcome else None,
        "xp": fight.xp,
        "clocks": {clock.name: clock.value for clock in fight.clocks.values()},
        "goals": {goal.name: goal.met for goal in fight.goals.values()},
        "combatants": {unit.name: facts(fight, unit) for unit in everyone.values()},
    }


def _fates(fight: Fight) -> dict[str, str]:
    return {foe.name: foe.fate or STILL_THERE for foe in fight.opposition()}


def initiative_of(fight: Fight, unit: Combatant) -> int | None:
    slot = fight.order.slot(unit.id) if unit.has_turns else None
    return slot.initiative if slot else None


def combatant_facts(unit: Combatant, conditions: Mapping[str, int | bool]) -> Facts:
    held = {name: value for name, value in conditions.items() if name != TEMP_HP}
    facts: Facts = {"side": unit.side, "conditions": held, "out": bool(unit.out)}
    if unit.out:
        facts["reason"] = unit.out
    if unit.looks:
        return facts | {"looks": unit.looks}
    facts |= {"hp": unit.hp, "max_hp": unit.max_hp, "hidden": unit.hidden}
    if unit.temp_hp:
        facts["temp_hp"] = unit.temp_hp
    if unit.hp is None:
        facts["damage"] = unit.taken
    return facts
