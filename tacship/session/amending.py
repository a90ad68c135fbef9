"""Changing an earlier command, and playing the later ones again with the dice that they had."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from tacship.core.errors import Refusal
from tacship.core.language.answers import Answers, Mode
from tacship.core.library import Library
from tacship.core.ruleset import RuleSet, apply
from tacship.core.state import Fight
from tacship.files.saves import Save
from tacship.files.steps import Step

_BETWEEN = "|"
_NUMBERS = re.compile(r"[+-]?\d+|\?")
#: They wrote to a file, and must not do so again.
_ONCE_ONLY = ("keep", "carry")


class Amendment(NamedTuple):
    #: The step that the new ones follow.
    parent: int
    steps: list[tuple[Fight, Step]]
    #: Why the replay stops, and the commands that are dropped from there on.
    obstacle: str = ""
    dropped: tuple[str, ...] = ()


def editable(step: Step) -> str:
    """A command and the replies that it was given, as one line."""
    return f" {_BETWEEN} ".join([step.command, *step.replies.values()]).strip()


class _Replies(Mapping[str, str]):
    """Finds a reply even when the numbers in its question, such as an AC, have changed."""

    def __init__(self, recorded: Mapping[str, str]) -> None:
        self._waiting: defaultdict[str, deque[str]] = defaultdict(deque)
        for key, reply in recorded.items():
            self._waiting[_NUMBERS.sub("", key)].append(reply)
        self.given: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        if key not in self.given and (waiting := self._waiting[_NUMBERS.sub("", key)]):
            self.given[key] = waiting.popleft()
        return self.given[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.given)

    def __len__(self) -> int:
        return len(self.given)


def earlier(save: Save, back: int) -> list[Step]:
    """The last so many commands, in the order that they were given."""
    steps = list(islice(save.history(), back))
    if len(steps) < back:
        raise Refusal(f"This fight goes back only {len(steps)}")
    return steps[::-1]


def amend(save: Save, rules: RuleSet, library: Library, back: int, line: str) -> Amendment:
    """Work out what would come of it. Nothing is saved."""
    first, *later = earlier(save, back)
    command, *replies = map(str.strip, line.split(_BETWEEN)) if first.replies else [line]
    if len(replies) > len(first.replies):
        raise Refusal(f"That command was asked only {len(first.replies)}")
    edited = first._replace(
        command=command, replies=dict(zip(first.replies, replies, strict=False))
    )
    parent = first.parent or 0
    fight = save.fight_at(parent)
    replayed: list[tuple[Fight, Step]] = []
    for index, step in enumerate([edited, *later]):
        if step.command.lower().partition(" ")[0] not in _ONCE_ONLY:
            given = _Replies(step.replies)
            answers = Answers(Mode.SCRIPT, given, step.throws)
            result = apply(rules, fight, step.command, answers, library)
            if result.fight is None and not index:
                raise Refusal(result.refusal or f"{command} cannot take another command's place")
            if result.fight is None:
                dropped = tuple(each.command for each in later[index - 1 :])
                return Amendment(parent, replayed, result.refusal, dropped)
            fight, step = result.fight, Step(step.command, given.given, result.throws, result.lines)
        replayed.append((fight, step))
    return Amendment(parent, replayed)


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    """What differs between two reports of a fight."""
    for key in ("round", "active", "outcome"):
        if before.get(key) != after.get(key):
            yield f"{key} {_plain(before.get(key))} → {_plain(after.get(key))}"
    old, new = before["combatants"], after["combatants"]
    for name in old | new:
        if name not in old or name not in new:
            yield f"{name} {'joins' if name in new else 'is never there'}"
            continue
        keys = (key for key in old[name] | new[name] if old[name].get(key) != new[name].get(key))
        changes = [f"{k} {_plain(old[name].get(k))} → {_plain(new[name].get(k))}" for k in keys]
        if changes:
            yield f"{name}: {'; '.join(changes)}"


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        value = [key if each is True else f"{key} {each}" for key, each in value.items()]
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
