"""The panel's list: who asks for a seat, who has one, and who has yet to join."""

from collections.abc import Iterable
from typing import NamedTuple

from tacship.ui.board.rows import Piece
from tacship.web.messages import Device, device_code
from tacship.web.table import Table


class Player(NamedTuple):
    name: str
    state: Piece
    #: The device that has the seat, or that asks for it.
    device: str | None = None
    request: Device | None = None

    @property
    def key(self) -> tuple[str, str | None]:
        """Stays the same when a request becomes a seat, so that the cursor can stay on it."""
        return self.name, self.device


def players_of(table: Table, characters: Iterable[str]) -> list[Player]:
    listed, taken = [], set(table.seats.values())
    for device in table.asking:
        name = device.asks_for or ""
        verb = "asks to take over" if name in taken else "asks to join"
        state = f"{verb}: {device.kind} {device_code(device.id)}"
        listed.append(Player(name, (state, "accent bold"), device.id, device))
    seated = [
        Player(name, ("connected", "good") if name in table.connected else ("away", "dim"), device)
        for device, name in table.seats.items()
    ]
    joined = {each.name for each in (*listed, *seated)}
    absent = [Player(name, ("has not joined", "dim")) for name in characters if name not in joined]
    return listed + sorted(seated) + absent
