"""Asking for a d20 check, and wording its result."""

from typing import NamedTuple

from tacship.core import limits
from tacship.core.commands.answers import Called, is_called, read_called
from tacship.core.dice.expressions import D20
from tacship.core.secrets import for_gm, veil
from tacship.core.state.statistics import Stat, chance, shown, signed
from tacship.kits.d20.rolls import SUCCESS_OR_FAILURE
from tacship.rules.narrative.content.actions import Mark
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.mechanics.statistics import dc_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: The margin that each bare degree stands for. `cs` earns every bonus for beating the DC.
_MARGINS = {"cs": limits.NUMBER, "s": 0, "f": -1, "cf": -1}


class Check(NamedTuple):
    modifier: Stat
    #: The ship whose DC it is.
    against: Unit
    hard: bool
    #: "better" or "worse", when it is rolled twice.
    keep: str = ""

    def dc(self, fight: NarrativeFight) -> Stat:
        return dc_of(fight, fight[self.against.id], hard=self.hard)

    def chance(self, fight: NarrativeFight) -> float | None:
        return chance(self.modifier, self.dc(fight), self.keep)


def roll_kept(marks: set[Mark | None]) -> str:
    """Which of two rolls counts. Reasons to keep the better and the worse cancel out."""
    twice = [mark for mark in ("better", "worse") if mark in marks]
    return twice.pop() if len(twice) == 1 else ""


def percent(odds: float | None) -> str:
    return "" if odds is None else f"{odds:.0%}"


def roll(play: NarrativePlay, label: str, check: Check) -> int:
    """Get one check and log it. Return its margin, which is negative for a failure."""
    modifier, dc = check.modifier, check.dc(play.fight)
    prompt = f"{for_gm(label)}, {modifier.label} {signed(modifier.total)}"
    prompt += f" vs {dc.label} {shown(dc.total)}"
    word = play.answers.next(SUCCESS_OR_FAILURE, prompt, lambda: _hint(play.fight, check))
    if word is None:
        calls = [Called(face=play.roll(D20, label)) for _ in range(2 if check.keep else 1)]
    else:
        calls, typed = [read_called(word)], play.answers.typed
        # The table may call both rolls, or only the one that it kept.
        if check.keep and typed and is_called(typed[0]):
            calls.append(read_called(typed.popleft()))
    keep = min if check.keep == "worse" else max
    margin, numbers = keep(_graded(play, called, check) for called in calls)
    twice = f" ({check.keep} of two)" if check.keep else ""
    result = "failure" if margin < 0 else "success"
    play.log(f"{label}{numbers}{twice}: {result}", "plain" if margin < 0 else "strong")
    return margin


def _hint(fight: NarrativeFight, check: Check) -> str:
    odds, modifier = percent(check.chance(fight)), check.modifier
    parts = [
        f"{odds} success" if odds else "",
        f"the total includes {' '.join(map(str, modifier.modifiers))}" * bool(modifier.modifiers),
        f"roll twice and keep the {check.keep}" if check.keep else "",
    ]
    return ", ".join(filter(None, parts))


def _graded(play: NarrativePlay, called: Called, check: Check) -> tuple[int, str]:
    """The margin, and words such as ", Piloting 21 vs Hard DC 19"."""
    modifier = check.modifier
    if called.degree is not None:
        numbers, margin = "", _MARGINS[called.degree]
    else:
        total = play.total_of(called, modifier)
        if check.dc(play.fight).total is None:
            play.known(check.dc(play.fight), "answer s or f, or ")
        dc = check.dc(play.fight)
        margin = total - play.known(dc)
        numbers = f" {total}" + play.if_ours(dc.owner, f" vs {dc.label} {dc.total}")
    if play[modifier.owner].is_foe:
        return margin, veil(numbers)
    return margin, f", {modifier.label}{numbers}" if modifier.label else numbers
