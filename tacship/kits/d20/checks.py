"""A d20 check against a DC: its odds, asking for it, grading it and wording its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Generic, NamedTuple, TypeVar

from tacship.core.commands.answers import Expected, ForPlayers
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.rolling import ask_for_roll
from tacship.core.commands.words import Word
from tacship.core.secrets import for_gm, redact
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat, shown, signed
from tacship.kits.d20.rolls import (
    ADV,
    DIS,
    SUCCESS_OR_FAILURE,
    D20Result,
    for_d20,
    net_roll_mode,
    read_or_roll,
)

#: How well a check went, such as a bool. A higher one is better.
Grade = TypeVar("Grade", bound=int)

#: How far above the DC a result is taken to be when only its degree is typed.
_MARGINS = {"cf": -10, "f": -1, "s": 0, "cs": 10}
#: Well past any character's best, so that only a slip of the keys goes beyond it.
_LARGEST_TOTAL = 100


class Grader(NamedTuple, Generic[Grade]):
    """How a game turns a roll into a result."""

    #: Takes the total's margin over the DC, and the die's face if that is known.
    grade: Callable[[int, int | None], Grade]
    #: The lowest grade that is a success.
    passing: Grade
    expected: Expected = SUCCESS_OR_FAILURE
    #: Names the results that can be typed without a number, for when the DC is not on file.
    bare_results: str = "s or f"
    #: The faces that settle a check with no modifier or DC.
    decisive: tuple[int, ...] = ()


PASS_OR_FAIL = Grader(lambda margin, _: margin >= 0, passing=True)
#: Pass or fail, but a 1 always fails and a 20 always succeeds.
WITH_NATURALS = Grader(
    lambda margin, face: face == 20 or (face != 1 and margin >= 0), passing=True, decisive=(1, 20)
)


@lru_cache(maxsize=256)
def _passing_faces(grader: Grader[Grade], needed: int) -> int:
    """How many faces succeed, when the DC is `needed` above the modifier."""
    return sum(grader.grade(face - needed, face) >= grader.passing for face in range(1, 21))


def as_dc(modifier: Stat) -> Stat:
    """Return the DC for a modifier, which is 10 higher."""
    label = f"{modifier.label} DC"
    if modifier.base is None:
        # The 10 must still be added once the modifier has been asked for.
        return modifier._replace(label=label).plus([Modifier(10, "DC")])
    return modifier._replace(base=modifier.base + 10, label=label)


class Roll(NamedTuple, Generic[Grade]):
    """A check that has been made."""

    check: "Check[Grade]"
    d20: D20Result
    degree: Grade
    #: How far above the DC it came.
    margin: int
    #: None when the result needed no numbers.
    total: int | None = None

    @property
    def passed(self) -> bool:
        return self.degree >= self.check.grader.passing

    def shifted(self, amount: int) -> "Roll[Grade]":
        """The same roll with a bonus or penalty added afterwards."""
        if self.total is None:
            return self
        margin = self.margin + amount
        degree = self.check.grader.grade(margin, self.d20.face)
        return self._replace(degree=degree, margin=margin, total=self.total + amount)

    def worded(
        self, play: AnyPlay, roller: str, dc_owner: str, lead: str = " ", *, secret_dc: bool = False
    ) -> str:
        """Word it for the log, as in " 28 vs Will DC 27". Players see only their side's numbers."""
        if self.total is None or not play.answers.keeps_log:
            return ""
        note = self.check.note(self.d20)
        total = f"{lead}{self.total} ({note})" if note else f"{lead}{self.total}"
        against = f" vs {self.check.dc.label or 'DC'} {self.total - self.margin}"
        if play[roller].side != PARTY:
            return redact(total + against)
        if secret_dc:
            return total + redact(against)
        return total + (play.if_ours(dc_owner, against) if dc_owner else against)


