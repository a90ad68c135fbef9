"""A fight in progress: one SQLite file, with every step that led to it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

from tacship import rules
from tacship.core.model import printable
from tacship.core.ruleset import RuleSet
from tacship.core.state import Fight
from tacship.files import broadcast, parts, steps
from tacship.files.encounters import Origin
from tacship.files.folders import sqlite_address
from tacship.files.steps import Step
from tacship.files.text import FileProblem

FORMAT = 1

_APPLICATION = int.from_bytes(b"tacs")
_HEADING = "SELECT *, EXISTS (SELECT 1 FROM steps WHERE number = 1) FROM fight"
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE fight (rules, source, digest, step, title, round, ended)",
    steps.SCHEMA,
    broadcast.SCHEMA,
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


def _connect(path: Path | None) -> sqlite3.Connection:
    address = f"{sqlite_address(path.resolve())}?mode=rw" if path else ":memory:"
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


def _look_over(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise ValueError("its pages do not add up")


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
        origin: Origin,
        step: int,
        state: parts.Part,
    ) -> None:
        self.path = path
        self.rules = ruleset
        self.origin = origin
        self.step = step
        self._database = database
        self._steps = steps.Steps(database)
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
            save = cls(path, database, ruleset, origin, -1, parts.NOTHING)
            try:
                database.execute("BEGIN")
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute(
                    "INSERT INTO fight (rules, source, digest) VALUES (?, ?, ?)",
                    (ruleset.name, *origin),
                )
                save.append([(fight, Step(""))])
            except (sqlite3.Error, FileProblem):
                database.close()
                if path:
                    path.unlink()
                raise
        return save

    @classmethod
    def open(cls, path: Path, *, glance: bool = False) -> Self:
        """Read the current step. Nothing is replayed, and nothing is written.

        Unless it is only for a `glance`, the rest of the file is looked over for damage.
        """
        with _reading(path):
            database = _connect(path)
            try:
                heading = _heading(database, path)
                if not glance:
                    _look_over(database)
                ruleset, origin = rules.load(heading.rules), Origin(heading.source, heading.digest)
                save = cls(path, database, ruleset, origin, heading.step, parts.NOTHING)
                save._state = save._read_state(heading.step)
            except BaseException:
                database.close()
                raise
        return save

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with _writing(self.path), self._database:
            if not self._database.in_transaction:
                self._database.execute("BEGIN IMMEDIATE")
            try:
                yield
            except BaseException:
                self._steps.forget(self.step + 1)
                raise

    def _point_at(self, step: int, fight: Fight) -> None:
        facts = (step, fight.title, fight.round, fight.outcome is not None)
        self._database.execute("UPDATE fight SET step = ?, title = ?, round = ?, ended = ?", facts)
        if self.path:
            broadcast.publish(self._database, self.rules, fight, self._steps.back_from(step))

    def append(self, played: Sequence[tuple[Fight, Step]], after: int | None = None) -> None:
        """Add steps that are undone as one, in place of any that were undone.

        They follow the current step, or else the earlier one `after`.
        """
        number, state = self.step, self._state
        parent = (None if number < 0 else number) if after is None else after
        with self._transaction():
            self._steps.drop_from(number + 1)
            for fight, step in played:
                number += 1
                state = parts.store(self._database, fight, state)
                joined = number < self.step + len(played)
                placed = step._replace(number=number, parent=parent, joined=joined)
                self._steps.add(placed._replace(round=fight.round, state=state.id))
                parent = number
            self._point_at(number, state.value)
        self.step, self._state = number, state

    def neighbour(self, direction: int) -> tuple[int, str] | None:
        """Where an undo (-1) or a redo (1) would lead, and what it would take or bring back."""
        with _reading(self.path):
            number = self.step + direction
            while (step := self._steps.get(number)) and step.joined:
                number += direction
            if step is None:
                return None
            first = self._steps[min(number, self.step) + 1]
            amended = first.parent != first.number - 1
            return number, f"the amendment to {first.command}" if amended else first.command

    def go_to(self, number: int) -> None:
        state = self._read_state(number)
        with self._transaction():
            self._point_at(number, state.value)
        self.step, self._state = number, state

    def fight_at(self, number: int) -> Fight:
        fight: Fight = self._read_state(number).value
        return fight

    def _read_state(self, number: int) -> parts.Part:
        with _reading(self.path):
            part = self._steps[number].state
            return parts.load(self._database, part, self.rules.state, self._state)

    def history(self) -> Iterator[Step]:
        """The commands that led to the fight as it stands, the latest first."""
        with _reading(self.path):
            yield from self._steps.back_from(self.step)

    def recent_commands(self, count: int) -> list[str]:
        return [step.command for step in islice(self.history(), count)][::-1]

    def is_whole(self) -> bool:
        """Say whether the file still holds the fight, which something else may have cut short."""
        try:
            with _reading(self.path):
                _look_over(self._database)
                return _heading(self._database, self.path).step == self.step
        except FileProblem:
            return False

    def start_over_at(self, path: Path) -> None:
        """Carry on in a new file that begins with the fight as it stands."""
        fresh = self.create(path, self.rules, self.fight, self.origin)
        self.close()
        self.path, self.step, self._state = path, fresh.step, fresh._state
        self._database, self._steps = fresh._database, fresh._steps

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
        self.path, self._database, self._steps = path, copy, steps.Steps(copy)
