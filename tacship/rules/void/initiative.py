"""The two initiatives: creatures' once a fight, and ships' once a round."""

from tacship.core.state import PARTY
from tacship.core.stats import Stat, highest
from tacship.core.turns import Initiative
from tacship.rules.void.conditions import pilot
from tacship.rules.void.play import BattlePlay
from tacship.rules.void.rolls import LEANS, ability_check, d20
from tacship.rules.void.state import Unit


def _dexterity(play: BattlePlay, unit: Unit, _: str | None) -> Stat:
    return ability_check(play.fight, unit, "dex")


def _at_the_helm(play: BattlePlay, ship: Unit, _: str | None) -> Stat:
    """The better of the ship's Dexterity and its pilot's."""
    rollers = (ship, pilot(play.fight, ship) or ship)
    return highest(ability_check(play.fight, each, "dex") for each in rollers)


def _party_first(unit: Unit) -> int:
    return int(unit.side != PARTY)


CREATURES = Initiative(LEANS, _dexterity, _party_first, d20)
SHIPS = Initiative(LEANS, _at_the_helm, _party_first, d20)
