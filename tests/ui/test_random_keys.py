"""Seeded random keys on every screen: no fault, and no row that breaks the layout."""

import os
import pkgutil
import shutil
from importlib import import_module
from random import Random

import pytest
from rich.cells import cell_len
from textual import events

import tacship.ui
from tacship.ui.screens.base import Screen
from tests.ui.driver import keystrokes
from tests.ui.routes import ROUTES, STAT_BLOCK, on_screen

#: How many keys land on each screen. Raise this in the environment for a long hunt.
KEYS = int(os.environ.get("RANDOM_KEYS", 30))
#: After this many, the data folder is emptied, so that a long hunt does not slow down.
KEYS_TO_A_FOLDER = 500

NAMED = "escape tab shift+tab backspace pageup pagedown home end delete f1"
CHORDS = "acekptuuuwx"
POOL = [
    *'abcdefghijklmnopqrstuvwxyzAEGPU0123456789123+-#!:?.|"[;,  船é🚀',
    *"⏎" * 7,
    *(f"<{name}>" for name in NAMED.split()),
    *(f"<{name}>" for name in ("up", "down", "down", "left", "right") * 2),
    *(f"<ctrl+{letter}>" for letter in CHORDS),
]
PASTES = ["", "us 5", "2d6+4 fire", "[bold]👩‍🚀 e\u0301", "\x1b[2J\u202e\0", "9" * 2100, STAT_BLOCK]
SIZES = [(80, 24), (80, 24), (80, 24), (40, 16), (116, 30), (140, 42)]


def gesture(chance, size, keys):
    """What the GM does next, as events that arrive together."""
    x, y = (chance.randrange(max(side, 1)) for side in size)
    pointer = (None, x, y, 0, 0, 1, False, False, False, x, y)
    match chance.choices(["key", "burst", "paste", "click", "wheel"], [60, 20, 2, 3, 2])[0]:
        case "paste":
            return [events.Paste(chance.choice(PASTES))]
        case "click":
            return [events.MouseDown(*pointer)]
        case "wheel":
            return [chance.choice([events.MouseScrollUp, events.MouseScrollDown])(*pointer)]
        case kind:
            count = 1 if kind == "key" else chance.randint(2, 10)
            return keystrokes("".join(chance.choices(keys, k=count)))


class Hunt:
    """Keeps one screen on top, and counts the keys that land on it."""

    def __init__(self, gm, route):
        self.gm, self.app, self.route, self.landed = gm, gm.app, route, 0
        self.bottom, self.screen = self.app.stack[0], None
        self.count_presses()

    def count_presses(self):
        self.screen = self.screen
        press = self.screen.press

        def counting(key):
            self.landed += 1
            press(key)

        self.screen.press = counting

    async def start_again(self):
        self.app.switch_to(Screen())
        shutil.rmtree(os.environ["TACSHIP_HOME"], ignore_errors=True)
        self.bottom = self.route.first(self.app)
        self.app.switch_to(self.bottom)
        assert await self.route.follow(self.gm)
        self.count_presses()

    async def come_back(self):
        stack = self.app.stack
        while len(stack) > 1 and self.screen is not self.screen:
            self.app.back()
        if self.screen is self.screen:
            return
        if stack[0] is self.bottom and await self.route.follow(self.gm):
            self.count_presses()
        else:
            await self.start_again()


@pytest.mark.parametrize("name", ROUTES)
async def test_no_run_of_keys_breaks_a_screen(name, tmp_path, monkeypatch):
    # A stray `save` stays among the test's own files, since no key is a slash there.
    monkeypatch.chdir(tmp_path)
    keys = [*POOL, *"///" * (name == "home")]
    chance, size = Random(name), SIZES[0]
    async with on_screen(name, size) as gm:
        # The keys must go on after one of them asks to quit.
        monkeypatch.setattr(gm.app, "leave", lambda: None)
        hunt, renewed = Hunt(gm, ROUTES[name]), 0
        while hunt.landed < KEYS:
            if chance.random() < 0.01:
                size = chance.choice([*SIZES, (chance.randint(1, 130), chance.randint(1, 40))])
                await gm.resize(*size)
            await gm.send(*gesture(chance, size, keys))
            assert {cell_len(line) for line in gm.lines} == {size[0]}
            if hunt.landed - renewed > KEYS_TO_A_FOLDER:
                renewed = hunt.landed
                await hunt.start_again()
            await hunt.come_back()


def test_every_kind_of_screen_has_a_route():
    def kinds(base):
        ours = (kind for kind in base.__subclasses__() if kind.__module__.startswith("tacship."))
        return {name for kind in ours for name in (kind.__name__, *kinds(kind))}

    for module in pkgutil.walk_packages(tacship.ui.__path__, "tacship.ui."):
        import_module(module.name)
    assert kinds(Screen) - {route.kind for route in ROUTES.values()} == {"_ValueList"}
