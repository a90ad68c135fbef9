"""Turning an encounter's tables into a fight, with each mistake located in its file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Generic, TypeVar, cast

from pydantic import ValidationError

from tacship.core import limits
from tacship.core.caching import by_identity
from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.play import P
from tacship.core.commands.stat_blocks import S, StatBlockRules
from tacship.core.commands.ticks import mistakes_in_ticks
from tacship.core.commands.words import split
from tacship.core.errors import Location, Mistake, Mistakes, Refusal, explain
from tacship.core.library import Document, Library
from tacship.core.models import Form, Keyword, Text
from tacship.core.names import slug
from tacship.core.state.fight import F, Reserve, Table
from tacship.core.state.goals import (
    ClockEntry,
    EventEntry,
    GoalEntry,
    mistakes_in_entries,
    started_clocks,
    unmet_goals,
    waiting_events,
)
from tacship.core.state.stat_block import StatBlock


class BaseEncounter(Form, defer_build=True):
    """The keys at the top of any encounter. A rule set adds its tables, the first being `ship`."""

    title: Text = "Encounter"
    public_title: Text = ""
    rules: Keyword = ""
    notes: Text = ""
    table: Table = Table.model_construct()
    clocks: tuple[ClockEntry, ...] = ()
    goals: tuple[GoalEntry, ...] = ()
    events: tuple[EventEntry, ...] = ()

    def opening(self, seed: int) -> dict[str, Any]:
        """The fields of a fight that no one has joined yet."""
        return {
            "title": self.title,
            "public_title": self.public_title,
            "notes": self.notes,
            "table": self.table,
            "seed": seed,
            "combatants": {},
            "clocks": started_clocks(self.clocks),
            "goals": unmet_goals(self.goals),
            "events": waiting_events(self.events),
        }

    def every_clock(self) -> list[str]:
        """The slugs of its clocks, and of those that its events start with `clock NAME SIZE`."""
        names = [clock.name for clock in self.clocks]
        for verb, *rest in (split(line) for event in self.events for line in event.do if line):
            if verb.keyword == "clock":
                names.append(" ".join(w.text for w in takewhile(lambda w: not w.is_number, rest)))
        return list(dict.fromkeys(map(slug, names)))

    def parts(self) -> Document:
        """Return the ship parts that it defines, as a library document. They hide the library's."""
        return {}


M = TypeVar("M", bound=Form)
E = TypeVar("E", bound=BaseEncounter)


# Each method that a dataclass makes is compiled at launch, so ask for no more than are used.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Setup(Generic[F, P, S, E]):
    """How a rule set's encounter and library files are read."""

    stat_blocks: StatBlockRules[P, Any, S, Any]
    encounter: type[E]
    library_file: type[Form]
    reserve: type[Reserve]
    play: Callable[[F, Answers, Library], P]
    #: The fight before anyone joins it, given a seed.
    empty_fight: Callable[[E, int, Library], F]
    #: Runs once all have joined, and finds the mistakes that no one stat block shows.
    final_mistakes: Callable[[P, E], Iterable[Mistake]]
    #: Gives a newcomer its place in the order of play, if the rules have one.
    take_place: Callable[[P, str], None] | None = None

    def begin(self, document: Document, seed: int, library: Library) -> F:
        """Set up a fight, or raise Mistakes."""
        encounter = self._read(self.encounter, document)
        library = library.including(encounter.parts())
        empty = self.empty_fight(encounter, seed, library)
        play = self.play(empty, Answers(Mode.SCRIPT, {}), library)
        mistakes = list(mistakes_in_entries(encounter.clocks, encounter.goals, encounter.events))
        for at, table, sheet in self.entries(encounter):
            try:
                self._enter(play, table, sheet)
            except Refusal as refusal:
                mistakes.append(located(at, refusal))
                # All the others are placed by the party's ship.
                if table == "ship":
                    raise Mistakes(mistakes) from None
        mistakes += self.final_mistakes(play, encounter)
        mistakes += mistakes_in_ticks(encounter, encounter.every_clock())
        if mistakes:
            raise Mistakes(mistakes)
        play.settle()
        if self.take_place:
            for unit in play.everyone():
                self.take_place(play, unit.id)
        return cast(F, play.fight)

    def validate_library(self, document: Document) -> None:
        """Raise Mistakes if a library file holds something that could not join a fight."""
        self._read(self.library_file, document)

    def entries(self, file: Form) -> Iterator[tuple[Location, str, S]]:
        """Each stat block of a file, with where it is and its table."""
        for table in self.stat_blocks.tables:
            listed = getattr(file, table, ())
            if isinstance(listed, tuple):
                yield from (((table, at), table, sheet) for at, sheet in enumerate(listed))
            else:
                yield (table,), table, listed or self.stat_blocks.sheet(name="Starship")

    def _read(self, form: type[M], document: Document) -> M:
        tables = self.stat_blocks.tables
        lists = {key: document[key] for key in tables if isinstance(document.get(key), list)}
        if issubclass(form, BaseEncounter) and sum(map(len, lists.values())) > limits.COMBATANTS:
            raise Mistakes([Mistake((), f"the limit is {limits.COMBATANTS} combatants")])
        if too_many := list(_excessive_counts(lists)):
            raise Mistakes(too_many)
        entries = {
            table: [_validated(fields, self.stat_blocks.sheet) for fields in listed]
            for table, listed in lists.items()
        }
        try:
            file = form.model_validate({**document, **entries})
        except ValidationError as error:
            raise explain(error) from None
        mistakes = [
            located(at, mistake)
            for at, table, sheet in self.entries(file)
            for mistake in _mistakes_in(sheet, self.stat_blocks, tables[table][0])
        ]
        if mistakes:
            raise Mistakes(mistakes)
        return file

    def _enter(self, play: P, table: str, sheet: S) -> None:
        kind, side = self.stat_blocks.tables[table]
        if table == "ship" and (sheet.reserve or sheet.count > 1):
            raise Refusal("the party's first ship takes no count or reserve: use [[ships]]")
        if sheet.reserve:
            fitted = self.stat_blocks.fit_out(sheet, kind, play.library)
            reserve = self.reserve(table=table, sheet=fitted)
            play.update(reserves={**play.fight.reserves, slug(sheet.name): reserve})
        else:
            self.stat_blocks.enlist(play, kind, side, sheet, sheet.count)


def _excessive_counts(lists: Mapping[str, list[Any]]) -> Iterator[Mistake]:
    """Yield a Mistake for each `count` over the limit, even of a reserve or a library entry."""
    for table, listed in lists.items():
        for index, fields in enumerate(listed):
            count = fields.get("count") if isinstance(fields, dict) else None
            if isinstance(count, int) and count > limits.COMBATANTS:
                message = f"count: the limit is {limits.COMBATANTS} combatants"
                yield Mistake((table, index, "count"), message)


@by_identity
def _validated(fields: Any, sheet: type[StatBlock]) -> Any:
    """The stat block for these fields, cached since the builder rereads a file at each change.

    Invalid fields come back as they are, so that validating the whole file locates the mistake.
    """
    try:
        return sheet.model_validate(fields)
    except ValidationError:
        return fields


@by_identity
def _mistakes_in(sheet: S, rules: StatBlockRules[P, Any, S, Any], kind: str) -> tuple[Mistake, ...]:
    return tuple(rules.mistakes_in(sheet, kind))


def located(at: Location, refusal: Refusal) -> Mistake:
    return Mistake(at + (refusal.location if isinstance(refusal, Mistake) else ()), str(refusal))
