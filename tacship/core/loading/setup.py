"""Turning an encounter's tables into combatants, with each mistake located in its file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from tacship.core import limits
from tacship.core.caching import by_identity
from tacship.core.commands.play import AnyPlay
from tacship.core.errors import Location, Mistake, Mistakes, Refusal, explain
from tacship.core.library import Document
from tacship.core.models import Form, Keyword, Text
from tacship.core.names import numbered, slug
from tacship.core.state.fight import Reserve, Table
from tacship.core.state.stat_block import StatBlock

M = TypeVar("M", bound=Form)


class BaseEncounter(Form):
    """The keys at the top of any encounter. A rule set adds its tables, the first being `ship`."""

    title: Text = "Encounter"
    public_title: Text = ""
    rules: Keyword = ""
    notes: Text = ""
    table: Table = Table.model_construct()

    def opening(self, seed: int) -> dict[str, Any]:
        """The fields of a fight that no one has joined yet."""
        scene = {"title": self.title, "notes": self.notes, "table": self.table}
        return scene | {"public_title": self.public_title, "seed": seed, "combatants": {}}


class Arrival(NamedTuple):
    at: Location
    table: str
    #: The rule set's own kind of stat block.
    sheet: Any


class EncounterReader(NamedTuple):
    """How a rule set's stat blocks are written and checked."""

    sheet: type[StatBlock]
    #: The tables that hold stat blocks, in the order in which they join a fight.
    tables: tuple[str, ...]
    #: Given a stat block and its table. The mistakes are located from that table.
    mistakes_in: Callable[[Any, str], Iterable[Mistake]]

    def read(self, form: type[M], document: Document) -> M:
        """Validate an encounter or a library file, or raise Mistakes."""
        lists = {key: document[key] for key in self.tables if isinstance(document.get(key), list)}
        if issubclass(form, BaseEncounter) and sum(map(len, lists.values())) > limits.COMBATANTS:
            raise Mistakes([Mistake((), f"the limit is {limits.COMBATANTS} combatants")])
        if crowds := list(_crowds(lists)):
            raise Mistakes(crowds)
        entries = {
            table: [_validated(fields, self.sheet) for fields in listed]
            for table, listed in lists.items()
        }
        try:
            read = form.model_validate({**document, **entries})
        except ValidationError as error:
            raise explain(error) from None
        mistakes = [
            located(at, mistake)
            for at, table, sheet in self.arrivals(read)
            for mistake in self.mistakes_in(sheet, table)
        ]
        if mistakes:
            raise Mistakes(mistakes)
        return read

    def arrivals(self, read: Form) -> Iterator[Arrival]:
        for table in self.tables:
            listed = getattr(read, table, ())
            if isinstance(listed, tuple):
                yield from (Arrival((table, at), table, sheet) for at, sheet in enumerate(listed))
            else:
                yield Arrival((table,), table, listed or self.sheet(name="Starship"))

    def seat(self, scene: BaseEncounter, enter: Callable[[str, Any], None]) -> list[Mistake]:
        """Call `enter` with each table and stat block. Return what it refused."""
        mistakes = []
        for at, table, sheet in self.arrivals(scene):
            try:
                if table == "ship" and (sheet.reserve or sheet.count > 1):
                    raise Refusal("the party's first ship takes no count or reserve: use [[ships]]")
                enter(table, sheet)
            except Refusal as refusal:
                mistakes.append(located(at, refusal))
                # All the others are placed by the party's ship.
                if table == "ship":
                    raise Mistakes(mistakes) from None
        return mistakes


def _crowds(lists: Mapping[str, list[Any]]) -> Iterator[Mistake]:
    """A `count` that could never join, though a reserve or a library entry has yet to try."""
    for table, listed in lists.items():
        for index, fields in enumerate(listed):
            count = fields.get("count") if isinstance(fields, dict) else None
            if isinstance(count, int) and count > limits.COMBATANTS:
                message = f"count: the limit is {limits.COMBATANTS} combatants"
                yield Mistake((table, index, "count"), message)


@by_identity
def _validated(fields: Any, sheet: type[StatBlock]) -> Any:
    """The builder reads an encounter again at each change. A mistake is left for the whole."""
    try:
        return sheet.model_validate(fields)
    except ValidationError:
        return fields


def located(at: Location, refusal: Refusal) -> Mistake:
    return Mistake(at + (refusal.location if isinstance(refusal, Mistake) else ()), str(refusal))


def table_for(kind: str, side: str, tables: Mapping[str, tuple[str, str]]) -> str | None:
    """The table for a kind of combatant, and for its side if there is a choice."""
    fitting = [table for table, (its_kind, _) in tables.items() if its_kind == kind]
    on_its_side = [table for table in fitting if tables[table][1] == side]
    return next(iter(on_its_side or fitting), None)


def hold_back(play: AnyPlay, reserve: Reserve) -> None:
    play.update(reserves={**play.fight.reserves, slug(reserve.sheet.name): reserve})


def newcomers(play: AnyPlay, sheet: StatBlock, side: str, count: int) -> Iterator[dict[str, Any]]:
    """The common fields of each copy of a stat block. The first ever to join is `us`."""
    play.make_room(count)
    taken = {*play.fight.combatants, *play.fight.retired, *play.names()}
    for name in numbered(sheet.name, count, taken):
        play.update(us=play.fight.us or slug(name))
        yield {
            "id": slug(name),
            "name": name,
            "sheet": sheet,
            "side": sheet.side or side,
            "hidden": sheet.hidden,
            "hp": sheet.starting("hp"),
        }
