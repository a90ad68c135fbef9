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
        return sorted(p for p in folder.iterdir() if p.suffix.lower() == suffix and p.is_file())
    except OSError:
        return []


def file_stem(name: str) -> str:
    return "".join(char for char in slug(name) if char.isalnum() or char == "-")[:60]


def path_as_text(path: Path) -> str:
    """Quoted, because a file's name need not be valid Unicode."""
    return quote(os.fsencode(path.resolve()))


def path_from_text(text: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(text)))
