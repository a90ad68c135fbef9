"""Starfinder 2e's checks: degrees of success and their odds, flat checks, and Hero Points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any

from tacship.core.commands.answers import BY, REROLL, Expected, ForPlayers, Rerollable
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.player_questions import seen_as
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Word, find, split
from tacship.core.errors import Refusal
from tacship.core.secrets import for_gm
from tacship.core.state.fight import PARTY, F
from tacship.core.state.statistics import Stat, signed
from tacship.kits.d20.checks import Check, Grader, Roll
from tacship.kits.d20.rolls import D20_HINTS, HERO, D20Result, for_bare_d20, is_d20_result
from tacship.kits.sf2e.play import C, Sf2ePlay


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def shifted(self, steps: int) -> "Degree":
        return Degree(min(max(self + steps, 0), 3))


#: The share of the damage that each degree of a basic save, and of a Strike, lets through.
BASIC_SAVE = (2, 1, 0.5, 0)
STRIKE = (0, 0, 1, 2)
STRIKE_RESULTS = ("critical miss", "miss", "hit", "critical hit")


@lru_cache(maxsize=2048)
def degree_of(margin: int, face: int | None) -> Degree:
    """The degree of a total that is `margin` above the DC. A natural 1 or 20 moves it one step."""
    degree = Degree((margin > -10) + (margin >= 0) + (margin >= 10))
    return degree.shifted((face == 20) - (face == 1))


FOUR_DEGREES = Grader(
    degree_of,
    passing=Degree.SUCCESS,
    expected=Expected("roll", (*D20_HINTS, ("cs s f cf", "degree"), (HERO, "reroll")), "f"),
    bare_results="cs, s, f or cf",
)

HERO_VERB: Verb[AnyPlay] = Verb(
    HERO,
    "[WHO] [ROLL]",
    "Spend a Hero Point to reroll the check just made.",
    key="H",
    instant=True,
    rerolls=True,
)
_ONLY_ONCE = "A check can be rerolled only once"


@lru_cache(maxsize=256)
def faces_by_degree(needed: int) -> tuple[int, ...]:
    """How many faces of a d20 give each degree, when the DC is `needed` above the modifier."""
    degrees = [degree_of(face - needed, face) for face in range(1, 21)]
    return tuple(degrees.count(degree) for degree in Degree)


def chances(modifier: Stat, dc: Stat) -> tuple[float, ...] | None:
    """The chance of each degree, if both numbers are known."""
    if modifier.total is None or dc.total is None:
        return None
    return tuple(faces / 20 for faces in faces_by_degree(dc.total - modifier.total))


#: Pass this as the modifier to make a flat check.
FLAT = Stat(0, label="flat check")


def check(
    play: Sf2ePlay[F, C],
    label: str,
    roller: str,
    modifier: Stat,
    dc: Stat,
    *,
    odds: Callable[[], str] = str,
    offers_reroll: bool = False,
    decides_amounts: bool = False,
) -> Roll[Degree]:
    """Make one check. With `offers_reroll`, offer a Hero Point if the app rolls a failure.

    `odds` returns a hint to show under the question in place of the check's own chances.
    `decides_amounts` says that the dice rolled next, such as damage, depend on its degree.
    """
    made = DegreeCheck(
        modifier,
        dc,
        FOUR_DEGREES,
        play=play,
        roller=roller,
        odds=odds,
        offers_reroll=offers_reroll,
        decides_amounts=decides_amounts,
    )
    return made.roll(play, label, roller)


@dataclass(kw_only=True)
class DegreeCheck(Check[Degree]):
    """A check that a Hero Point can reroll. `check` explains the fields."""

    play: Sf2ePlay[Any, Any]
    roller: str
    odds: Callable[[], str] = str
    offers_reroll: bool = False
    decides_amounts: bool = False
    is_reroll: bool = False
    #: The PC whose player called for a ship's roll, if that is known.
    rolled_by: str = ""

    def resolve(self, play: AnyPlay, label: str, answer: Word | None) -> Roll[Degree]:
        if answer is None and play.answers.skip(BY) and play.answers.typed:
            self.rolled_by = play.answers.typed.popleft().text
        if self.modifier is not FLAT:
            # The amounts from here on hang on this check, and not on one that was rerolled.
            play.answers.amounts_are_stale = False
        if answer and answer.keyword == HERO:
            # The roll being replaced may have been the app's, so skip a draw to get a new die.
            play.update(draws=play.fight.draws + 1)
            return self._reroll(label, label)
        roll = super().resolve(play, label, answer)
        if play.answers.skip(HERO):
            return self._reroll(label, label)
        if self.is_reroll or play[self.roller].side != PARTY:
            return roll
        may_reroll = self.offers_reroll and answer is None and not roll.passed
        if not play.answers.keeps_log:
            # No one is there to reroll it afterwards.
            return self._reroll(label, label) if may_reroll and self._wants_reroll(roll) else roll
        key = play.answers.new_key(REROLL + for_gm(label))
        if reply := play.answers.reply_to(key):
            return self._reroll_afterwards(label, roll, split(reply)[1:])
        heroes = tuple(self._heroes())
        why_not = None if heroes else f"{play[self.roller].name} has no Hero Point to spend"
        line = None if play.answers.is_secret else len(play.lines)
        rerollable = Rerollable(key, self.roller, heroes, roll.passed, why_not, line)
        play.answers.rerollable.append(rerollable)
        if may_reroll and self._wants_reroll(roll):
            play.answers.rerollable.pop()
            return self._reroll(label, label)
        return roll

    def _reroll(self, label: str, die_label: str) -> Roll[Degree]:
        if self.is_reroll:
            raise Refusal(_ONLY_ONCE)
        play, again = self.play, replace(self, is_reroll=True)
        play.answers.rerollable.append(Rerollable("", self.roller, (), True, _ONLY_ONCE))
        self._spend_hero_point()
        return again.resolve(play, die_label, again.ask(play, label, self.roller))

    def _reroll_afterwards(
        self, label: str, first: Roll[Degree], words: list[Word]
    ) -> Roll[Degree]:
        """Reroll a check whose command went on past it. `words` may give who pays, and the roll."""
        answers = self.play.answers
        later = list(answers.typed)
        answers.typed.clear()
        answers.typed.extend(words)
        # Under its own name, the die cannot be taken for a later one that was recorded.
        roll = self._reroll(label, f"{label}, reroll")
        if self.decides_amounts and roll.degree != first.degree:
            answers.amounts_are_stale = answers.has_changed_result = True
        elif not answers.typed:
            answers.typed.extend(later)
        return roll

    def grade(self, play: AnyPlay, d20: D20Result) -> Roll[Degree]:
        if self.modifier is FLAT and d20.total is not None:
            if not 1 <= d20.total <= 20:
                raise Refusal("A flat check is a bare d20, from 1 to 20")
            d20 = D20Result(face=d20.total)
        return super().grade(play, d20)

    def for_players(self, play: AnyPlay, label: str, roller: str) -> list[ForPlayers]:
        if self.modifier is FLAT:
            worded = for_bare_d20(play.fight, roller, f"{label}, {self.terms()}")
        else:
            worded = super().for_players(play, label, roller)
        return [each._replace(names_roller=len(each.who) > 1) for each in worded]

    def terms(self) -> str:
        name = "reroll" if self.is_reroll else self.modifier.label
        return name if self.modifier is FLAT else f"{name} {signed(self.modifier.total)}"

    def hint(self) -> str:
        if worded := self.odds():
            return worded
        odds = chances(self.modifier, self.dc)
        worded = f"{odds[2] + odds[3]:.0%} success, {odds[3]:.0%} crit" if odds else ""
        parts = self.modifier.explained() if self.modifier.modifiers else ""
        return f"{worded} ({parts})" if worded and parts else worded or parts

    def note(self, d20: D20Result) -> str | None:
        return f"natural {d20.face}" if d20.face in (1, 20) else None

    def _heroes(self) -> list[str]:
        """Who could pay for a reroll, the likeliest first."""
        points, active = self.play.hero_points_for(self.roller), self.play.fight.order.active
        able = (who for who in points if points[who] and self.play[who].side == PARTY)
        return sorted(able, key=lambda who: (who != self.rolled_by, who != active, -points[who]))

    def _wants_reroll(self, roll: Roll[Degree]) -> bool:
        if not (heroes := self._heroes()):
            return False
        occasion = f"{seen_as(self.play, self.roller)} rolled {roll.total}, a {roll.degree}"
        if heroes[0] != self.roller:
            occasion += f". {seen_as(self.play, heroes[0])} has a Hero Point"
        options = ["Spend a Hero Point to reroll"]
        return self.play.offer(occasion, options, by=heroes[:1], subjects=[roll]) is not None

    def _spend_hero_point(self) -> None:
        play, heroes = self.play, self._heroes()
        typed, party = play.answers.typed, play.names(lambda u: u.is_creature and u.side == PARTY)
        if typed and not is_d20_result(typed[0]) and (named := find(typed[0].text, party)):
            typed.popleft()
            heroes = [who for who in heroes if who == party[named]]
        if not heroes:
            play.forbid("There is no Hero Point to spend on that roll")
            return
        left = play[heroes[0]].hero_points - 1
        play.change(heroes[0], hero_points=left)
        play.log(f"{play.called(heroes[0])} spends a Hero Point to reroll ({left} left)", "accent")
