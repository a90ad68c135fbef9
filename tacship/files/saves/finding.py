"""Finding saved fights, without opening them."""

from pathlib import Path

from tacship.core.names import slug, suggest
from tacship.files import links, settings
from tacship.files.folders import data_folder, path_as_text, path_from_text, stats_in
from tacship.files.text import FileProblem

SUFFIX = ".tacship"
_MAGIC = b"SQLite format 3\0"


def is_save(path: Path) -> bool:
    try:
        # Looking into a pipe would use up the start of the encounter that it carries.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(len(_MAGIC)) == _MAGIC
    except OSError:
        return False


def saved_fights() -> list[Path]:
    """Return the saves in the data folder, the latest first."""
    folder = data_folder("fights")
    latest = sorted(stats_in(folder, SUFFIX).items(), key=lambda each: -each[1].st_mtime)
    # An empty file is a fight that was stopped while it was being made.
    return [folder / name for name, stat in latest if stat.st_size]


def find_save(name: str) -> Path:
    """Find a save by its path, its name in the data folder, or its encounter's name."""
    if is_save(Path(name)):
        return Path(name)
    paths, key = saved_fights(), slug(name.removesuffix(SUFFIX).removesuffix(".toml"))
    for path in paths:
        if key in (path.stem, path.stem.rpartition("-")[0]):
            return path
    hint = suggest(key, (path.stem for path in paths), always=True)
    raise FileProblem(f"{name}: not a saved fight{hint}")


def mark_in_progress(path: Path) -> None:
    settings.write("fight", links.link(path_as_text(path), data_folder("settings") / "fight"))


def fight_in_progress() -> Path | None:
    """Return the save that was last opened on the GM's screen, wherever it is kept."""
    marked = settings.read("fight")
    if not marked:
        return None
    return path_from_text(links.follow(marked, data_folder("settings") / "fight"))
