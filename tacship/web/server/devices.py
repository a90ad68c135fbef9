"""Which devices are connected, which have seats, and which ask for one."""

import asyncio
from dataclasses import dataclass, field

from tacship.web.messages import Device, Presence
from tacship.web.server.connections import Client
from tacship.web.server.refusals import Refused

MOST_STREAMS, MOST_STREAMS_FROM_ONE_ADDRESS, MOST_STREAMS_A_DEVICE = 96, 24, 3
MOST_ASKING = 12
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def kind_of(user_agent: str) -> str:
    """Return a word of ours for a device, so that none of its own text reaches the GM."""
    return next((kind for kind in _KINDS if kind in user_agent), "Browser")


@dataclass(eq=False)
class Stream:
    client: Client
    #: None is a TV.
    device: str | None
    kind: str
    #: Set when what it shows may have changed.
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Devices:
    def __init__(self) -> None:
        self.streams: list[Stream] = []
        self.seats: dict[str, str] = {}
        self.asking: dict[str, Device] = {}
        self.turned_away: set[str] = set()

    def make_room(self, stream: Stream) -> Stream | None:
        """Return a stream that must close for this one to open, if any, or else refuse."""
        own = [each for each in self.streams if stream.device and each.device == stream.device]
        if len(own) >= MOST_STREAMS_A_DEVICE:
            return own[0]  # A phone that sleeps leaves its stream open.
        neighbours = [each for each in self.streams if each.client[0] == stream.client[0]]
        is_greedy = len(neighbours) >= MOST_STREAMS_FROM_ONE_ADDRESS
        if not is_greedy and len(self.streams) < MOST_STREAMS:
            return None
        rivals = neighbours if is_greedy else self.streams
        unseated = [each for each in rivals if each.device not in self.seats]
        if stream.device in self.seats and unseated:
            return unseated[-1]
        raise Refused(429, "Too many devices are connected.")

    def ask(self, device: str, name: str | None) -> None:
        stream = next((each for each in self.streams if each.device == device), None)
        if stream is None:
            raise Refused(403, "This device is not connected. Reload the page.")
        if device in self.asking and self.asking[device].asks_for == name:
            return
        # A changed request goes to the back, so that it cannot slip under the GM's key.
        self.asking.pop(device, None)
        self.turned_away.discard(device)
        if name in (None, self.seats.get(device)):
            return
        if len(self.asking) >= MOST_ASKING:
            gone = [each.id for each in self.presence().devices if not each.is_connected]
            if not gone:
                raise Refused(429, "Too many are waiting to join. Ask your GM.")
            del self.asking[gone[0]]
        self.asking[device] = Device(id=device, kind=stream.kind, asks_for=name)

    def seat(self, seats: dict[str, str]) -> None:
        self.seats = seats
        waiting = (each for each in self.asking.values() if seats.get(each.id) != each.asks_for)
        self.asking = {each.id: each for each in waiting}

    def turn_away(self, device: str) -> None:
        if self.asking.pop(device, None):
            self.turned_away.add(device)

    def presence(self) -> Presence:
        here = {each.device: each.kind for each in self.streams if each.device}
        asking = [each.but(is_connected=each.id in here) for each in self.asking.values()]
        others = [Device(id=id_, kind=kind) for id_, kind in here.items() if id_ not in self.asking]
        tvs = sum(each.device is None for each in self.streams)
        return Presence(devices=(*asking, *others), tvs=tvs)
