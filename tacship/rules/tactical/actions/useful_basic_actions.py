"""Which basic actions are worth a row in a creature's action list, and the key of each.

Any other is taken by name. Nothing here reads the catalogue, so a fight with no boarders never
loads it to draw the screen.
"""

from collections.abc import Callable
from typing import NamedTuple

from tacship.core.caching import latest
from tacship.kits.sf2e.breath import VACUUM, can_seal
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.lasting_conditions import LASTING
from tacship.kits.sf2e.sustaining import sustainable
from tacship.rules.tactical.mechanics import hiding, holds
from tacship.rules.tactical.mechanics.environment import UNTETHERED
from tacship.rules.tactical.mechanics.first_aid import hp_lost, is_treatable, needs_first_aid
from tacship.rules.tactical.mechanics.grid import (
    COVER,
    deck_cover,
    is_behind_wall,
    is_within_reach,
    strike_reach,
)
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.state.fight import TacticalFight, Unit


class Surroundings(NamedTuple):
    fight: TacticalFight
    unit: Unit
    #: The creatures of another side on its deck that it has detected, and those in its reach.
    foes: list[Unit]
    near_foes: list[Unit]
    #: Those of its side in its reach, itself among them.
    near_allies: list[Unit]


class Listing(NamedTuple):
    #: Its key, unless another of the creature's actions has that one.
    key: str
    is_useful: Callable[[Surroundings], object]


def _has_skill(unit: Unit, skill: str) -> bool:
    return unit.sheet.on_file(skill) is not None


def _can_wrestle(here: Surroundings) -> bool:
    return bool(here.near_foes and here.unit.sheet.hands and _has_skill(here.unit, "athletics"))


def _has_only_fists(here: Surroundings) -> bool:
    """Say whether a foe is in reach, and it has no melee Strike on file or from its class."""
    sheet = here.unit.sheet
    if not here.near_foes or sheet.character_class == "solarian":
        return False
    strikes = (each for each in sheet.strikes if not (each.area or each.trait("area")))
    return not any("melee" in each.traits or not (each.range or each.increment) for each in strikes)


def _can_assist_recovery(here: Surroundings) -> bool:
    return any(each.has("persistent") for each in here.near_allies)


def _needs_rest(here: Surroundings) -> bool:
    return not here.fight.underway and any(map(here.unit.has, LASTING))


def _can_feint(here: Surroundings) -> bool:
    return bool(here.near_foes and _has_skill(here.unit, "deception"))


def _can_hide(here: Surroundings) -> bool:
    if not here.foes or not _has_skill(here.unit, "stealth") or hiding.is_unseen(here.unit):
        return False
    return not hiding.seen_by(here.fight, here.unit)


def _can_deepen_cover(here: Surroundings) -> bool:
    """Say whether it is prone, or behind a corner from a foe who could shoot at it."""
    fight, unit = here.fight, here.unit
    if not here.foes or here.near_foes or unit.has(hiding.TAKING_COVER):
        return False
    nearest = min(here.foes, key=lambda foe: distance(fight, unit, foe) or 0)
    has_cover = unit.has("prone") or deck_cover(fight, unit, nearest) >= COVER["standard"]
    return has_cover and not is_behind_wall(fight, nearest, unit)


def _can_treat(here: Surroundings) -> bool:
    if not (here.foes and _has_skill(here.unit, "medicine")):
        return False
    return any(hp_lost(ally) and is_treatable(ally, here.unit) for ally in here.near_allies)


def _needs_sealing(unit: Unit) -> bool:
    return unit.has(VACUUM) and can_seal(unit)


def _can_seal_ally(here: Surroundings) -> bool:
    """Those who can act can do it for themselves, in half the time."""
    return any(_needs_sealing(ally) and helpless(here.fight, ally) for ally in here.near_allies)


#: Sustain is listed whoever is about, and for ships too.
SUSTAIN_KEY = "="
#: By the action's key in the catalogue.
LISTINGS: dict[str, Listing] = {
    "grapple": Listing("L", _can_wrestle),
    "trip": Listing("T", _can_wrestle),
    "shove": Listing("V", _can_wrestle),
    "feint": Listing("F", _can_feint),
    "escape": Listing("X", lambda here: holds.holds_on(here.unit)),
    "interact": Listing("W", lambda here: holds.fumbled(here.unit)),
    "hide": Listing("Q", _can_hide),
    "sneak": Listing("N", lambda here: here.foes and hiding.is_unseen(here.unit)),
    "take-cover": Listing("O", _can_deepen_cover),
    "raise-a-shield": Listing("Z", lambda here: here.foes and here.unit.sheet.shield_bonus),
    "first-aid": Listing("Y", lambda here: any(map(needs_first_aid, here.near_allies))),
    "battle-medicine": Listing("K", _can_treat),
    "retch": Listing("%", lambda here: here.unit.has("sickened")),
    "assist-recovery": Listing("&", _can_assist_recovery),
    "push-off": Listing("@", lambda here: here.unit.has(UNTETHERED)),
    "seal-armor": Listing("#", lambda here: _needs_sealing(here.unit)),
    "seal-ally": Listing("(", _can_seal_ally),
    "rest": Listing("$", _needs_rest),
    "fist": Listing(")", _has_only_fists),
}


@latest
def worth_listing(fight: TacticalFight, unit: Unit) -> list[str]:
    """Return the keys of the basic actions that are useful where the unit stands."""
    keys = _useful_on_deck(fight, unit)
    return [*keys, "sustain"] if sustainable(fight, unit.id) else keys


def _useful_on_deck(fight: TacticalFight, unit: Unit) -> list[str]:
    if not unit.is_creature:
        return []
    aboard = fight.aboard(fight.vessel(unit))
    if not any(each.side != unit.side or each.effects for each in aboard) or helpless(fight, unit):
        return []
    creatures, reach = [each for each in aboard if each.is_creature], strike_reach(unit)
    foes = [each for each in creatures if each.side != unit.side and not each.hidden]
    # With no foe about, only those with a condition could need help.
    allies = [u for u in creatures if u.side == unit.side and (foes or u.effects)]

    def near(units: list[Unit]) -> list[Unit]:
        return [other for other in units if is_within_reach(fight, unit, other, reach)]

    here = Surroundings(fight, unit, foes, near(foes), near(allies))
    return [key for key, listing in LISTINGS.items() if listing.is_useful(here)]
