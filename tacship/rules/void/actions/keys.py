"""Which of a combatant's actions get the digits, and in what order."""

from tacship.core.commands.action_list import action_list
from tacship.core.views.models import ActionRow
from tacship.rules.void.actions.options import ActionOption, Approach, Flight, PushOff, options
from tacship.rules.void.state.fight import Unit, VoidFight

#: The special rules that are listed only now and then, in the order that they pick their letters.
_OCCASIONAL = (
    "repair",
    "load",
    "extinguish",
    "stand",
    "patch",
    "reactivate",
    "stabilize",
    "disengage",
)


def listed_actions(fight: VoidFight, unit: Unit) -> tuple[ActionRow, ...]:
    found = options(fight, unit.id)
    if unit.is_ship and fight.in_phase:
        others = (ship for ship in fight.every_ship() if ship != unit.id)
        return action_list(found, [Flight.key, *map(Approach.key_for, others)])
    actions = [option for option in found.values() if isinstance(option, ActionOption)]
    usual = [option for option in actions if option.action.rule not in _OCCASIONAL]
    if any(option.attempt.station for option in actions):
        # Attacks are listed only while there are boarders, so they go where they leave no gap.
        usual.sort(key=lambda option: option.action.rule == "attack")
    digits = [option.key for option in usual]
    if unit.is_creature:
        digits.append(PushOff.key)
    letters = (each.key for rule in _OCCASIONAL for each in actions if each.action.rule == rule)
    return action_list(found, digits, letters)