@dataclass
class Check(Generic[Grade]):
    """A check yet to be made. A game may subclass it for its own hints and rerolls."""

    modifier: Stat
    dc: Stat
    grader: Grader[Grade]
    #: An ADV or DIS for each source of advantage or disadvantage.
    roll_modes: Sequence[str] = ()

    @property
    def roll_mode(self) -> str | None:
        return net_roll_mode(self.roll_modes) if self.roll_modes else None

    def chance(self, margin: int = 0) -> float | None:
        """The chance to succeed by at least `margin`, if both numbers are known."""
        if self.modifier.total is None or self.dc.total is None:
            return None
        once = _passing_faces(self.grader, self.dc.total + margin - self.modifier.total) / 20
        return {ADV: 1 - (1 - once) ** 2, DIS: once**2, None: once}[self.roll_mode]

    def roll(self, play: AnyPlay, label: str, roller: str) -> Roll[Grade]:
        """Take the table's result, from the line or by asking, or else roll. It logs nothing."""
        return self.resolve(play, label, self.ask(play, label, roller))

    def ask(self, play: AnyPlay, label: str, roller: str) -> Word | None:
        if play.answers.rolls_unasked:
            return None
        side, prompt = play[roller].side, self.prompt(label)
        expected, players = self.grader.expected, partial(self.for_players, play, label, roller)
        return ask_for_roll(play.fight, play.answers, side, expected, prompt, self.hint, players)

    def for_players(self, play: AnyPlay, label: str, roller: str) -> list[ForPlayers]:
        """Word it for the roller's player, who is told nothing of the DC."""
        text = f"{label}, {self.terms()}"
        return for_d20(play.fight, roller, text, self.modifier.total, self.roll_mode)

    def resolve(self, play: AnyPlay, label: str, answer: Word | None) -> Roll[Grade]:
        """Turn the answer to the question into the roll that stands."""
        return self.grade(play, read_or_roll(play, answer, label, self.roll_modes))

    def grade(self, play: AnyPlay, d20: D20Result) -> Roll[Grade]:
        """Grade a result. The modifier and the DC are asked for only if it needs them."""
        if d20.degree or d20.face in self.grader.decisive:
            total, margin = None, _MARGINS[d20.degree] if d20.degree else 0
        else:
            total = d20.total_with(play, self.modifier)
            if abs(d20.total or 0) > _LARGEST_TOTAL:
                self._query(play, total, insisted=d20.insisted)
            margin = total - self.known_dc(play)
        return Roll(self, d20, self.grader.grade(margin, d20.face), margin, total)

    def _query(self, play: AnyPlay, total: int, *, insisted: bool) -> None:
        """Refuse a total that is surely two numbers run together, unless the GM insists."""
        is_explained = abs(total - (self.modifier.total or 0)) <= _LARGEST_TOTAL // 2
        if not (insisted or play.answers.skip("!") or is_explained):
            play.forbid(f"No d20 roll comes to {total}")

    def known_dc(self, play: AnyPlay) -> int:
        otherwise = f"answer {self.grader.bare_results}, or "
        if self.dc.total is None and not self.dc.owner:
            # No sheet holds it. A check given as a bare degree needs it only once it is rerolled.
            return play.fact("The DC", f"{otherwise}give dc N")
        return play.known(self.dc, otherwise)

    def prompt(self, label: str) -> str:
        against = f"{self.dc.label or 'DC'} {shown(self.dc.total)}"
        return f"{for_gm(label)}, {self.terms()} vs {against}"

    def terms(self) -> str:
        """What the prompt says is rolled, such as "Piloting +12"."""
        return f"{self.modifier.label} {signed(self.modifier.total)}"

    def hint(self) -> str:
        """What is shown under the prompt."""
        chance = self.chance()
        return "" if chance is None else f"{chance:.0%} success"

    def note(self, d20: D20Result) -> str | None:
        """What the log says in brackets after the total."""
        return None
