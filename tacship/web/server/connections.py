"""Limits on connections. uvicorn's own would let silent ones shut the players out."""

import asyncio
import time
from dataclasses import dataclass

from uvicorn.protocols.http.h11_impl import H11Protocol

from tacship.web.server.rates import RateLimit

#: macOS lets a process have 256 files open.
MOST, MOST_FROM_ONE_ADDRESS = 200, 64
#: A connection is dropped after this long with no request let in and no event sent.
IDLE_SECONDS = 15

#: An address and a port.
Client = tuple[str, int]


@dataclass
class _Connection:
    transport: asyncio.Transport
    last_used: float
    has_token: bool = False


class Connections:
    def __init__(self) -> None:
        self._open: dict[Client, _Connection] = {}
        self._rate = RateLimit(burst=400, a_second=50)

    def protocol(self) -> type[asyncio.Protocol]:
        """Return uvicorn's protocol, with each of its connections counted here."""
        connections = self

        class Counted(H11Protocol):
            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                if not (self.client and connections.add(self.client, transport)):
                    transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                if self.client:
                    connections.forget(self.client)

        return Counted

    def add(self, client: Client, transport: asyncio.Transport) -> bool:
        """Return whether there is room. One that has never shown the token makes way."""
        if not self._rate.allows(client[0]):
            return False
        neighbours = [each for each in self._open if each[0] == client[0]]
        is_greedy = len(neighbours) >= MOST_FROM_ONE_ADDRESS
        if is_greedy or len(self._open) >= MOST:
            rivals = neighbours if is_greedy else list(self._open)
            stranger = next((each for each in rivals if not self._open[each].has_token), None)
            if stranger is None:
                return False
            self.drop(stranger)
        self._open[client] = _Connection(transport, time.monotonic())
        return True

    def mark_used(self, client: Client) -> None:
        if connection := self._open.get(client):
            connection.last_used, connection.has_token = time.monotonic(), True

    def forget(self, client: Client) -> None:
        self._open.pop(client, None)

    def drop(self, client: Client) -> None:
        if connection := self._open.pop(client, None):
            connection.transport.abort()

    def drop_idle(self) -> None:
        """Drop the silent, the slow to send, and those that have stopped reading."""
        limit = time.monotonic() - IDLE_SECONDS
        for client in [each for each, it in self._open.items() if it.last_used < limit]:
            self.drop(client)
