"""A cinematic scene, described for suggested turns and the forecast."""

from collections.abc import Iterator

from tacship.core.commands.options import Pick as Pick
from tacship.core.copilot import Copilot, FightStatus
from tacship.core.state.fight import ENEMY
from tacship.kits.knowledge import protection_room
from tacship.kits.sf2e.checks import Degree as Degree
from tacship.kits.sf2e.checks import chances as chances
from tacship.rules.cinematic.actions.options import ActionOption as ActionOption
from tacship.rules.cinematic.actions.options import RoutineOption as RoutineOption
from tacship.rules.cinematic.copilot.situation import as_known, offer, situation
from tacship.rules.cinematic.state.fight import CinematicFight, Unit


def _is_low(ship: Unit) -> bool:
    return 2 * (ship.hp or 0) <= (ship.max_hp or 0)


def standing(fight: CinematicFight) -> FightStatus:
    lost = fight.party_is_out
    return FightStatus(fight.decided and not lost, lost, nearly_lost=_is_low(fight.ship))


def _threats(fight: CinematicFight) -> list[Unit]:
    return [unit for unit in fight.combatants.values() if unit.is_threat and unit.side == ENEMY]


def gaps(fight: CinematicFight) -> Iterator[str]:
    if not fight.crew():
        yield "a crew member"
    yield from (f"{unit.name}'s skills" for unit in fight.crew() if not unit.sheet.skills)
    ships = (unit for unit in fight.present() if unit.is_ship)
    yield from (f"{unit.name}'s HP" for unit in ships if unit.hp is None)


COPILOT = Copilot[CinematicFight](
    situation=situation,
    offer=offer,
    as_known=as_known,
    protection_room=protection_room,
    standing=standing,
    opponents=_threats,
    gaps=gaps,
    left_out=lambda _: (),
    nearly_lost_label="At half HP",
    destroyed_label="Disabled",
    tactics="Threats run their routines. The crew try only the skills that are on file.",
)
