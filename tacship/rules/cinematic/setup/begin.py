"""Turning an encounter into a scene that is ready for initiative."""

from collections.abc import Iterator

from tacship.core.commands.stat_blocks import StatBlockRules
from tacship.core.errors import Mistake, among
from tacship.core.library import Document
from tacship.core.loading.setup import Setup
from tacship.core.names import slug
from tacship.kits.sf2e.validation import missing_spawns
from tacship.rules.cinematic.content import ROLES
from tacship.rules.cinematic.mechanics.arrivals import TABLES, enlist, replace_sheet
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.statistics import INITIATIVE
from tacship.rules.cinematic.setup.validation import mistakes_in
from tacship.rules.cinematic.state.fight import CinematicFight, CinematicReserve, Kind, Unit
from tacship.rules.cinematic.state.sheet import Encounter, LibraryFile, Sheet

#: What a tactical character can have that counts only on a deck or at a station.
_TACTICAL_KEYS = (
    *("strikes", "actions", "attack", "activity", "gunnery_damage"),
    *("aboard", "side", "recalled", "escape_pods"),
)


def borrow_member(fields: Document) -> Document:
    return {key: value for key, value in fields.items() if key not in _TACTICAL_KEYS}


def _unknown_names(play: CinematicPlay, encounter: Encounter) -> Iterator[Mistake]:
    """Yield a mistake for each `role`, `aims_at`, `skip` or `spawn` that names nothing."""
    threats = [slug(sheet.name) for sheet in (*encounter.enemies, *encounter.hazards)]
    roles = {**ROLES, **play.fight.ship.sheet.roles}
    for at, _, sheet in SETUP.entries(encounter):
        yield from among((*at, "role"), sheet.role, roles, "role")
        # What comes from the library may have been written for another scene's ships.
        if sheet.based_on:
            continue
        yield from among((*at, "aims_at"), sheet.aims_at, [*threats, play.fight.us], "ship")
        for table in ("strikes", "actions"):
            for index, action in enumerate(getattr(sheet, table)):
                place = (*at, table, index)
                yield from missing_spawns(play, place, action.outcomes, TABLES)
                for outcome in action.outcomes:
                    yield from among(place, outcome.skip, threats, "threat to skip")


STAT_BLOCKS = StatBlockRules[CinematicPlay, Unit, Sheet, Kind](
    sheet=Sheet,
    tables=TABLES,
    kind_of=lambda unit: unit.kind,
    mistakes_in=mistakes_in,
    enlist=enlist,
    replace_sheet=replace_sheet,
    rated_by=("level",),
)
SETUP = Setup[CinematicFight, CinematicPlay, Sheet, Encounter](
    stat_blocks=STAT_BLOCKS,
    encounter=Encounter,
    library_file=LibraryFile,
    reserve=CinematicReserve,
    play=CinematicPlay,
    empty_fight=lambda encounter, seed, _: CinematicFight(**encounter.opening(seed)),
    final_mistakes=_unknown_names,
    take_place=INITIATIVE.join,
)
