"""A fight in progress: one SQLite file, with every step that led to it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from tacship import rules
from tacship.core.models import printable
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.files import links
from tacship.files.encounters.encounter_file import Origin
from tacship.files.folders import path_as_text, path_from_text
from tacship.files.saves import carries, players_row, state_parts, steps
from tacship.files.saves.carries import Carry
from tacship.files.saves.database import (
    Busy,
    SaveProblem,
    check_integrity,
    connect,
    copy,
    creating,
    reading,
    writing,
)
from tacship.files.saves.finding import is_save
from tacship.files.saves.steps import Step
from tacship.files.text import FileProblem

#: Any change to a table or a saved model needs a new number, and a migration to it.
FORMAT = 6
_APPLICATION = int.from_bytes(b"tacs")
_HEADING = """SELECT rules, source, digest, step, title, round, ended,
    EXISTS (SELECT 1 FROM steps WHERE number = 1) FROM fight"""
_MOVED_TO = "SELECT moved_to FROM fight WHERE moved_to > ''"
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    "CREATE TABLE fight"
    " (rules, source, digest, step, title, round, ended, revision DEFAULT 0, moved_to)",
    steps.SCHEMA,
    players_row.SCHEMA,
    state_parts.SCHEMA,
    carries.SCHEMA,
)


class Heading(NamedTuple):
    """A save's summary, which is read without loading its state."""

    rules: str
    source: str
    digest: str
    step: int
    title: str
    round: int
    ended: bool
    #: It holds a command, even if that has been undone.
    played: bool
    format: int
    #: The fight went on in another file, which `continuation` finds.
    moved: bool


class Overtaken(SaveProblem):
    def __init__(self, path: Path | None) -> None:
        super().__init__(
            f"{path}: another tacship has written to it since it was opened here."
            " Open it again to go on from there, or keep this one with save PATH"
        )


def _heading(database: sqlite3.Connection, path: Path | None) -> Heading:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise ValueError("it is not a tacship fight")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    row: Any = () if version > FORMAT else database.execute(_HEADING).fetchone()
    if version > FORMAT or row[0] not in rules.NAMES:
        message = f"{path}: saved by a newer tacship, and left as it is. Upgrade to open it"
        raise FileProblem(message)
    moved = version > 1 and database.execute(_MOVED_TO).fetchone() is not None
    heading = Heading._make((*row, version, moved))
    source = links.follow(str(heading.source), path)
    return heading._replace(title=printable(heading.title), source=source)


def read_heading(path: Path) -> Heading:
    with reading(path), closing(connect(path)) as database:
        return _heading(database, path)


def continuation(path: Path) -> Path:
    """The save in which a fight went on after `save PATH`, if it is still there, or else this."""
    seen = {path}
    # Format 1 has no such column, and a save that cannot be read is reported when it is opened.
    with suppress(sqlite3.Error):
        while True:
            with closing(connect(path)) as database:
                row = database.execute(_MOVED_TO).fetchone()
            later = path_from_text(links.follow(str(row[0]), path)) if row else path
            if later in seen or not is_save(later):
                break
            seen.add(later)
            path = later
    return path


