"""The `check` command by Starfinder 2e's rules: four degrees, lores and DCs by level."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from tacship.core import limits
from tacship.core.commands.words import Words, joined
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.state.statistics import Stat
from tacship.kits.d20.check_command import CheckCommand
from tacship.kits.d20.check_line import CheckLine, read_statistic
from tacship.kits.d20.checks import Roll, as_dc
from tacship.kits.sf2e import statistics
from tacship.kits.sf2e.action_costs import short_of_actions, spend_actions
from tacship.kits.sf2e.checks import FLAT, FOUR_DEGREES, Degree, DegreeCheck
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.content import SAVES, SKILLS, level_dc
from tacship.kits.sf2e.flat_checks import flat_check_odds
from tacship.kits.sf2e.levels import DC_ADJUSTMENTS
from tacship.kits.sf2e.play import Sf2ePlay

P = TypeVar("P", bound=Sf2ePlay[Any, Any])

FLAT_CHECK = "flat"
_LORE, _LEVEL = "lore", "level"
_LONGEST_LORE = 4
_DEFENCES = ("ac", "class-dc", "spell-dc")


class Sf2eChecks(CheckCommand[P, Degree]):
    """It works as it is. A rule set overrides `modifier`, `dc_of` or `level` to add its own."""

    results: ClassVar = tuple(zip(map(str, Degree), (-1, 0, 1, 2), strict=True))
    roll_modes: ClassVar = ()
    most_actions = 3

    def statistics(self, play: P, rollers: list[str]) -> Mapping[str, str]:
        own = (skill for roller in rollers for skill in play[roller].sheet.skills)
        return {name: name for name in (*own, "perception", *SAVES, *SKILLS, FLAT_CHECK)}

    def read_statistic(self, play: P, words: Words, rollers: list[str]) -> str:
        known = self.statistics(play, rollers)
        return _read_lore(words, known) or read_statistic(words, known)

    def read_defence(self, play: P, words: Words, target: str) -> str:
        known = {**self.statistics(play, [target]), **{name: name for name in _DEFENCES}}
        del known[FLAT_CHECK]
        return _read_lore(words, known) or read_statistic(words, known)

    def joins_in(self, play: P, line: CheckLine, roller: str) -> bool:
        takes_no_action = line.statistic in (*SAVES, "perception", FLAT_CHECK)
        return takes_no_action or not helpless(play.fight, play[roller])

    def level(self, play: P, line: CheckLine) -> int | None:
        """The level that sets the usual DC: the party's ship's, or else the first roller's."""
        levels = (play[who].sheet.level for who in (play.fight.us, *line.rollers) if who)
        return next((level for level in levels if level is not None), None)

    def named_dcs(self, play: P, line: CheckLine) -> Mapping[str, int]:
        level = self.level(play, line)
        if level is None or line.statistic == FLAT_CHECK:
            return {}
        usual = level_dc(level)
        # With the two extremes, the list would not fit a narrow screen.
        steps = {name: step for name, step in DC_ADJUSTMENTS.items() if abs(step) < 10}
        return {_LEVEL: usual} | {slug(name): usual + step for name, step in steps.items()}

    def usual_dc(self, play: P, line: CheckLine) -> str | None:
        return _LEVEL if self.named_dcs(play, line) else None

    def spend(self, play: P, line: CheckLine, roller: str) -> None:
        unit = play[roller]
        if state := helpless(play.fight, unit):
            play.forbid(f"{unit.name} is {state}")
        if reason := short_of_actions(play.fight, unit, line.actions):
            play.forbid(f"Check: {reason}")
        spend_actions(play, roller, line.actions)

    def modifier(self, play: P, roller: str, statistic: str, other: str | None) -> Stat:
        """The modifier of a check that involves `other`, if anyone."""
        against = play[other] if other else None
        return statistics.check_modifier(play.fight, play[roller], statistic, against)

    def dc_of(self, play: P, target: str, defence: str, roller: str) -> Stat:
        fight, unit = play.fight, play[target]
        if defence == "ac":
            return statistics.armor_class(fight, unit, play[roller])
        if defence in _DEFENCES:
            return statistics.ability_dc(fight, unit, defence)
        if defence == "stealth":
            return statistics.stealth_dc(fight, unit)
        return as_dc(self.modifier(play, target, defence, roller))

    def aided(self, play: P, line: CheckLine, roller: str, modifier: Stat) -> Stat:
        """Offer any Aid that is prepared for the roller, and return the modifier with it."""
        return modifier

    def roll(self, play: P, line: CheckLine, roller: str) -> Roll[Degree]:
        check = self.check(play, line, roller)
        if line.statistic not in (*SAVES, FLAT_CHECK):
            check = replace(check, modifier=self.aided(play, line, roller, check.modifier))
        return check.roll(play, play.called(roller), roller)

    def check(self, play: P, line: CheckLine, roller: str) -> DegreeCheck:
        dc = self.dc_of(play, line.target, line.defence, roller) if line.target else Stat(line.dc)
        if line.statistic == FLAT_CHECK:
            odds = str if dc.total is None else partial(flat_check_odds, max(dc.total, 1))
            return DegreeCheck(FLAT, dc, _FLAT_GRADER, play=play, roller=roller, odds=odds)
        return DegreeCheck(
            self.modifier(play, roller, line.statistic, line.target),
            dc,
            FOUR_DEGREES,
            play=play,
            roller=roller,
            # The player would learn the result from being offered a Hero Point.
            offers_reroll=line.statistic in SAVES and not line.secret,
        )


#: A flat check has no critical results.
_FLAT_GRADER = FOUR_DEGREES._replace(
    grade=lambda margin, _: Degree.SUCCESS if margin >= 0 else Degree.FAILURE
)


def _read_lore(words: Words, known: Mapping[str, str]) -> str | None:
    """Take any lore, on file or not: `pirate lore`, `pirate-lore` or "Pirate Lore"."""
    words.offer(known)
    ahead = words.ahead()[:_LONGEST_LORE]
    for length, word in enumerate(ahead, 1):
        if word.is_number or word.keyword in ("dc", "vs", "tick"):
            break
        name = slug(joined(ahead[:length]).text)
        if name == _LORE or name.endswith(f"-{_LORE}"):
            if len(name) > limits.NAME:
                raise Refusal(f"The limit for a name is {limits.NAME} characters")
            words.index += length
            on_file = [each for each in known if each.endswith(_LORE)]
            return on_file[0] if name == _LORE and len(on_file) == 1 else name
    return None
