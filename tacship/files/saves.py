"""A fight in progress: one SQLite file, with every step that led to it."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from tacship import rules
from tacship.core.model import printable
from tacship.core.play import Throw
from tacship.core.ruleset import RuleSet
from tacship.core.state import Fight
from tacship.core.view import LogLine
from tacship.files import parts
from tacship.files.encounters import Origin
from tacship.files.folders import data_folder, files_in
from tacship.files.text import FileProblem

SUFFIX = ".tacship"
FORMAT = 1

_APPLICATION = int.from_bytes(b"tacs")
_MAGIC = b"SQLite format 3\0"
_HEADING = "SELECT *, EXISTS (SELECT 1 FROM steps WHERE number = 1) FROM fight"
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE fight (rules, source, digest, step, title, round, ended)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, command, replies, dice, round, log, state)",
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, digest UNIQUE, body)",
)


class Heading(NamedTuple):
    """What can be said of a save without reading its state."""

    rules: str
    source: str
    digest: str
    step: int
    title: str
    round: int
    ended: bool
    #: It holds a command, even if that has been undone.
    played: bool


class Step(NamedTuple):
    command: str
    replies: Mapping[str, str]
    throws: tuple[Throw, ...]
    lines: tuple[LogLine, ...]


def is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(len(_MAGIC)) == _MAGIC
    except OSError:
        return False


def saved_fights() -> list[Path]:
    """Those in the data folder, the latest first."""
    paths = [(path.stat(), path) for path in files_in(data_folder("fights"), SUFFIX)]
    # An empty file is a fight that was stopped while it was being made.
    return [path for stat, path in sorted(paths, key=lambda p: -p[0].st_mtime) if stat.st_size]


def _connect(path: Path | None) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
    return sqlite3.connect(address, uri=True, timeout=2, isolation_level=None)


@contextmanager
def _reading(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
        cause = str(error).partition("\n")[0]
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_BUSY", "SQLITE_CANTOPEN"):
            raise FileProblem(f"{path}: cannot be read ({cause})") from None
        raise FileProblem(
            f"{path}: this save is damaged ({cause}), and was left as it is"
        ) from None


@contextmanager
def _writing(path: Path | None) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise FileProblem(f"{path}: already exists, and nothing is ever overwritten") from None
    except (sqlite3.Error, OSError) as error:
        raise FileProblem(
            f"{path}: cannot be written ({getattr(error, 'strerror', error)})"
        ) from None


def _heading(database: sqlite3.Connection, path: Path | None) -> Heading:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise ValueError("it is not a tacship fight")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    heading = None if version > FORMAT else Heading(*database.execute(_HEADING).fetchone())
    if heading is None or heading.rules not in rules.NAMES:
        raise FileProblem(
            f"{path}: saved by a newer tacship, and left as it is. Upgrade to open it"
        )
    return heading._replace(title=printable(heading.title))


def read_heading(path: Path) -> Heading:
    with _reading(path), closing(_connect(path)) as database:
        return _heading(database, path)


class Save:
    """With no path it lives in memory, so that a script can undo in the same way."""

    def __init__(
        self,
        path: Path | None,
        database: sqlite3.Connection,
        ruleset: RuleSet,
        step: int,
        state: parts.Part,
    ) -> None:
        self.path = path
        self.rules = ruleset
        self.step = step
        self._database = database
        self._state = state

    @property
    def fight(self) -> Fight:
        fight: Fight = self._state.value
        return fight

    @classmethod
    def create(cls, path: Path | None, ruleset: RuleSet, fight: Fight, origin: Origin) -> Self:
        with _writing(path):
            if path:
                path.touch(exist_ok=False)
            database = _connect(path)
            save = cls(path, database, ruleset, -1, parts.NOTHING)
            try:
                database.execute("BEGIN")
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute(
                    "INSERT INTO fight (rules, source, digest) VALUES (?, ?, ?)",
                    (ruleset.name, *origin),
                )
                save.append(fight, Step("", {}, (), ()))
            except (sqlite3.Error, FileProblem):
                database.close()
                if path:
                    path.unlink()
                raise
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read the current step. Nothing is replayed, and nothing is written."""
        with _reading(path):
            database = _connect(path)
            try:
                heading = _heading(database, path)
                if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise ValueError("its pages do not add up")
                save = cls(path, database, rules.load(heading.rules), heading.step, parts.NOTHING)
                save._state = save._read_state(heading.step)
            except BaseException:
                database.close()
                raise
        return save

    @property
    def source(self) -> str:
        """The encounter that it came from."""
        with _reading(self.path):
            return _heading(self._database, self.path).source

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with _writing(self.path), self._database:
            if not self._database.in_transaction:
                self._database.execute("BEGIN IMMEDIATE")
            yield

    def _point_at(self, step: int, fight: Fight) -> None:
        facts = (step, fight.title, fight.round, fight.outcome is not None)
        self._database.execute("UPDATE fight SET step = ?, title = ?, round = ?, ended = ?", facts)

    def append(self, fight: Fight, step: Step) -> None:
        """Add a step after the current one, in place of any that were undone."""
        number = self.step + 1
        with self._transaction():
            self._database.execute("DELETE FROM steps WHERE number >= ?", (number,))
            state = parts.store(self._database, fight, self._state)
            replies, dice, log = (json.dumps(each, ensure_ascii=False) for each in step[1:])
            row = (number, step.command, replies, dice, fight.round, log, state.id)
            self._database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            self._point_at(number, fight)
        self.step, self._state = number, state

    def go_to(self, number: int) -> None:
        state = self._read_state(number)
        with self._transaction():
            self._point_at(number, state.value)
        self.step, self._state = number, state

    def _read_state(self, number: int) -> parts.Part:
        with _reading(self.path):
            query = "SELECT state FROM steps WHERE number = ?"
            (part,) = self._database.execute(query, (number,)).fetchone()
            return parts.load(self._database, part, self.rules.state, self._state)

    def command(self, number: int) -> str | None:
        with _reading(self.path):
            query = "SELECT command FROM steps WHERE number = ? AND number > 0"
            row = self._database.execute(query, (number,)).fetchone()
            return printable(row[0]) if row else None

    def recent_commands(self, count: int) -> list[str]:
        with _reading(self.path):
            query = "SELECT command FROM steps WHERE number > ? AND number <= ? ORDER BY number"
            rows = self._database.execute(query, (max(self.step - count, 0), self.step))
            return [printable(command) for (command,) in rows]

    def log(self, first: int, last: int) -> list[tuple[LogLine, ...]]:
        """The lines of each step in a range."""
        with _reading(self.path):
            query = "SELECT log FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
            return [
                tuple(
                    LogLine(printable(gm), printable(seen), tone)
                    for gm, seen, tone in json.loads(log)
                )
                for (log,) in self._database.execute(query, (first, last))
            ]

    def move_to(self, path: Path) -> None:
        """Copy every step to a new file and carry on there. It works even if ours was deleted."""
        with _writing(path):
            path.touch(exist_ok=False)
            copy = _connect(path)
            try:
                self._database.backup(copy)
            except sqlite3.Error:
                copy.close()
                path.unlink()
                raise
        self._database.close()
        self.path, self._database = path, copy
