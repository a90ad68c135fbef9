"""The fight that the server follows, as the players know it."""

import json
from pathlib import Path

from tacship.core.names import slug
from tacship.files.saves.players_reader import PlayersReader
from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.snapshot import Character


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Following:
    def __init__(self) -> None:
        self._reader: PlayersReader | None = None
        self._path: Path | None = None
        #: None between fights.
        self.fight: PlayersFight | None = None
        self._snapshots: dict[str | None, str] = {}

    def follow(self, path: Path | None) -> None:
        if path != self._path:
            self._path, self._reader = path, PlayersReader(path) if path else None
            self.fight = None
            self.look()

    def look(self) -> bool:
        """Return whether the players' row has changed."""
        if not (self._reader and self._reader.look() and self._reader.latest):
            return False
        self.fight, self._snapshots = PlayersFight(self._reader.latest), {}
        return True

    @property
    def characters(self) -> list[Character]:
        return list(self.fight.characters.values()) if self.fight else []

    def character(self, name: str) -> Character | None:
        return next((each for each in self.characters if slug(each["name"]) == slug(name)), None)

    def snapshot(self, seat: str | None) -> str:
        """Return a seat's snapshot, or with None the TV's, as JSON. Each is worked out once."""
        if self.fight is None:
            return "null"
        if seat not in self._snapshots:
            character = self.character(seat) if seat else None
            self._snapshots[seat] = as_json(self.fight.snapshot(character and character["id"]))
        return self._snapshots[seat]
