"""Asking whether to resume a fight whose encounter file has changed since it began."""

from collections.abc import Callable
from functools import partial

from tacship.session.session import Session
from tacship.ui.screens.base import GoHome, switch_to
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
