"""Giving a party typical numbers in place of those that it lacks, for a forecast or a draft."""

from typing import NamedTuple

from tacship.core.commands.answers import Answers, Mode
from tacship.core.library import Library
from tacship.core.loading.documents import as_typed
from tacship.core.names import listing
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.core.state.statistics import title

#: Someone who lacks more than this is named without a list.
_MOST_KEYS = 2


class Assumed(NamedTuple):
    """A copy of a fight with the party's gaps filled."""

    fight: Fight
    #: A sentence that says so, or "" if there were none.
    words: str = ""
    #: Someone was little more than a name.
    is_wholesale: bool = False


def with_typical_numbers(rules: AnyRuleSet, library: Library, fight: Fight) -> Assumed:
    editing, play = rules.editing(), rules.play(fight, Answers(Mode.SCRIPT, {}), library)
    typical = editing.typical_numbers(fight)
    filled = []
    for who, keys in typical.keys.items():
        if not keys:
            continue
        unit = play[who]
        editing.refit(play, who, {**as_typed(unit.sheet), **keys})
        if len(keys) > _MOST_KEYS or "skills" in keys:
            filled.append(unit.name)
        else:
            filled += (f"{unit.name}'s {title(key.replace('_', ' '))}" for key in keys)
    if not filled:
        return Assumed(fight)
    names = listing(filled, "and", most=12)
    level = typical.experience
    words = f"Typical numbers for level {level} are assumed where none are on file: {names}."
    is_wholesale = any("hp" in keys or "skills" in keys for keys in typical.keys.values())
    return Assumed(play.fight, words, is_wholesale)
