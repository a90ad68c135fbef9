"""Renaming, copying and deleting the GM's encounter files. A party file is never deleted."""

import os
import stat
from contextlib import closing, suppress
from pathlib import Path

from tacship.core.errors import Refusal
from tacship.core.models import plain_text, printable
from tacship.files.campaign.parties import is_party
from tacship.files.encounters.encounter_file import (
    EncounterFile,
    available_encounters,
    title_and_note,
)
from tacship.files.folders import bundled_encounters, data_folder, relative_path
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft, unused_path
from tacship.files.toml.reading import TomlFile
from tacship.session import opening

_BUNDLED = "It comes with tacship, so it cannot be {}. Press c for a copy of your own"


def _is_bundled_folder(folder: Path) -> bool:
    return folder.resolve() == bundled_encounters().resolve()


def _require_writable(path: Path) -> None:
    """Replacing or deleting a file needs only its folder's permission, so check its own."""
    try:
        mode = path.stat().st_mode
    except OSError as error:
        raise FileProblem(f"{path}: {error.strerror}") from None
    if not mode & stat.S_IWUSR:
        raise FileProblem(f"{path.name} is read-only. Press c for a copy that is not")


def _titled(draft: TomlDraft, title: str) -> TomlDraft:
    try:
        title = plain_text(title)
    except ValueError as error:
        raise Refusal(f"title: {error}") from None
    if not title:
        raise Refusal("Give the title")
    return draft.put(("title",), title)


def _party_of(path: Path) -> Path | None:
    """Return the party file that an encounter names. Raise FileProblem if it is not TOML."""
    name = TomlFile(path).tables.get("party")
    if not isinstance(name, str) or "\0" in name:
        return None
    return Path(os.path.realpath(path.parent / name.strip()))


def check_rename(path: Path) -> None:
    if _is_bundled_folder(path.resolve().parent):
        raise Refusal(_BUNDLED.format("renamed"))
    _require_writable(path)
    TomlFile(path)


def rename(path: Path, title: str) -> None:
    """Change its title. The file keeps its name, by which its saved fights find it."""
    check_rename(path)
    draft, waiting = _titled(TomlDraft.read(path), title), None
    with suppress(Refusal):
        waiting = opening.unfinished(EncounterFile(path))
    draft.write()
    if waiting and not waiting.changed:
        # If this fails, the GM is only asked whether to resume, as after any other change.
        with suppress(Refusal), closing(opening.resume(waiting.path)) as session:
            session.save.set_digest(EncounterFile(path).origin.digest)


def copy(path: Path) -> Path:
    """Copy it beside itself, or else into the data folder. The copy shares its party."""
    party, (title, _) = _party_of(path), title_and_note(path) or ("", "")
    text = _titled(TomlDraft.read(path), f"{title} (copy)").text
    if _is_bundled_folder(path.parent):
        stem = f"my-{path.stem}"
    else:
        stem = path.stem
        with suppress(FileProblem):
            return TomlDraft(unused_path(path.parent, stem), text).write().path
    draft = TomlDraft(unused_path(data_folder("encounters"), stem), text)
    if party:
        draft = draft.put(("party",), relative_path(party, draft.path.parent))
    return draft.write().path


def check_delete(path: Path) -> None:
    if _is_bundled_folder(path.parent):
        raise Refusal(_BUNDLED.format("deleted"))
    if reason := _why_it_is_a_party(path):
        raise Refusal(printable(f"{path.name} is not deleted: it {reason}"))
    if not path.is_symlink():
        _require_writable(path)


def _why_it_is_a_party(path: Path) -> str:
    """A party file is listed among the encounters if it has a title or cannot be read."""
    real = path.resolve()
    for other in (each for paths in available_encounters().values() for each in paths):
        with suppress(FileProblem):
            if _party_of(other) == real != other.resolve():
                return f"is the party of {other.name}"
    with suppress(FileProblem):
        if is_party(TomlFile(path)):
            return "is a party, which encounters may share"
    return ""


def delete(path: Path) -> None:
    """Delete this one file. If it is a link, what it leads to stays."""
    check_delete(path)
    try:
        path.unlink()
    except OSError as error:
        raise FileProblem(f"{path}: cannot be deleted ({error.strerror})") from None
