"""What a forecast asks about a fight: who has won, what it lacks, and what goes unused."""

from collections.abc import Iterator
from functools import partial

from tacship.core.copilot import FightStatus
from tacship.core.state.fight import PARTY
from tacship.kits.decks import copilot
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import at_station, own_actions
from tacship.rules.tactical.actions.legality import is_listed
from tacship.rules.tactical.actions.spells import spell_actions
from tacship.rules.tactical.copilot.boarders import is_ability, is_harmful_spell
from tacship.rules.tactical.copilot.creatures import wants_target_lock
from tacship.rules.tactical.copilot.targets_and_weapons import is_weapon
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: What the tactics take by name. Beside these they take only weapons.
_TAKEN = frozenset(
    {"boost-thrusters", "change-heading", "fortify-shield-points", "repair-self", "seek-starships"}
)
_TAKEN_BY_CREW = frozenset({"boost-thrusters", "change-heading", "evade", "generate-shields"})


def standing(fight: TacticalFight) -> FightStatus:
    us, everyone = fight[fight.us], fight.combatants.values()
    ships = [us, *(unit for unit in everyone if unit.kind == "ship" and unit.side == PARTY)]
    crew = [unit for unit in everyone if unit.kind == "crew"]
    fallen = {unit.id for unit in crew if unit.hp == 0}
    status = copilot.standing(fight, lambda unit: bool(unit.out) or unit.id in fallen, ships, crew)
    # A compromised ship may still break up after its last foe has.
    return status._replace(won=False, nearly_lost=True) if us.hp == 0 and us.dying_value else status


def gaps(fight: TacticalFight) -> Iterator[str]:
    lacks = partial(_lacks, fight)
    return copilot.gaps(fight, fight.present(), lambda unit: unit.kind == "crew", lacks)


def _lacks(fight: TacticalFight, unit: Unit) -> Iterator[str]:
    if unit.is_ship and unit.sheet.on_file("speed") is None:
        yield f"{unit.name}'s Speed"
    if unit.kind == "ship":
        unarmed = (s for s in unit.stations if s.kind == "gunnery" and not s.weapon)
        yield from (f"a weapon for {unit.name}'s {station.id}" for station in unarmed)
    elif unit.kind != "crew" and not any(a.action.damage for a in own_actions(fight, unit)):
        yield f"a Strike with damage for {unit.name}"
    else:
        blank = (s for s in unit.sheet.strikes if not s.damage and not s.outcomes)
        yield from (f"the damage of {unit.name}'s {strike.name}" for strike in blank)


def left_out(fight: TacticalFight) -> Iterator[tuple[str, str]]:
    for unit in fight.present():
        unused = _unused_at_stations if unit.kind == "ship" else _unused_own
        yield from ((unit.name, attempt.action.name) for attempt in unused(fight, unit))


def _unused_own(fight: TacticalFight, unit: Unit) -> Iterator[Attempt]:
    """Yield the unit's actions that the tactics never take, but for those all creatures have."""
    if unit.kind == "npc":
        attempts = own_actions(fight, unit)
    else:
        actions = (*unit.sheet.strikes, *unit.sheet.actions, *spell_actions(unit))
        attempts = [Attempt(unit.id, each) for each in actions]
    for attempt in attempts:
        action = attempt.action
        if unit.kind == "hazard":
            used = action.trigger is not None or _is_run_by_hazard(unit, action.key)
        else:
            follows_hit = bool(action.after_hit or action.after_critical_hit)
            used = action.happens_unchosen or follows_hit
            used = used or action.key in _TAKEN or is_weapon(attempt)
            if unit.kind == "creature":
                used = used or is_ability(action) or is_harmful_spell(action)
        if not used:
            yield attempt


def _is_run_by_hazard(hazard: Unit, key: str) -> bool:
    outcomes = (outcome for action in hazard.sheet.actions for outcome in action.outcomes)
    return key in hazard.sheet.routine or any(key in outcome.use for outcome in outcomes)


def _unused_at_stations(fight: TacticalFight, ship: Unit) -> Iterator[Attempt]:
    helmed = helmers(fight, ship)
    taken = _TAKEN_BY_CREW | {"target-lock"} if wants_target_lock(ship) else _TAKEN_BY_CREW
    for station in ship.stations:
        for attempt in at_station(fight, helmed.get(station.id, ship), station):
            action = attempt.action
            used = action.key in taken or "repair" in action.traits or is_weapon(attempt)
            if not used and action.cost != "passive" and is_listed(fight, attempt):
                yield attempt
