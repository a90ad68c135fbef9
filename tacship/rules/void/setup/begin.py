"""Turning an encounter into a fight that is ready for initiative."""

from functools import partial

from tacship.core.commands.answers import Answers, Mode
from tacship.core.errors import Mistake, Mistakes
from tacship.core.library import Document, Library
from tacship.core.loading.setup import EncounterReader, hold_back
from tacship.core.names import suggest
from tacship.core.state.turn_order import Order
from tacship.rules.void.content import STATIONS
from tacship.rules.void.content.actions import Action
from tacship.rules.void.mechanics.arrivals import TABLES, enlist, take_places
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import PHASE_SLOT, VoidFight, VoidReserve
from tacship.rules.void.state.loadout import fit_out, misplaced_keys
from tacship.rules.void.state.sheet import Encounter, LibraryFile, Sheet

READER = EncounterReader(
    Sheet, tuple(TABLES), lambda sheet, table: misplaced_keys(sheet, TABLES[table][0])
)


def vet_library(document: Document) -> None:
    READER.read(LibraryFile, document)


def begin(document: Document, seed: int, library: Library) -> VoidFight:
    encounter = READER.read(Encounter, document)
    library = library.including(encounter.parts())
    listed = (entry.fields for entry in library.entries.values() if entry.table == "actions")
    actions = {each.key: each for each in map(Action.model_validate, listed) if not each.removed}
    fight = VoidFight(**encounter.opening(seed), actions=actions, order=Order(slots=(PHASE_SLOT,)))
    play = VoidPlay(fight, Answers(Mode.SCRIPT, {}), library)
    mistakes = READER.seat(encounter, partial(_enter, play))
    if mistakes := mistakes or _stray_actions(play.fight, encounter):
        raise Mistakes(mistakes)
    take_places(play, {})
    return play.fight


def _enter(play: VoidPlay, table: str, sheet: Sheet) -> None:
    if not sheet.reserve:
        enlist(play, table, sheet, sheet.count)
        return
    fitted = fit_out(sheet, play.library) if TABLES[table][0] == "ship" else sheet
    hold_back(play, VoidReserve(table=table, sheet=fitted))


def _stray_actions(fight: VoidFight, encounter: Encounter) -> list[Mistake]:
    """A misspelt station would leave the GM's own action where no one could ever take it."""
    sheets = [unit.sheet for unit in fight.combatants.values()]
    sheets += (reserve.sheet for reserve in fight.reserves.values())
    kinds = {*STATIONS, *(station.kind for sheet in sheets for station in sheet.stations or ())}
    return [
        Mistake(("actions", index, "station"), f"station: no '{kind}'{suggest(kind, kinds)}")
        for index, action in enumerate(encounter.actions)
        for kind in action.station
        if kind not in kinds
    ]
