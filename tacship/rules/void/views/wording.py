"""Short phrases that several panes share."""

from tacship.core.names import counted
from tacship.core.state.effects import Effect
from tacship.core.views.wording import effect_label, effect_terms, hidden_notes
from tacship.kits.decks.views import stations_down
from tacship.rules.void.mechanics.conditions import (
    BOOSTED,
    DRIFTING,
    DYING,
    conditions,
    down,
)
from tacship.rules.void.mechanics.fires_and_breaches import air_left, breaches, fires_aboard
from tacship.rules.void.state.fight import PHASE, Course, Unit, VoidFight


def _worded(fight: VoidFight, unit: Unit, effect: Effect, *, brief: bool) -> str:
    if effect.name == DYING:
        return f"dying ✓{unit.successes} ✕{unit.failures}"
    if isinstance(effect.payload, Course):
        return "will ram" if effect.payload.rams else "will fly" if effect.value else "crashed"
    if effect.name in (DRIFTING, BOOSTED):
        return f"{effect_label(effect)}{' ft' if effect.name == DRIFTING else '%'}"
    if brief or (effect.ends and effect.ends.who == PHASE):
        return effect_label(effect)
    return effect_label(effect) + effect_terms(fight, effect)


def notes(fight: VoidFight, unit: Unit, *, brief: bool = False) -> list[str]:
    """Brief ones leave out the weightlessness that a whole ship shares."""
    if unit.kind == "object":
        return hidden_notes(unit)
    found = hidden_notes(unit)
    found += [_worded(fight, unit, e, brief=brief) for e in unit.effects if e.part is None]
    implied = (name for name in conditions(fight, unit) if not unit.has(name))
    found += [name for name in implied if not (brief and name == "weightless")]
    ship = fight.vessel(unit)
    if unit.is_creature and unit.square and ship.effects:
        found += ["in a fire"] * (unit.square in fires_aboard(ship))
        found += ["no air"] * (air_left(ship, unit.square) == 0)
    if fires := len(fires_aboard(unit)):
        found.append(counted(fires, "fire"))
    if holes := breaches(unit):
        air = min(air_left(unit, square) or 0 for square in holes)
        found.append(f"breached, air {counted(air, 'round')}" if air else "breached, no air")
    return found + stations_down(down(unit), len(unit.stations))
