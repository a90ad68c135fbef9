"""Which basic actions are worth a row in a creature's action list, and the key of each.

Any other is taken by name. Nothing here reads the catalogue, so a fight with no boarders never
loads it to draw the screen.
"""

from collections.abc import Callable
from typing import NamedTuple

from tacship.kits.decks.plan import FEET
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.lasting_conditions import LASTING
from tacship.kits.sf2e.sustaining import sustainable
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.state.fight import TacticalFight, Unit


class Surroundings(NamedTuple):
    fight: TacticalFight
    unit: Unit
    #: The creatures of another side on its deck that it has detected.
    foes: list[Unit]
    #: The foes and the allies next to it.
    near_foes: list[Unit]
    near_allies: list[Unit]


class Listing(NamedTuple):
    #: Its key, unless another of the creature's actions has that one.
    key: str
    is_useful: Callable[[Surroundings], object]


def _has_skill(unit: Unit, skill: str) -> bool:
    return unit.sheet.on_file(skill) is not None


def _can_wrestle(here: Surroundings) -> bool:
    return bool(here.near_foes and here.unit.sheet.hands and _has_skill(here.unit, "athletics"))


def _can_assist_recovery(here: Surroundings) -> bool:
    return any(each.has("persistent") for each in (here.unit, *here.near_allies))


def _needs_rest(here: Surroundings) -> bool:
    return not here.fight.underway and any(map(here.unit.has, LASTING))


#: Sustain is listed whoever is about, and for ships too.
SUSTAIN_KEY = "="
#: By the action's key in the catalogue.
LISTINGS: dict[str, Listing] = {
    "retch": Listing("X", lambda here: here.unit.has("sickened")),
    "assist-recovery": Listing("Y", _can_assist_recovery),
    "rest": Listing("Z", _needs_rest),
}


def worth_listing(fight: TacticalFight, unit: Unit) -> list[str]:
    """Return the keys of the basic actions that are useful where the unit stands."""
    keys = _useful_on_deck(fight, unit)
    return [*keys, "sustain"] if sustainable(fight, unit.id) else keys


def _useful_on_deck(fight: TacticalFight, unit: Unit) -> list[str]:
    if not unit.is_creature:
        return []
    others = [u for u in fight.aboard(fight.vessel(unit)) if u.side != unit.side or u.effects]
    if not others or helpless(fight, unit):
        return []
    others = [other for other in others if other.is_creature and other is not unit]
    foes = [other for other in others if other.side != unit.side and not other.hidden]
    allies = [other for other in others if other.side == unit.side]

    def near(units: list[Unit]) -> list[Unit]:
        return [other for other in units if (distance(fight, unit, other) or 0) <= FEET]

    here = Surroundings(fight, unit, foes, near(foes), near(allies))
    return [key for key, listing in LISTINGS.items() if listing.is_useful(here)]
