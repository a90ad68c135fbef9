"""A check against a ship's Average or Hard DC."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import cast

from tacship.core import limits
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Word
from tacship.core.state.statistics import Stat
from tacship.kits.d20.checks import PASS_OR_FAIL, Check, Roll
from tacship.kits.d20.rolls import ADV, DIS, D20Result, is_d20_result, read_d20, take_roll_modes
from tacship.rules.narrative.content.actions import Mark
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.mechanics.statistics import dc_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: These rules' words for the roll that is kept of two.
_KEPT = {ADV: "better", DIS: "worse"}


@dataclass(kw_only=True)
class ShipCheck(Check[bool]):
    #: The id of the ship whose DC it is.
    ship: str
    hard: bool

    def current_dc(self, play: AnyPlay) -> Stat:
        fight = cast(NarrativeFight, play.fight)
        return dc_of(fight, fight[self.ship], hard=self.hard)

    def known_dc(self, play: AnyPlay) -> int:
        """Return the DC. If it is unknown, ask for the ship's tier and work it out from that."""
        play.known(self.current_dc(play), "answer s or f, or ")
        return play.known(self.current_dc(play))

    def resolve(self, play: AnyPlay, label: str, answer: Word | None) -> Roll[bool]:
        """Grade the answer. For a check rolled twice, the line may give one roll or both."""
        called, answer = take_roll_modes(play, answer)
        if called:
            return replace(self, roll_modes=[*self.roll_modes, *called]).resolve(
                play, label, answer
            )
        rolls, typed = [super().resolve(play, label, answer)], play.answers.typed
        if answer and self.roll_mode and typed and is_d20_result(typed[0]):
            rolls.append(self.grade(play, read_d20(typed.popleft())))
        keep = min if self.roll_mode == DIS else max
        return keep(rolls, key=lambda roll: roll.margin)

    def grade(self, play: AnyPlay, d20: D20Result) -> Roll[bool]:
        """A bare `cs` earns every bonus for beating the DC."""
        roll = super().grade(play, d20)
        return roll._replace(margin=limits.NUMBER) if d20.degree == "cs" else roll

    def hint(self) -> str:
        included = " ".join(map(str, self.modifier.modifiers))
        parts = [
            super().hint(),
            f"the total includes {included}" if included else "",
            f"roll twice and keep the {_KEPT[self.roll_mode]}" if self.roll_mode else "",
        ]
        return ", ".join(filter(None, parts))


def check_against(
    fight: NarrativeFight,
    modifier: Stat,
    ship: Unit,
    marks: Collection[Mark | None] = (),
    *,
    hard: bool,
) -> ShipCheck:
    """Build a check against a ship's DC. The marks "better" and "worse" roll it twice."""
    roll_modes = [roll_mode for roll_mode, mark in _KEPT.items() if mark in marks]
    dc = dc_of(fight, ship, hard=hard)
    return ShipCheck(modifier, dc, PASS_OR_FAIL, roll_modes, ship=ship.id, hard=hard)


def percent(odds: float | None) -> str:
    return "" if odds is None else f"{odds:.0%}"


def roll(play: NarrativePlay, label: str, check: ShipCheck) -> int:
    """Make one check and log it. Return its margin, which is negative for a failure."""
    roller, skill = check.modifier.owner, check.modifier.label
    # An earlier roll of the same check may have put the DC on file.
    made = replace(check, dc=check.current_dc(play)).roll(play, label, roller)
    if not play.answers.keeps_log:
        return made.margin
    numbers = made.worded(play, roller, check.ship)
    if skill and not play[roller].is_foe:
        numbers = f", {skill}{numbers}"
    roll_mode = made.check.roll_mode
    twice = f" ({_KEPT[roll_mode]} of two)" if roll_mode else ""
    result = "success" if made.passed else "failure"
    play.log(f"{label}{numbers}{twice}: {result}", "strong" if made.passed else "plain")
    return made.margin
