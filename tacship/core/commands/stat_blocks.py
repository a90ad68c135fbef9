"""Making combatants from stat blocks, and giving a combatant a new one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from tacship.core.caching import by_identity
from tacship.core.commands.play import AnyPlay, P
from tacship.core.errors import Mistake, unknown
from tacship.core.library import Document, Entry, Library
from tacship.core.names import numbered, slug
from tacship.core.state.fight import C
from tacship.core.state.stat_block import StatBlock

S = TypeVar("S", bound=StatBlock)
#: A rule set's kinds of combatant, such as "ship".
K = TypeVar("K", bound=str)


# Each method that a dataclass makes is compiled at launch, so ask for no more than are used.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class StatBlockRules(Generic[P, C, S, K]):
    """How a rule set validates, completes and uses its stat blocks.

    Every Mistake is located from the stat block's own table.
    """

    sheet: type[S]
    #: The kind and the side of the entries of each table, in the order in which they join a fight.
    tables: Mapping[str, tuple[K, str]]
    kind_of: Callable[[C], K]
    mistakes_in: Callable[[S, K], Iterable[Mistake]]
    #: Completes a stat block with what the rules or the library supply.
    fit_out: Callable[[S, K, Library], S] = lambda sheet, _kind, _library: sheet
    #: Puts so many copies of a stat block in the fight, on a side, and returns their ids.
    enlist: Callable[[P, K, str, S, int], list[str]]
    #: Gives a combatant a new stat block, with all that follows from its numbers.
    replace_sheet: Callable[[P, str, S], None]
    #: The keys that say how strong a combatant is.
    rated_by: tuple[str, ...] = ()

    def rating(self, fields: Document) -> str:
        """Return each of the `rated_by` keys that a stat block has, and whether it was kept."""
        keys = (key for key in self.rated_by if fields.get(key) is not None)
        rating = " ".join(f"{key} {fields[key]}" for key in keys)
        return f"{rating} survivor".strip() if fields.get("survived") else rating

    def table_of(self, unit: C) -> str | None:
        """The table for a combatant's kind, and for its side if there is a choice."""
        fitting = [table for table, (kind, _) in self.tables.items() if kind == self.kind_of(unit)]
        on_its_side = [table for table in fitting if self.tables[table][1] == unit.side]
        return next(iter(on_its_side or fitting), None)

    def validate_change(self, unit: C, sheet: S) -> None:
        """Raise the first mistake that a combatant's new stat block has and its old one has not."""
        kind, old = self.kind_of(unit), cast(S, unit.sheet)
        for mistake in self.mistakes_in(sheet.but(side=unit.side), kind):
            # A ship that has changed sides still has the keys of its old one.
            if str(mistake) not in map(str, self.mistakes_in(old.but(side=unit.side), kind)):
                raise mistake

    def refit(self, play: P, who: str, fields: Document) -> None:
        """Validate `fields`, from a file or the sheet editor, and make them a combatant's sheet."""
        unit, sheet = play[who], self.sheet.model_validate(fields)
        self.validate_change(unit, sheet)
        self.replace_sheet(play, who, self.fit_out(sheet, self.kind_of(unit), play.library))


def find_sheet(play: AnyPlay, name: str, form: type[S], tables: Iterable[str]) -> tuple[str, S]:
    """Return the table and the stat block of the reserve or library entry of that name."""
    if reserve := play.fight.reserves.get(slug(name)):
        return reserve.table, cast(S, reserve.sheet)
    entry = play.library.entries.get(slug(name))
    if entry is None or entry.table not in tables:
        known = [*play.fight.reserves, *play.library.entries]
        raise unknown(name, "reserve or library entry", known)
    return entry.table, _sheet_of(entry, form)


@by_identity
def _sheet_of(entry: Entry, form: type[S]) -> S:
    return form.model_validate(entry.fields)


def newcomers(play: AnyPlay, sheet: StatBlock, side: str, count: int) -> Iterator[dict[str, Any]]:
    """Yield the common fields for each copy of a stat block. The first to join becomes `us`."""
    play.make_room(count)
    taken = {*play.fight.combatants, *play.fight.retired, *play.names()}
    for name in numbered(sheet.name, count, taken):
        if not play.fight.us:
            play.update(us=slug(name))
        yield {
            "id": slug(name),
            "name": name,
            "sheet": sheet,
            "side": sheet.side or side,
            "hidden": sheet.hidden,
            "out": sheet.out,
            "hp": sheet.starting("hp"),
            "taken": sheet.damage_taken if sheet.starting("hp") is None else 0,
        }


def replace_sheet(play: AnyPlay, who: str, sheet: StatBlock) -> None:
    """Give a combatant a new stat block, keeping the Hit Points that it has lost.

    Changing the maximum never takes it to 0 or up from 0. If it had no maximum, the damage counted
    so far is taken off, which may leave it at 0: the rule set has to deal with that.
    """
    unit, hp = play[who], sheet.on_file("hp")
    play.change(who, sheet=sheet)
    if hp is not None and unit.hp is None:
        play.change(who, hp=max(hp - unit.taken, 0), taken=0)
    elif hp is not None and unit.hp:
        play.change(who, hp=max(pool_with_maximum(hp, unit.hp, unit.sheet.on_file("hp")), 1))


def pool_with_maximum(most: int, now: int, before: int | None) -> int:
    """Return what a pool holds once its maximum has changed from `before` to `most`."""
    return min(max(now if before is None else now + most - before, 0), most)
