"""Turning an encounter into a fight that is ready for initiative."""

from tacship.core.commands.stat_blocks import StatBlockRules
from tacship.core.errors import Mistake
from tacship.core.library import Library
from tacship.core.loading.setup import Setup
from tacship.core.names import suggest
from tacship.core.state.turn_order import Order
from tacship.kits.decks.editing import replace_sheet_with_deck
from tacship.kits.resources import remaining_with
from tacship.rules.void.content import STATIONS
from tacship.rules.void.content.actions import Action
from tacship.rules.void.mechanics.arrivals import TABLES, enlist
from tacship.rules.void.mechanics.damage import check_hp
from tacship.rules.void.mechanics.initiative import CREATURES
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import PHASE_SLOT, Kind, Unit, VoidFight, VoidReserve
from tacship.rules.void.state.loadout import fit_out, misplaced_keys
from tacship.rules.void.state.sheet import Encounter, LibraryFile, Sheet, Station


def _rearmed(station: Station) -> Station:
    """Drop a bay's armament if its `weapon` has changed, so that it is looked up again."""
    stale = station.armament is not None and station.armament.key != station.weapon
    return station.but(armament=None) if stale else station


def _fit_out(sheet: Sheet, kind: Kind, library: Library) -> Sheet:
    if kind != "ship":
        return sheet
    stations = sheet.stations and tuple(map(_rearmed, sheet.stations))
    return fit_out(sheet.but(stations=stations) if stations else sheet, library)


def _replace_sheet(play: VoidPlay, who: str, sheet: Sheet) -> None:
    play.change(who, remaining=remaining_with(play[who], sheet))
    replace_sheet_with_deck(play, who, sheet)
    check_hp(play, who)


def _empty_fight(encounter: Encounter, seed: int, library: Library) -> VoidFight:
    listed = (entry.fields for entry in library.entries.values() if entry.table == "actions")
    actions = {each.key: each for each in map(Action.model_validate, listed) if not each.removed}
    return VoidFight(**encounter.opening(seed), actions=actions, order=Order(slots=(PHASE_SLOT,)))


def _stray_actions(play: VoidPlay, encounter: Encounter) -> list[Mistake]:
    """A mistake for each of the GM's actions that names an unknown kind of station."""
    sheets = [unit.sheet for unit in play.everyone()]
    sheets += (reserve.sheet for reserve in play.fight.reserves.values())
    kinds = {*STATIONS, *(station.kind for sheet in sheets for station in sheet.stations or ())}
    return [
        Mistake(("actions", index, "station"), f"station: no '{kind}'{suggest(kind, kinds)}")
        for index, action in enumerate(encounter.actions)
        for kind in action.station
        if kind not in kinds
    ]


STAT_BLOCKS = StatBlockRules[VoidPlay, Unit, Sheet, Kind](
    sheet=Sheet,
    tables=TABLES,
    kind_of=lambda unit: unit.kind,
    mistakes_in=misplaced_keys,
    fit_out=_fit_out,
    enlist=enlist,
    replace_sheet=_replace_sheet,
)
SETUP = Setup[VoidFight, VoidPlay, Sheet, Encounter](
    stat_blocks=STAT_BLOCKS,
    encounter=Encounter,
    library_file=LibraryFile,
    reserve=VoidReserve,
    play=VoidPlay,
    empty_fight=_empty_fight,
    final_mistakes=_stray_actions,
    take_place=CREATURES.join,
)
