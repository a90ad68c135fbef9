"""Verb: a command, declared once for parsing, completion, keys, help and the manual."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Words

P_contra = TypeVar("P_contra", bound=AnyPlay, contravariant=True)


class Verb(NamedTuple, Generic[P_contra]):
    name: str
    arguments: str
    summary: str
    #: The session's own verbs, such as undo, have none.
    run: Callable[[P_contra, Words], None] | None = None
    key: str = ""
    #: Its key runs it at once, instead of opening the line.
    instant: bool = False
    #: A move in the game, which `WHO:` may precede. Every other verb is a GM command.
    move: bool = False
    #: It takes the rest of the line as it is.
    verbatim: bool = False
    #: Its preview shows every line of the log in full, since each is a change to look over.
    itemized: bool = False
    #: The session runs it, by doing the last command again with one of its `Rerollable` rolls.
    rerolls: bool = False
    #: It changes nothing, and so is not a step to undo.
    only_reports: bool = False
    #: An event may do it, if it is also one of the GM's free commands.
    in_events: bool = True
    #: Given the line and an arrow's (dx, dy), returns the line to show next.
    steer: Callable[[P_contra, str, int, int], str | None] | None = None

    @property
    def is_free(self) -> bool:
        """It can be one of an event's `do` lines."""
        return self.in_events and self.run is not None and not (self.move or self.rerolls)

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()
