"""The notes on a combatant's conditions and damage, for its card and its roster row."""

from tacship.core.names import counted
from tacship.core.state.effects import Effect
from tacship.core.state.fight import TEMP_HP
from tacship.core.views.condition_wording import effect_label, effect_terms
from tacship.core.views.harm import health_harm
from tacship.core.views.models import Harm
from tacship.core.views.wording import hidden_notes
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.station_harm import station_harm
from tacship.kits.decks.views import stations_down
from tacship.kits.shields import shield_harm
from tacship.rules.void.mechanics.conditions import condition_names
from tacship.rules.void.mechanics.fires_and_breaches import air_left
from tacship.rules.void.state.effects import BOOSTED, CONCENTRATION, DYING, WRECKED, Course
from tacship.rules.void.state.fight import PHASE, Unit, VoidFight

#: What a critical effect, or going down, leaves on its victim.
_GRAVE = ("hindered", "jammed", "stunned", WRECKED)


def _worded(fight: VoidFight, unit: Unit, effect: Effect, *, brief: bool) -> str:
    if effect.name == DYING:
        return f"dying ✓{unit.successes} ✕{unit.failures}"
    if isinstance(effect.payload, Course):
        return "will ram" if effect.payload.rams else "will fly" if effect.value else "crashed"
    if effect.name in (DRIFTING, BOOSTED):
        return f"{effect_label(effect)}{' ft' if effect.name == DRIFTING else '%'}"
    if effect.name == CONCENTRATION and effect.sustained:
        terms = "" if brief else effect_terms(fight, effect)
        return f"concentrating on {effect.sustained}{terms}"
    if brief or (effect.ends and effect.ends.who == PHASE):
        return effect_label(effect)
    return effect_label(effect) + effect_terms(fight, effect)


def notes(fight: VoidFight, unit: Unit, *, brief: bool = False) -> list[str]:
    """With `brief`, leave out durations and the weightlessness that a whole ship shares."""
    found = hidden_notes(unit)
    if unit.kind == "object":
        return found
    # In brief, temporary Hit Points show beside the others.
    shown = (e for e in unit.effects if e.part is None and not (brief and e.name == TEMP_HP))
    found += [_worded(fight, unit, effect, brief=brief) for effect in shown]
    implied = (name for name in condition_names(fight, unit) if not unit.has(name))
    found += [name for name in implied if not (brief and name == "weightless")]
    ship = fight.vessel(unit)
    if unit.is_creature and unit.square and ship.effects:
        if unit.square in ship.fires:
            found.append("in a fire")
        if air_left(ship, unit.square) == 0:
            found.append("no air")
    if fires := len(unit.fires):
        found.append(counted(fires, "fire"))
    if holes := unit.breaches:
        air = min(air_left(unit, square) or 0 for square in holes)
        found.append(f"breached, air {counted(air, 'round')}" if air else "breached, no air")
    return found + stations_down(unit.down_stations, len(unit.stations))


def harm_of(unit: Unit) -> Harm:
    pools = *health_harm(unit), *shield_harm(unit)
    if not unit.effects:
        return pools
    return (
        *pools,
        *((name, 1) for name in _GRAVE if unit.has(name)),
        (DYING, unit.failures + 1 if unit.has(DYING) else 0),
        ("fire", len(unit.fires)),
        ("breached", sum(unit.breaches.values())),
        *station_harm(unit, unit.down_stations),
    )
