"""How the cinematic rules carry out the standard GM commands, and `check`."""

from typing import ClassVar

from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import Fields, Setter
from tacship.core.state.fight import ENEMY
from tacship.core.state.statistics import Stat, title
from tacship.kits.d20.check_line import CheckLine
from tacship.kits.pool_commands import POOLS
from tacship.kits.sf2e.adjusting import set_adjustment
from tacship.kits.sf2e.aid import with_aid
from tacship.kits.sf2e.check_command import Sf2eChecks
from tacship.kits.sf2e.content import SAVES, SKILLS
from tacship.kits.sf2e.gm_commands import SF2E_SETTERS, Sf2eCommands
from tacship.rules.cinematic.actions.perform import helpers, use_up
from tacship.rules.cinematic.commands.use import take_role
from tacship.rules.cinematic.content import CONDITIONS
from tacship.rules.cinematic.mechanics.arrivals import arrive
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.statistics import INITIATIVE, STATISTICS, check_modifier
from tacship.rules.cinematic.mechanics.turns import ROUNDS
from tacship.rules.cinematic.setup.begin import STAT_BLOCKS
from tacship.rules.cinematic.state.fight import Unit
from tacship.rules.cinematic.state.sheet import Sheet

_SHEET_FIELDS = (
    *("level", "ac", "max_hp", "max_sp", "sp_per_round", "dc", "attack", "initiative", "ai"),
    *("gunnery", "perception", "hardness", "adjustment", "temperament", "notes", *SAVES, *SKILLS),
)
FIELDS = Fields(
    of_add=(*_SHEET_FIELDS, "name", "hp", "hp_now", "sp", "side", "hidden", "role", "init"),
    of_set=_SHEET_FIELDS,
    usual=("hp", "ac", "init", "level"),
    lists=(),
    totals=("ac", "dc", "sp_per_round", "hardness"),
    below_zero=("init", "level"),
    pools=POOLS,
    kinds={"ship": "enemies", "hazard": "hazards", "crew": "crew"},
    skill_endings=("lore",),
)


def _adjustment(play: CinematicPlay, words: Words, unit: Unit) -> None:
    if not unit.is_threat:
        raise Refusal(f"{unit.name} cannot be elite or weak. That is for a threat")
    set_adjustment(play, words, unit)


_SETTERS: dict[str, Setter[CinematicPlay, Unit]] = {
    **SF2E_SETTERS,
    "init": INITIATIVE.set,
    "role": take_role,
    "adjustment": _adjustment,
}


class CinematicCommands(Sf2eCommands[CinematicPlay, Unit, Sheet]):
    stat_blocks = STAT_BLOCKS
    fields = FIELDS
    setters = _SETTERS
    conditions = CONDITIONS
    statistics = STATISTICS
    still_aboard = "Crew are aboard {ship}"
    summaries: ClassVar = {
        "next": "Begin the scene, or end this turn.",
        "clear": "End a condition, a complication or another effect.",
        "add": "Bring in a reserve, a library entry or someone new: add Raider level 4.",
    }

    next_turn = staticmethod(ROUNDS.next_turn)
    skip_turn = staticmethod(ROUNDS.skip_turn)
    arrive = staticmethod(arrive)

    def can_be_hurt(self, unit: Unit) -> bool:
        return True

    def usual_table(self, sheet: Sheet) -> str:
        return "crew" if sheet.role or sheet.gunnery is not None else "enemies"

    def foes(self, play: CinematicPlay, outcome: str = "") -> list[Unit]:
        return play.fight.ships_of(ENEMY)


class CinematicChecks(Sf2eChecks[CinematicPlay]):
    """An improvised check gets the ship's bonuses and penalties, and Aid."""

    def modifier(self, play: CinematicPlay, roller: str, statistic: str, other: str | None) -> Stat:
        return check_modifier(play.fight, play[roller], statistic, play[other] if other else None)

    def aided(self, play: CinematicPlay, line: CheckLine, roller: str, modifier: Stat) -> Stat:
        use_up(play, roller, modifier)
        ready = helpers(play, roller, line.statistic)
        return with_aid(play, roller, title(line.statistic), modifier, ready)
