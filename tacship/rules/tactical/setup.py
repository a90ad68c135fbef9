"""Turning an encounter into a fight that is ready for initiative."""

from collections.abc import Iterator
from functools import partial

from tacship.core.errors import Mistake, Mistakes, Refusal
from tacship.core.language.answers import Answers, Mode
from tacship.core.library import Document, Library
from tacship.core.pencil.roster import find_sheet
from tacship.core.setup import Arrival, Muster, hold_back, located
from tacship.rules.tactical.arrivals import TABLES, enlist
from tacship.rules.tactical.fitting import fit_out
from tacship.rules.tactical.forms.sheet import Encounter, Sheet, Shelf
from tacship.rules.tactical.initiative import INITIATIVE
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Battle, Waiting
from tacship.rules.tactical.vetting import mistakes_in

MUSTER = Muster(Sheet, tuple(TABLES), lambda sheet, table: mistakes_in(sheet, TABLES[table][0]))


def vet_library(document: Document) -> None:
    MUSTER.read(Shelf, document)


def begin(document: Document, seed: int, library: Library) -> Battle:
    encounter = MUSTER.read(Encounter, document)
    own = {"decks": [plan.model_dump() for plan in encounter.decks]}
    fight = Battle(**encounter.opening(seed))
    play = BattlePlay(fight, Answers(Mode.SCRIPT, {}), library.including(own))
    mistakes = MUSTER.seat(encounter, partial(_enter, play))
    for arrival in MUSTER.arrivals(encounter):
        mistakes += _missing_spawns(play, arrival)
    if mistakes:
        raise Mistakes(mistakes)
    play.settle()
    return play.fight


def _enter(play: BattlePlay, table: str, sheet: Sheet) -> None:
    kind, side = TABLES[table]
    if sheet.reserve:
        hold_back(play, Waiting(table=table, sheet=fit_out(sheet, kind, play.library)))
        return
    for who in enlist(play, kind, side, sheet, sheet.count):
        INITIATIVE.join(play, who)


def _missing_spawns(play: BattlePlay, arrival: Arrival) -> Iterator[Mistake]:
    at, _, sheet = arrival
    for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
        for index, action in enumerate(actions):
            for name in (outcome.spawn for outcome in action.outcomes if outcome.spawn):
                try:
                    find_sheet(play, name, Sheet, TABLES)
                except Refusal as refusal:
                    yield located((*at, table, index), refusal)
