"""A state stored as a tree of parts, so that what a step leaves unchanged is stored once."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from tacship.core.models import Frozen

SCHEMA = "CREATE TABLE parts (id INTEGER PRIMARY KEY, digest UNIQUE, body)"
#: Given the keys that lead to a part, such as ("combatants", "vex", "sheet"), and its JSON data
#: without the parts below it, returns that data as it should now be.
Change = Callable[[tuple[str, ...], Any], Any]


class StoredPart(NamedTuple):
    """A stored value and its row. The next step skips a value that is still the same object."""

    id: int
    value: Any
    children: Mapping[str, "StoredPart"]


NOTHING = StoredPart(0, object(), {})


def _children(value: Any) -> Mapping[str, Any]:
    if isinstance(value, Frozen):
        return {name: getattr(value, name) for name in value.STORED_APART}
    return value if isinstance(value, dict) else {}


def _digest(body: str) -> bytes:
    return hashlib.blake2b(body.encode(), digest_size=12).digest()


def store(database: sqlite3.Connection, value: Any, previous: StoredPart = NOTHING) -> StoredPart:
    if previous.value is value:
        return previous
    children = {
        key: store(database, child, previous.children.get(key, NOTHING))
        for key, child in _children(value).items()
    }
    if isinstance(value, Frozen):
        own = value.model_dump_json(exclude=set(children), exclude_defaults=True)
    else:
        own = json.dumps({} if children else value)
    ids = {key: child.id for key, child in children.items()}
    return StoredPart(_insert(database, own, ids), value, children)


def _insert(database: sqlite3.Connection, own: str, ids: Mapping[str, int]) -> int:
    body = f"[{own},{json.dumps(ids, separators=(',', ':'))}]"
    digest = _digest(body)
    known = database.execute("SELECT id FROM parts WHERE digest = ?", (digest,)).fetchone()
    if known:
        return int(known[0])
    added = database.execute("INSERT INTO parts (digest, body) VALUES (?, ?)", (digest, body))
    return added.lastrowid or 0


def _select(database: sqlite3.Connection, part: int) -> tuple[Any, dict[str, int]]:
    """A part's own data, and the ids of its children."""
    row = database.execute("SELECT digest, body FROM parts WHERE id = ?", (part,)).fetchone()
    if row is None or _digest(str(row[1])) != row[0]:
        raise ValueError("a part of it is missing or has changed")
    own, ids = json.loads(row[1])
    return own, ids


def rewrite(database: sqlite3.Connection, states: Iterable[int], change: Change) -> dict[int, int]:
    """Store each state again as changed, and return its new id. A shared part is changed once."""

    @cache
    def rewritten(part: int, keys: tuple[str, ...]) -> int:
        own, ids = _select(database, part)
        children = {key: rewritten(child, (*keys, key)) for key, child in ids.items()}
        text = json.dumps(change(keys, own), separators=(",", ":"), ensure_ascii=False)
        return _insert(database, text, children)

    return {state: rewritten(state, ()) for state in states}


def load(
    database: sqlite3.Connection, part: int, model: type[Frozen], previous: StoredPart = NOTHING
) -> StoredPart:
    """Read a state, sharing whatever it has in common with the one before. May raise ValueError."""
    raw = _read(database, part, previous)
    return _with_models(raw, model.model_validate(raw.value))


def _read(database: sqlite3.Connection, part: int, previous: StoredPart) -> StoredPart:
    if previous.id == part:
        return previous
    own, ids = _select(database, part)
    children = {
        key: _read(database, child, previous.children.get(key, NOTHING))
        for key, child in ids.items()
    }
    value = own | {key: child.value for key, child in children.items()} if children else own
    return StoredPart(part, value, children)


def _with_models(part: StoredPart, value: Any) -> StoredPart:
    """Swap the plain data that was read for the validated objects."""
    if part.value is value:
        return part
    values = _children(value)
    return StoredPart(
        part.id, value, {k: _with_models(child, values[k]) for k, child in part.children.items()}
    )
