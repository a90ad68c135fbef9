"""The writer's lock. The system drops it when its process ends, however that happens."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from tacship.files.text import FileProblem


class Lock(Protocol):
    def release(self) -> None: ...


@contextmanager
def locked(path: Path) -> Iterator[Lock]:
    """Take the lock, and keep it after the block unless the block fails."""
    from filelock import FileLock, Timeout  # A script that saves nothing skips this import.

    try:
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise FileProblem(
            f"{path}: this fight is open in another tacship; close that one first"
        ) from None
    except OSError as error:
        raise FileProblem(f"{path}: cannot be written ({error.strerror})") from None
    try:
        yield lock
    except BaseException:
        lock.release()
        raise
