"""Where things are kept."""

import os
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from platformdirs import user_data_path

from tacship.core.names import slug


def data_folder(name: str) -> Path:
    """Such as "fights", "encounters", "parties" or "library". It may not exist yet."""
    home = os.environ.get("TACSHIP_HOME")
    return (Path(home) if home else user_data_path("tacship", appauthor=False)) / name


def bundled_encounters() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    inside = package / "encounters"
    return inside if inside.is_dir() else package.parent / "encounters"


def files_in(folder: Path, suffix: str) -> list[Path]:
    try:
        # On a stick or a share, macOS keeps each file's metadata beside it as ._NAME.
        paths = (path for path in folder.iterdir() if not path.name.startswith("._"))
        return sorted(path for path in paths if path.suffix.lower() == suffix and path.is_file())
    except OSError:
        return []


def file_stem(name: str) -> str:
    return "".join(char for char in slug(name) if char.isalnum() or char == "-")[:60]


def path_as_text(path: Path) -> str:
    """Quoted, because a file's name need not be valid Unicode."""
    return quote(os.fsencode(path.resolve()))


def path_from_text(text: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(text)))
