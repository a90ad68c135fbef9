"""A save's record of each `carry`.

It stands outside the steps, since a party file does not follow every undo and amendment.
"""

import json
import sqlite3
from typing import NamedTuple

SCHEMA = """CREATE TABLE carries
    (id INTEGER PRIMARY KEY, state, skipped, new_party, before, after, applied)"""


class Carry(NamedTuple):
    #: The stored state whose damage it wrote.
    state: int
    #: What it could not write, as a combatant's id and a key. That is still new the next time.
    skipped: frozenset[tuple[str, str]]
    #: The file that it made in the data folder, for an encounter that names no party.
    new_party: str | None
    #: The file's text. `before` is None for a new file, and both are if they were not recorded.
    before: str | None
    after: str | None
    #: Whether the party file holds it. None while that is being written, or after a crash then.
    applied: bool | None = None


def read_all(database: sqlite3.Connection) -> dict[int, Carry]:
    """Return every carry by its id, the latest first."""
    carries = {}
    for key, state, skipped, *rest in database.execute("SELECT * FROM carries ORDER BY id DESC"):
        pairs = frozenset((who, field) for who, field in json.loads(skipped))
        carries[key] = Carry(state, pairs, *rest)
    return carries


def add(database: sqlite3.Connection, carry: Carry) -> int:
    row = (carry.state, json.dumps(sorted(carry.skipped)), *carry[2:])
    added = database.execute("INSERT INTO carries VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
    return added.lastrowid or 0


def mark(database: sqlite3.Connection, key: int, applied: bool | None) -> None:
    database.execute("UPDATE carries SET applied = ? WHERE id = ?", (applied, key))
