"""The steps of a save. Each names the one before it, so an amended fight keeps its old past."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tacship.core.commands.answers import Throw
from tacship.core.library import Entry
from tacship.core.models import printable
from tacship.core.views.models import LogLine

SCHEMA = """CREATE TABLE steps (
    number INTEGER PRIMARY KEY, parent, joined, round, state,
    command, replies, dice, log, library, from_file, carry)"""
_MOST_CACHED = 1_000


class Step(NamedTuple):
    command: str
    replies: Mapping[str, str] = {}
    throws: tuple[Throw, ...] = ()
    lines: tuple[LogLine, ...] = ()
    #: The library entries that it used, so that a replay needs no file. None if that is unknown.
    library: Mapping[str, Entry] | None = {}
    #: The stored state that the encounter file last gave. A step that has none takes its parent's.
    from_file: int = 0
    #: Its row of `carries`, if it wrote the party file.
    carry: int | None = None
    # The rest is filled in as it is saved.
    number: int = 0
    parent: int | None = None
    #: It is undone and redone together with the step numbered after it.
    joined: bool = False
    round: int = 0
    state: int = 0


def _entries(stored: str | None) -> dict[str, Entry] | None:
    entries = json.loads(stored or "null")
    return None if entries is None else {key: Entry(*entry) for key, entry in entries.items()}


class Steps:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._cache: dict[int, Step] = {}

    def get(self, number: int) -> Step | None:
        if number not in self._cache:
            query = "SELECT * FROM steps WHERE number = ?"
            row = self._database.execute(query, (number,)).fetchone()
            if row is None:
                return None
            if len(self._cache) >= _MOST_CACHED:
                self._cache.clear()
            *place, command, replies, dice, log, library, from_file, carry = row
            lines = (
                LogLine(printable(gm), printable(players), tone, tuple(rerollers))
                for gm, players, tone, *rerollers in json.loads(log)
            )
            throws = (Throw(label, tuple(faces)) for label, faces in json.loads(dice))
            parts = printable(command), json.loads(replies), tuple(throws), tuple(lines)
            self._cache[number] = Step(*parts, _entries(library), from_file, carry, *place)
        return self._cache[number]

    def __getitem__(self, number: int) -> Step:
        step = self.get(number)
        if step is None or number < 0 or (step.parent is not None and step.parent >= number):
            raise ValueError("a step is missing or out of order")
        return step

    def back_from(self, number: int) -> Iterator[Step]:
        """The commands that led to a step, the latest first."""
        step = self[number]
        while step.parent is not None:
            yield step
            step = self[step.parent]

    def drop_from(self, number: int) -> None:
        self._database.execute("DELETE FROM steps WHERE number >= ?", (number,))
        self.uncache_from(number)

    def uncache_from(self, number: int) -> None:
        if max(self._cache, default=-1) >= number:
            self._cache = {kept: step for kept, step in self._cache.items() if kept < number}

    def add(self, step: Step) -> None:
        lines = [(*line[:3], *line.rerollers) for line in step.lines]
        parts = (step.replies, step.throws, lines, step.library)
        texts = (json.dumps(each, ensure_ascii=False) for each in parts)
        place = (step.number, step.parent, step.joined, step.round, step.state)
        row = (*place, step.command, *texts, step.from_file, step.carry)
        self._database.execute(f"INSERT INTO steps VALUES ({', '.join('?' * len(row))})", row)
