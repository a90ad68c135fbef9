"""What a spell costs besides actions: a slot of its rank, or a Focus Point."""

from tacship.kits import resources
from tacship.kits.sf2e.creatures import FOCUS
from tacship.kits.spell_slots import HIGHEST_RANK, SLOT_KEYS, lacks_slot, ranks_left, slots_left
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import known_level, level_of
from tacship.rules.tactical.state.fight import TacticalFight


def takes_slot(action: Action) -> bool:
    return action.rank is not None and not grows_with_level(action)


def grows_with_level(action: Action) -> bool:
    """Say whether it is a cantrip or a focus spell, whose rank follows its caster's level."""
    return "cantrip" in action.traits or "focus" in action.traits


def highest_rank(level: int) -> int:
    return min(max((level + 1) // 2, 1), HIGHEST_RANK)


def rank_of(fight: TacticalFight, attempt: Attempt) -> int | None:
    """Return the rank at which it is cast, or None if that needs a level that is not known.

    Unless one is given, a spell takes the lowest slot left that can hold it.
    """
    if "rank" in attempt.numbers:
        return attempt.numbers["rank"]
    actor, least = fight[attempt.actor], attempt.action.rank or 1
    if not grows_with_level(attempt.action):
        return min(ranks_left(actor, least), default=least)
    level = known_level(fight, actor)
    return None if level is None else max(highest_rank(level), least)


def other_ranks(fight: TacticalFight, attempt: Attempt) -> list[int]:
    """Return the ranks above the usual one at which it could be cast, the likeliest first."""
    if grows_with_level(attempt.action):
        return []
    actor, above = fight[attempt.actor], (rank_of(fight, attempt) or 1) + 1
    # A caster most often wants the highest rank.
    if slots_left(actor):
        return ranks_left(actor, above)[::-1]
    level = level_of(fight, actor)
    if level is None:
        return list(range(above, HIGHEST_RANK + 1))
    return list(range(highest_rank(level), above - 1, -1))


def why_cannot_cast(fight: TacticalFight, attempt: Attempt) -> str | None:
    actor, action = fight[attempt.actor], attempt.action
    if "focus" in action.traits:
        return resources.shortage(actor, FOCUS)
    if not takes_slot(action):
        return None
    rank = rank_of(fight, attempt) or 1
    if action.rank and rank < action.rank:
        return f"its lowest rank is {action.rank}"
    return lacks_slot(actor, rank)


def pay_for_spell(play: TacticalPlay, attempt: Attempt) -> None:
    """Spend the slot or the Focus Point. A slot's rank is kept with the attempt."""
    if "focus" in attempt.action.traits:
        resources.spend(play, attempt.actor, FOCUS)
    elif takes_slot(attempt.action):
        rank = attempt.numbers["rank"] = rank_of(play.fight, attempt) or 1
        resources.spend(play, attempt.actor, SLOT_KEYS[rank])


def cost_paid(fight: TacticalFight, attempt: Attempt) -> str:
    """Word what a spell has spent, as ", rank 2, 1 slot left", or nothing if it is not counted."""
    actor = fight[attempt.actor]
    if "focus" in attempt.action.traits and (points := resources.left(actor, FOCUS)) is not None:
        return f", {points} Focus left"
    if takes_slot(attempt.action) and (rank := attempt.numbers.get("rank")):
        slots = resources.left(actor, SLOT_KEYS[rank])
        return "" if slots is None else f", rank {rank}, {slots} left"
    return ""
