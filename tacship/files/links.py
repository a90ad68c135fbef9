"""How a save names its encounter file, so that their folder can be copied or moved."""

import os
from pathlib import Path
from urllib.parse import quote

from tacship.files.folders import data_folder, path_from_text, relative_path

#: Starts the name of an encounter that is the same one wherever the program is installed.
BUNDLED = "bundled:"


def in_data_folder(path: Path) -> bool:
    return path.resolve().is_relative_to(data_folder("").resolve())


def link(source: str, save: Path | None) -> str:
    """Return an encounter's source as a save stores it: relative to the save's own folder.

    The data folder and the GM's own folders move apart, so between them the whole path is kept.
    """
    if save is None or source.startswith(BUNDLED):
        return source
    encounter = path_from_text(source)
    if in_data_folder(save) != in_data_folder(encounter):
        return source
    return quote(os.fsencode(relative_path(encounter, save.resolve().parent)))


def follow(stored: str, save: Path | None) -> str:
    """Return the source that a save's link leads to from where the save is now."""
    if save is None or stored.startswith(BUNDLED):
        return stored
    return quote(os.fsencode(os.path.normpath(save.resolve().parent / path_from_text(stored))))
