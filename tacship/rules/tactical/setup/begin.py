"""Turning an encounter into a fight that is ready for initiative."""

from collections.abc import Iterator

from tacship.core.commands.stat_blocks import StatBlockRules, find_sheet
from tacship.core.errors import Mistake, Refusal
from tacship.core.loading.setup import Setup, located
from tacship.rules.tactical.actions.reactions import ReactingPlay
from tacship.rules.tactical.mechanics.arrivals import TABLES, enlist, replace_sheet
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.fight import Kind, TacticalFight, TacticalReserve, Unit
from tacship.rules.tactical.state.loadout import fit_out
from tacship.rules.tactical.state.sheet import Encounter, LibraryFile, Sheet


def _missing_spawns(play: TacticalPlay, encounter: Encounter) -> Iterator[Mistake]:
    """Yield a mistake for each `spawn` that names no reserve or library entry."""
    for at, _, sheet in SETUP.entries(encounter):
        for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
            for index, action in enumerate(actions):
                for name in (outcome.spawn for outcome in action.outcomes if outcome.spawn):
                    try:
                        find_sheet(play, name, Sheet, TABLES)
                    except Refusal as refusal:
                        yield located((*at, table, index), refusal)


STAT_BLOCKS = StatBlockRules[TacticalPlay, Unit, Sheet, Kind](
    sheet=Sheet,
    tables=TABLES,
    kind_of=lambda unit: unit.kind,
    mistakes_in=mistakes_in,
    fit_out=fit_out,
    enlist=enlist,
    replace_sheet=replace_sheet,
    rated_by=("level",),
)
SETUP = Setup[TacticalFight, TacticalPlay, Sheet, Encounter](
    stat_blocks=STAT_BLOCKS,
    encounter=Encounter,
    library_file=LibraryFile,
    reserve=TacticalReserve,
    play=ReactingPlay,
    empty_fight=lambda encounter, seed, _: TacticalFight(**encounter.opening(seed)),
    final_mistakes=_missing_spawns,
    take_place=INITIATIVE.join,
)
