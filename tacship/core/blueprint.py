"""What a rule set tells the encounter builder, the sheet editor and a campaign."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tacship.core.library import Document
from tacship.core.model import Form


class Blueprint(NamedTuple):
    """The callables take the rule set's own kinds of Fight and Play, and a combatant's id."""

    summary: str
    encounter: type[Form]
    #: A new party's ship, and the keys to ask for at once.
    new_ship: Document
    ship_questions: tuple[str, ...]
    #: Where new crew start, in turn.
    seats: tuple[Document, ...]
    #: The keys worth offering in each table, the most used first. Any other table offers all.
    keys: Mapping[str, tuple[str, ...]]
    #: The words that a key takes, given the table that it is in. "stations.kind" beats "kind".
    choices: Mapping[str, Callable[[Document], Iterable[str]]]
    #: How long a list may grow, by its path: "ship.stations".
    slots: Mapping[str, int]
    #: The keys that move a combatant one step by an arrow's (dx, dy).
    nudge: Callable[[Any, str, int, int], Document]
    #: The keys that start the next fight as this one ended. None takes a key out.
    carried: Callable[[Any, str], Document]
    #: The table that a combatant's entry belongs under.
    table_of: Callable[[Any, str], str]
    #: Gives a combatant a new sheet, keeping its damage and its place.
    refit: Callable[[Any, str, Any], None]
