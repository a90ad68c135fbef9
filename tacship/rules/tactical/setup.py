"""Turning an encounter into a fight that is ready for initiative."""

from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from tacship.core import limits
from tacship.core.errors import Location, Mistake, Mistakes, Refusal, explain
from tacship.core.language.answers import Answers, Mode
from tacship.core.library import Document, Library
from tacship.core.names import slug
from tacship.rules.tactical.arrivals import TABLES, enlist, find_sheet
from tacship.rules.tactical.fitting import fit_out
from tacship.rules.tactical.forms.sheet import Encounter, Sheet, Shelf
from tacship.rules.tactical.initiative import join_order
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Battle, Reserve
from tacship.rules.tactical.vetting import mistakes_in

Entry = tuple[Location, str, Sheet]


def _entries(shelf: Shelf) -> Iterator[Entry]:
    if isinstance(shelf, Encounter):
        yield ("ship",), "ship", shelf.ship or Sheet(name="Starship")
    for table in TABLES:
        listed = getattr(shelf, table, ()) if table != "ship" else ()
        yield from (((table, index), table, sheet) for index, sheet in enumerate(listed))


def _located(at: Location, refusal: Refusal) -> Mistake:
    return Mistake(at + (refusal.location if isinstance(refusal, Mistake) else ()), str(refusal))


def _vet(entries: Iterable[Entry]) -> None:
    mistakes = [
        _located(at, mistake)
        for at, table, sheet in entries
        for mistake in mistakes_in(sheet, TABLES[table][0])
    ]
    if mistakes:
        raise Mistakes(mistakes)


def vet_library(document: Document) -> None:
    try:
        _vet(_entries(Shelf.model_validate(document)))
    except ValidationError as error:
        raise explain(error) from None


def begin(document: Document, seed: int, library: Library) -> Battle:
    listed = [document.get(table) for table in TABLES]
    if sum(len(each) for each in listed if isinstance(each, list)) > limits.COMBATANTS:
        raise Mistakes([Mistake((), f"the limit is {limits.COMBATANTS} combatants")])
    try:
        encounter = Encounter.model_validate(document)
    except ValidationError as error:
        raise explain(error) from None
    entries = list(_entries(encounter))
    _vet(entries)

    own = {"decks": [plan.model_dump() for plan in encounter.decks]}
    fight = Battle(
        title=encounter.title,
        seed=seed,
        table=encounter.table,
        notes=encounter.notes,
        combatants={},
    )
    play = BattlePlay(fight, Answers(Mode.SCRIPT, {}), library.including(own))
    mistakes = []
    for at, table, sheet in entries:
        try:
            _enter(play, table, sheet)
        except Refusal as refusal:
            mistakes.append(_located(at, refusal))
            if table == "ship":
                raise Mistakes(mistakes) from None
    mistakes += (mistake for entry in entries for mistake in _missing_spawns(play, entry))
    if mistakes:
        raise Mistakes(mistakes)
    play.settle()
    return play.fight


def _enter(play: BattlePlay, table: str, sheet: Sheet) -> None:
    kind, side = TABLES[table]
    if table == "ship" and (sheet.reserve or sheet.count > 1):
        raise Refusal("the party's first ship takes no count or reserve: use [[ships]]")
    if sheet.reserve:
        reserve = Reserve(table=table, sheet=fit_out(sheet, kind, play.library))
        play.update(reserves={**play.fight.reserves, slug(sheet.name): reserve})
        return
    for who in enlist(play, kind, side, sheet, sheet.count):
        play.update(us=play.fight.us or who)
        join_order(play, who)


def _missing_spawns(play: BattlePlay, entry: Entry) -> Iterator[Mistake]:
    at, _, sheet = entry
    for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
        for index, action in enumerate(actions):
            for name in (outcome.spawn for outcome in action.outcomes if outcome.spawn):
                try:
                    find_sheet(play, name)
                except Refusal as refusal:
                    yield _located((*at, table, index), refusal)
