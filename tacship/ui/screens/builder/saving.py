"""Saving from the builder, with the offer of a copy when the files cannot be written."""

from collections.abc import Callable
from pathlib import Path

from textual.app import App

from tacship.core.models import printable
from tacship.core.names import listing
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.merging import Conflict
from tacship.files.text import FileProblem
from tacship.ui.screens.dialogs import confirm


def saved_names(paths: list[Path]) -> str:
    return printable(f"Saved {listing((path.name for path in paths), 'and')}")


def saved_where(paths: list[Path]) -> str:
    """List the file names and then their folders, since two whole paths may not fit."""
    if not paths:
        return "Nothing has changed since it was saved"
    folders = listing(dict.fromkeys(str(path.parent.absolute()) for path in paths), "and")
    return f"{saved_names(paths)}, in {printable(folders)}"


def save(app: App[object], editor: EncounterEditor, saved: Callable[[list[Path]], object]) -> None:
    """`saved` is called only once the work has been written, with the files that changed."""
    try:
        paths = editor.save()
    except Conflict as conflict:
        why = f"{conflict}. A copy keeps both versions."
        confirm(app, "Save a copy?", lambda: saved(editor.save_copies()), why)
    except FileProblem as problem:
        question = "Save a copy in your data folder?"
        confirm(app, question, lambda: saved(editor.save_in_data_folder()), str(problem))
    else:
        saved(paths)
