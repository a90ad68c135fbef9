"""`check` under the void rules: abilities, skills and saving throws."""

from collections.abc import Mapping

from tacship.core.commands.words import Words
from tacship.core.state.statistics import Stat, title
from tacship.kits.d20.check_command import CheckCommand
from tacship.kits.d20.check_line import CheckLine, read_statistic
from tacship.kits.d20.checks import Roll, as_dc
from tacship.kits.d20.rolls import D20Result
from tacship.rules.void.mechanics.action_costs import pay
from tacship.rules.void.mechanics.checks import (
    VoidCheck,
    ability_modifier,
    armor_class,
    automatic_failure,
    check_roll_modes,
    saving_throw,
)
from tacship.rules.void.mechanics.conditions import incapacity
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import ABILITIES

_SAVE = "-save"
#: Each skill, with the ability whose modifier it takes unless the sheet lists it.
_SKILLS = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal-handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}
_DCS = {"very-easy": 5, "easy": 10, "medium": 15, "hard": 20, "very-hard": 25}


class VoidChecks(CheckCommand[VoidPlay, bool]):
    def statistics(self, play: VoidPlay, rollers: list[str]) -> Mapping[str, str]:
        abilities = {name: short for short, full in ABILITIES.items() for name in (short, full)}
        saves = {name + _SAVE: short + _SAVE for name, short in abilities.items()}
        own = (skill for roller in rollers for skill in play[roller].sheet.skills)
        return abilities | saves | {skill: skill for skill in (*own, *_SKILLS)}

    def read_defence(self, play: VoidPlay, words: Words, target: str) -> str:
        return read_statistic(words, {"ac": "ac", **self.statistics(play, [target])})

    def joins_in(self, play: VoidPlay, line: CheckLine, roller: str) -> bool:
        return line.statistic.endswith(_SAVE) or not incapacity(play.fight, play[roller])

    def named_dcs(self, play: VoidPlay, line: CheckLine) -> Mapping[str, int]:
        return _DCS

    def spend(self, play: VoidPlay, line: CheckLine, roller: str) -> None:
        pay(play, roller, "action")

    def check(self, play: VoidPlay, line: CheckLine, roller: str) -> VoidCheck:
        fight, unit = play.fight, play[roller]
        target = play[line.target] if line.target else None
        if target is None:
            dc = Stat(line.dc)
        elif line.defence == "ac":
            dc = armor_class(fight, target, unit)
        else:
            dc = as_dc(_check(fight, target, line.defence, unit, []).modifier)
        check = _check(fight, unit, line.statistic, target, line.roll_modes)
        check.dc = dc
        return check

    def roll(self, play: VoidPlay, line: CheckLine, roller: str) -> Roll[bool]:
        check, ability = self.check(play, line, roller), line.statistic.removesuffix(_SAVE)
        is_save = ability != line.statistic
        if is_save and (condition := automatic_failure(play.fight, play[roller], ability)):
            label = f"{check.modifier.label}, while {condition}"
            check.modifier = check.modifier._replace(label=label)
            return check.grade(play, D20Result(degree="f"))
        return check.roll(play, play.called(roller), roller)


def _check(
    fight: VoidFight, unit: Unit, statistic: str, other: Unit | None, called: list[str]
) -> VoidCheck:
    """Build a check or save with no DC yet. `called` holds the GM's `adv` and `dis`."""
    modes = [(mode, "") for mode in called]
    if statistic.endswith(_SAVE):
        return saving_throw(fight, unit, statistic.removesuffix(_SAVE), 0, other, modes)
    modifier = ability_modifier(fight, unit, _SKILLS.get(statistic, statistic), other)
    modifier = modifier._replace(
        base=unit.sheet.skills.get(statistic, modifier.base), label=title(statistic)
    )
    return VoidCheck(modifier, Stat(0), [*modes, *check_roll_modes(fight, unit)])
