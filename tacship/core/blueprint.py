"""What a rule set tells the encounter builder, the sheet editor and a campaign."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tacship.core.library import Document
from tacship.core.models import Form
from tacship.core.state.carry_over import Lasting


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
    #: What a combatant takes into the next fight, by the key of a party file that holds it.
    carried: Callable[[Any, str], Mapping[str, Lasting]]
    #: The table that a combatant's entry belongs under.
    table_of: Callable[[Any, str], str]
    #: Gives a combatant a new sheet, keeping its damage and its place.
    refit: Callable[[Any, str, Any], None]
    #: The fields of its Fight that come from the encounter file, and that `reload` takes.
    settings: tuple[str, ...] = ()
    #: As `choices`, for a key that is typed and may take the GM's own words. Given the whole sheet.
    known_words: Mapping[str, Callable[[Document], Iterable[str]]] = {}
