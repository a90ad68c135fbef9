"""What the players' screen reads: one row of a save, with no secret in it.

The reader takes no lock, so that it can never hold up the GM. It checks instead that no write
overlapped its read, and tries again at its next look if one did.
"""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tacship import rules
from tacship.core.model import printable
from tacship.core.ruleset import RuleSet
from tacship.core.state import Fight
from tacship.core.view import LogLine, View
from tacship.files.folders import sqlite_address
from tacship.files.steps import Step

SCHEMA = "CREATE TABLE players (rules, fight, log)"
_LOG_LINES = 40
#: Where SQLite's header counts the commits to a file.
_CHANGE_COUNTER = slice(24, 28)


class Broadcast(NamedTuple):
    view: View
    log: tuple[LogLine, ...]


def public_log(steps: Iterable[Step]) -> tuple[LogLine, ...]:
    """The last lines that the players may see, given the steps from the latest back."""
    lines = (line for step in steps for line in reversed(step.lines) if line.players)
    latest = [LogLine(line.players, line.players, line.tone) for line in islice(lines, _LOG_LINES)]
    return tuple(reversed(latest))


def publish(
    database: sqlite3.Connection, ruleset: RuleSet, fight: Fight, steps: Iterable[Step]
) -> None:
    known = ruleset.as_players_know(fight).model_dump_json(exclude_defaults=True)
    log = json.dumps([line[1:] for line in public_log(steps)], ensure_ascii=False)
    query = "REPLACE INTO players (rowid, rules, fight, log) VALUES (1, ?, ?, ?)"
    database.execute(query, (ruleset.name, known, log))


class Follower:
    """Looks at one save again and again, and reads it only when it has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.latest: Broadcast | None = None
        self._stamp: bytes | None = None

    def _commits(self) -> bytes:
        with self.path.open("rb", buffering=0) as file:
            return file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER]

    def look(self) -> bool:
        """Say whether there is something new in `latest`."""
        try:
            stamp = self._commits()
            if stamp == self._stamp:
                return False
            mid_write = self.path.with_name(f"{self.path.name}-journal").exists()
            # A journal that a crash left behind must not keep the screen blank.
            if mid_write and self.latest is not None:
                return False
            fresh = self._read()
            if self._commits() != stamp:
                return False
        except (OSError, sqlite3.Error, ValueError, TypeError):
            return False
        changed, self.latest = fresh != self.latest, fresh
        self._stamp = None if mid_write else stamp
        return changed

    def _read(self) -> Broadcast:
        address = f"{sqlite_address(self.path)}?immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as database:
            name, fight, log = database.execute("SELECT * FROM players").fetchone()
        if name not in rules.NAMES:
            raise ValueError(name)
        ruleset = rules.load(name)
        lines = (LogLine(printable(text), "", tone) for text, tone in json.loads(log))
        return Broadcast(ruleset.view(ruleset.state.model_validate_json(fight), None), tuple(lines))
