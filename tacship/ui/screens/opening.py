"""Opening an encounter: resume its unfinished fight, start afresh, or ask which."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.session.session import Session
from tacship.ui.screens.base import AppScreen, GoHome, switch_to
from tacship.ui.screens.fight.screen import FightScreen
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item


class WhichFight(Picker[None]):
    def __init__(
        self, files: str, resume: Callable[[], Session], afresh: Callable[[], Session]
    ) -> None:
        changed = (f"{files} has changed since its unfinished fight began.", "warning")
        resuming = ("Go on with the numbers that it has. :reload takes the new ones.", "")
        restarting = ("Begin again from the file. The old fight is kept.", "")
        items = [
            Item("Resume the fight", "", (changed, resuming), partial(self._play, resume)),
            Item("Start afresh", "", (changed, restarting), partial(self._play, afresh)),
        ]
        super().__init__("The file has changed", items, searching=False)

    def _play(self, session: Callable[[], Session]) -> None:
        switch_to(self.app, FightScreen(session()))

    def action_back(self) -> None:
        self.post_message(GoHome())


def open_encounter(
    path: Path, *, new: bool = False, save: Path | None = None, seed: int | None = None
) -> AppScreen[None]:
    """Resume its unfinished fight if it has one, asking first if the file has changed."""
    encounter = encounter_file.EncounterFile(path)
    waiting = None if new else opening.unfinished(encounter, save)

    def afresh() -> Session:
        return opening.start(encounter, save or opening.fresh_path(encounter), seed)

    if waiting is None:
        return FightScreen(afresh())
    resume = partial(opening.resume_from, waiting.path, encounter)
    if not waiting.changed:
        return FightScreen(resume())
    files = printable(path.name) + (" or its party" if encounter.party else "")
    return WhichFight(files, resume, afresh)
