"""Drafting a battle. The rules rate none, so a side's power is its Hit Points times its damage."""

from collections.abc import Iterable
from math import log
from random import Random
from typing import NamedTuple

from tacship.core import drafting
from tacship.core.drafting import DEFEAT_THE_ENEMY, Draft, Drafting, Strength, Tables, entry_from
from tacship.core.errors import Refusal
from tacship.core.library import Document, Library
from tacship.core.state.fight import PARTY
from tacship.core.state.stat_block import StatBlock
from tacship.kits.decks.plan import square_name
from tacship.rules.void.content.notation import VOID, read_damage
from tacship.rules.void.state.fight import VoidFight
from tacship.rules.void.state.loadout import fit_out
from tacship.rules.void.state.sheet import Sheet

#: The enemy's power, as a share of the party's.
_THREATS = {"low": 0.25, "moderate": 0.4, "severe": 0.65, "extreme": 1.0}
#: How much of its weapons' damage a ship deals, after misses and shields.
_SHARE_THAT_TELLS = 0.45
_GOOD_ROUNDS, _BEST_FEW = 5, 3
_SQUARES_TO_FOES = (12, 18)
#: Each step of strength is this share of a foe's Hit Points.
_STEP, _MOST_STEPS = 0.2, 3
_TERRAIN = (("Asteroid", 2), ("Drifting Hulk", [3, 1]), ("Ice Shard", [1, 2]), ("Dead Station", 3))


class _Foe(NamedTuple):
    fields: Document
    sheet: Sheet


_Squad = tuple[tuple[_Foe, int], ...]


def _damage_a_round(ship: Sheet) -> float:
    weapons = (station.armament for station in ship.stations or () if station.armament)
    return sum(
        sum(part.dice.mean for part in read_damage(each.damage)) * each.swarm / (1 + each.charges)
        for each in weapons
        if each.damage
    )


def _power(ships: Iterable[tuple[Sheet, int]]) -> float:
    counted = list(ships)
    toughness = sum(((ship.hp or 0) + (ship.sp or 0)) * count for ship, count in counted)
    return toughness * sum(_damage_a_round(ship) * count for ship, count in counted)


def _draw(fight: VoidFight, library: Library, threat: str, dice: Random) -> Draft:
    ours = [(unit.sheet, 1) for unit in fight.present() if unit.side == PARTY and unit.is_ship]
    wanted = _THREATS[threat] * _power(ours)
    if not wanted:
        raise Refusal("First give the party's ship a size and a weapon: select it and press Enter")
    entries = drafting.entries_under(library, "enemies")
    fitted = (_Foe(each, fit_out(Sheet.model_validate(each), library)) for each in entries)
    foes = [foe for foe in fitted if foe.sheet.hp and _damage_a_round(foe.sheet)]
    if not foes:
        raise Refusal("The library has no armed ship")

    def shortfall(squad: _Squad) -> float:
        return wanted / _power((foe.sheet, count) for foe, count in squad)

    def miss(squad: _Squad) -> float:
        """How far its Hit Points must be changed, and how far the battle is from a good length."""
        hp = shortfall(squad) * sum((foe.sheet.hp or 0) * count for foe, count in squad)
        rounds = hp / (_SHARE_THAT_TELLS * sum(_damage_a_round(ship) for ship, _ in ours))
        return abs(log(shortfall(squad))) / 2 + abs(log(rounds / _GOOD_ROUNDS))

    squad = dice.choice(sorted(drafting.squads(foes, dice), key=miss)[:_BEST_FEW])
    x, y = fight[fight.us].position or (0, 0)
    distance = dice.randint(*_SQUARES_TO_FOES)
    toward = 1 if x + 2 * distance < VOID.right else -1

    def square(across: int, down: int) -> str:
        return square_name(VOID.nearest((x + toward * across, y + down)))

    enemies = [
        entry_from(
            foe.fields,
            count,
            hp=_rounded((foe.sheet.hp or 0) * shortfall(squad)),
            square=square(distance, 5 * index),
        )
        for index, (foe, count) in enumerate(squad)
    ]
    objects = [
        {"name": name, "square": square(distance // 2 + 2 * index - 1, 4 * index), "span": span}
        for index, (name, span) in enumerate(dice.sample(_TERRAIN, 2))
    ]
    goals: list[Tables] = [
        {"goals": [DEFEAT_THE_ENEMY]},
        drafting.hold_out("Jump Drive", dice.randint(6, 8)),
    ]
    return Draft({"enemies": enemies, "objects": objects, **dice.choice(goals)})


def _rounded(hp: float) -> int:
    return max(5 * round(hp / 5), 5)


def _strength(fight: VoidFight, foe: Document, steps: int) -> Strength | None:
    """The Hit Points are read from the fight, since a ship's may come from its size."""
    sheets: list[StatBlock] = [unit.sheet for unit in fight.combatants.values()]
    sheets += (reserve.sheet for reserve in fight.reserves.values())
    hp = foe.get("hp") or next((each.hp for each in sheets if each.name == foe.get("name")), None)
    if not hp or abs(steps) > _MOST_STEPS:
        return None
    changed = max(round(hp * (1 + _STEP * steps)), 1)
    return Strength(f"{'tougher' if steps > 0 else 'frailer'}, at {changed} HP", {"hp": changed})


DRAFTING = Drafting[VoidFight](
    threats=tuple(_THREATS),
    usual_threat="moderate",
    measure="These rules rate no battle, so the threat is our own estimate, from HP and damage.",
    foe_tables=("enemies", "creatures"),
    terrain_tables=("objects",),
    draw=_draw,
    strength=_strength,
)
