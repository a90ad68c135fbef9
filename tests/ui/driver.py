"""The real app, driven by keys and read back as text."""

import re
from contextlib import asynccontextmanager
from functools import partial

from rich.cells import cell_len
from textual import events

from tacship.files import encounters
from tacship.ui.app import Tacship, home
from tacship.ui.screens.opening import open_encounter

_KEY = re.compile(r"<([a-z][a-z+0-9]*)>|(.)")


def keystrokes(keys):
    """Read keys written as text, with ⏎ for Enter and <name> for the other named ones."""
    return [
        events.Key(name or "enter", None) if name or char == "⏎" else events.Key(char, char)
        for name, char in _KEY.findall(keys)
    ]


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def type(self, keys):
        """Send keys in one burst, and return the screen."""
        for event in keystrokes(keys):
            self.app.post_message(event)
        await self.pilot.pause()
        return self.text

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        x = cell_len(line[: line.index(text)])
        self.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.pilot.pause()
        return self.text

    @property
    def lines(self):
        return [self.app.canvas.render_line(y).text for y in range(self.app.size.height)]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def report(self):
        return self.app.stack[0].session.report()

    def __getitem__(self, name):
        return self.report["combatants"][name]


@asynccontextmanager
async def running(encounter=None, size=(80, 24), **options):
    """Open an encounter, by path or bundled name, or else the home screen."""
    first = home
    if encounter is not None:
        first = partial(open_encounter, path=encounters.find(str(encounter)), seed=1, **options)
    app = Tacship(first)
    async with app.run_test(size=size) as pilot:
        yield Driver(app, pilot)
