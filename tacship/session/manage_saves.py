"""Renaming, copying and deleting saved fights. None of it touches one that is open elsewhere."""

from contextlib import closing
from pathlib import Path

from tacship.core.errors import Refusal
from tacship.files.saves.lock_file import locked, remove_lock
from tacship.files.text import FileProblem
from tacship.session import opening
from tacship.session.session import Session


def _retitle(session: Session, title: str) -> None:
    with closing(session):
        if refusal := session.run(f"title {title}").refusal:
            raise Refusal(refusal)


def rename(path: Path, title: str) -> None:
    _retitle(opening.resume(path), title)


def copy(path: Path) -> None:
    session = opening.resume(path, opening.next_path(path.stem.rpartition("-")[0]))
    _retitle(session, f"{session.fight.title} (copy)")


def delete(path: Path) -> None:
    with locked(path) as lock, closing(lock):
        try:
            path.unlink()
        except OSError as error:
            raise FileProblem(f"{path}: cannot be deleted ({error.strerror})") from None
    remove_lock(path)