class Save:
    """An open save. With no path it lives in memory, so that a script can still undo."""

    def __init__(
        self, path: Path | None, database: sqlite3.Connection, ruleset: AnyRuleSet, origin: Origin
    ) -> None:
        self.rules = ruleset
        self.origin = origin
        self.step = -1
        self._state = state_parts.NOTHING
        self._use(path, database, 0)

    def _use(self, path: Path | None, database: sqlite3.Connection, revision: int) -> None:
        self.path = path
        self._database = database
        self._steps = steps.Steps(database)
        #: How many times the file had been written to when we last looked.
        self._revision = revision

    @property
    def fight(self) -> Fight:
        fight: Fight = self._state.value
        return fight

    @classmethod
    def create(
        cls,
        path: Path | None,
        ruleset: AnyRuleSet,
        fight: Fight,
        origin: Origin,
        *,
        is_unplayed: bool = False,
    ) -> Self:
        """A fight that `is_unplayed` has nothing to lose, so launch does not wait for the disk."""
        with creating(path) as database:
            database.execute(f"PRAGMA synchronous = {'OFF' if is_unplayed else 'FULL'}")
            database.execute("BEGIN")
            for statement in (*_SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                database.execute(statement)
            query = "INSERT INTO fight (rules, source, digest) VALUES (?, ?, ?)"
            database.execute(query, (ruleset.name, links.link(origin.source, path), origin.digest))
            save = cls(path, database, ruleset, origin)
            save.append([(fight, Step(""))])
            # The first command's sync covers the whole file.
            database.execute("PRAGMA synchronous = FULL")
        return save

    @classmethod
    def open(cls, path: Path, *, glance: bool = False, to_play: bool = False) -> Self:
        """Read the current step. Nothing is replayed.

        Unless it is only for a `glance`, the rest of the file is checked for damage.
        A save of an earlier format is migrated: in place if it is `to_play`, and else in memory.
        """
        with reading(path):
            database = connect(path)
            try:
                heading = _heading(database, path)
                if not glance:
                    check_integrity(database)
                if heading.format < FORMAT and not to_play:
                    with closing(database) as on_disk:
                        database = connect(None)
                        copy(on_disk, database)
                origin = Origin(heading.source, heading.digest)
                save = cls(path, database, rules.load(heading.rules), origin)
                if heading.format < FORMAT:
                    save._migrate(path, heading, keep_copy=to_play)
                else:
                    save._load(heading.step)
            except BaseException:
                database.close()
                raise
        return save

    def _load(self, step: int) -> None:
        (self._revision,) = self._database.execute("SELECT revision FROM fight").fetchone()
        self.step, self._state = step, self._read_state(self.step_at(step).state)

    def _migrate(self, path: Path, heading: Heading, *, keep_copy: bool) -> None:
        """Migrate in one transaction, so a kill or a failure leaves the file in its old format."""
        from tacship.files.saves import migrations

        with writing(path), self._database:
            if keep_copy:
                migrations.keep_copy(path, heading.format)
            self._database.execute("BEGIN IMMEDIATE")
            for version in range(heading.format, FORMAT):
                migrations.migrate(self._database, path, version)
            self._load(heading.step)
            self._set_current(self.step, self.fight)
        self.origin = self.origin._replace(source=_heading(self._database, path).source)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with writing(self.path), self._database:
                if not self._database.in_transaction:
                    self._database.execute("BEGIN IMMEDIATE")
                # The lock file keeps out a second writer, but anyone can delete it.
                query = "UPDATE fight SET revision = revision + 1 WHERE revision = ?"
                if not self._database.execute(query, (self._revision,)).rowcount:
                    raise Overtaken(self.path)
                yield
        except BaseException:
            self._steps.uncache_from(self.step + 1)
            raise
        self._revision += 1

    def _set_current(self, step: int, fight: Fight) -> None:
        facts = (step, fight.title, fight.round, fight.outcome is not None)
        query = "UPDATE fight SET step = ?, title = ?, round = ?, ended = ?, moved_to = NULL"
        self._database.execute(query, facts)
        if self.path:
            players_row.publish(self._database, self.rules, fight, self._back_from(step))

    def append(self, played: Sequence[tuple[Fight, Step]], after: int | None = None) -> None:
        """Add steps that are undone as one, in place of any that were undone.

        They follow the current step, or else the earlier one `after`.
        """
        number, state = self.step, self._state
        parent = number if after is None and number >= 0 else after
        with self._transaction():
            self._steps.drop_from(number + 1)
            from_file = 0 if parent is None else self._steps[parent].from_file
            for fight, step in played:
                number += 1
                state = state_parts.store(self._database, fight, state)
                from_file = step.from_file or from_file or state.id
                joined = number < self.step + len(played)
                step = step._replace(number=number, parent=parent, joined=joined, round=fight.round)
                self._steps.add(step._replace(state=state.id, from_file=from_file))
                parent = number
            self._set_current(number, state.value)
        self.step, self._state = number, state

    def store(self, fight: Fight) -> int:
        """Keep a state that is not a step's own, and return its id."""
        with self._transaction():
            return state_parts.store(self._database, fight, self._state).id

    def neighbour(self, direction: int) -> tuple[int, str] | None:
        """Where an undo (-1) or a redo (1) would lead, and what it would take or bring back."""
        with reading(self.path):
            number = self.step + direction
            while (step := self._steps.get(number)) and step.joined:
                number += direction
            if step is None:
                return None
            first = self._steps[min(number, self.step) + 1]
            amended = first.parent != first.number - 1
            return number, f"the amendment to {first.command}" if amended else first.command

    def go_to(self, number: int) -> None:
        state = self._read_state(self.step_at(number).state)
        with self._transaction():
            self._set_current(number, state.value)
        self.step, self._state = number, state

    def step_at(self, number: int) -> Step:
        with reading(self.path):
            return self._steps[number]

    def fight_at(self, number: int) -> Fight:
        return self.stored(self.step_at(number).state)

    def stored(self, state: int) -> Fight:
        fight: Fight = self._read_state(state).value
        return fight

    def _read_state(self, state: int) -> state_parts.StoredPart:
        with reading(self.path):
            return state_parts.load(self._database, state, self.rules.state, self._state)

    def history(self) -> Iterator[Step]:
        """The commands that led to the fight as it stands, the latest first."""
        return self._back_from(self.step)

    def _back_from(self, step: int) -> Iterator[Step]:
        with reading(self.path):
            yield from self._steps.back_from(step)

    def recent_commands(self, count: int) -> list[str]:
        return [step.command for step in islice(self.history(), count)][::-1]

    def carries(self) -> dict[int, Carry]:
        with reading(self.path):
            return carries.read_all(self._database)

    def add_carry(self, carry: Carry) -> int:
        with self._transaction():
            return carries.add(self._database, carry)

    def mark_carry(self, key: int, applied: bool | None) -> None:
        with self._transaction():
            carries.mark(self._database, key, applied)

    def link_to(self, source: str) -> None:
        """Record where the encounter file is."""
        with self._transaction():
            query = "UPDATE fight SET source = ?"
            self._database.execute(query, (links.link(source, self.path),))
        self.origin = self.origin._replace(source=source)

    def set_digest(self, digest: str) -> None:
        """Record what the encounter file says now, after a change that is nothing to the fight."""
        with self._transaction():
            self._database.execute("UPDATE fight SET digest = ?", (digest,))
        self.origin = self.origin._replace(digest=digest)

    def is_whole(self) -> bool:
        """Say whether the file still holds this fight. It may have been cut short, or overtaken."""
        try:
            with reading(self.path):
                check_integrity(self._database)
                return steps.Steps(self._database)[self.step].state == self._state.id
        except Busy:
            raise
        except FileProblem:
            return False

    def start_over_at(self, path: Path, opening: Fight) -> None:
        """Carry on in a new file, with one step from the fight's opening to where it stands."""
        fresh = self.create(path, self.rules, opening, self.origin)
        fresh.append([(self.fight, Step("the fight so far"))])
        self.close()
        self._use(path, fresh._database, fresh._revision)
        self.step, self._state = fresh.step, fresh._state

    def move_to(self, path: Path, *, leave_address: bool = False) -> None:
        """Copy every step to a new file and carry on there. It works even if ours was deleted.

        With `leave_address`, the old file says where, so that it is not resumed by mistake.
        """
        with creating(path) as database:
            copy(self._database, database)
            moved = Save(path, database, self.rules, self.origin)
            moved._load(self.step)
            moved.link_to(self.origin.source)
            moved.go_to(self.step)
        if leave_address:
            # The old file may be on a full disk, or in use by another tacship.
            with suppress(SaveProblem), self._transaction():
                address = links.link(path_as_text(path), self.path)
                self._database.execute("UPDATE fight SET moved_to = ?", (address,))
        self.close()
        self._use(path, moved._database, moved._revision)
