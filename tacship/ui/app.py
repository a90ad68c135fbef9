"""The Textual app: its themes, its global keys, and moving between screens."""

import asyncio
import gc
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.command import CommandPalette, Provider
from textual.dom import DOMNode
from textual.screen import Screen
from textual.theme import Theme

from tacship.core.models import CONTROL
from tacship.files import settings
from tacship.ui.errors import errors_shown
from tacship.ui.input_queue import InputQueue
from tacship.ui.keyboard import Keyboard
from tacship.ui.screens.base import AppScreen, GoBetweenFights, GoHome, TableApp, switch_to
from tacship.ui.themes import DARK, LIGHT, THEMES, tone_variables

#: At Python's default of 700 new objects, the garbage collector runs many times in one key press.
#: The older generations' turns come sooner to match, or closed screens would stay in memory.
_GC_THRESHOLDS = (20_000, 2, 2)
#: The palette's Input has no limit of its own, and is slow with a very long line.
_LONGEST_SEARCH = 200
_LIST_STYLES, _OTHER_STYLES = (
    Path(__file__).parent / "screens" / f"{name}.tcss" for name in ("picker", "screens")
)
_QUEUED = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollDown,
    events.MouseScrollUp,
)


def home(at: Path | None = None) -> AppScreen[None]:
    from tacship.ui.screens.home import HomeScreen

    return HomeScreen(at)


def _commands() -> type[Provider]:
    from tacship.ui.screens.palette import ThemeCommand

    return ThemeCommand


