"""The open table, as the GM's process knows it: the link, the seats, and the server behind them."""

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from tacship.core.models import printable
from tacship.files.folders import path_as_text
from tacship.web import access, addresses
from tacship.web.addresses import Address
from tacship.web.messages import (
    Answered,
    Device,
    Follow,
    FromServer,
    Listen,
    Listening,
    Outcome,
    PlayerQuestion,
    Presence,
    Proposed,
    Questions,
    Rolled,
    Seats,
    Status,
    Stopped,
    TurnAway,
    Withdrawn,
)
from tacship.web.server_process import ServerProcess

#: A server that ends this many times in so many seconds is not started again.
_MOST_ENDS, _ENDS_SECONDS = 3, 60
_EVERY_ADDRESS = "0.0.0.0"


class Table:
    """Make it inside the running event loop. No method waits for the server."""

    def __init__(
        self, on_message: Callable[[FromServer], None], host: str | None, port: int | None
    ) -> None:
        """`on_message` is called with each message from the server, once the table has read it."""
        self._on_message = on_message
        self._access = access.load()
        self._host = host or os.environ.get("TACSHIP_HOST")
        is_given = self._host and self._host != _EVERY_ADDRESS
        self.addresses = [Address(self._host)] if self._host and is_given else addresses.find()
        chosen = (each for each in self.addresses if each.adapter == self._access.adapter)
        self.address = next(chosen, self.addresses[0])
        self.port = self._access.port if port is None else port
        self.is_listening = False
        #: Why the server is not running.
        self.stopped: Stopped | None = None
        #: False if the link and the seats could not be written to disk.
        self.is_stored = True
        self.presence = Presence()
        self._path: Path | None = None
        self._follow = Follow(path=None)
        self._questions = Questions(questions=())
        self._outcomes: dict[str, Outcome] = {}
        self._ends: list[float] = []
        self.server = self._start(None)

    # The fight

    def follow(self, path: Path | None) -> None:
        """Show the players this save as it now is, or with None that they must wait."""
        if path != self._path:
            self._path, self._follow = path, Follow(path=path_as_text(path) if path else None)
        self.server.send(self._follow)

    def ask(self, questions: Iterable[PlayerQuestion]) -> None:
        """Replace all the open questions."""
        message = Questions(questions=tuple(questions))
        if message != self._questions:
            self._questions = message
            self.server.send(message)

    def settle(self, seat: str, request: str, status: Status) -> None:
        """Tell a seat what became of its proposal."""
        outcome = Outcome(seat=seat, request=request, status=status)
        # A restarted server is told of each seat's latest request.
        if self._outcomes.get(seat, outcome).request == request:
            self._outcomes[seat] = outcome
        self.server.send(outcome)

    def tell_roll(self, seat: str, words: str) -> None:
        self.server.send(Rolled(seat=seat, words=words))

    # Seats

    @property
    def seats(self) -> dict[str, str]:
        """Each admitted device's seat."""
        return self._access.seats

    @property
    def connected(self) -> list[str]:
        """The seats whose devices are connected now."""
        here = {device.id for device in self.presence.devices if device.is_connected}
        return [seat for device, seat in self.seats.items() if device in here]

    @property
    def asking(self) -> list[Device]:
        """The devices that wait to be admitted, the first to ask first."""
        devices = self.presence.devices
        return [each for each in devices if each.asks_for not in (None, self.seats.get(each.id))]

    def admit(self, device: Device) -> None:
        """Give a device the seat that it asks for. Any other device in that seat loses it."""
        others = {each: seat for each, seat in self.seats.items() if seat != device.asks_for}
        self._seat(others | {device.id: device.asks_for} if device.asks_for else others)

    def turn_away(self, device: Device) -> None:
        answered = device.but(asks_for=None)
        devices = (answered if each.id == device.id else each for each in self.presence.devices)
        self.presence = self.presence.but(devices=tuple(devices))
        self.server.send(TurnAway(device=device.id))

    def remove(self, device: str) -> None:
        self._seat({each: seat for each, seat in self.seats.items() if each != device})

    def _seat(self, seats: dict[str, str]) -> None:
        self._remember(seats=seats)
        self.server.send(Seats(seats=seats))

    def _remember(self, **changes: object) -> None:
        self._access = self._access.but(**changes)
        self.is_stored = access.store(self._access)

    # The link

    @property
    def link(self) -> str:
        host = f"[{self.address.host}]" if ":" in self.address.host else self.address.host
        return f"http://{printable(host)}:{self.port}/{self._access.token}/"

    @property
    def tv_link(self) -> str:
        return f"{self.link}tv"

    def make_new_link(self) -> None:
        """Shut out the old link, and every device that was admitted by it."""
        self._remember(token=access.new_token(), seats={})
        self.restart()

    @property
    def next_address(self) -> Address:
        return self.addresses[(self.addresses.index(self.address) + 1) % len(self.addresses)]

    def use_next_address(self) -> None:
        self.address = self.next_address
        self._remember(adapter=self.address.adapter)
        self.restart()

    def use_free_port(self) -> None:
        self.port = 0
        self.restart()

    # The server

    def restart(self) -> None:
        self.server.stop()
        self.is_listening, self.stopped, self.presence = False, None, Presence()
        self.server = self._start(self.server)

    def close(self) -> None:
        self.server.stop()

    def _start(self, after: ServerProcess | None) -> ServerProcess:
        server = ServerProcess(self._receive, self._server_ended, after)
        host = self._host or self.address.host
        listen = Listen(host=host, port=self.port, token=self._access.token)
        for message in (listen, Seats(seats=self.seats), self._follow, self._questions):
            server.send(message)
        for outcome in self._outcomes.values():
            server.send(outcome)
        return server

    def _server_ended(self) -> None:
        now = time.monotonic()
        self._ends = [*(each for each in self._ends if now - each < _ENDS_SECONDS), now]
        if len(self._ends) < _MOST_ENDS:
            self.restart()
            self._on_message(self.presence)
        else:
            self._receive(Stopped(problem="The players' server keeps stopping"))

    def _receive(self, message: FromServer) -> None:
        match message:
            case Listening(port=port):
                self.is_listening, self.port = True, port
                self._remember(port=port)
            case Stopped():
                self.server.stop()
                self.is_listening, self.stopped, self.presence = False, message, Presence()
            case Presence():
                self.presence = message
            case Proposed() | Withdrawn() | Answered() if message.seat not in self.seats.values():
                return  # The GM removed the device while this was on its way.
            case Proposed(seat=seat, request=request):
                self._outcomes[seat] = Outcome(seat=seat, request=request, status="waiting")
            case Withdrawn(seat=seat):
                self._outcomes.pop(seat, None)
            case Answered(question=answered):
                # If the rules will not take the reply, `ask` must send the question again.
                self.ask(each for each in self._questions.questions if each.id != answered)
        self._on_message(message)
