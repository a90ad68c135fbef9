"""Input that arrives all at once does what it would have done slowly."""

import os
import shutil
from contextlib import closing
from random import Random

import pytest
from textual.command import CommandPalette

from tacship.session import opening
from tacship.ui.screens.forecast import ForecastScreen
from tests.ui.driver import keystrokes
from tests.ui.gestures import KEYS, SEED, gesture
from tests.ui.routes import ROUTES, on_screen

#: How many bursts each screen is sent. Without it, only a few screens are sent one.
BURSTS = int(os.environ.get("BURSTS", 0))
SCREENS = ROUTES if BURSTS else ["tactical", "home", "form"]


def fights_in(folder):
    fights = {}
    for path in folder.glob("fights/*.tacship"):
        with closing(opening.resume(path)) as session:
            fights[path.name] = session.fight
    return fights


@pytest.mark.parametrize("seed", range(BURSTS or 1))
@pytest.mark.parametrize("name", SCREENS)
async def test_a_random_burst_does_what_it_would_slowly(name, seed, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tacship.session.opening.SystemRandom", lambda: Random(1))

    async def outcome(*, slowly):
        chance = Random(f"{name} {seed} {SEED}")
        gestures = [gesture(chance, (80, 24), KEYS) for _ in range(25)]
        if slowly:
            print(*(each[0] for each in gestures), sep="\n")
        async with on_screen(name) as gm:
            monkeypatch.setattr(gm.app, "exit", lambda: None)
            for burst in gestures if slowly else [[event for each in gestures for event in each]]:
                await gm.send(*burst)
            # What these show depends on how long they have been open.
            if isinstance(gm.screen, CommandPalette | ForecastScreen):
                await gm.send(*keystrokes("<escape>"))
            screen = gm.text
        fights = fights_in(home)
        shutil.rmtree(home, ignore_errors=True)
        return screen, fights

    (screen, fights), expected = await outcome(slowly=False), await outcome(slowly=True)
    assert fights == expected[1]
    assert screen == expected[0]
