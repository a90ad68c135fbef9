"""Turning an encounter into a fight that is ready for initiative."""

from collections.abc import Iterator

from tacship.core.commands.stat_blocks import StatBlockRules
from tacship.core.errors import Mistake
from tacship.core.library import Document
from tacship.core.loading.setup import Setup
from tacship.kits.sf2e.validation import missing_spawns
from tacship.rules.tactical.actions.reactions import ReactingPlay
from tacship.rules.tactical.mechanics.arrivals import TABLES, enlist, replace_sheet
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.validation import mistakes_in
from tacship.rules.tactical.state.fight import Kind, TacticalFight, TacticalReserve, Unit
from tacship.rules.tactical.state.loadout import fit_out
from tacship.rules.tactical.state.sheet import Encounter, LibraryFile, Sheet


def _missing_spawns(play: TacticalPlay, encounter: Encounter) -> Iterator[Mistake]:
    for at, _, sheet in SETUP.entries(encounter):
        for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
            for index, action in enumerate(actions):
                yield from missing_spawns(play, (*at, table, index), action.outcomes, TABLES)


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


def remarks(document: Document) -> Iterator[str]:
    """Yield what was not understood of each `text` in a sound file."""
    from tacship.rules.tactical.state.written_abilities import remarks_on_text

    for table, (kind, _) in TABLES.items():
        listed = document.get(table, [])
        for fields in listed if isinstance(listed, list) else [listed]:
            yield from remarks_on_text(Sheet.model_validate(fields), kind)
