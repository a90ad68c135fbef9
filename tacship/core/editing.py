"""What a rule set gives the builder, the sheet editor and campaigns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from tacship.core.commands.play import P
from tacship.core.drafting import Drafting
from tacship.core.library import Document
from tacship.core.models import Form
from tacship.core.state.carry_over import Lasting
from tacship.core.state.fight import Combatant, F


class Starter(NamedTuple):
    """A question that is asked when a new encounter starts, and what is made from its answer."""

    prompt: str
    hint: str
    #: Returns the encounter's first keys and tables. It raises Refusal to have the GM asked again.
    document: Callable[[str], Document]


class TypedAbility(NamedTuple):
    """What the rules make of an ability that is typed in words."""

    #: As a file would hold it, with a name.
    keys: dict[str, Any]
    #: Its rule in plain words, a line for each part.
    rule: list[str]
    #: What was doubtful or not understood.
    warnings: list[str]
    #: Whether the rules would roll or apply anything.
    plays: bool

    @property
    def worded(self) -> str:
        return "; ".join(self.rule) or "no rule, only its text"


class TypicalNumbers(NamedTuple):
    """What a forecast assumes of a party that lacks some of its numbers."""

    #: How experienced it takes the party to be.
    experience: int = 0
    #: By combatant's id, the keys to add to its sheet.
    keys: Mapping[str, Document] = {}


def lacking(unit: Combatant, numbers: Document) -> dict[str, Any]:
    """Those of the numbers that the combatant does not have on file."""
    return {key: value for key, value in numbers.items() if unit.sheet.on_file(key) is None}


# Each method that a dataclass makes is compiled at launch, so ask for no more than are used.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Editing(Generic[F, P]):
    """What the encounter builder, sheet editor and campaigns need. A `str` argument is an id."""

    summary: str
    encounter: type[Form]
    #: Starts a new encounter from the answer to one question. Without it, one starts empty.
    starter: Starter | None = None
    #: A new party's ship, and the keys to ask for at once.
    new_ship: Document = field(default_factory=dict)
    ship_questions: tuple[str, ...] = ()
    #: The keys that place each new party member on the ship, the most needed first.
    seats: tuple[Document, ...] = ()
    #: By a seat's name, the key or the skill that is rolled there.
    seat_numbers: Mapping[str, str] = field(default_factory=dict)
    #: How good a sheet's numbers are for a seat. A new party is seated by it.
    aptitude: Callable[[Document, str], int] = lambda _sheet, _seat: 0
    #: The keys to show in each table's form, in a sheet's order. A search finds the rest.
    keys: Mapping[str, tuple[str, ...]]
    #: More keys to show, given what a sheet holds so far, such as those that its class uses.
    more_keys: Callable[[Document], Iterable[str]] = lambda _sheet: ()
    #: Other words by which a search of the library finds a table's entries.
    search_words: Mapping[str, str] = field(default_factory=dict)
    #: The words that a key takes, given the table that it is in. "weapons.save" beats "save".
    choices: Mapping[str, Callable[[Document], Iterable[str]]]
    #: As `choices`, for a key that is typed and may take the GM's own words. Given the whole sheet.
    known_words: Mapping[str, Callable[[Document], Iterable[str]]] = field(default_factory=dict)
    #: Reads an action from words, given its sheet, the sheet's table, and the action as it was.
    read_ability: Callable[[str, Document, str, Document], TypedAbility] | None = None
    #: Gives an action's rule in plain words, given the action, its sheet and the sheet's table.
    word_ability: Callable[[Document, Document, str], list[str]] | None = None
    #: The words that may follow the dice in a `damage` key.
    damage_types: tuple[str, ...] = ()
    #: The tables whose speeds, reaches and ranges are in feet.
    tables_in_feet: tuple[str, ...] = ()
    #: How long a list may grow, by its path from the top of the file.
    slots: Mapping[str, int] = field(default_factory=dict)
    #: The key of a party's ship that rises as the party advances, if it has one.
    advancement: str | None = None
    #: The tables whose entries can be given a floor plan, which the builder can draw.
    tables_with_plans: tuple[str, ...] = ()
    #: Returns the keys that move a combatant one step by an arrow's (dx, dy). None without a map.
    nudge: Callable[[F, str, int, int], Document] | None = None
    #: Returns the keys that put a combatant at a column and row of the map of some kind.
    place: Callable[[F, str, str, tuple[int, int]], Document] | None = None
    #: What a combatant takes into the next fight, by the key of a party file that holds it.
    carried: Callable[[F, str], Mapping[str, Lasting]]
    #: The keys of a stat block that hold what the party has learnt of a foe.
    learnt: Callable[[F, str], Document] = lambda _fight, _who: {}
    #: The table that a combatant's entry belongs under.
    table_of: Callable[[F, str], str]
    #: Validates a combatant's new sheet and gives it that, keeping its damage and its place.
    refit: Callable[[P, str, Document], None]
    #: For a forecast. With nothing to go by, it gives nothing.
    typical_numbers: Callable[[F], TypicalNumbers]
    #: The kinds of a ship's part that work with no one at them.
    unattended_parts: tuple[str, ...] = ()
    #: Imports its part when it is called, since most work in the builder does without it.
    drafting: Callable[[], Drafting[F]]
    #: The fields of its Fight that come from the encounter file, and that `reload` takes.
    settings: tuple[str, ...] = ()

    def words_for(self, key: str) -> Iterable[str]:
        """The known values of a key, on any sheet. A list of tables takes their kinds."""
        known = {**self.known_words, **self.choices}
        for name in (key, f"{key}.kind", key.rpartition(".")[2]):
            if name in known:
                return known[name]({})
        return ()
