"""Reading the players' row of a save, for their screen.

The reader takes no lock, so that it can never hold up the GM. It checks instead that no write
overlapped its read, and tries again at its next look if one did.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tacship import rules
from tacship.core.models import printable
from tacship.core.views.models import LogLine
from tacship.files.folders import sqlite_address
from tacship.files.saves.players_row import Broadcast, broadcast_of, step_of
from tacship.files.saves.save import FORMAT, Save
from tacship.files.text import FileProblem

#: Where SQLite's header counts the commits to a file.
_CHANGE_COUNTER = slice(24, 28)


class PlayersReader:
    """Polls one save, and reads it only when it has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.latest: Broadcast | None = None
        self._stamp: bytes | None = None

    def _commits(self) -> bytes:
        with self.path.open("rb", buffering=0) as file:
            return file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER]

    def look(self) -> bool:
        """Poll the save, and return whether `latest` has changed."""
        try:
            stamp = self._commits()
            if stamp == self._stamp:
                return False
            mid_write = self.path.with_name(f"{self.path.name}-journal").exists()
            # A journal that a crash left behind must not keep the screen blank.
            if mid_write and self.latest is not None:
                return False
            fresh = self._read()
            if self._commits() != stamp:
                return False
        except (OSError, sqlite3.Error, ValueError, TypeError, FileProblem):
            return False
        changed, self.latest = fresh != self.latest, fresh
        self._stamp = None if mid_write else stamp
        return changed

    def _read(self) -> Broadcast:
        address = f"{sqlite_address(self.path)}?immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            name, fight, log = database.execute("SELECT * FROM players").fetchone()
        if version != FORMAT:
            # The row of another release may not fit the models, or may hold what is now secret.
            with closing(Save.open(self.path, glance=True)) as save:
                return broadcast_of(save.rules, save.fight, save.history())
        if name not in rules.NAMES:
            raise ValueError(name)
        ruleset = rules.load(name)
        lines = (
            LogLine(printable(text), "", tone, tuple(rerollers))
            for text, tone, *rerollers in json.loads(log)
        )
        known = ruleset.state.model_validate_json(fight)
        view = ruleset.view(known, None)
        return Broadcast(view, tuple(lines), ruleset, known, step_of(fight, log))
