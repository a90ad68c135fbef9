"""Seeded random keys on every screen: no fault, and no row that breaks the layout."""

import os
from functools import partial
from random import Random

import pytest
from rich.cells import cell_len

from tests.ui.driver import running

#: Raise this in the environment for a long hunt.
KEYS = int(os.environ.get("RANDOM_KEYS", 200))
BURST = 20

NAMED = "escape escape tab up down left right backspace pageup pagedown home end delete ctrl+p"
POOL = [
    *'abcdefghijklmnoprstuvwxyzAEU0123456789123+-#!:?"[;, 船',
    *"⏎" * 14,
    *(f"<{name}>" for name in NAMED.split()),
]
STARTS = {
    "tactical": ("knives-in-the-hold", "n"),
    "narrative": ("the-gulpers-wake", ""),
    "void": ("ember-wake", "n"),
    "home": (None, ""),
    "builder": (None, "b⏎Toll Gate⏎Kestrel⏎Ash, Bo⏎3⏎exp⏎"),
}


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
@pytest.mark.parametrize("screen", STARTS)
async def test_no_run_of_keys_breaks_a_screen(screen, size, tmp_path, monkeypatch):
    # A stray `save` or import stays among the test's own files.
    monkeypatch.chdir(tmp_path)
    encounter, opening = STARTS[screen]
    burst = partial(Random(f"{screen}{size}").choices, POOL, k=BURST)
    for done in range(0, KEYS, 500):
        monkeypatch.setenv("TACSHIP_HOME", str(tmp_path / str(done)))
        async with running(encounter, size) as gm:
            # The keys must go on after one of them asks to quit.
            monkeypatch.setattr(gm.app, "leave", lambda: None)
            await gm.type(opening)
            for _ in range(min(KEYS, 500) // BURST):
                await gm.type("".join(burst()))
                assert {cell_len(line) for line in gm.lines} == {size[0]}
