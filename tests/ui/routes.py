"""The keys that lead to every screen, for the tests that try each one."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, closing
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from textual import events

from tacship.copilot.forecast.balancing import Proposal, Trial
from tacship.copilot.forecast.pool import ForecastJob
from tacship.copilot.forecast.tally import Chance
from tacship.core.commands.answers import Mode
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.ui.app import home
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.fight.screen import FightScreen
from tacship.ui.screens.importing.progress import ProgressScreen
from tacship.ui.screens.opening import open_encounter
from tacship.ui.screens.watch import WatchScreen
from tacship.web.messages import Device, Listening, Presence
from tests.ui.driver import keystrokes, showing


class Route(NamedTuple):
    """The way to one screen."""

    #: The name of the screen's class.
    kind: str
    #: Makes the screen at the bottom of the stack.
    first: object
    #: They lead from there to the screen.
    keys: str = ""
    paste: str = ""

    async def follow(self, gm):
        pasted = [events.Paste(self.paste)] if self.paste else []
        await gm.send(*keystrokes(self.keys), *pasted)
        return type(gm.screen).__name__ == self.kind


def _begun(name):
    encounter = encounter_file.EncounterFile(encounter_file.find(name))
    session = opening.start(encounter, opening.fresh_path(encounter), 1)
    session.show_to_players()
    for line in ("note Ready", "next"):
        session.run(line, mode=Mode.SCRIPT)
    return session


def _fight(name):
    return FightScreen(_begun(name))


def _with_goals():
    session = _begun("cinder-rock")
    say = 'event when fuse full say "The fuse burns down, and the hold fills with smoke."'
    for line in ("clock Fuse 4", "goal Hold out when round 6", say):
        session.run(line, mode=Mode.SCRIPT)
    return FightScreen(session)


def _unplayed():
    return open_encounter(encounter_file.find("cinder-rock"), new=True, seed=1)


def _building(name):
    return Builder(EncounterEditor.open(encounter_file.find(name)))


def _home():
    _begun("cinder-rock").close()
    return home()


def _after_a_fight():
    session = _begun("cinder-rock")
    for line in ("damage us 40", "damage vex 9", "end fled", "carry"):
        session.run(line, mode=Mode.SCRIPT)
    return FightScreen(session)


def _watching(name):
    _begun(name).close()
    return WatchScreen()


def _changed():
    path = Path(os.environ["TACSHIP_HOME"]).with_suffix(".toml")
    path.write_text('ship = { name = "Lark" }', encoding="utf-8")
    _begun(str(path)).close()
    path.write_text('ship = { name = "Wren" }', encoding="utf-8")
    return open_encounter(path)


def _importing_without_end():
    def work(progress):
        while True:
            progress(0, 0)
            time.sleep(0.01)

    return ProgressScreen("Reading", work, print)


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
    "builder-help": Route("Picker", _BUILDER, "?"),
    "builder-palette": Route("CommandPalette", _BUILDER, "<ctrl+p>"),
    "help": Route("Picker", _FIGHT, "?"),
    "palette": Route("CommandPalette", _FIGHT, "<ctrl+p>"),
    "themes": Route("CommandPalette", home, "<ctrl+p>⏎"),
    "openings": Route("OpeningsScreen", _unplayed, "i⏎⏎⏎⏎⏎"),
    "amend": Route("Choose", _FIGHT, "A"),
    "amend-line": Route("Ask", _FIGHT, "A⏎"),
    "amend-review": Route("Choose", _FIGHT, "A⏎⏎"),
    "sheet": Route("FormScreen", _FIGHT, "E"),
    "peek": Route("PlayersViewScreen", _FIGHT, "p"),
    "table": Route("TableScreen", _FIGHT, "P"),
    "watch": Route("WatchScreen", partial(_watching, _TACTICAL)),
    "forecast": Route("ForecastScreen", _BUILDER, "f"),
    "forecast-fight": Route("ForecastScreen", _FIGHT, "<ctrl+f>"),
    "forecast-run": Route("RunScreen", _BUILDER, "ft"),
    "draft": Route("Choose", _BUILDER, "D"),
    "odds": Route("Ask", _BUILDER, "o"),
    "odds-proposal": Route("BalancingScreen", _BUILDER, "o⏎"),
    "import": Route("ImportScreen", home, "i"),
    "import-review": Route("Review", home, "i", STAT_BLOCK),
    "import-builder": Route("Review", _BUILDER, "", STAT_BLOCK),
    "import-fight": Route("Review", _FIGHT, "", STAT_BLOCK),
    "import-progress": Route("ProgressScreen", _importing_without_end),
    "confirm": Route("Ask", _home, "x"),
    "changed": Route("WhichFight", _changed),
    "which-rules": Route("Choose", home, "b"),
    "new-crew": Route("Ask", home, "b⏎⏎⏎"),
    "new-level": Route("AskOrSkip", home, "btactical⏎⏎⏎⏎"),
    "new-frame": Route("ChooseOrSkip", home, "btactical⏎⏎⏎⏎<escape>"),
    "add": Route("Choose", _BUILDER, "a"),
    "form": Route("FormScreen", _BUILDER, "⏎"),
    "form-pc": Route("FormScreen", _BUILDER, "j⏎"),
    "form-encounter": Route("FormScreen", partial(_building, _NARRATIVE), "e"),
    "notes": Route("TextScreen", _BUILDER, "n"),
    "list": Route("ListScreen", _BUILDER, "⏎stations⏎"),
    "ticks": Route("ChecklistScreen", _BUILDER, "⏎stations⏎⏎upgrades⏎"),
    "between": Route("BetweenFightsScreen", _after_a_fight, "B"),
    "between-repair": Route("Ask", _after_a_fight, "B⏎"),
    "between-log": Route("LogScreen", _after_a_fight, "Bjjjjjjjjjj⏎"),
    "between-sheet": Route("FormScreen", _after_a_fight, "Bk⏎"),
    "between-next": Route("Choose", _after_a_fight, "Bn"),
    "form-goal": Route("GoalForm", _BUILDER, "g"),
    "form-event": Route("GoalForm", _BUILDER, "vround 3⏎"),
    "form-clock": Route("GoalForm", _BUILDER, "C"),
    "read-aloud": Route("FightScreen", _with_goals, ":tick fuse 4⏎"),
    "peek-goals": Route("PlayersViewScreen", _with_goals, ":tick fuse 4⏎p"),
    "goals": Route("Choose", _with_goals, "<ctrl+g>"),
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

    def __init__(self, *_):
        pass

    def wait(self, _):
        return _one_forecast()

    def close(self):
        pass


class _ReadyProposal(_ReadyForecast):
    """And for those of every `o`."""

    cautions = ()
    trials = (Trial([], Chance(0.3, 0.1)), Trial(["Make Dreadwing weak"], Chance(0.8, 0.05)))

    def wait(self, _):
        values = {("enemies", 0, "notes"): "Changed"}
        return Proposal(self.trials[0].victory, self.trials[1], is_near=True, values=values)


class _ReadyServer:
    """Stands in for the process that `P` would start. It listens at once, and two devices ask."""

    def __init__(self, on_message, *_):
        asking = (Device(id=digit * 32, kind="iPhone", asks_for="Vex") for digit in "12")
        for message in (Listening(port=50000), Presence(devices=tuple(asking))):
            asyncio.get_running_loop().call_soon(on_message, message)

    def send(self, _):
        pass

    def stop(self):
        pass

    async def ended(self):
        pass


@asynccontextmanager
async def on_screen(name, size=(80, 24)):
    with (
        patch("tacship.ui.screens.forecast.ForecastJob", _ReadyForecast),
        patch("tacship.ui.screens.builder.balancing.BalancingJob", _ReadyProposal),
        patch("tacship.ui.screens.builder.encounter.Random", return_value=Random(1)),
        patch("tacship.web.table.ServerProcess", _ReadyServer),
        patch("tacship.web.access.new_token", return_value="abcdefgh23456789"),
    ):
        async with showing(ROUTES[name].first(), size) as gm:
            assert await ROUTES[name].follow(gm)
            yield gm
