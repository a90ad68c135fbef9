"""Turning an encounter into a fight that is ready for initiative."""

from functools import partial

from tacship.core.errors import Mistake, Mistakes
from tacship.core.language.answers import Answers, Mode
from tacship.core.library import Document, Library
from tacship.core.names import suggest
from tacship.core.order import Order
from tacship.core.setup import Muster, hold_back
from tacship.rules.void.arrivals import TABLES, enlist, take_places
from tacship.rules.void.content import STATIONS
from tacship.rules.void.fitting import fit_out, misplaced_keys
from tacship.rules.void.forms import Action, Encounter, Sheet, Shelf
from tacship.rules.void.play import BattlePlay
from tacship.rules.void.state import PHASE_SLOT, Battle, Waiting

MUSTER = Muster(Sheet, tuple(TABLES), lambda sheet, table: misplaced_keys(sheet, TABLES[table][0]))


def vet_library(document: Document) -> None:
    MUSTER.read(Shelf, document)


def begin(document: Document, seed: int, library: Library) -> Battle:
    encounter = MUSTER.read(Encounter, document)
    library = library.including(encounter.parts())
    listed = (entry.fields for entry in library.entries.values() if entry.table == "actions")
    actions = {each.key: each for each in map(Action.model_validate, listed) if not each.removed}
    fight = Battle(**encounter.opening(seed), actions=actions, order=Order(slots=(PHASE_SLOT,)))
    play = BattlePlay(fight, Answers(Mode.SCRIPT, {}), library)
    mistakes = MUSTER.seat(encounter, partial(_enter, play))
    if mistakes := mistakes or _stray_actions(play.fight, encounter):
        raise Mistakes(mistakes)
    take_places(play, {})
    return play.fight


def _enter(play: BattlePlay, table: str, sheet: Sheet) -> None:
    if not sheet.reserve:
        enlist(play, table, sheet, sheet.count)
        return
    fitted = fit_out(sheet, play.library) if TABLES[table][0] == "ship" else sheet
    hold_back(play, Waiting(table=table, sheet=fitted))


def _stray_actions(fight: Battle, encounter: Encounter) -> list[Mistake]:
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
