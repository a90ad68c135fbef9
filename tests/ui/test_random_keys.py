"""Seeded random keys on every screen: no fault, and no row that breaks the layout."""

import os
import pkgutil
import shutil
from importlib import import_module
from random import Random

import pytest
from rich.cells import cell_len
from textual import events
from textual.screen import Screen

import tacship.ui
from tacship.ui.screens.base import AppScreen, switch_to
from tests.ui.driver import clicks, keystrokes
from tests.ui.routes import ROUTES, STAT_BLOCK, on_screen

#: How many keys land on each screen. Raise this in the environment for a long hunt.
KEYS = int(os.environ.get("RANDOM_KEYS", 15))
SEED = os.environ.get("RANDOM_KEYS_SEED", "")
#: After this many, the data folder is emptied, so that a long hunt does not slow down.
KEYS_TO_A_FOLDER = 500

NAMED = "escape tab shift+tab backspace pageup pagedown home end delete f1"
CHORDS = "acdekptuuvwxz"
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
    match chance.choices(["key", "burst", "paste", "click", "wheel"], [40, 30, 3, 6, 2])[0]:
        case "paste":
            return [events.Paste(chance.choice(PASTES))]
        case "click":
            return clicks(x, y)
        case "wheel":
            return [chance.choice([events.MouseScrollUp, events.MouseScrollDown])(*pointer)]
        case kind:
            count = 1 if kind == "key" else chance.randint(2, 10)
            return keystrokes("".join(chance.choices(keys, k=count)))


class Hunt:
    """Keeps coming back to one screen, and counts the keys that land on it."""

    def __init__(self, gm, route, monkeypatch):
        self.gm, self.app, self.route, self.landed = gm, gm.app, route, 0
        self.bottom, self.screen = self.app.screen_stack[1], gm.screen
        handle = self.app.on_event

        async def counting(event):
            if event is self.app.input_queue.current and not event.is_forwarded:
                self.landed += self.app.screen is self.screen
            await handle(event)

        monkeypatch.setattr(self.app, "on_event", counting)
        # The keys must go on after one of them asks to quit.
        monkeypatch.setattr(self.app, "exit", lambda: None)

    async def start_again(self):
        switch_to(self.app, AppScreen())
        await self.gm.send()
        shutil.rmtree(os.environ["TACSHIP_HOME"], ignore_errors=True)
        self.bottom = self.route.first()
        switch_to(self.app, self.bottom)
        assert await self.route.follow(self.gm)
        self.screen = self.gm.screen

    async def come_back(self):
        while len(self.app.screen_stack) > 2 and self.app.screen is not self.screen:
            self.app.pop_screen()
        if self.app.screen is self.screen:
            return
        if self.app.screen is self.bottom and await self.route.follow(self.gm):
            self.screen = self.gm.screen
        else:
            await self.start_again()


@pytest.mark.parametrize("name", ROUTES)
async def test_no_run_of_keys_breaks_a_screen(name, tmp_path, monkeypatch):
    # A stray `save` stays among the test's own files, since no key is a slash there.
    monkeypatch.chdir(tmp_path)
    keys = [*POOL, *"///" * (name == "home")]
    chance, size = Random(f"{name} {SEED}"), SIZES[0]
    async with on_screen(name, size) as gm:
        hunt, renewed = Hunt(gm, ROUTES[name], monkeypatch), 0
        while hunt.landed < KEYS:
            if chance.random() < 0.02:
                size = chance.choice([*SIZES, (chance.randint(1, 130), chance.randint(1, 40))])
                await gm.resize(*size)
            await gm.send(*gesture(chance, size, keys))
            assert {cell_len(line) for line in gm.lines} == {size[0]}
            if hunt.landed - renewed > KEYS_TO_A_FOLDER:
                renewed = hunt.landed
                await hunt.start_again()
            # Otherwise the next keys go to whatever these have opened.
            if chance.random() < 0.7:
                await hunt.come_back()


def test_every_kind_of_screen_has_a_route():
    def kinds(base):
        return {each for kind in base.__subclasses__() for each in (kind, *kinds(kind))}

    for module in pkgutil.walk_packages(tacship.ui.__path__, "tacship.ui."):
        import_module(module.name)
    ours = {kind for kind in kinds(Screen) if kind.__module__.startswith("tacship.")}
    routed = {route.kind for route in ROUTES.values()}
    # A base class is tried through the screens that are made from it.
    assert not [kind for kind in ours if not routed & {k.__name__ for k in (kind, *kinds(kind))}]
    assert {"palette", "themes"} <= set(ROUTES)
