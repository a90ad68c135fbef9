"""Letting keys, clicks and pastes into the app one at a time.

Textual hands each key to whatever has the focus as it arrives. In a burst, that may be before an
earlier key has opened its screen or reached its binding, so keys would be lost or reordered.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.lazy import Lazy
from textual.message_pump import MessagePump

#: In seconds: long enough for a repaint to finish, and shorter than a held key's repeat.
_PAUSE = 0.015
#: How often to look at a widget that may have been removed, or at a search that is under way.
_POLL = 0.005
_PAGE_KEYS = ("pageup", "pagedown")


class InputQueue:
    def __init__(self, app: App[object], on_pause: Callable[[], None]) -> None:
        """`on_pause` is called when input stops, once all of it has been handled."""
        self._app, self._on_pause = app, on_pause
        self._waiting: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        #: Set while all input so far has been handled.
        self.idle = asyncio.Event()
        #: The event that has been let in.
        self.current: events.Event | None = None

    def put(self, event: events.Event, *, first: bool = False) -> None:
        if first:
            self._waiting.appendleft(event)
        else:
            self._waiting.append(event)
        self._arrived.set()
        self.idle.clear()

    async def run(self) -> None:
        while True:
            await self._settle()
            if not self._waiting:
                self._on_pause()
                self.idle.set()
                await self._next_arrival()
            event = self._waiting.popleft()
            if not (isinstance(event, events.Key) and event.is_printable):
                await search_finished(self._app)
            if _needs_layout(event, self.current):
                await laid_out(self._app)
            self.current = event
            self._app.post_message(event)
            if not self._waiting:
                # The repaint goes ahead of settling, unless more input is waiting for that.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PAUSE):
                        await self._next_arrival()

    async def _next_arrival(self) -> None:
        self._arrived.clear()
        await self._arrived.wait()

    async def _settle(self) -> None:
        """Wait until the widgets on the input's path have twice been found with nothing to do."""
        quiet = 0
        while quiet < 2 and self._app.is_running:
            path = self._path()
            for node in path:
                await caught_up(node)
            # A screen below may have a callback to run. Waking it would repaint the one on top.
            watched = [*path, *self._app.screen_stack]
            is_busy = any(node.message_queue_size for node in watched if node.is_running)
            if any(isinstance(child, Lazy) for child in self._app.screen.children):
                is_busy = True
                await asyncio.sleep(_POLL)
            quiet = 0 if is_busy or path != self._path() else quiet + 1

    def _path(self) -> list[MessagePump]:
        if isinstance(self.current, events.MouseEvent):
            return _everything(self._app)
        return list((self._app.focused or self._app.screen).ancestors_with_self)


async def search_finished(app: App[object]) -> None:
    """The command palette searches in a worker, and Enter must not overtake that."""
    screen = app.screen
    while any(each.node is screen and not each.is_finished for each in app.workers):
        await asyncio.sleep(_POLL)


def _needs_layout(event: events.Event, before: events.Event | None) -> bool:
    """Whether what it does depends on where things are, which earlier input may have changed."""
    if isinstance(event, events.Key):
        return event.key in _PAGE_KEYS
    if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
        # A wheel sends too many to wait for a frame each.
        return type(event) is not type(before)
    return isinstance(event, events.MouseDown)


def _everything(app: App[object]) -> list[MessagePump]:
    """The top screen's widgets and their ancestors, in the order that a message bubbles."""
    return [*app.screen.walk_children(reverse=True), app.screen, app]


async def laid_out(app: App[object]) -> None:
    """Return when the top screen has been laid out, and its widgets have taken in their sizes."""
    for _ in range(2):
        await asyncio.gather(*map(caught_up, _everything(app)))
        screen = app.screen
        painted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        screen.call_after_refresh(_resolve, painted)
        while not painted.done() and app.is_running and app.screen is screen:
            await asyncio.wait([painted], timeout=_POLL)


def _resolve(future: asyncio.Future[None]) -> None:
    future.set_result(None)


async def caught_up(node: MessagePump) -> None:
    """Return when a node has handled every message that it has now, or has been removed."""
    reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if not node.call_later(_resolve, reached):
        await asyncio.sleep(_POLL)
        return
    while not reached.done() and node.is_attached:
        await asyncio.wait([reached], timeout=_POLL)
