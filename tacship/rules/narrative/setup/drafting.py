"""Drafting a fight at a difficulty: enemies from the library, set to the tier that gives it."""

from random import Random

from tacship.core import drafting
from tacship.core.drafting import DEFEAT_THE_ENEMY, Draft, Drafting, Strength, Tables, entry_from
from tacship.core.errors import Refusal
from tacship.core.library import Document, Library
from tacship.rules.narrative.mechanics.statistics import tier_of
from tacship.rules.narrative.mechanics.xp import combined_tier
from tacship.rules.narrative.setup.begin import USUAL_HP
from tacship.rules.narrative.state.fight import NarrativeFight
from tacship.rules.narrative.state.sheet import Sheet

#: The enemy's tier less the party's.
_GAPS = {"easy": -3, "average": -2, "challenging": -1, "hard": 0, "epic": 1}
#: An entry is moved no further from its own tier than this, unless none is so near.
_NEAR_TIERS = 3
#: The successes that beat a usual enemy.
_STURDY = 15
_MOST_STEPS = 5
_ROUNDS_FOR_A_SHIP = 3
#: With no map, terrain is an event: what is read aloud, and what it does to the ship's DCs.
_TERRAIN = (
    ("The fight drifts into a field of wreckage.", '"Among Wreckage" dcs +1'),
    ("A bank of dust closes round the ship.", '"In the Dust" dcs +1'),
    ("The star flares, and lights the ship up like a beacon.", '"Lit Up" dcs -1'),
    ("A moon's pull drags at the helm.", '"In a Gravity Well" dcs -1'),
)


def _tier(fields: Document) -> int:
    """A fraction counts as 0."""
    return int(fields["tier"]) if str(fields["tier"]).isdecimal() else 0


def _successes_to_beat(fields: Document) -> int:
    sheet = Sheet.model_validate(fields)
    return (sheet.hp or USUAL_HP) * sheet.threshold


def _as_typed(tier: int) -> int | str:
    return tier or "1/2"


def _draw(fight: NarrativeFight, library: Library, threat: str, dice: Random) -> Draft:
    ours = [tier for ship in fight.our_ships() if (tier := tier_of(fight, ship)) is not None]
    if not ours:
        raise Refusal("First give the party's ship a tier: select it and press Enter")
    wanted = max(combined_tier(ours, enemies=False) + _GAPS[threat], 0)
    ways = [
        (count, tier)
        for count in (1, 2)
        for tier in range(wanted + 1)
        if combined_tier([tier] * count, enemies=True) == wanted
    ]
    count, tier = dice.choice(ways)
    rated = [each for each in drafting.entries_under(library, "enemies") if "tier" in each]
    if count == 1 and tier:
        # A frail ship that is alone is beaten in a round, whatever its tier.
        rated = [each for each in rated if _successes_to_beat(each) >= _STURDY] or rated
    suited = drafting.nearest(rated, lambda each: abs(_tier(each) - tier), _NEAR_TIERS)
    if not suited:
        raise Refusal("The library has no enemy with a tier")
    say, condition = dice.choice(_TERRAIN)
    goals: list[Tables] = [
        {"goals": [DEFEAT_THE_ENEMY]},
        drafting.hold_out("Drift Engine", dice.randint(4, 6)),
        _deadline(_ROUNDS_FOR_A_SHIP * (count + 1)),
    ]
    tables: Tables = {
        "enemies": [entry_from(dice.choice(suited), count, tier=_as_typed(tier))],
        "events": [{"when": "round 2", "say": say, "do": f"cond us {condition} rounds 2"}],
    }
    return Draft(tables | dice.choice(goals))


def _deadline(rounds: int) -> Tables:
    late = {"name": "Their fleet arrives", "when": "Their Fleet full", "result": "defeat"}
    clock = {"name": "Their Fleet", "size": rounds, "each_round": 1}
    return {"clocks": [clock], "goals": [DEFEAT_THE_ENEMY, late]}


def _strength(_fight: NarrativeFight, foe: Document, steps: int) -> Strength | None:
    if "tier" not in foe or abs(steps) > _MOST_STEPS or _tier(foe) + steps < 0:
        return None
    tier = _as_typed(_tier(foe) + steps)
    return Strength(f"tier {tier}", {"tier": tier})


DRAFTING = Drafting[NarrativeFight](
    threats=tuple(_GAPS),
    usual_threat="challenging",
    measure="The threat is the book's difficulty, by the enemy's tier against the party's.",
    foe_tables=("enemies",),
    draw=_draw,
    strength=_strength,
)
