"""What a forecast asks about a fight: who has won, what it lacks, and what goes unused."""

from collections.abc import Iterator

from tacship.core.ruleset import FightStatus
from tacship.core.state.fight import PARTY
from tacship.kits.decks.positions import DeckCombatant
from tacship.kits.decks.tactics import opponents
from tacship.rules.void.actions.attempt import station_attempts
from tacship.rules.void.copilot.crews import is_taken
from tacship.rules.void.state.fight import VoidFight


def _is_beaten(unit: DeckCombatant) -> bool:
    return bool(unit.out) or unit.hp == 0


def standing(fight: VoidFight) -> FightStatus:
    ours = [unit for unit in fight.combatants.values() if unit.side == PARTY]
    crew = [unit for unit in ours if unit.is_creature]
    adrift = all(_is_beaten(unit) for unit in ours if unit.is_ship)
    lost = adrift or (bool(crew) and all(map(_is_beaten, crew)))
    won = not lost and all(map(_is_beaten, opponents(fight)))
    return FightStatus(won, lost, imperilled=_is_beaten(fight[fight.us]))


def gaps(fight: VoidFight) -> Iterator[str]:
    enemies = opponents(fight)
    boarded = any(unit.is_creature for unit in enemies)
    for unit in fight.present():
        if not (unit.is_ship or (unit.is_creature and boarded)):
            continue
        if unit.hp is None:
            yield f"{unit.name}'s HP"
        if unit.is_ship and unit.sheet.speed is None:
            yield f"{unit.name}'s speed"
        if unit.is_creature and unit in enemies and not unit.sheet.weapons:
            yield f"a weapon for {unit.name}"
        weapons = [*unit.sheet.weapons, *(s.armament for s in unit.stations if s.armament)]
        blank = (weapon for weapon in weapons if not weapon.damage and not weapon.special)
        yield from (f"the damage of {unit.name}'s {weapon.name}" for weapon in blank)


def left_out(fight: VoidFight) -> Iterator[tuple[str, str]]:
    for unit in fight.present():
        if unit.sheet.spellcaster:
            yield unit.name, "spells"
        for attempt in station_attempts(fight, unit, list(unit.stations)):
            if not is_taken(attempt.action):
                yield unit.name, attempt.name
    general = (action for action in fight.actions.values() if not action.station)
    yield from (("Everyone", action.name) for action in general if not is_taken(action))
