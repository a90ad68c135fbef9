"""A command, declared once for parsing, completion, keys, help, the palette and the manual."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tacship.core.commands.words import Words


class Verb(NamedTuple):
    name: str
    arguments: str
    summary: str
    #: Takes the rule set's own kind of Play. The session's verbs, such as undo, have none.
    run: Callable[[Any, Words], None] | None = None
    key: str = ""
    #: Its key runs it at once, instead of opening the line.
    instant: bool = False
    #: A move in the game, which `WHO:` may precede. Every other verb is the GM's pencil.
    move: bool = False
    #: It takes the rest of the line as it is.
    verbatim: bool = False
    #: Its preview shows every line of the log in full, since each is a change to look over.
    itemized: bool = False
    #: Given the state, the line and an arrow's (dx, dy), returns the line to show next.
    steer: Callable[[Any, str, int, int], str | None] | None = None

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()
