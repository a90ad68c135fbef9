"""Connecting to a save's SQLite file, and putting its errors into a GM's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tacship.files.folders import sqlite_address
from tacship.files.text import FileProblem

#: How long to wait for another program to let go of the file.
_TIMEOUT_SECONDS = 2.0


class SaveProblem(FileProblem):
    """A save cannot be read or written."""


class Busy(SaveProblem):
    def __init__(self, path: Path | None) -> None:
        super().__init__(f"{path}: it is busy, since another program is using it. Try again")


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, the database is in memory."""
    address = f"{sqlite_address(path.resolve())}?mode=rw" if path else ":memory:"
    database = sqlite3.connect(address, uri=True, timeout=_TIMEOUT_SECONDS, isolation_level=None)
    # On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
    database.execute("PRAGMA fullfsync = ON")
    return database


def copy(database: sqlite3.Connection, target: sqlite3.Connection) -> None:
    with database:
        # By itself, a backup would wait for ever on a file that is busy. A read gives up.
        database.execute("BEGIN")
        database.execute("SELECT 1 FROM sqlite_master").fetchall()
        database.backup(target)


def check_integrity(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise ValueError("its pages do not add up")


def _error_name(error: Exception) -> str:
    # Only an error that comes from SQLite itself has one.
    return getattr(error, "sqlite_errorname", "")


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
        cause = str(error).partition("\n")[0]
        if _error_name(error).startswith("SQLITE_BUSY"):
            raise Busy(path) from None
        if _error_name(error) == "SQLITE_CANTOPEN":
            raise SaveProblem(f"{path}: cannot be read ({cause})") from None
        message = f"{path}: this save is damaged ({cause}), and was left as it is"
        raise SaveProblem(message) from None


@contextmanager
def writing(path: Path | None) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise SaveProblem(f"{path}: already exists, and nothing is ever overwritten") from None
    except (sqlite3.Error, OSError) as error:
        if _error_name(error).startswith("SQLITE_BUSY"):
            raise Busy(path) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise SaveProblem(f"{path}: cannot be written ({cause})") from None


@contextmanager
def creating(path: Path | None) -> Iterator[sqlite3.Connection]:
    """Connect to a new file, which is deleted again if the block fails to fill it."""
    with writing(path):
        if path:
            path.touch(exist_ok=False)
        database = connect(path)
        try:
            yield database
        except (sqlite3.Error, FileProblem):
            database.close()
            if path:
                path.unlink()
            raise
