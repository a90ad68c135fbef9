"""Starting a fight from an encounter, and resuming one from its save."""

from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from tacship.core.commands.answers import Answers, Mode
from tacship.files.encounters.encounter_file import EncounterFile, is_file, path_of
from tacship.files.folders import data_folder, file_stem, files_in
from tacship.files.saves.finding import SUFFIX, is_save, saved_fights
from tacship.files.saves.lock_file import locked, locked_new
from tacship.files.saves.save import Save, continuation, read_heading
from tacship.files.text import FileProblem
from tacship.session.session import Session


class UnfinishedFight(NamedTuple):
    path: Path
    #: The encounter file has changed since the fight began.
    changed: bool


def resume(path: Path, copy: Path | None = None) -> Session:
    """Resume a saved fight. Given a `copy` path, play on in a copy and leave the save alone."""
    if copy is not None and copy.resolve() != path.resolve():
        save = Save.open(path)
        with locked_new(copy) as lock:
            save.move_to(copy)
            return Session(save, lock)
    read_heading(path)  # Leave no lock file beside something that is not a save.
    with locked(path) as lock:
        return Session(Save.open(path, to_play=True), lock)


def resume_from(path: Path, encounter: EncounterFile) -> Session:
    """Resume a save, and link it to this encounter in case the file has moved."""
    session = resume(path)
    if session.save.origin.source != encounter.origin.source:
        session.save.link_to(encounter.origin.source)
    return session


def start(
    encounter: EncounterFile, path: Path | None, seed: int | None = None, *, rehearse: bool = True
) -> Session:
    """Start a fight that is saved to `path`, or not saved at all if that is None."""
    seed = SystemRandom().getrandbits(48) if seed is None else seed
    fight = encounter.begin(seed, rehearse=rehearse)
    if path is None:
        return _begun(Session(Save.create(None, encounter.rules, fight, encounter.origin)))
    with locked_new(path) as lock:
        save = Save.create(path, encounter.rules, fight, encounter.origin, is_unplayed=True)
        return _begun(Session(save, lock))


def _begun(session: Session) -> Session:
    """Fire any event that is due as the fight opens."""
    if session.fight.round and session.fight.events:
        from tacship.core.goals.waiting import line_for_opening

        play = session.rules.play(session.fight, Answers(Mode.SCRIPT, {}), session.library)
        if line := line_for_opening(play):
            session.run(line, mode=Mode.SCRIPT)
    return session


def _stem(encounter: EncounterFile) -> str:
    return file_stem(encounter.file.path.stem)


def fresh_path(encounter: EncounterFile) -> Path:
    return next_path(_stem(encounter))


def next_path(stem: str) -> Path:
    """Return an unused path for a save in the data folder, such as STEM-2."""
    folder = data_folder("fights")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{stem}-{number}{SUFFIX}" for number in count(1))
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise FileProblem(
            f"{folder}: cannot be written ({error.strerror}); try --save PATH"
        ) from None


def unfinished(encounter: EncounterFile, at: Path | None = None) -> UnfinishedFight | None:
    """An encounter's latest unfinished fight: beside it, in the data folder, or at one path."""
    origin = encounter.origin
    beside: list[Path] = []
    if at is None:
        stem, folder = _stem(encounter), encounter.file.path.resolve().parent
        beside = [continuation(path) for path in files_in(folder, SUFFIX)]
        paths = [continuation(p) for p in saved_fights() if p.stem.rpartition("-")[0] == stem]
        paths = sorted([*paths, *beside], key=lambda path: -path.stat().st_mtime)
    else:
        paths = [at] if is_save(at) else []
    moved: list[UnfinishedFight] = []
    for path in paths:
        try:
            heading = read_heading(path)
        except FileProblem as problem:
            if path in beside:
                continue
            raise FileProblem(f"{problem}. To start afresh, add --new") from None
        changed = heading.digest != origin.digest
        # A fight in which nothing has happened is not worth a question.
        if heading.ended or (changed and not heading.played):
            continue
        if heading.source == origin.source:
            return UnfinishedFight(path, changed)
        was = path_of(heading.source)
        if was.name == encounter.file.path.name and not is_file(was):
            moved.append(UnfinishedFight(path, changed))
    return min(moved, key=lambda each: each.changed, default=None)
