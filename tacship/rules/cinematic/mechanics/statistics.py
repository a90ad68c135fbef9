"""A combatant's modifiers as they stand, and its initiative."""

from collections.abc import Iterator

from tacship.core.state.effects import Modifier
from tacship.core.state.statistics import Stat, highest
from tacship.kits.d20.initiative import Initiative
from tacship.kits.sf2e import statistics
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.content import SAVES, SKILLS
from tacship.rules.cinematic.content import ROLES
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.state.fight import CinematicFight, Unit

#: What a bonus or penalty can be to.
STATISTICS = (
    *("ac", *SAVES, "saves", "perception", "initiative"),
    *("attack", "checks", "dcs", "skills", "lore", *SKILLS),
)


def check_modifier(
    fight: CinematicFight, unit: Unit, field: str, other: Unit | None = None, *also: str
) -> Stat:
    """A PC's modifier includes the ship's bonuses, and whatever helps or hampers the ship."""
    own = statistics.check_modifier(fight, unit, field, other, *also)
    if not unit.is_creature or field in SAVES:
        return own
    return own.plus(_from_ship(fight, field, other, also))


def _from_ship(
    fight: CinematicFight, field: str, other: Unit | None, also: tuple[str, ...]
) -> Iterator[Modifier]:
    ship = fight.ship
    yield Modifier(ship.sheet.skills.get(field, 0), ship.name, "item")
    yield from modifiers(fight, ship, (*also, field, *statistics.groups_of(field), "checks"), other)


def _initiative(play: CinematicPlay, unit: Unit, skill: str | None) -> Stat:
    """The named skill, or else the best that a PC's opening role allows, or a threat's own."""
    skills = role.skills if (role := ROLES.get(unit.role or "")) else ("perception",)
    if unit.is_threat and (unit.sheet.initiative is not None or unit.sheet.perception is None):
        skills = ("initiative",)
    rolled = (skill,) if skill else skills
    return highest(check_modifier(play.fight, unit, each, None, "initiative") for each in rolled)


INITIATIVE = Initiative(("perception", *SKILLS), _initiative, Unit.tie_rank)
