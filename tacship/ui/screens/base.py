"""What all of the app's screens have in common."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.screen import Screen

from tacship.ui.errors import errors_shown
from tacship.ui.widgets.line_input import LineInput

if TYPE_CHECKING:
    from tacship.session.session import Session
    from tacship.web.messages import FromServer
    from tacship.web.table import Table

Answer = TypeVar("Answer")


@dataclass
class GoHome(Message):
    """Asks the app for the home screen, with the cursor on the encounter `at` if it is listed."""

    at: Path | None = None


class GoBetweenFights(Message):
    """Asks the app to show a party over the fight that it has just had."""

    def __init__(self, party: Path, fight: "Session") -> None:
        super().__init__()
        self.party, self.fight = party, fight


class FromTable(Message, bubble=False):
    """Tells every screen of a message from the players' server, or with None of any change."""

    def __init__(self, news: "FromServer | None") -> None:
        super().__init__()
        self.news = news


class TableApp(App[object]):
    """What screens know of the app: its table, which outlasts any one fight."""

    #: None while the table is closed.
    table: "Table | None" = None
    #: As --host and --port gave them.
    host: str | None = None
    port: int | None = None


class AppScreen(Screen[Answer]):
    """An error in an action or an event is shown. A message's handler needs `errors_shown`."""

    BINDINGS = [
        Binding("ctrl+c", "screen.copy_text", show=False),
        Binding("escape,ctrl+c", "back", "back", key_display="esc"),
    ]

    #: Whether it needs picker.tcss, which a launch otherwise reads after the first frame.
    has_lists = True
    #: The fight that it plays, which the players' devices then show.
    played: "Session | None" = None
    #: Whether the players' devices wait, even if a fight's screen is below this one.
    is_between_fights = False
    _has_notice = False

    @property
    def table(self) -> "Table | None":
        return cast(TableApp, self.app).table

    @property
    def unsaved(self) -> bool:
        """Whether it holds work that quitting would lose."""
        return False

    def prefetch(self) -> None:
        """Called in the pause after a key, to do ahead of time what the next one may need."""

    def action_back(self) -> None:
        self.dismiss()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.ScreenResume):
            # Its widgets were styled as they were mounted, and a new theme restyles every screen.
            event.refresh_styles = False
        with errors_shown(self.app):
            await super().on_event(event)

    def on_paste(self, event: events.Paste) -> None:
        self.paste(event.text)

    def paste(self, text: str) -> None:
        if isinstance(self.focused, LineInput):
            self.focused.paste(text)

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Show a notice until the next key. It is never markup, since it may quote the GM."""
        AppScreen._has_notice = True
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def clear_notice(self) -> None:
        if AppScreen._has_notice:
            AppScreen._has_notice = False
            self.app.clear_notifications()


def switch_to(app: App[object], screen: AppScreen[None]) -> None:
    """Close every screen, and show this one. Textual's blank first screen stays under it."""
    while len(app.screen_stack) > 2:
        app.pop_screen()
    app.switch_screen(screen)
