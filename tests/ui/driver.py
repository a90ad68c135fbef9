"""The real app, driven by keys and read back as text."""

import asyncio
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from tacship.files.encounters import encounter_file
from tacship.ui.app import Tacship, home
from tacship.ui.input_queue import caught_up, laid_out, search_finished
from tacship.ui.screens.opening import open_encounter

_KEY = re.compile(r"<([a-z][a-z+0-9]*)>|(.)")
_PATIENCE = 60


def keystrokes(keys):
    """Read keys written as text, with ⏎ for Enter and <name> for the other named ones."""
    return [
        events.Key(name or "enter", None)
        if name or char == "⏎"
        else events.Key(_character_to_key(char), char)
        for name, char in _KEY.findall(keys)
    ]


def clicks(x, y):
    pointer = (None, x, y, 0, 0, 1, False, False, False, x, y)
    return [events.MouseDown(*pointer), events.MouseUp(*pointer)]


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def type(self, keys):
        """Send keys in one burst, and return the screen."""
        return await self.send(*keystrokes(keys))

    async def paste(self, text):
        return await self.send(events.Paste(text))

    async def send(self, *messages):
        """Send events in one burst, and return the screen once it has been laid out."""
        for message in messages:
            self.app.post_message(message)
        await self._until(self._settled())
        return self.text if self.app.is_running else ""

    async def _settled(self):
        await caught_up(self.app)
        await self.app.input_queue.idle.wait()
        await search_finished(self.app)
        await laid_out(self.app)

    async def _until(self, condition):
        """An app that has crashed or quit meets no condition."""
        waiting = asyncio.create_task(condition)
        async with asyncio.timeout(_PATIENCE):
            while self.app.is_running and not self.app.return_code and not waiting.done():
                await asyncio.wait([waiting], timeout=0.02)
        waiting.cancel()

    async def resize(self, width, height):
        size = Size(width, height)
        await self.send(events.Resize(size, size))
        async with asyncio.timeout(_PATIENCE):
            while size.area and not self.app.return_code and self.app.screen.outer_size != size:
                await asyncio.sleep(0.002)
        return await self.send()

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        return await self.send(*clicks(cell_len(line[: line.index(text)]), y))

    @property
    def frame(self):
        """Textual has no public way to read the screen, short of an SVG."""
        return self.app.screen._compositor.render_update(True, self.app._background_screens)

    @property
    def strips(self):
        return [type(line[0]).join(line) for line in map(list, self.frame.strips) if line]

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def screen(self):
        return self.app.screen

    @property
    def session(self):
        return self.app.screen_stack[1].session

    @property
    def report(self):
        return self.session.report()

    def __getitem__(self, name):
        return self.report["combatants"][name]


@asynccontextmanager
async def showing(first, size=(80, 24)):
    app = Tacship(first)
    # The pause is there to get a frame out sooner, and here would only slow every key.
    with patch("tacship.ui.input_queue._PAUSE", 0):
        async with app.run_test(size=size, notifications=True) as pilot:
            gm = Driver(app, pilot)
            await gm.send()
            yield gm


def running(encounter=None, size=(80, 24), **options):
    """Open an encounter, by path or bundled name, or else the home screen."""
    if encounter is None:
        return showing(home(), size)
    return showing(open_encounter(encounter_file.find(str(encounter)), seed=1, **options), size)
