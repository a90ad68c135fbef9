"""Which of a combatant's actions get the digits, and in what order."""

from dataclasses import replace

from tacship.core.commands.action_list import action_list
from tacship.core.views.models import ActionRow
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import dying_actions
from tacship.rules.tactical.actions.classes.tinkering import is_for_device
from tacship.rules.tactical.actions.options import ActionOption, useful_options
from tacship.rules.tactical.actions.requirements import unmet
from tacship.rules.tactical.actions.spells import SHIELD_BLOCK, is_personal_spell
from tacship.rules.tactical.actions.useful_basic_actions import LISTINGS, SUSTAIN_KEY
from tacship.rules.tactical.mechanics.stations import station_under
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The requirements that the sheets settle, so that they do not change in play.
_SETTLED = {
    *("single-shot", "area-weapon", "automatic-weapon", "spread-weapon", "boost-weapon"),
    *("soldier", "in-area"),
}
#: These pick their letters first, and so have the same ones for everybody.
_EVERYDAY = ("repair-station", "jump-start", "stand", "demoralize", "seek", "disable")


def listed_actions(fight: TacticalFight, unit: Unit) -> tuple[ActionRow, ...]:
    """Return the unit's action list.

    An action beyond its station's grade keeps its digit: a ship's level may be learnt in play.
    """
    found = useful_options(fight, unit)
    dying = [action.key for action in dying_actions(unit)]
    is_at_station = unit.kind == "crew" and station_under(fight, unit) is not None
    actions, reactions, strikes, occasional = [], [], [], []
    spells = []
    for key, option in found.items():
        if not isinstance(option, ActionOption) or key in dying or option.attempt.is_basic:
            continue
        action = option.action
        if is_for_device(option.attempt):
            # Digits leave the letters to the basic actions. The reaction is never listed.
            if not action.trigger:
                strikes.append(key)
        elif action.situational and not _is_settled_as_met(fight, option.attempt):
            occasional.append(option)
        elif key == SHIELD_BLOCK:
            # It comes and goes with the spell, so it is last, where it moves no other key.
            spells.append(key)
        elif option.attempt.is_reaction:
            reactions.append(key)
        elif is_personal_spell(option.attempt):
            spells.append(key)
        elif is_at_station and option.is_own_weapon:
            # They are listed only while there are boarders, so they go where they leave no gap.
            strikes.append(key)
        else:
            actions.append(key)
    occasional.sort(key=lambda option: option.action.key not in _EVERYDAY)
    letters = [*(option.key for option in occasional), *dying]
    basic = {key: listing.key for key, listing in LISTINGS.items()} | {"sustain": SUSTAIN_KEY}
    return action_list(
        found, [*actions, *reactions, *strikes, *spells], letters, basic, exclusive=dying
    )


def _is_settled_as_met(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether the sheets alone meet an action's requirements, with either weapon active."""
    action, station = attempt.action, attempt.station
    if station is None or action.after or action.requires or not _SETTLED.issuperset(action.needs):
        return False
    if not unmet(fight, attempt):
        return True
    if station.second_weapon is None:
        return False
    return not unmet(fight, replace(attempt, station=station.but(weapon=station.second_weapon)))
