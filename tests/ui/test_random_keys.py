"""Seeded random keys on every screen: no fault, no row out of line, and none left unsent."""

import os
import pkgutil
import shutil
from importlib import import_module
from itertools import chain
from random import Random

import pytest
from rich.cells import cell_len
from textual.screen import Screen

import tacship.ui
from tacship.ui.screens.base import AppScreen, switch_to
from tests.ui import gestures
from tests.ui.mirror import Mirror
from tests.ui.routes import ROUTES, on_screen

#: How many keys land on each screen. Raise this in the environment for a long hunt.
KEYS = int(os.environ.get("RANDOM_KEYS", 15))
#: After this many, the data folder is emptied, so that a long hunt does not slow down.
KEYS_TO_A_FOLDER = 500

BURSTS = [1, 1, 1, 1, 2, 3, 5, 10]
SIZES = [(80, 24), (80, 24), (80, 24), (40, 16), (116, 30), (140, 42)]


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
    keys = [*gestures.KEYS, *"///" * (name == "home")]
    chance, size = Random(f"{name} {gestures.SEED}"), SIZES[0]
    async with on_screen(name, size) as gm:
        terminal = Mirror(gm, monkeypatch)
        hunt, renewed = Hunt(gm, ROUTES[name], monkeypatch), 0
        while hunt.landed < KEYS:
            if chance.random() < 0.02:
                size = chance.choice([*SIZES, (chance.randint(1, 130), chance.randint(1, 40))])
                await gm.resize(*size)
            burst = [gestures.gesture(chance, size, keys) for _ in range(chance.choice(BURSTS))]
            await gm.send(*chain(*burst))
            await terminal.check()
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
