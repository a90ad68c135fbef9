"""Reach, line of effect, cover and flanking between those who are on one deck."""

from tacship.kits.decks.plan import FEET
from tacship.kits.decks.spaces import barrier_between, feet_for_reach, has_line_of_effect
from tacship.kits.grid.geometry import Square
from tacship.kits.grid.lines import (
    Point,
    centre,
    corner_point,
    crosses_opposite_sides,
    is_clear,
    passes_through,
)
from tacship.kits.sf2e.conditions import conditions, helpless
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: Each degree of cover, with its bonus.
COVER = {"none": 0, "lesser": 1, "standard": 2, "greater": 4}


def on_one_deck(unit: Unit, other: Unit) -> bool:
    return unit.square is not None and other.square is not None and unit.aboard == other.aboard


def allies_on_deck(fight: TacticalFight, unit: Unit) -> list[Unit]:
    """Return those of its side who are on the deck where it is, itself among them."""
    return [other for other in fight.aboard(fight.vessel(unit)) if other.side == unit.side]


def is_behind_wall(fight: TacticalFight, actor: Unit, target: Unit) -> bool:
    """Say whether two on one deck have no line of effect."""
    if not (fight.table.grid and on_one_deck(actor, target)):
        return False
    return not has_line_of_effect(fight.vessel(actor).deck, fight.space(actor), fight.space(target))


def is_in_plain_view(fight: TacticalFight, actor: Unit, target: Unit) -> bool:
    """Say whether no wall lies straight between their squares."""
    if actor.square is None or target.square is None:
        return True
    return fight.vessel(actor).deck.has_line_of_effect(actor.square, target.square)


def barrier(fight: TacticalFight, actor: Unit, target: Unit) -> str:
    """Name what blocks the line of effect between two."""
    return barrier_between(fight.vessel(actor).deck, fight.space(actor), fight.space(target))


def strike_reach(unit: Unit) -> int:
    """The reach of a Strike with no range. The Tiny dart 5 feet, unless their sheet gives 0."""
    if unit.sheet.reach is not None:
        return unit.sheet.reach
    return max(unit.reach, FEET) if unit.is_creature else FEET


def is_within_reach(fight: TacticalFight, unit: Unit, target: Unit, feet: int) -> bool:
    """Say whether a melee reach of so many feet covers the target, with line of effect."""
    if not on_one_deck(unit, target):
        return False
    near = feet_for_reach(fight.space(unit), fight.space(target), feet) <= feet
    return near and not is_behind_wall(fight, unit, target)


def deck_cover(
    fight: TacticalFight, target: Unit, attacker: Unit, origin: Square | None = None
) -> int:
    """Return the bonus of the cover that walls and creatures give: 0, 1 (lesser) or 2 (standard).

    For an area, `origin` is the square whose top left corner it spreads from.
    """
    if not (fight.table.grid and on_one_deck(target, attacker)):
        return 0
    start = corner_point(origin) if origin else centre(fight.space(attacker))
    end = centre(fight.space(target))
    if start == end:
        return 0
    if not is_clear(start, end, fight.vessel(target).deck.clear):
        return COVER["standard"]
    return _cover_from_creatures(fight, target, attacker, start, end)


def _cover_from_creatures(
    fight: TacticalFight, target: Unit, attacker: Unit, start: Point, end: Point
) -> int:
    best, ends = 0, (fight.space(target), fight.space(attacker))
    for other in fight.aboard(fight.vessel(target)):
        if not other.is_creature or other.id in (target.id, attacker.id):
            continue
        space = fight.space(other)
        between = passes_through(start, end, space) and all(map(space.gap, ends))
        if between and _screens(fight, other, target):
            towers = other.size >= max(target.size, attacker.size) + 2
            best = max(best, COVER["standard" if towers else "lesser"])
    return best


def _screens(fight: TacticalFight, unit: Unit, target: Unit) -> bool:
    """The fallen give no cover, nor the Tiny to anyone larger. The undetected would be betrayed."""
    if unit.hidden or (unit.shares_square and not target.shares_square):
        return False
    return "unconscious" not in conditions(fight, unit)


def is_flanked(fight: TacticalFight, target: Unit, attacker: Unit) -> bool:
    """Say whether the attacker and an ally have the target in reach, from opposite sides."""
    if not (fight.table.grid and target.is_creature and on_one_deck(target, attacker)):
        return False
    if not _threatens(fight, attacker, target):
        return False
    start, space = centre(fight.space(attacker)), fight.space(target)
    return any(
        crosses_opposite_sides(start, centre(fight.space(ally)), space)
        and _threatens(fight, ally, target)
        for ally in allies_on_deck(fight, attacker)
        if ally.id not in (attacker.id, target.id) and not ally.hidden
    )


def _threatens(fight: TacticalFight, unit: Unit, target: Unit) -> bool:
    """Say whether it can act, and could attack the target in melee. Anyone has a fist."""
    if not unit.is_creature or helpless(fight, unit) or "restrained" in conditions(fight, unit):
        return False
    melee = (strike.range for strike in unit.sheet.strikes if "melee" in strike.traits)
    reaches = {unit.reach, *(feet for feet in melee if isinstance(feet, int))}
    return any(is_within_reach(fight, unit, target, feet) for feet in reaches)
