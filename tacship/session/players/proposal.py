"""What a player sends: a choice from the actions of their snapshot, and never a command line."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

_Text = Annotated[str, Field(max_length=200)]


class Proposal(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    #: The character's id. The server fills it in from the device, and never takes a page's word.
    seat: _Text
    #: That of the snapshot which the page saw.
    step: _Text
    #: Made up by the page, so that a request which is sent twice is done once.
    id: Annotated[str, Field(max_length=64)] = ""
    #: The action's `key`.
    key: _Text
    #: The id of one of its `targets`.
    target: _Text | None = None
    #: By each choice's `name`: one of its `values`, or a square of its `bands`.
    choices: Annotated[dict[_Text, int | _Text], Field(max_length=12)] = {}
    #: The face of the d20 that the preview names, or "roll" to have the app roll it. With None it
    #: is asked for later.
    die: Annotated[int, Field(ge=1, le=20)] | Literal["roll"] | None = None
