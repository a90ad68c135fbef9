"""Turning an encounter into a fight that is ready for initiative."""

from collections.abc import Iterator
from functools import partial

from tacship.core.commands.answers import Answers, Mode
from tacship.core.errors import Mistake, Mistakes, Refusal
from tacship.core.gm_commands.roster import find_sheet
from tacship.core.library import Document, Library
from tacship.core.loading.setup import Arrival, EncounterReader, hold_back, located
from tacship.rules.tactical.actions.reactions import ReactingPlay
from tacship.rules.tactical.mechanics.arrivals import TABLES, enlist
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.fight import TacticalFight, TacticalReserve
from tacship.rules.tactical.state.loadout import fit_out
from tacship.rules.tactical.state.sheet import Encounter, LibraryFile, Sheet

READER = EncounterReader(
    Sheet, tuple(TABLES), lambda sheet, table: mistakes_in(sheet, TABLES[table][0])
)


def vet_library(document: Document) -> None:
    READER.read(LibraryFile, document)


def begin(document: Document, seed: int, library: Library) -> TacticalFight:
    encounter = READER.read(Encounter, document)
    own = {"decks": [plan.model_dump() for plan in encounter.decks]}
    fight = TacticalFight(**encounter.opening(seed))
    play = ReactingPlay(fight, Answers(Mode.SCRIPT, {}), library.including(own))
    mistakes = READER.seat(encounter, partial(_enter, play))
    for arrival in READER.arrivals(encounter):
        mistakes += _missing_spawns(play, arrival)
    if mistakes:
        raise Mistakes(mistakes)
    play.settle()
    return play.fight


def _enter(play: TacticalPlay, table: str, sheet: Sheet) -> None:
    kind, side = TABLES[table]
    if sheet.reserve:
        hold_back(play, TacticalReserve(table=table, sheet=fit_out(sheet, kind, play.library)))
        return
    for who in enlist(play, kind, side, sheet, sheet.count):
        INITIATIVE.join(play, who)


def _missing_spawns(play: TacticalPlay, arrival: Arrival) -> Iterator[Mistake]:
    at, _, sheet = arrival
    for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
        for index, action in enumerate(actions):
            for name in (outcome.spawn for outcome in action.outcomes if outcome.spawn):
                try:
                    find_sheet(play, name, Sheet, TABLES)
                except Refusal as refusal:
                    yield located((*at, table, index), refusal)
