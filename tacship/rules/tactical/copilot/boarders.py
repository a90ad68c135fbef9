"""What a creature with a stat block does besides walking up and attacking."""

from collections.abc import Iterator
from dataclasses import replace

from tacship.core.commands.options import Pick
from tacship.kits.spell_slots import ranks_left
from tacship.rules.tactical.actions.options import ActionOption
from tacship.rules.tactical.actions.requirements import unmet_by
from tacship.rules.tactical.actions.spells.casting import takes_slot
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.copilot.ships import has_taken, pick
from tacship.rules.tactical.copilot.targets_and_weapons import (
    Actions,
    aimed_pick,
    has_thrown_grenade,
    is_grenade,
    is_weapon,
)
from tacship.rules.tactical.copilot.walking import stride_within
from tacship.rules.tactical.mechanics.attunement import attunement
from tacship.rules.tactical.mechanics.first_aid import hp_lost
from tacship.rules.tactical.mechanics.hiding import is_unseen
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def _costs_actions(action: Action) -> bool:
    return isinstance(action.cost, int) and action.cost > 0 and not action.trigger


def _is_sabotage(action: Action) -> bool:
    harms = (each.on == "ship" and (each.breaks or each.condition) for each in action.effect)
    return bool(action.limit or action.recharge) and any(harms)


def _is_follow_up(action: Action) -> bool:
    return bool(action.requires) and action.aim == "foe"


def _hampers(action: Action) -> bool:
    """Say whether it deals no damage but calls for a save, and is too scarce to be all it does."""
    is_scarce = action.limit or action.recharge or is_grenade(action)
    return bool(is_scarce and action.save and not action.damage and not action.requires)


def is_ability(action: Action) -> bool:
    """Say whether it is one of the actions, other than weapons, that these tactics take."""
    kinds = (_is_sabotage, _is_follow_up, _hampers)
    return _costs_actions(action) and not takes_slot(action) and any(each(action) for each in kinds)


def is_harmful_spell(action: Action) -> bool:
    """Say whether it takes a slot and is aimed at foes. Cantrips are among the weapons."""
    return takes_slot(action) and action.aim == "foe" and _costs_actions(action)


def abilities(
    fight: TacticalFight, unit: Unit, actions: Actions, targets: list[Unit]
) -> Iterator[Pick]:
    """Yield the sabotage, follow-ups and hampering that it has not yet tried this turn."""
    for option in actions:
        action = option.action
        if option.attempt.station or not is_ability(action) or has_taken(fight, action.key):
            continue
        if option.attempt.cost > unit.actions or option.why_unavailable:
            continue
        if _is_sabotage(action):
            if fight.vessel(unit).side != unit.side:
                yield option.pick()
        elif _is_follow_up(action):
            ready = (foe for foe in targets if not unmet_by(fight, option.adjusted, foe))
            yield from (option.pick(foe.id) for foe in ready)
        elif targets and not (is_grenade(action) and _has_better_grenade(fight, actions)):
            yield from _hamper(fight, unit, option, targets)


def _has_better_grenade(fight: TacticalFight, actions: Actions) -> bool:
    """Say whether this turn's grenade is thrown already, or should be one that deals damage."""
    harmful = (each for each in actions if is_grenade(each.action) and is_weapon(each.attempt))
    return has_thrown_grenade(fight) or any(not each.why_unavailable for each in harmful)


def _hamper(
    fight: TacticalFight, unit: Unit, option: ActionOption, targets: list[Unit]
) -> Iterator[Pick]:
    area = read_area(option.action.area) if option.action.area else None
    if aimed := aimed_pick(fight, option, targets):
        yield aimed[0]
    elif area and area.shape != "burst" and unit.actions > option.attempt.cost:
        yield from stride_within(fight, unit, targets[0], area.size)


def spell(
    fight: TacticalFight, unit: Unit, actions: Actions, targets: list[Unit]
) -> Iterator[Pick]:
    """Yield its best spell, in its highest slot: by the foes caught, then by dealing damage."""
    ranks = ranks_left(unit, 1)
    aimed = [
        (found[1], bool(option.action.damage), option.action.rank, found[0])
        for option in actions
        if ranks and is_harmful_spell(option.action) and option.attempt.station is None
        if option.attempt.cost <= unit.actions and not option.why_unavailable
        if (found := aimed_pick(fight, option, targets))
    ]
    if aimed:
        *_, best = max(aimed, key=lambda each: each[:-1])
        yield replace(best, choices={**best.choices, "rank": max(ranks)})


def class_features(fight: TacticalFight, unit: Unit, actions: Actions) -> Iterator[Pick]:
    """Yield a solarian's Attune, and a mystic's healing for a friend at half Hit Points or less."""
    if attunement(unit) is None:
        yield from pick(actions, "attune", attunement="photon")
    if unit.sheet.character_class == "mystic" and not has_taken(fight, "transfer-vitality"):
        for friend in fight.aboard(fight.vessel(unit)):
            if friend.side == unit.side and friend.hp and hp_lost(friend) >= friend.hp:
                yield from pick(actions, "transfer-vitality", friend.id)


def preys_on_off_guard(unit: Unit) -> bool:
    """Say whether one of its Strikes does more to an off-guard foe."""
    outcomes = (outcome for strike in unit.sheet.strikes for outcome in strike.outcomes)
    return any(outcome.when == "off-guard" for outcome in outcomes)


def instead_of_another_attack(
    fight: TacticalFight, unit: Unit, actions: Actions, target: Unit
) -> Iterator[Pick]:
    """Yield what is worth more than a caster's last action, or than a later attack."""
    if unit.actions == 1 and not has_taken(fight, "shield"):
        yield from pick(actions, "shield")
    if not fight.turn.attacks:
        return
    hides = unit.sheet.on_file("stealth") is not None and preys_on_off_guard(unit)
    if hides and not is_unseen(unit) and not has_taken(fight, "hide"):
        yield from pick(actions, "hide")
        if unit.actions > 1 and not has_taken(fight, "take-cover"):
            yield Pick(unit.id, "take-cover")
    if unit.actions == 1 and not has_taken(fight, "raise-a-shield"):
        yield from pick(actions, "raise-a-shield")
    if fight.turn.attacks > 1 and unit.sheet.on_file("intimidation") is not None:
        yield from pick(actions, "demoralize", target.id)
