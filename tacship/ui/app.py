"""The Textual app. It routes every key, in the order typed, to the screen on top."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult

from tacship.core.errors import Refusal
from tacship.files import settings
from tacship.session.bug_reports import report_bug
from tacship.ui.board.rows import Row, fit, wrap
from tacship.ui.canvas import Canvas
from tacship.ui.keyboard import Key, Keyboard
from tacship.ui.screens.base import Host, Screen
from tacship.ui.themes import DARK, LIGHT

_MIN_SIZE = (40, 16)
#: At Python's default of 700 new objects, the garbage collector runs many times in one key press.
_GC_THRESHOLD = 20_000
#: In seconds: long enough for the repaint to finish, and shorter than a held key's repeat.
_PREFETCH_DELAY = 0.015


def home(host: Host, at: Path | None = None) -> Screen:
    from tacship.ui.screens.home import HomeScreen

    return HomeScreen(host, at)


class Tacship(App[None]):
    TITLE = "tacship"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, first: Callable[[Host], Screen] = home) -> None:
        """Raises Refusal if the first screen cannot be opened, before the terminal is touched."""
        super().__init__()
        self.theme_name = LIGHT if settings.read("theme") == LIGHT else DARK
        self.canvas = Canvas()
        self._keyboard = Keyboard()
        self.stack = [first(self)]
        self._quit_question: Screen | None = None
        self._tick_timer: asyncio.TimerHandle | None = None
        self._prefetch_timer: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        self._paint()
        yield self.canvas

    def on_ready(self) -> None:
        self._schedule_tick()
        self._schedule_prefetch()
        # What launch made lives to the end, so the collector need never look at it.
        gc.freeze()
        gc.set_threshold(_GC_THRESHOLD)
        gc.enable()

    def on_unmount(self) -> None:
        self._close_screens()

    async def on_event(self, event: events.Event) -> None:
        """Input is handled here, at once: bindings and focus would reorder a burst of keys."""
        if not (self.stack and isinstance(event, events.InputEvent | events.Paste | events.Resize)):
            await super().on_event(event)
        elif isinstance(event, events.Resize):
            # Textual takes 0x0 for 80x24, so a terminal may be wiped with no change of size.
            if event.size == self.size:
                self.canvas.refresh()
            await super().on_event(event)
            self._paint(*event.size)
        elif isinstance(event, events.Key):
            if key := self._keyboard.read(event):
                self._handle(lambda screen: self._press(screen, key))
        elif isinstance(event, events.Paste):
            self._handle(lambda screen: screen.paste(event.text))
        elif isinstance(event, events.MouseDown):
            self._handle(lambda screen: screen.click(event.screen_x, event.screen_y))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            rows = 1 if isinstance(event, events.MouseScrollDown) else -1
            self._handle(lambda screen: screen.scroll(event.screen_x, event.screen_y, rows))

    def _press(self, screen: Screen, key: Key) -> None:
        if key.name == "ctrl+q":
            self.leave()
        else:
            screen.press(key)

    def _handle(self, act: Callable[[Screen], None]) -> None:
        """Pass input to the top screen, show any error as its notice, and repaint."""
        screen = self.top
        screen.notice = None
        try:
            act(screen)
        except Refusal as refusal:
            screen.notice = (str(refusal).partition("\n")[0], "danger bold")
        except Exception as fault:
            screen.notice = (report_bug(fault, "a key"), "danger bold")
        self._schedule_tick()
        self._paint()
        self._schedule_prefetch()

    def _schedule_prefetch(self) -> None:
        if self._prefetch_timer:
            self._prefetch_timer.cancel()
        loop = asyncio.get_running_loop()
        self._prefetch_timer = loop.call_later(_PREFETCH_DELAY, self._prefetch)

    def _prefetch(self) -> None:
        # Whatever goes wrong here is met again, and reported, by the key that needs it.
        with suppress(Exception):
            self.top.prefetch()

    def _schedule_tick(self) -> None:
        """Run a timer only for a screen that asks for one, so that an idle app does nothing."""
        if self.stack and self.top.interval and self._tick_timer is None:
            # Textual's own timers cost more than all that the players' screen does at a tick.
            self._tick_timer = asyncio.get_running_loop().call_later(self.top.interval, self._tick)

    def _tick(self) -> None:
        self._tick_timer = None
        try:
            changed = bool(self.stack) and self.top.tick()
        except Exception as fault:
            self.exit(return_code=1, message=Text(report_bug(fault, "a tick")))
            return
        if changed:
            self._paint()
        self._schedule_tick()

    def _paint(self, width: int = 0, height: int = 0) -> None:
        width, height = width or self.size.width, height or self.size.height
        if not self.stack:
            return
        try:
            if width < _MIN_SIZE[0] or height < _MIN_SIZE[1]:
                raise Refusal("Make this window larger: 80x24 shows everything.")
            rows = self.top.paint(width, height)
        except Refusal as refusal:
            rows = _message(str(refusal), width, height)
        except Exception as fault:
            rows = _message(f"{report_bug(fault, 'painting')}. u undoes; q quits.", width, height)
        self.canvas.show(rows, width, self.theme_name)

    def _close_screens(self) -> None:
        while self.stack:
            self.stack.pop().close()

    def show(self, screen: Screen) -> None:
        self.stack.append(screen)

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    def close_then(self, screen: Screen, act: Callable[[], object]) -> None:
        self.stack.remove(screen)
        try:
            act()
        except Refusal:
            self.stack.append(screen)
            raise

    def back(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop().close()
        else:
            self.go_home()

    def switch_to(self, screen: Screen) -> None:
        self._close_screens()
        self.stack.append(screen)

    def go_home(self, at: Path | None = None) -> None:
        self.switch_to(home(self, at))

    def switch_theme(self) -> None:
        self.theme_name = LIGHT if self.theme_name == DARK else DARK
        settings.write("theme", self.theme_name)

    def leave(self) -> None:
        if not any(screen.unsaved for screen in self.stack):
            self._quit()
        elif self.top is not self._quit_question:
            from tacship.ui.screens.dialogs import confirm

            confirm(self, "Quit without saving?", self._quit)
            self._quit_question = self.top

    def _quit(self) -> None:
        self._close_screens()
        self.exit()


def _message(text: str, width: int, height: int) -> list[Row]:
    rows = [*wrap(((text, "warning"),), width), *[()] * height]
    return [fit(row, width) for row in rows[:height]]
