"""The real app, driven by keys and read back as text."""

import asyncio
import os
import re
from contextlib import asynccontextmanager, closing
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from tacship.copilot.forecast.pool import ForecastJob
from tacship.core.commands.answers import Mode
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters import encounter_file
from tacship.ui.app import Tacship, home
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.watch import WatchScreen

_KEY = re.compile(r"<([a-z][a-z+0-9]*)>|(.)")
_PATIENCE = 60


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

    async def send(self, *messages):
        """Wait only until the app has handled them, which is far quicker than until it is idle."""
        handled = asyncio.Event()
        for message in messages:
            self.app.post_message(message)
        self.app.call_later(handled.set)
        # An app that has crashed or quit handles nothing more.
        await asyncio.wait_for(handled.wait(), _PATIENCE)

    async def resize(self, width, height):
        await self.send(events.Resize(Size(width, height), Size(width, height)))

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
        first = partial(open_encounter, path=encounter_file.find(str(encounter)), seed=1, **options)
    app = Tacship(first)
    async with app.run_test(size=size) as pilot:
        yield Driver(app, pilot)


class Route(NamedTuple):
    """The way to one screen."""

    #: The name of the screen's class.
    kind: str
    #: Makes the screen at the bottom of the stack, given the app.
    first: object
    #: They lead from there to the screen.
    keys: str = ""
    paste: str = ""

    async def follow(self, gm):
        pasted = [events.Paste(self.paste)] * bool(self.paste)
        await gm.send(*keystrokes(self.keys), *pasted)
        return type(gm.app.top).__name__ == self.kind


def _fight(name, app):
    screen = open_encounter(app, encounter_file.find(name), new=True, seed=1)
    for line in ("note Ready", "next"):
        screen.session.run(line, mode=Mode.SCRIPT)
    screen.select(None)
    return screen


def _building(name, app):
    return Builder(app, EncounterEditor.open(encounter_file.find(name)))


def _home(app):
    _fight("cinder-rock", app).close()
    return home(app)


def _watching(name, app):
    _fight(name, app).close()
    return WatchScreen(app)


def _changed(app):
    path = Path(os.environ["TACSHIP_HOME"]).with_suffix(".toml")
    path.write_text('ship = { name = "Lark" }', encoding="utf-8")
    _fight(str(path), app).close()
    path.write_text('ship = { name = "Wren" }', encoding="utf-8")
    return open_encounter(app, path)


STAT_BLOCK = (Path(__file__).parents[1] / "importers/samples/book-ship.txt").read_text("utf-8")
_TACTICAL, _NARRATIVE, _VOID = "knives-in-the-hold", "the-gulpers-wake", "ember-wake"
_FIGHT, _BUILDER = partial(_fight, _TACTICAL), partial(_building, "cinder-rock")

#: Every screen there is. A test holds that none is missing.
ROUTES = {
    "tactical": Route("FightScreen", _FIGHT),
    "narrative": Route("FightScreen", partial(_fight, _NARRATIVE)),
    "void": Route("FightScreen", partial(_fight, _VOID)),
    "guide": Route("FightScreen", home, "g"),
    "home": Route("HomeScreen", _home),
    "builder": Route("Builder", _BUILDER),
    "deck": Route("DeckEditor", _BUILDER, "d"),
    "help": Route("Picker", _FIGHT, "?"),
    "palette": Route("Picker", _FIGHT, "<ctrl+p>"),
    "amend": Route("Picker", _FIGHT, "A"),
    "amend-line": Route("Ask", _FIGHT, "A⏎"),
    "amend-review": Route("Picker", _FIGHT, "A⏎⏎"),
    "sheet": Route("FormScreen", _FIGHT, "E"),
    "peek": Route("PlayersViewScreen", _FIGHT, "p"),
    "watch": Route("WatchScreen", partial(_watching, _TACTICAL)),
    "forecast": Route("ForecastScreen", _BUILDER, "f"),
    "import": Route("AskImport", home, "i"),
    "import-review": Route("_Review", home, "i", STAT_BLOCK),
    "confirm": Route("Ask", _home, "x"),
    "changed": Route("Picker", _changed),
    "which-rules": Route("Picker", home, "b"),
    "new-crew": Route("Ask", home, "b⏎⏎⏎"),
    "add": Route("Picker", _BUILDER, "a"),
    "form": Route("FormScreen", _BUILDER, "⏎"),
    "list": Route("ListScreen", _BUILDER, "⏎stations⏎"),
    "ticks": Route("ChecklistScreen", _BUILDER, "⏎stations⏎⏎upgrades⏎"),
    "builder-narrative": Route("Builder", partial(_building, _NARRATIVE)),
    "builder-void": Route("Builder", partial(_building, _VOID)),
}


@cache
def _one_forecast():
    fight = encounter_file.EncounterFile(encounter_file.find("cinder-rock")).begin(0)
    with closing(ForecastJob("tactical", fight, runs=1, seed=1)) as job:
        return job.wait()


class _ReadyForecast:
    """Stands in for the processes that every `f` would start."""

    done, runs = 0, 1

    def __init__(self, *_):
        pass

    def wait(self, _):
        return _one_forecast()

    def close(self):
        pass


@asynccontextmanager
async def on_screen(name, size=(80, 24)):
    app = Tacship(ROUTES[name].first)
    with patch("tacship.ui.screens.forecast.ForecastJob", _ReadyForecast):
        async with app.run_test(size=size) as pilot:
            gm = Driver(app, pilot)
            assert await ROUTES[name].follow(gm)
            yield gm
