"""The server's state: it takes the GM's messages and the devices' requests, and wakes streams."""

import asyncio
from collections.abc import Callable

from tacship.core.names import slug
from tacship.files.folders import path_from_text
from tacship.session.players.proposal import Proposal
from tacship.session.players.snapshot import Preview
from tacship.web import messages
from tacship.web.messages import FromServer, Outcome, Presence, ToServer
from tacship.web.server import bodies
from tacship.web.server.devices import Devices, Stream
from tacship.web.server.following import Following, as_json
from tacship.web.server.moves import WORDS, Moves
from tacship.web.server.refusals import Refused

#: The GM hears of comings and goings no more often than this.
_PRESENCE_SECONDS = 0.05
#: Time for the GM's screen to repaint, and for the rest of one command's messages to come.
_PAUSE_SECONDS = 0.01


class Hub:
    def __init__(self, tell_gm: Callable[[FromServer], None]) -> None:
        self._tell_gm = tell_gm
        self.devices, self._moves, self._following = Devices(), Moves(), Following()
        self._presence = Presence()
        self._presence_timer: asyncio.TimerHandle | None = None
        self._update_timer: asyncio.TimerHandle | None = None
        #: The step at which each seat last proposed.
        self._proposed_at: dict[str, str] = {}

    # From the GM

    def receive(self, message: ToServer) -> None:
        match message:
            case messages.Follow(path=path):
                self._following.follow(path_from_text(path) if path else None)
            case messages.Seats(seats=seats):
                self.devices.seat(seats)
                self._report_presence()
            case messages.TurnAway(device=device):
                self.devices.turn_away(device)
                self._report_presence()
            case messages.Questions(questions=questions):
                self._moves.questions = questions
            case messages.Rolled(seat=seat, words=words):
                self._moves.add_roll(seat, words)
            case Outcome():
                self._moves.record(message)
        if self._update_timer is None:
            self._update_timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._update)

    def _update(self) -> None:
        self._update_timer = None
        self._following.look()
        self._wake()

    def look(self) -> None:
        if self._following.look():
            self._wake()

    # Streams

    def connect(self, stream: Stream) -> None:
        self.devices.streams.append(stream)
        self._report_presence()

    def disconnect(self, stream: Stream) -> None:
        if stream in self.devices.streams:
            self.devices.streams.remove(stream)
            self._report_presence()

    def shown(self, device: str | None) -> str:
        """Return all that a device shows, or with None the TV, as JSON."""
        seat = self.devices.seats.get(device or "")
        asking = self.devices.asking.get(device or "")
        taken = set(map(slug, self.devices.seats.values()))
        playing = seat if self._following.fight else None
        outcome = self._moves.latest.get(playing or "")
        fields = {
            "status": self._status(device),
            "seat": seat,
            "asks_for": asking and asking.asks_for,
            "code": messages.device_code(device) if device else "",
            "characters": [
                {**each, "taken": slug(each["name"]) in taken}
                for each in self._following.characters
            ],
            "questions": [each.model_dump() for each in self._moves.questions_for(playing)],
            "rolls": self._moves.rolls.get(playing or "", []),
            "proposal": outcome
            and {
                "request": outcome.request,
                "status": outcome.status,
                "words": WORDS[outcome.status],
            },
        }
        snapshot = self._following.snapshot(seat) if seat or device is None else "null"
        return f'{as_json(fields).removesuffix("}")},"snapshot":{snapshot}}}'

    def _status(self, device: str | None) -> str:
        if self._following.fight is None:
            return "waiting"
        if device is None:
            return "watching"
        if device in self.devices.asking:
            return "asking"
        if device in self.devices.seats:
            return "seated"
        return "turned-away" if device in self.devices.turned_away else "choosing"

    def _wake(self) -> None:
        for stream in self.devices.streams:
            stream.changed.set()

    def _report_presence(self) -> None:
        def report() -> None:
            self._presence_timer = None
            if (presence := self.devices.presence()) != self._presence:
                self._presence = presence
                self._tell_gm(presence)

        if self._presence_timer is None:
            self._presence_timer = asyncio.get_running_loop().call_later(_PRESENCE_SECONDS, report)

    # From a device

    def join(self, device: str, body: bodies.Join) -> None:
        character = self._following.character(body.name) if body.name else None
        if body.name and character is None:
            raise Refused(422, "That character is not in this fight.")
        self.devices.ask(device, character["name"] if character else None)
        self._report_presence()
        self._wake()

    def preview(self, device: str, body: bodies.Preview) -> dict[str, Preview]:
        return {"preview": self._try_out(self._seat_of(device), body, "")[1]}

    def propose(self, device: str, body: bodies.Propose) -> None:
        seat = self._seat_of(device)
        if self._moves.has_seen(seat, body.request):
            return
        proposal, preview = self._try_out(seat, body, body.request)
        if preview["refusal"]:
            raise Refused(409, preview["refusal"])
        if self._moves.waiting(seat) and self._proposed_at.get(seat) == proposal.step:
            raise Refused(409, "Your last choice is still with the GM.")
        self._proposed_at[seat] = proposal.step
        self._moves.record(Outcome(seat=seat, request=body.request, status="waiting"))
        self._tell_gm(messages.Proposed(seat=seat, request=body.request, proposal=proposal))
        self._wake()

    def withdraw(self, device: str, body: bodies.Withdraw) -> None:
        seat = self._seat_of(device)
        if self._moves.waiting(seat) == body.request:
            self._moves.record(Outcome(seat=seat, request=body.request, status="withdrawn"))
            self._tell_gm(messages.Withdrawn(seat=seat, request=body.request))
            self._wake()

    def answer(self, device: str, body: bodies.Answer) -> None:
        seat = self._seat_of(device)
        self._moves.answer(seat, body.question, body.reply)
        self._tell_gm(messages.Answered(seat=seat, question=body.question, reply=body.reply))
        self._wake()

    def _seat_of(self, device: str) -> str:
        if device not in self.devices.seats:
            raise Refused(403, "This device has no seat. Pick your character.")
        return self.devices.seats[device]

    def _try_out(self, seat: str, body: bodies.Preview, request: str) -> tuple[Proposal, Preview]:
        self.look()
        fight, character = self._following.fight, self._following.character(seat)
        if fight is None or character is None:
            raise Refused(409, "Your character is not in this fight.")
        proposal = body.read(character["id"], request)
        if proposal.seat != character["id"]:
            raise Refused(403, "That is not your character.")
        return proposal, fight.preview(proposal)
