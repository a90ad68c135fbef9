"""Drafting a battle. The rules rate none, so it goes by how long each side would last."""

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

#: The rounds that the party needs to win or must hold out, as a share of those that it can last.
_THREATS = {"low": 0.15, "moderate": 0.3, "severe": 0.55, "extreme": 0.95}
#: No ship is drafted with less than this share of its Hit Points.
_FRAILEST = 0.5
#: These two are fitted to forecasts. Critical hits add to the first, and the second is low because
#: shields that are full gain nothing.
_SHARE_THAT_HITS, _SHARE_OF_REGENERATION = 0.75, 0.5
_GOOD_ROUNDS, _BEST_FEW = 5, 3
_SQUARES_TO_FOES = (12, 18)
#: Each step of strength is this share of a foe's Hit Points.
_STEP, _MOST_STEPS = 0.2, 3
_TERRAIN = (("Asteroid", 2), ("Drifting Hulk", [3, 1]), ("Ice Shard", [1, 2]), ("Dead Station", 3))


class _Foe(NamedTuple):
    fields: Document
    sheet: Sheet


#: Each with its count.
_Squad = tuple[tuple[_Foe, int], ...]
_Ships = list[tuple[Sheet, int]]


class _Match(NamedTuple):
    """A squad that is made just tough enough to be some threat."""

    squad: _Squad
    #: How long the party needs to beat it once its Hit Points are scaled, or else must hold out.
    rounds: float
    scale: float


def _damage_a_round(ship: Sheet) -> float:
    weapons = (station.armament for station in ship.stations or () if station.armament)
    return sum(
        sum(part.dice.mean for part in read_damage(each.damage)) * each.swarm / (1 + each.charges)
        for each in weapons
        if each.damage
    )


def _damage_that_tells(attackers: _Ships, defenders: _Ships) -> float:
    """What one side deals the other in a round, after misses and the shields that come back."""
    dealt = _SHARE_THAT_HITS * sum(_damage_a_round(ship) * count for ship, count in attackers)
    regained = _SHARE_OF_REGENERATION * max(ship.regen or 0 for ship, _ in defenders)
    return max(dealt - regained, dealt / 4)


def _toughness(ships: _Ships) -> int:
    return sum(((ship.hp or 0) + (ship.sp or 0)) * count for ship, count in ships)


def _matched(squad: _Squad, ours: _Ships, threat: str) -> _Match:
    theirs = [(foe.sheet, count) for foe, count in squad]
    rounds = _THREATS[threat] * _toughness(ours) / _damage_that_tells(theirs, ours)
    hp = sum((ship.hp or 0) * count for ship, count in theirs)
    shields = _toughness(theirs) - hp
    return _Match(squad, rounds, (rounds * _damage_that_tells(ours, theirs) - shields) / hp)


def _miss(match: _Match) -> float:
    """How far the battle is from a good length, and its ships from how they are printed."""
    # Holding out counts as badly as the frailest ships, so a fight to the finish is preferred.
    scale = max(match.scale, _FRAILEST)
    return abs(log(match.rounds / _GOOD_ROUNDS)) + abs(log(scale)) / 2


def _draw(fight: VoidFight, library: Library, threat: str, dice: Random) -> Draft:
    ours = [(unit.sheet, 1) for unit in fight.present() if unit.side == PARTY and unit.is_ship]
    if not _toughness(ours) or not any(_damage_a_round(ship) for ship, _ in ours):
        raise Refusal("First give the party's ship a size and a weapon: select it and press Enter")
    entries = drafting.entries_under(library, "enemies")
    fitted = (_Foe(each, fit_out(Sheet.model_validate(each), library)) for each in entries)
    foes = [foe for foe in fitted if foe.sheet.hp and _damage_a_round(foe.sheet)]
    if not foes:
        raise Refusal("The library has no armed ship")
    matches = (_matched(squad, ours, threat) for squad in drafting.squads(foes, dice))
    squad, rounds, scale = dice.choice(sorted(matches, key=_miss)[:_BEST_FEW])
    is_beatable = scale >= _FRAILEST
    x, y = fight[fight.us].position or (0, 0)
    distance = dice.randint(*_SQUARES_TO_FOES)
    toward = 1 if x + 2 * distance < VOID.right else -1

    def square(across: int, down: int) -> str:
        return square_name(VOID.nearest((x + toward * across, y + down)))

    enemies = [
        entry_from(
            foe.fields,
            count,
            hp=_rounded((foe.sheet.hp or 0) * scale) if is_beatable else None,
            square=square(distance, 5 * index),
        )
        for index, (foe, count) in enumerate(squad)
    ]
    objects = [
        {"name": name, "square": square(distance // 2 + 2 * index - 1, 4 * index), "span": span}
        for index, (name, span) in enumerate(dice.sample(_TERRAIN, 2))
    ]
    goals: list[Tables] = [{"goals": [DEFEAT_THE_ENEMY]}] if is_beatable else []
    wait = max(round(rounds) + (1 if is_beatable else 0), 3)
    goals.append(drafting.hold_out("Jump Drive", min(wait, 2 * _GOOD_ROUNDS)))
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
