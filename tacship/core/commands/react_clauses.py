"""Matching the `react WHO ACTION [ANSWER...]` clauses of a line to the reactions on offer."""

from collections.abc import Collection
from typing import Protocol, TypeVar

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Word, joined, name_length
from tacship.core.names import matching, slug


class _Keyed(Protocol):
    @property
    def key(self) -> str: ...


class Reaction(Protocol):
    """An action that someone could take as a reaction."""

    @property
    def actor(self) -> str: ...

    @property
    def action(self) -> _Keyed: ...


R = TypeVar("R", bound=Reaction)


def called_for(play: AnyPlay, waiting: list[R]) -> tuple[R | None, list[Word]]:
    """Find the reaction that a `react WHO ACTION` clause on the line names."""
    for clause in play.reactions:
        names, rest = _named_first(clause, [*play.names(), *play.contacts()])
        actors = [slug(play.real_name(key)) for key in names]
        theirs = [each for each in waiting if slug(play[each.actor].name) in actors]
        keys, answers = _named_first(rest, [each.action.key for each in theirs])
        for attempt in theirs:
            if attempt.action.key in keys:
                play.reactions.remove(clause)
                return attempt, answers
    return None, []


def _named_first(words: list[Word], names: Collection[str]) -> tuple[list[str], list[Word]]:
    """The slugs that the first words may mean, and the words after them."""
    if not words:
        return [], []
    length = name_length(words, names)
    return matching(slug(joined(words[:length]).text), names), words[length:]
