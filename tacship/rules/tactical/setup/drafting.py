"""Drafting a fight to an XP budget: ships from the library, terrain and a goal."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tacship.core import drafting
from tacship.core.drafting import DEFEAT_THE_ENEMY, Draft, Drafting, Tables, entry_from
from tacship.core.errors import Refusal
from tacship.core.library import Document, Library
from tacship.kits.sf2e.drafting import elite_or_weak, level_to_draft_for
from tacship.kits.sf2e.elite_weak import Adjustment, adjusted_level
from tacship.kits.sf2e.xp import THREATS, budget, xp_award
from tacship.rules.tactical.mechanics.xp import party_size, xp_for
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The levels of foe that a draft takes, and of hazard, counted from the party's.
_FOE_LEVELS, _HAZARD_LEVELS = range(-4, 4), range(-4, 2)
#: How much of the budget may go unspent. Any more would be the threat below.
_SPARE_XP = 9
_ZONES_TO_FOES = (4, 6)
#: A run for it is about this many moves at the ship's Speed.
_MOVES_TO_ESCAPE = 6


class _Foe(NamedTuple):
    fields: Document
    adjustment: Adjustment
    xp: int


def _draw(fight: TacticalFight, library: Library, threat: str, dice: Random) -> Draft:
    level, ship = level_to_draft_for(fight), fight[fight.us]
    xp = budget(threat, party_size(fight))
    squad = _squad(library, level, xp, dice)
    distance = dice.randint(*_ZONES_TO_FOES)
    facing = "up" if ship.heading == "down" else None
    enemies = [
        entry_from(
            foe.fields,
            count,
            adjustment=None if foe.adjustment == "none" else foe.adjustment,
            zone=_ahead(ship, distance + index),
            heading=facing,
        )
        for index, (foe, count) in enumerate(squad)
    ]
    between = [_ahead(ship, zones) for zones in dice.sample(range(1, distance), 2)]
    spare = xp - sum(foe.xp * count for foe, count in squad)
    terrain = _terrain(library, level, spare, between, dice)
    return Draft({"enemies": enemies, **terrain, **_goal(ship, squad, dice)})


def _ahead(ship: Unit, zones: int) -> int:
    return (ship.zone or 0) + (-zones if ship.heading == "down" else zones)


def _squad(library: Library, level: int, xp: int, dice: Random) -> list[tuple[_Foe, int]]:
    """Spend the budget, on ships as they are printed if that can be done."""
    rated = [each for each in drafting.entries_under(library, "enemies") if "level" in each]
    choices: tuple[tuple[Adjustment, ...], ...] = (("none",), ("none", "elite", "weak"))
    for adjustments in choices:
        foes = [
            _Foe(fields, adjustment, xp_award(adjusted, level))
            for fields in rated
            for adjustment in adjustments
            if (adjusted := adjusted_level(fields["level"], adjustment)) - level in _FOE_LEVELS
        ]
        fitting = [
            squad
            for squad in drafting.squads(foes, dice)
            if 0 <= xp - sum(foe.xp * count for foe, count in squad) <= _SPARE_XP
            if len({foe.fields["name"] for foe, _ in squad}) == len(squad)
        ]
        if fitting:
            # There are far more ways to field four ships than one, so the number is drawn first.
            size = dice.choice(sorted({sum(count for _, count in each) for each in fitting}))
            squad = dice.choice([each for each in fitting if sum(n for _, n in each) == size])
            return sorted(squad, key=lambda each: -each[0].xp)
    raise Refusal(f"The library has no ships that make {xp} XP for a party of level {level}")


def _terrain(library: Library, level: int, spare_xp: int, zones: list[int], dice: Random) -> Tables:
    """A feature, and a simple hazard if what is left of the budget pays for one."""
    hazards = [
        each
        for each in drafting.entries_under(library, "hazards")
        if not each.get("complex") and _is_in_space(each)
        if "level" in each and each["level"] - level in _HAZARD_LEVELS
        if xp_award(each["level"], level, simple_hazard=True) <= spare_xp
    ]
    pools = {"features": drafting.entries_under(library, "features"), "hazards": hazards}
    return {
        table: [entry_from(dice.choice(pool), zone=zone)]
        for (table, pool), zone in zip(pools.items(), zones, strict=True)
        if pool
    }


def _is_in_space(hazard: Document) -> bool:
    return "at" not in hazard and "aboard" not in hazard


def _goal_xp(worth: Iterable[int]) -> int:
    """Foes who are left at large give no XP, so a goal gives half of what they are worth."""
    return sum(worth) // 2


def _xp_for_leaving(fight: TacticalFight, at_large: Sequence[str]) -> int:
    return _goal_xp(xp_for(fight, [fight[who]]) or 0 for who in at_large)


def _goal(ship: Unit, squad: list[tuple[_Foe, int]], dice: Random) -> Tables:
    far = _ahead(ship, _MOVES_TO_ESCAPE * max(ship.sheet.on_file("speed") or 0, 1))
    worth = [foe.xp * count for foe, count in squad]
    escape = {"name": f"Break through to zone {far}", "when": f"us zone {far}"}
    goals: list[Tables] = [
        {"goals": [DEFEAT_THE_ENEMY]},
        {"goals": [escape | {"xp": _goal_xp(worth)}]},
        drafting.hold_out("Jump Drive", dice.randint(6, 8), xp=_goal_xp(worth)),
    ]
    (leader, count), *escorts = squad
    if escorts and count == 1:
        goal = {"name": "Take out their leader", "when": f"{leader.fields['name']} out"}
        goals.append({"goals": [goal | {"xp": _goal_xp(worth[1:])}]})
    return dice.choice(goals)


DRAFTING = Drafting[TacticalFight](
    threats=tuple(THREATS),
    usual_threat="moderate",
    measure="The threat is the book's XP budget for this party's level and size. "
    "It is the same for any crew of three or fewer.",
    foe_tables=("enemies", "creatures", "hazards"),
    terrain_tables=("features",),
    draw=_draw,
    strength=elite_or_weak,
    goal_xp=_xp_for_leaving,
)
