"""Bringing a save of an earlier format up to date, with all of its history.

A migration works on tables and plain JSON. It never uses the models, which go on changing.
"""

import filecmp
import os
import re
import shutil
import sqlite3
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from tacship.files import links
from tacship.files.folders import data_folder, path_as_text, path_from_text
from tacship.files.saves import state_parts


class Migration(NamedTuple):
    #: Changes the tables, given the path of the save.
    tables: Callable[[sqlite3.Connection, Path], None] | None = None
    #: Changes each stored part of every state, given the name of the rule set.
    state: Callable[[str], state_parts.Change] | None = None


def _tables_to_format_2(database: sqlite3.Connection, path: Path) -> None:
    for statement in (
        "ALTER TABLE fight ADD COLUMN revision DEFAULT 0",
        "ALTER TABLE fight ADD COLUMN moved_to",
        "ALTER TABLE steps ADD COLUMN library",
        "ALTER TABLE steps ADD COLUMN from_file",
        "ALTER TABLE steps ADD COLUMN carry",
        "CREATE TABLE carries"
        " (id INTEGER PRIMARY KEY, state, skipped, new_party, before, after, applied)",
    ):
        database.execute(statement)
    from_file: dict[int | None, int] = {}
    rows = database.execute("SELECT number, parent, state, command FROM steps ORDER BY number")
    for number, parent, state, command in rows.fetchall():
        verb = command.lower().rstrip("! ").removesuffix(" anyway")
        # What the file said was not kept, so the state that it led to stands in.
        from_file[number] = state if parent is None or verb == "reload" else from_file[parent]
        carry = None
        # An amendment copies the steps that follow it, but its carry wrote nothing.
        if verb == "carry" and not _is_amended(database, number):
            query = "INSERT INTO carries (state, skipped, applied) VALUES (?, '[]', 1)"
            carry = database.execute(query, (state,)).lastrowid
        query = "UPDATE steps SET from_file = ?, carry = ? WHERE number = ?"
        database.execute(query, (from_file[number], carry, number))
    (source,) = database.execute("SELECT source FROM fight").fetchone()
    if not source.startswith(links.BUNDLED):
        source = path_as_text(_find_encounter(path.resolve(), path_from_text(source)))
    database.execute("UPDATE fight SET source = ?", (links.link(source, path),))


def _is_amended(database: sqlite3.Connection, number: int) -> bool:
    query = "SELECT max(joined) FROM steps WHERE number IN (?, ?)"
    return bool(database.execute(query, (number - 1, number)).fetchone()[0])


def _find_encounter(save: Path, encounter: Path) -> Path:
    """Format 1 kept a whole path, which is stale if the folder has been copied or moved since."""
    inner = Path(*encounter.parts[-2:])
    if not links.in_data_folder(save):
        nearby = [save.parent / encounter.name, save.parent / inner, save.parent.parent / inner]
    else:
        nearby = [encounter, data_folder("") / inner]
    if encounter in nearby and encounter.is_file():
        return encounter
    return next((each for each in nearby if each.is_file()), encounter)


def _dice_to_format_2(keys: tuple[str, ...], data: Any) -> Any:
    """Format 1 read "2d6 3" as 2d63. That is refused now, so a save keeps what it was read as."""
    if isinstance(data, dict):
        return {key: _dice_to_format_2((key,), value) for key, value in data.items()}
    if isinstance(data, list):
        return [_dice_to_format_2(keys, item) for item in data]
    if isinstance(data, str) and keys[-1] in ("damage", "heal", "shields", "drain", "recharge"):
        return re.sub(r"(?<=\d) +(?=\d)", "", data)
    return data


def _state_to_format_3(ruleset: str, keys: tuple[str, ...], data: Any) -> Any:
    """An effect's `detail`, which was text, becomes its `payload`. One with uses is `once`."""
    if len(keys) == 2 and keys[0] == "combatants":
        for effect in (*data.get("effects", ()), *data.get("pending", ())):
            if payload := _payload(ruleset, effect["name"], effect.pop("detail", "")):
                effect["payload"] = payload
            if ruleset == "narrative" and "value" in effect and payload != {"mark": "exposed"}:
                effect["once"] = True
    return data


def _payload(ruleset: str, name: str, detail: str) -> dict[str, Any] | None:
    first, _, second = detail.partition(" ")
    match ruleset, name:
        case "void", "course":
            return {"rams": detail == "ram"}
        case _ if not detail:
            return None
        case "narrative", _:
            return {"mark": detail}
        case "void", "drifting":
            return {"toward": [int(first), int(second)]}
        case "tactical", "tethered":
            return {"to": detail}
        case "tactical", "Stick to Cover":
            return {"side": first, "behind": second}
        case "tactical", "snared deck":
            letters, column = detail.rstrip("0123456789"), 0
            for letter in letters:
                column = column * 26 + ord(letter) - ord("A") + 1
            return {"centre": [column - 1, int(detail.removeprefix(letters)) - 1]}
        case "tactical", "persistent":
            terms = re.findall(r"(-?\d+)(?:d(\d+))?", first)
            groups = [[int(number), int(sides)] for number, sides in terms if sides]
            bonus = sum(int(number) for number, sides in terms if not sides)
            return {"dice": [groups, bonus], "type": second}
    raise ValueError(f"the effect '{name}' has a detail that no release wrote")


#: By the format that each one starts from.
MIGRATIONS = {
    1: Migration(_tables_to_format_2, lambda _: _dice_to_format_2),
    2: Migration(state=lambda ruleset: partial(_state_to_format_3, ruleset)),
    # Formats 4 to 6 only add fields, whose defaults mean what their absence did.
    3: Migration(),
    4: Migration(),
    5: Migration(),
}


def migrate(database: sqlite3.Connection, path: Path, version: int) -> None:
    """Run one migration, inside the caller's transaction."""
    migration = MIGRATIONS[version]
    if migration.tables:
        migration.tables(database, path)
    if migration.state:
        (ruleset,) = database.execute("SELECT rules FROM fight").fetchone()
        _change_states(database, migration.state(ruleset))
    database.execute(f"PRAGMA user_version = {version + 1}")


def _change_states(database: sqlite3.Connection, change: state_parts.Change) -> None:
    columns = (("steps", "state"), ("steps", "from_file"), ("carries", "state"))
    query = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in columns)
    renumbered = state_parts.rewrite(database, [row[0] for row in database.execute(query)], change)
    database.create_function("renumbered", 1, renumbered.get)
    for table, column in columns:
        database.execute(f"UPDATE {table} SET {column} = renumbered({column})")


def keep_copy(path: Path, version: int) -> None:
    """Back the file up beside itself, so that the release that wrote it can still open it."""
    for number in count(1):
        again = f"-{number}" if number > 1 else ""
        copy = path.with_name(f"{path.name}.format-{version}{again}")
        if not copy.exists():
            break
        if filecmp.cmp(path, copy, shallow=False):
            return
    unfinished = path.with_name(f"{path.name}.copying")
    with path.open("rb") as old, unfinished.open("wb") as new:
        shutil.copyfileobj(old, new)
        new.flush()
        os.fsync(new.fileno())
    unfinished.replace(copy)
