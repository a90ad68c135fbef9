"""The data folder and the bundled encounters, and file names that work on every system."""

import os
import re
from contextlib import suppress
from pathlib import Path, PurePath
from urllib.parse import quote, unquote_to_bytes

from platformdirs import user_data_path

from tacship.core.names import slug

_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]")


def data_folder(name: str) -> Path:
    """Return a subfolder such as "fights", "parties" or "library". It may not exist yet."""
    home = os.environ.get("TACSHIP_HOME")
    return (Path(home) if home else user_data_path("tacship", appauthor=False)) / name


def bundled_encounters() -> Path:
    """Return their folder: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    inside = package / "encounters"
    return inside if inside.is_dir() else package.parent / "encounters"


def files_in(folder: Path, suffix: str) -> list[Path]:
    return [folder / name for name in stats_in(folder, suffix)]


def stats_in(folder: Path, suffix: str) -> dict[str, os.stat_result]:
    """Stat a folder's files, in order of name. pathlib is slow to list a library of thousands."""
    stats = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            # On a stick or a share, macOS keeps each file's metadata beside it as ._NAME.
            if entry.name.lower().endswith(suffix) and not entry.name.startswith("._"):
                with suppress(OSError):
                    if entry.is_file():
                        stats[entry.name] = entry.stat()
    return dict(sorted(stats.items()))


def file_stem(name: str) -> str:
    return "".join(char for char in slug(name) if char.isalnum() or char == "-")[:60]


def is_device(path: PurePath) -> bool:
    """Return whether Windows takes the name for a device. Files travel, so no system uses one."""
    return _DEVICE.fullmatch(path.name.partition(".")[0].rstrip().lower()) is not None


def sqlite_address(path: PurePath) -> str:
    """Return a path's URI with no host. Python gives a Windows share one, and SQLite refuses it."""
    address = path.as_uri()
    return address if address.startswith("file:///") else f"file://{address.removeprefix('file:')}"


def relative_path(target: Path, folder: Path) -> str:
    """Return the way from a folder to a file, with forward slashes."""
    try:
        return Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On Windows, another drive has no relative path.
        return target.resolve().as_posix()


def path_as_text(path: Path) -> str:
    """Return the absolute path URL-quoted, because a file's name need not be valid Unicode."""
    return quote(os.fsencode(path.resolve()))


def path_from_text(text: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(text)))
