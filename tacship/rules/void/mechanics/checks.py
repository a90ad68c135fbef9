"""Attack rolls, ability checks and saving throws: their modifiers, advantage and results."""

from collections.abc import Sequence

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Word
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import versus
from tacship.core.state.statistics import Stat, plain
from tacship.kits.d20.checks import PASS_OR_FAIL, WITH_NATURALS, Check, Grader, Roll
from tacship.kits.d20.rolls import (
    ADV,
    DIS,
    ROLL_MODES,
    D20Result,
    cancel_out,
    read_or_roll,
    take_roll_modes,
)
from tacship.rules.void.mechanics.conditions import conditions_against, conditions_on
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight

STATISTICS = ("ac", "attack", "saves", "checks")
_CANCELLED = "adv and dis cancel"
#: ADV or DIS, and the reason for it. The reason is empty if the GM called for it.
RollMode = tuple[str, str]


def bonuses(unit: Unit, statistic: str, against: Unit | None = None) -> list[Modifier]:
    effects = [e for e in unit.effects if statistic in e.bonus and e.vs in versus(against)]
    return [Modifier(effect.bonus[statistic], effect.name) for effect in effects]


def _cover(fight: VoidFight, unit: Unit, attacker: Unit | None) -> list[Modifier]:
    held = conditions_against(fight, unit, attacker)
    return [Modifier(c.cover, "cover", "cover") for c in held if c.cover]


def armor_class(fight: VoidFight, unit: Unit, attacker: Unit | None = None) -> Stat:
    return plain(unit, "ac").plus([*bonuses(unit, "ac", attacker), *_cover(fight, unit, attacker)])


def ability_modifier(
    fight: VoidFight, unit: Unit, ability: str, target: Unit | None = None
) -> Stat:
    """The modifier for an ability check. An untracked crew uses its ship's, or +0."""
    stat = plain(unit if unit.is_creature else fight.vessel(unit), ability)
    stat = stat if unit.is_creature else stat._replace(base=stat.base or 0)
    return stat.plus(bonuses(unit, "checks", target))


def check_roll_modes(fight: VoidFight, unit: Unit) -> list[RollMode]:
    """A DIS for each condition that hampers its ability checks."""
    return [(DIS, c.name) for c in conditions_on(fight, unit) if c.hampers_checks]


def save_roll_modes(fight: VoidFight, unit: Unit, ability: str) -> list[RollMode]:
    held = conditions_against(fight, unit, None)
    helped = [(ADV, c.name) for c in held if ability in c.helps_saves]
    return helped + [(DIS, c.name) for c in held if ability in c.hampers_saves]


def explain_roll_modes(modes: Sequence[RollMode]) -> str:
    """Such as "dis: poisoned, long range", or "adv and dis cancel: directed; long range"."""
    present = [mode for mode, _ in modes]
    lead = _CANCELLED if cancel_out(present) else "".join(set(present))
    reasons = (dict.fromkeys(why for mode, why in modes if why and mode == m) for m in ROLL_MODES)
    listed = "; ".join(", ".join(each) for each in reasons if each)
    return f"{lead}: {listed}" if listed else lead


def automatic_failure(fight: VoidFight, unit: Unit, ability: str) -> str | None:
    """The condition that makes it fail a save without a roll, if there is one."""
    return next((c.name for c in conditions_on(fight, unit) if ability in c.fails), None)


def read_d20(
    play: AnyPlay, prompt: str, answer: Word | None, roll_modes: Sequence[str] = ()
) -> D20Result:
    """Read the table's roll, which may begin with `adv` or `dis`, or else roll."""
    called, answer = take_roll_modes(play, answer)
    return read_or_roll(play, answer, prompt, [*roll_modes, *called])


class VoidCheck(Check[bool]):
    """An ability check. Attacks and saves differ from it in the odds that they show."""

    def __init__(
        self,
        modifier: Stat,
        dc: Stat,
        modes: Sequence[RollMode],
        grader: Grader[bool] = PASS_OR_FAIL,
    ) -> None:
        super().__init__(modifier, dc, grader, [mode for mode, _ in modes])
        self._modes = modes

    def prompt(self, label: str) -> str:
        return super().prompt(label) + (f", {self.roll_mode}" if self.roll_mode else "")

    def hint(self) -> str:
        return ", ".join(filter(None, (self.odds(), self.reasons())))

    def reasons(self) -> str:
        """Why it is not a plain roll."""
        return explain_roll_modes(self._modes)

    def odds(self) -> str:
        return super().hint()

    def resolve(self, play: AnyPlay, label: str, answer: Word | None) -> Roll[bool]:
        return self.grade(play, read_d20(play, self.prompt(label), answer, self.roll_modes))

    def note(self, d20: D20Result) -> str | None:
        return _CANCELLED if d20.cancelled else d20.roll_mode


class Attack(VoidCheck):
    def __init__(
        self, bonus: Stat, ac: Stat, modes: Sequence[RollMode], critical_for: str | None
    ) -> None:
        super().__init__(bonus, ac, modes, WITH_NATURALS)
        #: The target's condition that makes any hit a critical one.
        self.critical_for = critical_for

    def reasons(self) -> str:
        critical = f"any hit is critical: {self.critical_for}" if self.critical_for else ""
        return ", ".join(filter(None, (critical, super().reasons())))

    def odds(self) -> str:
        chance = self.chance()
        return "" if chance is None else f"{chance:.0%} hit"


class SavingThrow(VoidCheck):
    def odds(self) -> str:
        chance = self.chance()
        return "" if chance is None else f"{1 - chance:.0%} fail"


def roll_text(play: VoidPlay, roll: Roll[bool]) -> str:
    """A roll's numbers for the log, such as ", 18 vs AC 14" or ", natural 20"."""
    if roll.d20.face in roll.check.grader.decisive:
        return f", natural {roll.d20.face}"
    return roll.worded(play, roll.check.modifier.owner, roll.check.dc.owner, ", ")


def saving_throw(
    fight: VoidFight,
    unit: Unit,
    ability: str,
    dc: int,
    attacker: Unit | None,
    modes: Sequence[RollMode] = (),
) -> SavingThrow:
    stat = plain(unit, ability)
    listed = next((bonus for key, bonus in unit.sheet.saves.items() if key == ability), stat.base)
    cover = _cover(fight, unit, attacker) if ability == "dex" else []
    stat = stat._replace(base=listed, label=f"{stat.label} save")
    stat = stat.plus([*bonuses(unit, "saves", attacker), *cover])
    return SavingThrow(stat, Stat(dc), [*save_roll_modes(fight, unit, ability), *modes])


def roll_save(
    play: VoidPlay,
    who: str,
    ability: str,
    dc: int,
    attacker: Unit | None = None,
    modes: Sequence[RollMode] = (),
    purpose: str = "",
) -> Roll[bool]:
    check = saving_throw(play.fight, play[who], ability, dc, attacker, modes)
    if condition := automatic_failure(play.fight, play[who], ability):
        play.log(f"{play.called(who)} is {condition}, and fails the {check.modifier.label}")
        return check.grade(play, D20Result(degree="f"))
    roll = check.roll(play, f"{play[who].name} {purpose}".strip(), who)
    result = "success" if roll.passed else "failure"
    play.log(f"{play.called(who)}: {check.modifier.label}{roll_text(play, roll)}: {result}")
    return roll