class Tacship(TableApp):
    TITLE = "tacship"
    CSS_PATH = "app.tcss"
    COMMANDS = {_commands}
    #: The next key clears a notice sooner.
    NOTIFICATION_TIMEOUT = 60
    BINDINGS = [
        Binding("ctrl+p", "command_palette", "Palette: find anything", show=False),
        Binding("ctrl+t", "toggle_dark", "Light or dark theme", show=False, priority=True),
        Binding("ctrl+c", "close_palette", show=False, priority=True),
        Binding("ctrl+c", "help_quit", show=False),
    ]
    _has_theme = False

    def __init__(
        self,
        first: AppScreen[None],
        *,
        serve: bool = False,
        host: str | None = None,
        port: int | None = None,
    ) -> None:
        """With `serve` the table opens at once, and its panel covers the first screen."""
        super().__init__()
        self._first, self._serve = first, serve
        self.host, self.port = host, port
        self._keyboard = Keyboard()
        self.input_queue = InputQueue(self, self._prefetch)
        self._quit_question: Screen[object] | None = None
        self._letting_in: asyncio.Task[None] | None = None
        self._set_up_themes()

    def _set_up_themes(self) -> None:
        for theme in self.available_themes.values():
            # The board mixes its colours, which cannot be done with the terminal's own.
            if theme.ansi:
                self.unregister_theme(theme.name)
        for theme in THEMES:
            self.register_theme(theme)
        chosen = settings.read("theme")
        # Assigning to `theme` would have every style worked out twice at launch.
        self.set_reactive(App.theme, chosen if chosen in self.available_themes else DARK)
        self._has_theme = True
        self.stylesheet.set_variables(self.get_css_variables())

    def get_css_variables(self) -> dict[str, str]:
        if not self._has_theme:
            # App asks as it is made, when it still has Textual's own theme.
            return {}
        variables = super().get_css_variables()
        self.theme_variables = variables | tone_variables(variables)
        return self.theme_variables

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        # Textual throws away any frame that is made while the app is mounting.
        self.call_later(self._show_first_screen)

    async def _show_first_screen(self) -> None:
        if self._first.has_lists:
            self.stylesheet.read(_LIST_STYLES)
        shown = self.push_screen(self._first)
        if self._serve:
            self.action_open_table()
        await shown
        self.screen.call_after_refresh(self._finish_launch)

    def _finish_launch(self) -> None:
        self.stylesheet.read_all([_LIST_STYLES, _OTHER_STYLES])
        self.stylesheet.update(self.screen)
        self._letting_in = asyncio.create_task(self.input_queue.run())
        # What launch made lives to the end, so the collector need never look at it.
        gc.freeze()
        gc.set_threshold(*_GC_THRESHOLDS)
        gc.enable()

    async def on_unmount(self) -> None:
        if self._letting_in:
            self._letting_in.cancel()
        if self.table:
            self.table.close()
            await self.table.server.ended()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur | events.AppFocus):
            # Textual would take the focus away, and text dropped on the window would be lost.
            return
        if not _is_queued(event):
            await super().on_event(event)
        elif event is self.input_queue.current:
            with errors_shown(self):
                self._prepare_for(event)
            await super().on_event(event)
        elif isinstance(event, events.Paste):
            self.input_queue.put(events.Paste(_without_controls(event.text)))
        elif not isinstance(event, events.Key):
            self.input_queue.put(event)
        elif key := self._keyboard.read(event):
            self.input_queue.put(key)

    def _prepare_for(self, event: events.Event) -> None:
        if isinstance(self.screen, AppScreen) and not isinstance(event, events.MouseUp):
            self.screen.clear_notice()
        elif isinstance(event, events.Paste) and CommandPalette.is_open(self):
            event.text = event.text.strip()[:_LONGEST_SEARCH]

    def simulate_key(self, key: str) -> None:
        """A click on a key's hint goes ahead of whatever was typed after the click."""
        self.input_queue.put(events.Key(key, None), first=True)

    def delay_update(self, delay: float = 0.05) -> None:
        """The palette would hold back layout and painting after a pick, while keys go on."""

    async def run_action(
        self,
        action: str | tuple[str, str, tuple[object, ...]],
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with errors_shown(self):
            return await super().run_action(action, default_namespace, namespaces)
        return True

    def _prefetch(self) -> None:
        # Whatever goes wrong here is met again, and reported, by the key that needs it.
        with suppress(Exception):
            if isinstance(self.screen, AppScreen):
                self.screen.prefetch()

    def on_go_home(self, message: GoHome) -> None:
        with errors_shown(self):
            switch_to(self, home(message.at))

    def on_go_between_fights(self, message: GoBetweenFights) -> None:
        from tacship.ui.screens.campaign.screen import BetweenFightsScreen

        with errors_shown(self):
            self.push_screen(BetweenFightsScreen(message.party, message.fight))

    def action_open_table(self) -> None:
        from tacship.ui.screens.table import hosting

        hosting.show_panel(self)

    def action_close_table(self) -> None:
        from tacship.ui.screens.table import hosting

        hosting.close(self)

    def action_admit(self) -> None:
        from tacship.ui.screens.table import hosting

        hosting.admit_first(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "toggle_dark":
            # Textual does not restyle its palette while that is open.
            return not CommandPalette.is_open(self)
        return action != "close_palette" or CommandPalette.is_open(self)

    def action_close_palette(self) -> None:
        self.screen.dismiss()

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT if self.current_theme.dark else DARK

    def _remember_theme(self, theme: Theme) -> None:
        with errors_shown(self):
            settings.write("theme", theme.name)

    def action_help_quit(self) -> None:
        """ctrl+c only cancels, so that pressing it once too often does not quit."""
        self.screen.notify("There is nothing to cancel. To quit, press q")

    async def action_quit(self) -> None:
        """Quit, asking first if that would lose any work."""
        if not any(isinstance(each, AppScreen) and each.unsaved for each in self.screen_stack):
            self.exit()
        elif self.screen is not self._quit_question:
            from tacship.ui.screens.dialogs import confirm

            confirm(self, "Quit without saving?", self.exit)
            self._quit_question = self.screen


def _is_queued(event: events.Event) -> bool:
    # The moves of a drag must stay between its press and its release.
    if isinstance(event, events.MouseMove):
        return bool(event.button) and not event.is_forwarded
    return isinstance(event, _QUEUED) and not event.is_forwarded


def _without_controls(pasted: str) -> str:
    """An escape sequence in a text field would reach the terminal."""
    return "\n".join(CONTROL.sub(" ", line) for line in re.split("\r\n|[\r\n]", pasted))
