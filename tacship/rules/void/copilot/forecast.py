"""What a forecast asks about a fight: who has won, what it lacks, and what goes unused."""

from collections.abc import Iterator
from functools import partial

from tacship.core.copilot import BY_HAND, NOT_WEIGHED, FightStatus
from tacship.core.state.fight import PARTY
from tacship.kits.decks import copilot
from tacship.kits.decks.positions import DeckCombatant
from tacship.rules.void.actions.attempt import station_attempts
from tacship.rules.void.copilot.actions import is_played
from tacship.rules.void.state.fight import Unit, VoidFight


def _is_beaten(unit: DeckCombatant) -> bool:
    return bool(unit.out) or unit.hp == 0


def standing(fight: VoidFight) -> FightStatus:
    ours = [unit for unit in fight.combatants.values() if unit.side == PARTY]
    crew = [unit for unit in ours if unit.is_creature]
    return copilot.standing(fight, _is_beaten, [unit for unit in ours if unit.is_ship], crew)


def gaps(fight: VoidFight) -> Iterator[str]:
    lacks = partial(_lacks, fight)
    return copilot.gaps(fight, fight.present(), lambda unit: unit.is_creature, lacks)


def _lacks(fight: VoidFight, unit: Unit) -> Iterator[str]:
    if unit.is_ship and unit.sheet.speed is None:
        yield f"{unit.name}'s speed"
    if unit.is_creature and not unit.sheet.weapons and unit in copilot.opponents(fight):
        yield f"a weapon for {unit.name}"
    weapons = [*unit.sheet.weapons, *unit.bays.values()]
    blank = (weapon for weapon in weapons if not weapon.damage and not weapon.special)
    yield from (f"the damage of {unit.name}'s {weapon.name}" for weapon in blank)


def left_out(fight: VoidFight) -> Iterator[tuple[str, str, str]]:
    for unit in fight.present():
        if unit.sheet.spellcaster:
            yield unit.name, "spells", BY_HAND
        for attempt in station_attempts(fight, unit, unit.stations):
            if not is_played(attempt.action):
                yield unit.name, attempt.name, NOT_WEIGHED
    general = (action for action in fight.actions.values() if not action.station)
    yield from (
        ("Everyone", action.name, NOT_WEIGHED) for action in general if not is_played(action)
    )
