"""The writer's lock: an open transaction on an empty database beside the save.

SQLite's locks work on every system, and are dropped when their process ends, however it ends.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tacship.files.folders import is_device
from tacship.files.text import FileProblem


class Unwritable(FileProblem):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: cannot be written; check that its folder can be")


@contextmanager
def locked(path: Path) -> Iterator[sqlite3.Connection]:
    """Take the lock. It is held until it is closed, unless the block fails."""
    with ExitStack() as on_failure:
        try:
            lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)
            on_failure.callback(lock.close)
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        # Resolving fails on a loop of links, and on Windows for a drive that is not ready.
        except (sqlite3.Error, OSError, RuntimeError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise FileProblem(f"{path}: open in another tacship; close that first") from None
            raise Unwritable(path) from None
        yield lock
        on_failure.pop_all()


@contextmanager
def locked_new(path: Path) -> Iterator[sqlite3.Connection]:
    """Take the lock of a save that is about to be made. A failure leaves no file behind."""
    if is_device(path):
        raise FileProblem(f"{path}: Windows takes that name for a device, so pick another")
    if os.path.lexists(path):
        raise FileProblem(f"{path}: already exists, and nothing is ever overwritten")
    with locked(path) as lock:
        try:
            yield lock
        except BaseException:
            lock.close()
            remove_lock(path)
            raise


def remove_lock(path: Path) -> None:
    with suppress(OSError):
        Path(f"{path.resolve()}.lock").unlink()
