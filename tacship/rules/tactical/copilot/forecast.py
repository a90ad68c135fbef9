"""What a forecast asks about a fight: who has won, what it lacks, and what goes unused."""

from collections.abc import Iterator
from functools import partial

from tacship.core.copilot import NOT_WEIGHED, FightStatus
from tacship.core.state.fight import PARTY
from tacship.kits.decks import copilot
from tacship.kits.sf2e.content import REQUIRES
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import at_station, own_actions
from tacship.rules.tactical.actions.legality import is_listed
from tacship.rules.tactical.actions.spells import spell_actions
from tacship.rules.tactical.actions.spells.casting import takes_slot
from tacship.rules.tactical.copilot.uses import is_played
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit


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


def left_out(fight: TacticalFight) -> Iterator[tuple[str, str, str]]:
    for unit in fight.present():
        if unit.kind == "ship":
            helmed = helmers(fight, unit)
            attempts = [
                a for s in unit.stations for a in at_station(fight, helmed.get(s.id, unit), s)
            ]
            attempts = [each for each in attempts if is_listed(fight, each)]
        else:
            actions = (*unit.sheet.strikes, *unit.sheet.actions, *spell_actions(unit))
            attempts = [Attempt(unit.id, each) for each in actions if unit.kind != "hazard"]
        for attempt in attempts:
            action = attempt.action
            lacks_slots = takes_slot(action) and not fight[attempt.actor].sheet.slots
            if action.cost == "passive" or (is_played(action) and not lacks_slots):
                continue
            if lacks_slots:
                yield unit.name, action.name, "no spell slots are on file"
            elif any((each.note or "").startswith(REQUIRES) for each in action.first):
                yield unit.name, action.name, "only you can judge its requirement"
            else:
                yield unit.name, action.name, NOT_WEIGHED
