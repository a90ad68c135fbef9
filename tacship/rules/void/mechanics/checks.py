"""The d20: modifiers, advantage, and asking for an attack, a check or a save."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tacship.core.commands.answers import Called, read_called
from tacship.core.dice.expressions import D20
from tacship.core.secrets import for_gm, veil
from tacship.core.state import statistics
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat, plain, shown, signed
from tacship.kits.d20.rolls import SUCCESS_OR_FAILURE
from tacship.rules.void.mechanics.conditions import (
    can_see,
    feet_apart,
    rules_against,
    rules_on,
    versus,
)
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight

ADV, DIS = LEANS = ("adv", "dis")
STATISTICS = ("ac", "attack", "saves", "checks")
#: What a bare degree stands for. Two rules turn on a margin of 10.
_MARGINS = {"cf": -10, "f": -1, "s": 0, "cs": 10}


def lean_of(leans: Iterable[str | None]) -> str | None:
    """Any number of each cancel out."""
    found = set(leans).intersection(LEANS)
    return found.pop() if len(found) == 1 else None


def d20(play: VoidPlay, label: str, lean: str | None) -> int:
    faces = [play.roll(D20, label) for _ in range(2 if lean else 1)]
    return min(faces) if lean == DIS else max(faces)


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


def chance(modifier: Stat, dc: Stat, lean: str | None, *, attack: bool = False) -> float | None:
    keep = {ADV: "better", DIS: "worse", None: ""}[lean]
    return statistics.chance(modifier, dc, keep, naturals=attack)


class Roll(NamedTuple):
    #: How far above the DC it came.
    margin: int
    passed: bool
    critical: bool = False
    #: Such as " 18 vs AC 14". The players see only their own side's numbers.
    worded: str = ""


def call_d20(
    play: VoidPlay, prompt: str, leans: Iterable[str], odds: Callable[[str | None], str]
) -> tuple[Called, str | None]:
    """The table's roll, or else the app's. `adv` or `dis` may come before it."""
    leans = list(leans)
    lean = lean_of(leans)
    prompt = for_gm(prompt) + f", {lean}" * bool(lean)
    word = play.answers.next(SUCCESS_OR_FAILURE, prompt, lambda: odds(lean))
    while word is not None and word.keyword in LEANS:
        leans.append(word.keyword)
        word = play.answers.next(SUCCESS_OR_FAILURE, prompt) if play.answers.typed else None
    lean = lean_of(leans)
    return (read_called(word) if word else Called(face=d20(play, prompt, lean))), lean


def against(
    play: VoidPlay,
    label: str,
    modifier: Stat,
    dc: Stat,
    leans: Iterable[str] = (),
    *,
    attack: bool = False,
    saving: bool = False,
) -> Roll:
    """Natural 1s and 20s are special only on an `attack`."""

    def odds(lean: str | None) -> str:
        likely = chance(modifier, dc, lean, attack=attack)
        if likely is None:
            return ""
        if saving:
            return f"{1 - likely:.0%} fail"
        return f"{likely:.0%} {'hit' if attack else 'success'}"

    name = dc.label or "DC"
    prompt = f"{label}, {modifier.label} {signed(modifier.total)} vs {name} {shown(dc.total)}"
    called, lean = call_d20(play, prompt, leans, odds)
    if called.degree is not None:
        margin = _MARGINS[called.degree]
        return Roll(margin, margin >= 0, attack and called.degree == "cs")
    if attack and called.face in (1, 20):
        hit = called.face == 20
        return Roll(0, hit, hit, f", natural {called.face}")
    total, needed = play.total_of(called, modifier), play.known(dc, "answer s or f, or ")
    rolled, goal = f", {total} ({lean})" if lean else f", {total}", f" vs {name} {needed}"
    goal = play.if_ours(dc.owner, goal) if dc.owner else goal
    worded = rolled + goal if play[modifier.owner].side == PARTY else veil(rolled + goal)
    return Roll(total - needed, total >= needed, worded=worded)


def save(
    play: VoidPlay,
    who: str,
    ability: str,
    dc: int,
    leans: Iterable[str] = (),
    attacker: Unit | None = None,
) -> Roll:
    stat = saving_throw(play.fight, play[who], ability, attacker)
    if doom := automatic_failure(play.fight, play[who], ability):
        play.log(f"{play.called(who)} is {doom}, and fails the {stat.label}")
        return Roll(-1, passed=False)
    leans = [*leans, *save_leans(play.fight, play[who], ability)]
    roll = against(play, play[who].name, stat, Stat(dc), leans, saving=True)
    result = "success" if roll.passed else "failure"
    play.log(f"{play.called(who)}: {stat.label}{roll.worded}: {result}")
    return roll
