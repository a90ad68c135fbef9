"""What the user's library files held when they were last read and found sound.

Parsing a thousand files takes half a second, and this one a hundredth. It can be deleted.
"""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tacship.files.folders import data_folder, stats_in

#: A file changed again within one tick of its disk's clock would look unchanged.
_COARSEST_TICK_NS = 2_000_000_000

Tables = dict[str, Any]


def stamp_of(stat: os.stat_result) -> str | None:
    """It changes when the file or folder does. One that has only just changed has none."""
    settled = abs(time.time_ns() - stat.st_mtime_ns) > _COARSEST_TICK_NS
    return f"{stat.st_size}:{stat.st_mtime_ns}" if settled else None


def indexed(folder: Path, name: str, read: Callable[[Path], Tables | None]) -> Iterator[Tables]:
    """Each TOML file's tables, in order of name. `read` gives None for one with mistakes."""
    path = data_folder("cache") / f"{name}.json"
    known, fresh = _load(path), {}
    for file, stat in stats_in(folder, ".toml").items():
        stamp = stamp_of(stat)
        tables = known.get(key := f"{file}:{stamp}")
        if not isinstance(tables, dict):
            tables = read(folder / file)
        if tables is not None:
            yield tables
            if stamp:
                fresh[key] = tables
    if fresh.keys() != known.keys():
        # A write that fails or is cut short costs only the time to read the files again.
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(fresh), encoding="utf-8")


def _load(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
