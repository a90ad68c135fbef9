"""A cache of the user's library files that were valid when they were last read.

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
    """Return a text that changes when the file does, or None if it has only just changed."""
    settled = abs(time.time_ns() - stat.st_mtime_ns) > _COARSEST_TICK_NS
    return f"{stat.st_size}:{stat.st_mtime_ns}" if settled else None


def indexed(folder: Path, name: str, read: Callable[[Path], Tables | None]) -> Iterator[Tables]:
    """Yield each TOML file's tables, by file name. `read` returns None for one with mistakes."""
    path = data_folder("cache") / f"{name}.json"
    known, fresh = _load(path), {}
    for file, stat in stats_in(folder, ".toml").items():
        stamp = stamp_of(stat)
        key = f"{file}:{stamp}"
        tables = known.get(key)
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
