"""The two initiatives: creatures' once a fight, and ships' once a round."""

from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat, highest
from tacship.kits.d20.initiative import Initiative
from tacship.kits.d20.rolls import ROLL_MODES, net_roll_mode, roll_d20
from tacship.rules.void.mechanics.checks import ability_modifier, check_roll_modes
from tacship.rules.void.mechanics.conditions import pilot
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit


def _dexterity(play: VoidPlay, unit: Unit, _: str | None) -> Stat:
    return ability_modifier(play.fight, unit, "dex")


def _at_the_helm(play: VoidPlay, ship: Unit, _: str | None) -> Stat:
    """The better of a ship's Dexterity and its pilot's."""
    rollers = (ship, pilot(play.fight, ship) or ship)
    return highest(ability_modifier(play.fight, each, "dex") for each in rollers)


def _creatures_die(play: VoidPlay, unit: Unit, label: str, typed: str | None) -> int:
    """Initiative is an ability check, so a condition can give it disadvantage."""
    modes = (mode for mode, _ in check_roll_modes(play.fight, unit))
    return roll_d20(play, label, net_roll_mode([typed, *modes]))


def _pilots_die(play: VoidPlay, ship: Unit, label: str, typed: str | None) -> int:
    return _creatures_die(play, pilot(play.fight, ship) or ship, label, typed)


def _roller(play: VoidPlay, unit: Unit) -> tuple[str, str | None]:
    roller = (pilot(play.fight, unit) if unit.is_ship else None) or unit
    return roller.id, net_roll_mode(mode for mode, _ in check_roll_modes(play.fight, roller))


def _party_first(unit: Unit) -> int:
    return int(unit.side != PARTY)


CREATURES = Initiative(ROLL_MODES, _dexterity, _party_first, _creatures_die, _roller)
SHIPS = Initiative(ROLL_MODES, _at_the_helm, _party_first, _pilots_die, _roller)
