"""The d20: modifiers, advantage, and asking for an attack, a check or a save."""

from collections.abc import Iterable, Sequence

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Word
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import versus
from tacship.core.state.statistics import Stat, plain
from tacship.kits.d20.checks import PASS_OR_FAIL, Check, Roll
from tacship.kits.d20.rolls import (
    ADV,
    DIS,
    LEANS,
    SUCCESS_OR_FAILURE,
    Called,
    lean_of,
    read_or_roll,
)
from tacship.rules.void.mechanics.conditions import can_see, feet_apart, rules_against, rules_on
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight

STATISTICS = ("ac", "attack", "saves", "checks")


def bonuses(unit: Unit, statistic: str, against: Unit | None = None) -> list[Modifier]:
    counting = versus(against)
    effects = (e for e in unit.effects if statistic in e.bonus and e.vs in counting)
    return [Modifier(effect.bonus[statistic], effect.name) for effect in effects]


def _cover(fight: VoidFight, unit: Unit, attacker: Unit | None) -> list[Modifier]:
    held = rules_against(fight, unit, attacker)
    return [Modifier(c.cover, "cover", "cover") for c in held if c.cover]


def armor_class(fight: VoidFight, unit: Unit, attacker: Unit | None = None) -> Stat:
    return plain(unit, "ac").plus([*bonuses(unit, "ac", attacker), *_cover(fight, unit, attacker)])


def attack_bonus(attacker: Unit, own: int | None, target: Unit) -> Stat:
    stat = plain(attacker, "attack")._replace(label="attack")
    stat = stat if own is None else stat._replace(base=own)
    return stat.plus(bonuses(attacker, "attack", target))


def ability_check(fight: VoidFight, unit: Unit, ability: str, target: Unit | None = None) -> Stat:
    """A crew that is not tracked uses its ship's modifier, or +0."""
    stat = plain(unit if unit.is_creature else fight.vessel(unit), ability)
    stat = stat if unit.is_creature else stat._replace(base=stat.base or 0)
    return stat.plus(bonuses(unit, "checks", target))


def check_leans(fight: VoidFight, unit: Unit) -> list[str]:
    """What conditions do to its ability checks."""
    return [DIS for condition in rules_on(fight, unit) if condition.hampers_checks]


def saving_throw(fight: VoidFight, unit: Unit, ability: str, attacker: Unit | None = None) -> Stat:
    stat = plain(unit, ability)
    listed = next((bonus for key, bonus in unit.sheet.saves.items() if key == ability), stat.base)
    cover = _cover(fight, unit, attacker) if ability == "dex" else []
    stat = stat._replace(base=listed, label=f"{stat.label} save")
    return stat.plus([*bonuses(unit, "saves", attacker), *cover])


def save_leans(fight: VoidFight, unit: Unit, ability: str) -> list[str]:
    """What conditions do to its saves with one ability."""
    held = rules_against(fight, unit, None)
    leans = [ADV for condition in held if ability in condition.helps_saves]
    return leans + [DIS for condition in held if ability in condition.hampers_saves]


def automatic_failure(fight: VoidFight, unit: Unit, ability: str) -> str | None:
    """The condition that makes it fail a save without a roll, if there is one."""
    return next((c.name for c in rules_on(fight, unit) if ability in c.fails), None)


def attack_leans(fight: VoidFight, attacker: Unit, target: Unit, normal: int | None) -> list[str]:
    """What conditions and range do to an attack. `normal` is the weapon's normal range."""
    feet, held = feet_apart(fight, attacker, target), rules_against(fight, target, attacker)
    if not can_see(fight, target, attacker):
        held = [condition for condition in held if condition.name != "dodging"]
        leans = [ADV]
    else:
        leans = []
    leans += [DIS for condition in rules_on(fight, attacker) if condition.hampers]
    leans += [ADV for condition in held if condition.exposes]
    leans += [DIS for condition in held if condition.guards]
    if normal is not None and feet > normal:
        leans.append(DIS)
    if target.has("prone"):
        leans.append(ADV if feet <= 5 else DIS)
    return leans


def call_with_leans(
    play: AnyPlay, prompt: str, answer: Word | None, leans: Sequence[str] = ()
) -> Called:
    """The table's roll, or else the app's. The answer may begin with `adv` or `dis`."""
    while answer is not None and answer.keyword in LEANS:
        leans = [*leans, answer.keyword]
        answer = play.answers.next(SUCCESS_OR_FAILURE, prompt) if play.answers.typed else None
    return read_or_roll(play, answer, prompt, lean_of(leans))


class VoidCheck(Check[bool]):
    """An ability check. Attacks and saves differ from it in the odds that they show."""

    def prompt(self, label: str) -> str:
        return super().prompt(label) + (f", {self.lean}" if self.lean else "")

    def resolve(self, play: AnyPlay, label: str, answer: Word | None) -> Roll[bool]:
        return self.grade(play, call_with_leans(play, self.prompt(label), answer, self.leans))

    def note(self, called: Called) -> str | None:
        return called.lean


class Attack(VoidCheck):
    def hint(self) -> str:
        chance = self.chance()
        return "" if chance is None else f"{chance:.0%} hit"


class Save(VoidCheck):
    def hint(self) -> str:
        chance = self.chance()
        return "" if chance is None else f"{1 - chance:.0%} fail"


def worded(play: VoidPlay, roll: Roll[bool]) -> str:
    """Such as ", 18 vs AC 14" or ", natural 20"."""
    if roll.called.face in roll.check.grader.decisive:
        return f", natural {roll.called.face}"
    return roll.worded(play, roll.check.modifier.owner, roll.check.dc.owner, ", ")


def save(
    play: VoidPlay,
    who: str,
    ability: str,
    dc: int,
    leans: Iterable[str] = (),
    attacker: Unit | None = None,
) -> Roll[bool]:
    stat = saving_throw(play.fight, play[who], ability, attacker)
    leans = [*leans, *save_leans(play.fight, play[who], ability)]
    check = Save(stat, Stat(dc), PASS_OR_FAIL, leans)
    if doom := automatic_failure(play.fight, play[who], ability):
        play.log(f"{play.called(who)} is {doom}, and fails the {stat.label}")
        return check.grade(play, Called(degree="f"))
    roll = check.roll(play, play[who].name)
    result = "success" if roll.passed else "failure"
    play.log(f"{play.called(who)}: {stat.label}{worded(play, roll)}: {result}")
    return roll
