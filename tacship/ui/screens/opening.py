"""Opening an encounter: resume its unfinished fight, start afresh, or ask which."""

from functools import partial
from pathlib import Path

from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.session.session import Session
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.fight.screen import FightScreen


def open_encounter(
    path: Path, *, new: bool = False, save: Path | None = None, seed: int | None = None
) -> AppScreen[None]:
    """Resume its unfinished fight if it has one, asking first if the file has changed."""
    encounter = encounter_file.EncounterFile(path)
    waiting = None if new else opening.unfinished(encounter, save)

    def afresh() -> Session:
        fight_path = save or opening.fresh_path(encounter)
        session = opening.start(encounter, fight_path, seed, rehearse=False)
        session.unrehearsed = encounter
        return session

    if waiting is None:
        return FightScreen(afresh())
    resume = partial(opening.resume_from, waiting.path, encounter)
    if not waiting.changed:
        return FightScreen(resume())
    from tacship.ui.screens.which_fight import WhichFight

    files = printable(path.name) + (" or its party" if encounter.party else "")
    return WhichFight(files, resume, afresh)
