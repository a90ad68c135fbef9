"""Small choices that are remembered between runs. Losing one is harmless, so errors are ignored."""

from contextlib import suppress

from tacship.files.folders import data_folder

#: Set while the players' table is open, and so still set after quitting with it open.
TABLE_IS_OPEN = "table-is-open"


def read(name: str) -> str:
    with suppress(OSError, ValueError):
        return (data_folder("settings") / name).read_text(encoding="utf-8").strip()
    return ""


def write(name: str, value: str) -> None:
    with suppress(OSError):
        data_folder("settings").mkdir(parents=True, exist_ok=True)
        (data_folder("settings") / name).write_text(value, encoding="utf-8")
