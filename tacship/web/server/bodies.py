"""What a page may POST."""

from typing import Any

from pydantic import JsonValue

from tacship.core.models import Frozen, Name, Text
from tacship.session.players.proposal import Proposal
from tacship.web.messages import RequestId


class Join(Frozen):
    name: Name | None


class Preview(Frozen):
    #: A Proposal, whose `seat` and `id` may be left out.
    proposal: dict[str, JsonValue]

    def read(self, seat: str, request: str = "") -> Proposal:
        fields: dict[str, Any] = {"seat": seat, **self.proposal, "id": request}
        return Proposal.model_validate(fields)


class Propose(Preview):
    request: RequestId


class Withdraw(Frozen):
    request: RequestId


class Answer(Frozen):
    question: Text
    reply: Text
