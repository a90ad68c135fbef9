"""Attack rolls, ability checks and saving throws: their modifiers, advantage and results."""

from collections.abc import Sequence

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Word
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import versus
from tacship.core.state.statistics import Stat, plain
from tacship.kits.d20.checks import PASS_OR_FAIL, Check, Roll
from tacship.kits.d20.rolls import (
    ADV,
    DIS,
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


def bonuses(unit: Unit, statistic: str, against: Unit | None = None) -> list[Modifier]:
    counting = versus(against)
    effects = (e for e in unit.effects if statistic in e.bonus and e.vs in counting)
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


def check_roll_modes(fight: VoidFight, unit: Unit) -> list[str]:
    """A DIS for each condition that hampers its ability checks."""
    return [DIS for condition in conditions_on(fight, unit) if condition.hampers_checks]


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

    def prompt(self, label: str) -> str:
        return super().prompt(label) + (f", {self.roll_mode}" if self.roll_mode else "")

    def hint(self) -> str:
        cancelled = _CANCELLED if cancel_out(self.roll_modes) else ""
        return ", ".join(filter(None, (self.odds(), cancelled)))

    def odds(self) -> str:
        return super().hint()

    def resolve(self, play: AnyPlay, label: str, answer: Word | None) -> Roll[bool]:
        return self.grade(play, read_d20(play, self.prompt(label), answer, self.roll_modes))

    def note(self, d20: D20Result) -> str | None:
        return _CANCELLED if d20.cancelled else d20.roll_mode


class Attack(VoidCheck):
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
    fight: VoidFight, unit: Unit, ability: str, dc: int, attacker: Unit | None
) -> SavingThrow:
    stat, held = plain(unit, ability), conditions_against(fight, unit, None)
    listed = next((bonus for key, bonus in unit.sheet.saves.items() if key == ability), stat.base)
    cover = _cover(fight, unit, attacker) if ability == "dex" else []
    stat = stat._replace(base=listed, label=f"{stat.label} save")
    stat = stat.plus([*bonuses(unit, "saves", attacker), *cover])
    helped = [ADV for condition in held if ability in condition.helps_saves]
    hampered = [DIS for condition in held if ability in condition.hampers_saves]
    return SavingThrow(stat, Stat(dc), PASS_OR_FAIL, helped + hampered)


def roll_save(
    play: VoidPlay,
    who: str,
    ability: str,
    dc: int,
    attacker: Unit | None = None,
    modes: Sequence[str] = (),
) -> Roll[bool]:
    check = saving_throw(play.fight, play[who], ability, dc, attacker)
    check.roll_modes = [*check.roll_modes, *modes]
    if condition := automatic_failure(play.fight, play[who], ability):
        play.log(f"{play.called(who)} is {condition}, and fails the {check.modifier.label}")
        return check.grade(play, D20Result(degree="f"))
    roll = check.roll(play, play[who].name, who)
    result = "success" if roll.passed else "failure"
    play.log(f"{play.called(who)}: {check.modifier.label}{roll_text(play, roll)}: {result}")
    return roll
