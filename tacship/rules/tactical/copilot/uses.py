"""The ways in which a combatant could take each of its options, with their costs and limits."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from tacship.core.caching import by_identity, keyed_by
from tacship.core.commands.prospects import OFFENCE, Consequence
from tacship.core.state.fight import PARTY
from tacship.kits.sf2e.content import REQUIRES
from tacship.kits.sf2e.gear import GRENADE
from tacship.kits.spell_slots import ranks_left
from tacship.rules.tactical.actions import gear, legality
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import (
    basic_actions,
    option_key,
    own_actions,
    what_grants_actions,
)
from tacship.rules.tactical.actions.classes import soldier
from tacship.rules.tactical.actions.requirements import unmet
from tacship.rules.tactical.actions.spells.casting import takes_slot
from tacship.rules.tactical.actions.useful_basic_actions import worth_listing
from tacship.rules.tactical.content import GENERAL_ACTIONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import read_limit
from tacship.rules.tactical.copilot.outcomes import is_understood
from tacship.rules.tactical.copilot.scene import Scene
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: Their requirements or their aim turn on exact numbers or on secrets, or they need a table's say.
_NOT_PLAYED = ("pulse", "disabling", "mine", "deck-mine", "turret", "recall", "within-speed")
_ANY_NUMBER = 9
#: In rounds of damage: more than any repair is worth.
_LAST_RESORT = 3


class Use(NamedTuple):
    #: Adjusted, with no target yet.
    attempt: Attempt
    choices: Mapping[str, int | str]
    #: How many more times it can be taken this turn, and the key under which that is counted.
    times: int
    limit_key: str
    #: What it costs to have one use fewer for later.
    spending: tuple[Consequence, ...]
    #: Its option's key, and the actions that it takes.
    key: str
    cost: int


@by_identity
def is_played(action: Action) -> bool:
    """Say whether its keys tell the co-pilot enough to weigh it."""
    if action.adjust in _NOT_PLAYED or "survival" in action.traits:
        return False
    if any((each.note or "").startswith(REQUIRES) for each in action.first):
        return False
    if action.damage or action.damage_of or action.fires_area:
        return True
    if action.attack is not None and not action.outcomes:
        return True
    return any(map(is_understood, action.outcomes))


def _what_gives_uses(fight: TacticalFight, unit: Unit, basic_keys: tuple[str, ...]) -> Hashable:
    return what_grants_actions(fight, unit), unit.id, unit.in_space, basic_keys


@keyed_by(_what_gives_uses)
def _weighed(
    fight: TacticalFight, unit: Unit, basic_keys: tuple[str, ...]
) -> list[tuple[Attempt, int, bool]]:
    """Return each action that it might choose, its least cost, and if it is taken on deck."""
    seen, found = set(), []
    for attempt in own_actions(fight, unit) + basic_actions(unit, basic_keys):
        action = attempt.action
        is_chosen = not action.trigger and action.cost not in ("passive", "reaction")
        if attempt.key in seen or not is_chosen or not is_played(action):
            continue
        seen.add(attempt.key)
        is_casters_strike = action is GENERAL_ACTIONS["strike"] and unit.sheet.spells
        if not (is_casters_strike or legality.beyond_grade(fight, attempt)):
            found.append((attempt, attempt.cost, not attempt.is_starship_scale(fight)))
    return found


def uses_of(scene: Scene) -> Iterator[Use]:
    fight, unit = scene.fight, scene.unit
    keys = worth_listing(fight, unit) if unit.is_creature else []
    if scene.foes_on_deck and unit.sheet.on_file("stealth") and "take-cover" not in keys:
        # That lets it Hide.
        keys = [*keys, "take-cover"]
    for attempt, cost, is_personal in _weighed(fight, unit, tuple(keys)):
        action = attempt.action
        if is_personal:
            has_purpose = bool(scene.foes_on_deck) or _is_of_use_in_peace(scene, attempt)
        else:
            has_purpose = bool(scene.foes_in_space) or action.aim != "foe"
        if cost > unit.actions or not has_purpose:
            continue
        # The rules would say so too, but only after slower tests.
        if action.needs and not action.adjust and unmet(fight, attempt):
            continue
        for choices in _choices(scene, attempt):
            numbers = {name: value for name, value in choices.items() if isinstance(value, int)}
            trial = Attempt(unit.id, action, attempt.station, numbers=numbers)
            adjust(fight, trial)
            trial.targets.clear()
            if "station" in choices:
                trial.words["station"] = str(choices["station"])
            # Most that fail do so on a requirement, which is quicker to ask about by itself.
            is_unmet = trial.action.needs and unmet(fight, trial)
            if not (is_unmet or legality.why_not(fight, trial)):
                limit, spending = _limit(scene, trial), _spending(scene, trial)
                key = option_key(trial.action, trial.station)
                yield Use(trial, choices, *limit, spending, key, trial.cost)


def _is_of_use_in_peace(scene: Scene, attempt: Attempt) -> bool:
    """Say whether something on a deck could be worth doing with no foe in sight there."""
    action = attempt.action
    if action.aim == "ally":
        heals = any(each.heal or each.rule for each in action.outcomes) or attempt.is_basic
        return heals and any(u.hp != u.max_hp or u.effects for u in scene.friends_on_deck)
    is_sabotage = scene.unit.kind != "crew" and not action.rank
    ticks = any(each.tick for each in action.outcomes)
    return action.aim == "self" and (attempt.is_basic or action.situational or is_sabotage or ticks)


def _choices(scene: Scene, attempt: Attempt) -> Iterator[Mapping[str, int | str]]:
    action, unit = attempt.action, scene.unit
    rules = {outcome.rule for outcome in action.effect}
    if "repair-self" in rules and unit.down_stations:
        yield from ({"station": station} for station in unit.down_stations)
    elif "attune" in rules:
        yield {"attunement": "photon"}
    elif action.aim == "self" and any(each.station == "chosen" for each in action.effect):
        guns = [station.id for station in scene.ship.stations if station.weapon]
        yield from ({"station": station} for station in guns[:1] if scene.foes_in_space)
    elif gear.is_area_fire(action) or action.fires_area:
        yield {soldier.WITH: "primary"} if soldier.is_soldier(unit) else {}
    elif not (action.max_cost or action.rank):
        yield {}
    else:
        # With no slots on file, it could cast for ever.
        left = ranks_left(unit, action.rank or 1) if takes_slot(action) else [0]
        most = min(action.max_cost or 0, unit.actions)
        for rank in dict.fromkeys(left[:1] + left[-1:]):
            for actions in range(attempt.cost, most + 1) if action.max_cost else [0]:
                chosen = {"actions": actions if actions > attempt.cost else 0, "rank": rank}
                yield {name: value for name, value in chosen.items() if value}


def _limit(scene: Scene, attempt: Attempt) -> tuple[int, str]:
    action, taken = attempt.action, scene.fight.turn.taken
    if "flourish" in action.traits:
        return 1, "flourish"
    if GRENADE in action.traits:
        # A second in one turn would catch those who have just been thrown clear of each other.
        items = scene.unit.sheet.items
        return 1 - any(key.removeprefix("/") in items for key in taken), GRENADE
    is_scarce = action.recharge or takes_slot(action) or "focus" in action.traits
    restores = any(o.shields or o.heal or o.rule == "fortify" for o in action.outcomes)
    is_repeated = action.damage or action.attack is not None or restores
    if is_scarce or not attempt.cost or not is_repeated or "unwieldy" in action.traits:
        return 1 - (attempt.key in taken), ""
    if action.limit or gear.item_used(scene.unit, action):
        return 1, ""
    return _ANY_NUMBER, ""


def _spending(scene: Scene, attempt: Attempt) -> tuple[Consequence, ...]:
    """In rounds of its user's damage. A use is kept for when it does more than a Strike would."""
    action, unit, cost = attempt.action, scene.unit, 0.0
    if action.limit and "repair" in action.traits and _will_fight_on_at_no_hull(unit):
        return (Consequence(OFFENCE, unit.id, -_LAST_RESORT),)
    if takes_slot(action):
        cost = 0.1 + 0.15 * attempt.numbers.get("rank", 1) / len(unit.sheet.slots)
    elif action.limit and read_limit(action.limit).rounds > 5:
        cost = 0.1
    elif "focus" in action.traits or gear.item_used(unit, action):
        cost = 0.08
    elif action.recharge:
        cost = 0.03
    if unit.side != PARTY:
        # A foe has no later fight to keep anything for.
        cost /= 4
    return (Consequence(OFFENCE, attempt.source(scene.fight).id, -cost),) if cost else ()


def _will_fight_on_at_no_hull(unit: Unit) -> bool:
    """Such a ship loses nothing by keeping a repair until it is compromised."""
    stays = unit.sheet.temperament == "fanatical"
    return stays and unit.kind == "npc" and unit.can_be_dying and bool(unit.hp)
