"""What the GM's process and the server say to each other, one JSON object to a line.

Nothing that goes to the server may hold a secret. A seat is a character's name, as the players
know it. A device is a digest of its cookie.
"""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, TypeAdapter

from tacship.core.models import Frozen, Name, Text
from tacship.session.players.proposal import Proposal
from tacship.session.proposals.question import PlayerQuestion as PlayerQuestion
from tacship.session.proposals.question import Status as Status

#: The most bytes in a line from the server.
LONGEST_LINE = 64_000

DeviceId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
#: The page makes one up for each thing that it sends, so that sending it again does nothing.
RequestId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]


# From the GM's process


class Listen(Frozen):
    """The first message. The token comes this way because anyone can read a command line."""

    kind: Literal["listen"] = "listen"
    host: str
    #: 0 asks for any free port.
    port: int
    token: str


class Follow(Frozen):
    """Which save to read, or None between fights. Sent again whenever the save has changed."""

    kind: Literal["follow"] = "follow"
    #: As `files.folders.path_as_text` gives it.
    path: str | None


class Seats(Frozen):
    """Every device that is admitted, and its seat."""

    kind: Literal["seats"] = "seats"
    seats: dict[str, str]


class TurnAway(Frozen):
    """The GM will not give a device the seat that it asked for."""

    kind: Literal["turn-away"] = "turn-away"
    device: str


class Questions(Frozen):
    """Every question that is open. Each goes to its own seat only."""

    kind: Literal["questions"] = "questions"
    questions: tuple[PlayerQuestion, ...]


class Outcome(Frozen):
    """What became of a proposal. The server has fixed words for each status."""

    kind: Literal["outcome"] = "outcome"
    seat: str
    request: str
    status: Status


class Rolled(Frozen):
    """A player's own roll, which the log may not show until later, or at all."""

    kind: Literal["rolled"] = "rolled"
    seat: str
    words: str


# From the server


class Listening(Frozen):
    kind: Literal["listening"] = "listening"
    port: int


class Alive(Frozen):
    """Sent every few seconds, so that the GM's process can tell when the server has hung."""

    kind: Literal["alive"] = "alive"


class Stopped(Frozen):
    """The server cannot listen, or has ended."""

    kind: Literal["stopped"] = "stopped"
    problem: str
    is_port_busy: bool = False


class Device(Frozen):
    id: DeviceId
    #: One of the server's own few words, such as "iPhone", and never the device's text.
    kind: Name
    #: The seat that it asks for.
    asks_for: Name | None = None
    is_connected: bool = True


class Presence(Frozen):
    """The devices that are connected or ask for a seat. Those that asked first come first."""

    kind: Literal["presence"] = "presence"
    devices: tuple[Device, ...] = ()
    tvs: int = 0


class Proposed(Frozen):
    """A seat's move. The server has checked it only against what the players know."""

    kind: Literal["proposed"] = "proposed"
    seat: Name
    request: RequestId
    proposal: Proposal


class Withdrawn(Frozen):
    """A player has taken back a proposal that was waiting."""

    kind: Literal["withdrawn"] = "withdrawn"
    seat: Name
    request: RequestId


class Answered(Frozen):
    """A reply that an open question `takes`."""

    kind: Literal["answered"] = "answered"
    seat: Name
    question: Text
    reply: Text


ToServer = Listen | Follow | Seats | TurnAway | Questions | Outcome | Rolled
FromServer = Listening | Alive | Stopped | Presence | Proposed | Withdrawn | Answered

TO_SERVER: TypeAdapter[ToServer] = TypeAdapter(Annotated[ToServer, Field(discriminator="kind")])
FROM_SERVER: TypeAdapter[FromServer] = TypeAdapter(
    Annotated[FromServer, Field(discriminator="kind")]
)


def as_line(message: ToServer | FromServer) -> bytes:
    return message.model_dump_json().encode() + b"\n"


def device_code(device: str) -> str:
    """Return what both a phone and the GM are shown, to tell two that ask for one seat apart."""
    return f"{int(device, 16) % 1000:03}"
