"""Changing an earlier command, and playing the later ones again with the dice that they had."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from tacship.core.commands.answers import REROLL, Answers, Mode
from tacship.core.commands.words import split
from tacship.core.errors import Refusal
from tacship.core.library import Library, RecordingLibrary
from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import apply
from tacship.core.state.fight import Fight
from tacship.files.saves.save import Save
from tacship.files.saves.steps import Step
from tacship.session.reloading import reload

_SEPARATOR = "|"
_NUMBERS = re.compile(r"[+-]?\d+|\?")
#: Commands that write to a file, and so are not run again in a replay.
_WRITERS = ("keep", "carry")


class Amendment(NamedTuple):
    #: The step that the new ones follow.
    parent: int
    steps: list[tuple[Fight, Step]]
    #: Why the replay stops, and the commands that are dropped from there on.
    refusal: str = ""
    dropped: tuple[str, ...] = ()


def editable(step: Step) -> str:
    """A command and the replies that it was given, as one line."""
    return f" {_SEPARATOR} ".join([step.command, *step.replies.values()]).strip()


def _without_numbers(key: str) -> str:
    """Only its numbers tell which of two like checks was rerolled, so such a key keeps them."""
    return key if key.startswith(REROLL) else _NUMBERS.sub("", key)


class _Replies(Mapping[str, str]):
    """Recorded replies, found even when the numbers in a question, such as an AC, change."""

    def __init__(self, recorded: Mapping[str, str]) -> None:
        self._waiting: defaultdict[str, deque[str]] = defaultdict(deque)
        for key, reply in recorded.items():
            self._waiting[_without_numbers(key)].append(reply)
        self.given: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        if key not in self.given and (waiting := self._waiting_for(_without_numbers(key))):
            self.given[key] = waiting.popleft()
        return self.given[key]

    def _waiting_for(self, key: str) -> deque[str] | None:
        """An offer is the same offer even if the sentence that leads up to it has changed."""
        if waiting := self._waiting.get(key):
            return waiting
        _, stop, offer = key.rpartition(". ")
        if not stop or " y/N" not in offer:
            return None
        alike = (each for old, each in self._waiting.items() if old.endswith(stop + offer))
        return next(filter(None, alike), None)

    def __iter__(self) -> Iterator[str]:
        return iter(self.given)

    def __len__(self) -> int:
        return len(self.given)


def earlier(save: Save, back: int) -> list[Step]:
    """Return the last `back` steps, the oldest first."""
    steps = list(islice(save.history(), back))
    if len(steps) < back:
        raise Refusal(f"This fight goes back only {len(steps)}")
    return steps[::-1]


def amend(
    save: Save, rules: AnyRuleSet, library: Callable[[], Library], back: int, line: str
) -> Amendment:
    """Replay the fight with `line` in place of the command `back` steps ago.

    Nothing is saved. Later commands use the library entries that they recorded.
    """
    first, *later = earlier(save, back)
    command, *replies = map(str.strip, line.split(_SEPARATOR)) if first.replies else [line]
    if len(replies) > len(first.replies):
        raise Refusal(f"That command was asked only {len(first.replies)}")
    if command != first.command and (verb := _verb_of(command)) in (*_WRITERS, "reload"):
        raise Refusal(f"{verb} reaches outside the fight, so it cannot be put into the past")
    edited = first._replace(
        command=command, replies=dict(zip(first.replies, replies, strict=False))
    )
    steps = [edited, *later]
    return replay(save, rules, library, first.parent or 0, steps, is_edited=edited != first)


def replay(
    save: Save,
    rules: AnyRuleSet,
    library: Callable[[], Library],
    parent: int,
    steps: list[Step],
    *,
    is_edited: bool = False,
) -> Amendment:
    """Play these steps after an earlier one, each with any library entries that it recorded.

    If the first `is_edited`, it may also name entries that it did not look up before.
    """
    fight, bundled = save.fight_at(parent), Library(rules.bundled_library)
    from_file = save.step_at(parent).from_file
    # A script's `next` can end a fight, and one that did not must not do so when it is replayed.
    ending = _step_that_ended(save)
    replayed: list[tuple[Fight, Step]] = []
    for index, step in enumerate(steps):
        verb, given = _verb_of(step.command), _Replies(step.replies)
        if verb in _WRITERS:
            replayed.append((fight, Step(step.command, lines=step.lines)))
            continue
        is_recorded = step.library is not None and not (is_edited and index == 0)
        borrowed = RecordingLibrary(
            (lambda: bundled) if is_recorded else library, step.library or {}
        )
        if verb == "reload":
            old, from_file = save.stored(from_file), step.from_file
            result = reload(rules, fight, old, save.stored(from_file), borrowed)
        else:
            asked = step.replies or (verb == "next" and step.number != ending)
            answers = Answers(Mode.REPLAY if asked else Mode.SCRIPT, given, step.throws)
            result = apply(rules, fight, step.command, answers, borrowed)
        if result.fight is None and not index:
            raise Refusal(result.refusal or f"{step.command} cannot take another command's place")
        if result.fight is None:
            dropped = tuple(each.command for each in steps[index:])
            return Amendment(parent, replayed, result.refusal, dropped)
        fight = result.fight
        step = Step(step.command, given.given, result.throws, result.lines, borrowed.used)
        replayed.append((fight, step._replace(from_file=from_file)))
    return Amendment(parent, replayed)


def _step_that_ended(save: Save) -> int | None:
    """Return the number of the step that ended the fight, if one has."""
    ending = None
    for step in save.history():
        if not save.stored(step.state).outcome:
            break
        ending = step.number
    return ending


def _verb_of(command: str) -> str:
    return next((word.keyword.rstrip("!") for word in split(command)), "")


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    """Describe what differs between two JSON reports of a fight."""
    for key in ("round", "active", "outcome"):
        if before.get(key) != after.get(key):
            yield f"{key} {_plain(before.get(key))} → {_plain(after.get(key))}"
    for table in ("clocks", "goals"):
        old, new = before[table], after[table]
        for name in (name for name in old | new if old.get(name) != new.get(name)):
            yield f"{name} {_plain(old.get(name))} → {_plain(new.get(name))}"
    old, new = before["combatants"], after["combatants"]
    for name in old | new:
        if name not in old or name not in new:
            yield f"{name} {'joins' if name in new else 'is never there'}"
            continue
        keys = (key for key in old[name] | new[name] if old[name].get(key) != new[name].get(key))
        changes = [f"{k} {_plain(old[name].get(k))} → {_plain(new[name].get(k))}" for k in keys]
        if changes:
            yield f"{name}: {'; '.join(changes)}"


def _plain(value: object) -> str:
    if isinstance(value, dict):
        value = [key if each is True else f"{key} {each}" for key, each in value.items()]
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
