"""The `check` command: any check or save that the GM calls for, under any rule set."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic

from tacship.core.commands.answers import Mode
from tacship.core.commands.clocks import move_clock, read_clock
from tacship.core.commands.play import P
from tacship.core.commands.targets import maybe_who, who
from tacship.core.commands.ticks import preview_ticks
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.statistics import Stat, signed, title
from tacship.core.views.models import Span
from tacship.kits.d20.check_line import CheckLine, ask_dc, read_dc, read_statistic
from tacship.kits.d20.checks import Check, Grade, Roll
from tacship.kits.d20.rolls import DEGREE_WORDS, ROLL_MODES

_CREW = "crew"
_ARGUMENTS = (
    "WHO STATISTIC [dc N | vs TARGET STATISTIC] [secret] [actions N] [tick CLOCK [back]]"
    " [ANSWER...]"
)


class CheckCommand(ABC, Generic[P, Grade]):
    """A rule set subclasses this, and puts `verb()` in its table. The hooks come last."""

    #: By grade, from the worst: what the log calls it, and how far it moves a clock.
    results: ClassVar[tuple[tuple[str, int], ...]] = (("failure", 0), ("success", 1))
    #: The words that have the d20 rolled twice, under rules that do that.
    roll_modes: ClassVar[tuple[str, ...]] = ROLL_MODES
    #: The most that `actions N` can spend.
    most_actions: ClassVar[int] = 1

    def verb(self) -> Verb[P]:
        summary = "Call for any check or save. WHO may be crew."
        return Verb("check", _ARGUMENTS, summary, self.run, "/")

    def run(self, play: P, words: Words) -> None:
        line = self._read(play, words)
        if line.actions:
            for roller in line.rollers:
                self.spend(play, line, roller)
        if line.dc is None and line.target is None and not _gives_results(play, line):
            what = f"{_rollers_called(play, line)}'s {title(line.statistic)}"
            line.dc = ask_dc(play, what, self.named_dcs(play, line), self.usual_dc(play, line))
        if play.answers.mode is Mode.PREVIEW:
            self._preview(play, line)
        with play.answers.at_once(), play.answers.in_secret(line.secret):
            ticks = sum(self._make(play, line, roller) for roller in line.rollers)
        if line.clock is not None:
            move_clock(play, line.clock, ticks * line.direction)

    def _read(self, play: P, words: Words) -> CheckLine:
        rollers, is_crew = self._read_rollers(play, words)
        line = CheckLine(rollers, self.read_statistic(play, words, rollers))
        if is_crew:
            line.rollers = [each for each in rollers if self.joins_in(play, line, each)]
            if not line.rollers:
                raise Refusal("None of the crew can make that check")
        while True:
            option = words.option("dc", "actions") or words.keyword(
                "vs", "secret", "tick", *self.roll_modes
            )
            if option:
                self._read_option(play, words, line, option)
            elif words:
                play.answers.typed.append(words.take("the roll"))
            else:
                return line

    def _read_rollers(self, play: P, words: Words) -> tuple[list[str], bool]:
        """Read WHO, which may be left out for the active combatant. Say whether it was `crew`."""
        if words.keyword(_CREW):
            return [unit.id for unit in play.fight.party_creatures() if not unit.out], True
        if named := maybe_who(play, words):
            return [named], False
        active, word = play.fight.active, words.peek()
        if active and word and matching(slug(word.text), self.statistics(play, [active.id])):
            return [active.id], False
        return [who(play, words)], False

    def _read_option(self, play: P, words: Words, line: CheckLine, option: str) -> None:
        if option in ("dc", "vs") and (line.dc is not None or line.target):
            raise Refusal("A check has one DC: give dc N, or vs TARGET STATISTIC")
        if option == "dc":
            line.dc = read_dc(words, self.named_dcs(play, line))
        elif option == "vs":
            line.target = who(play, words, "target")
            line.defence = self.read_defence(play, words, line.target)
        elif option == "secret":
            line.secret = True
        elif option == "actions":
            line.actions = words.number("the actions", 0, self.most_actions)
        elif option == "tick":
            line.clock = read_clock(play.fight, words)
            line.direction = -1 if words.keyword("back") else 1
        else:
            line.roll_modes.append(option)

    def _preview(self, play: P, line: CheckLine) -> None:
        """Show the odds of each of several rollers, and what is at stake for the clock."""
        parts = []
        for roller in line.rollers if len(line.rollers) > 1 else ():
            check = self.check(play, line, roller)
            chance = check.chance()
            odds = "" if chance is None else f" {chance:.0%}"
            parts.append(f"{play[roller].name} {signed(check.modifier.total)}{odds}")
        if line.secret:
            parts.append("secret")
        if parts:
            play.affected = (Span(" · ".join(parts), "accent"),)
        if line.clock is not None:
            results = ((name, ticks * line.direction) for name, ticks in reversed(self.results))
            preview_ticks(play, {name: [f"{line.clock} {ticks:+}"] for name, ticks in results})

    def _make(self, play: P, line: CheckLine, roller: str) -> int:
        """Make one roller's check, and log it. Return how far it moves a clock."""
        roll = self.roll(play, line, roller)
        result, ticks = self.results[roll.degree]
        text = f"{play.called(roller)}: {roll.check.modifier.label}"
        if line.target:
            text += f" ({play.called(line.target)})"
        text += roll.worded(play, roller, line.target or "") + _reasons(roll)
        if line.secret:
            text = f"{GM_ONLY}In secret, {text}"
        play.log(f"{text}: {result}")
        return ticks

    # What a rule set supplies.

    @abstractmethod
    def statistics(self, play: P, rollers: list[str]) -> Mapping[str, str]:
        """Map each slug that may be typed to the statistic that it means."""

    def read_statistic(self, play: P, words: Words, rollers: list[str]) -> str:
        return read_statistic(words, self.statistics(play, rollers))

    @abstractmethod
    def read_defence(self, play: P, words: Words, target: str) -> str:
        """Read the statistic after `vs TARGET`."""

    @abstractmethod
    def joins_in(self, play: P, line: CheckLine, roller: str) -> bool:
        """Say whether one of the crew is in a state to make the check that they all make."""

    @abstractmethod
    def named_dcs(self, play: P, line: CheckLine) -> Mapping[str, int]:
        """The DCs that have a word, by slug."""

    def usual_dc(self, play: P, line: CheckLine) -> str | None:
        """Which of the `named_dcs` is offered, if the rules have one for the level."""
        return None

    @abstractmethod
    def spend(self, play: P, line: CheckLine, roller: str) -> None:
        """Spend `line.actions`, or forbid it."""

    @abstractmethod
    def check(self, play: P, line: CheckLine, roller: str) -> Check[Grade]:
        """Build one roller's check. It asks nothing and changes nothing."""

    def roll(self, play: P, line: CheckLine, roller: str) -> Roll[Grade]:
        return self.check(play, line, roller).roll(play, play.called(roller), roller)


def _gives_results(play: P, line: CheckLine) -> bool:
    """Say whether the line has a bare result for every roller, and so needs no DC."""
    typed = play.answers.typed
    return sum(word.keyword in DEGREE_WORDS for word in typed) >= len(line.rollers)


def _rollers_called(play: P, line: CheckLine) -> str:
    return play[line.rollers[0]].name if len(line.rollers) == 1 else "the crew"


def _reasons(roll: Roll[Grade]) -> str:
    """The parts of the numbers that the app worked out, for the GM's log."""
    if roll.total is None:
        return ""
    modifier, dc = roll.check.modifier, roll.check.dc
    parts = []
    if roll.d20.total is None:
        parts.append(f"die {roll.d20.face}, {_terms(modifier, roll.total - (roll.d20.face or 0))}")
    if dc.modifiers:
        parts.append(f"DC {dc._replace(base=roll.total - roll.margin - dc.bonus).parts()}")
    return redact(f" ({', '.join(parts)})") if parts else ""


def _terms(modifier: Stat, total: int) -> str:
    """Such as "+12 -1 frightened". The base comes from the `total`, as it may have been asked."""
    return " ".join([signed(total - modifier.bonus), *map(str, modifier.modifiers)])
