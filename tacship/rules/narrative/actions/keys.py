"""Which of a combatant's actions get the digits."""

from tacship.core.commands.action_list import action_list
from tacship.core.views.models import ActionRow
from tacship.rules.narrative.actions import legality
from tacship.rules.narrative.actions.options import options
from tacship.rules.narrative.state.fight import NarrativeFight, Unit


def listed_actions(fight: NarrativeFight, unit: Unit) -> tuple[ActionRow, ...]:
    found = options(fight, unit.id)
    if unit.is_foe:
        return action_list(found, (key for key, option in found.items() if option.is_listed))
    if unit.is_ship:
        return action_list(found, [legality.SHIPS_ACTION])
    # An action that ends cover or a hold is listed only while there is one.
    occasional = [key for key, action in legality.actions_of(fight, unit).items() if action.ends]
    return action_list(found, (key for key in found if key not in occasional), occasional)
