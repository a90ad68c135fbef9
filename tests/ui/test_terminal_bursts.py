"""Bursts and resizes through a real pseudo-terminal, against the same input given slowly."""

import os
import time
from contextlib import closing
from random import Random

import pytest
from textual import events

pytest.importorskip("pty")

from tacship.session import opening
from tests.cli.processes import TACSHIP
from tests.terminal import Terminal
from tests.ui import gestures
from tests.ui.driver import clicks, keystrokes, running
from tests.ui.encodings import encode, kitty, kitty_keypad, legacy

#: Raise this in the environment for a long hunt.
BURSTS = int(os.environ.get("BURSTS", 1))
KEYBOARDS = [legacy, kitty, kitty_keypad]

AWAY, BACK = events.AppBlur, events.AppFocus


def fight_tour():
    return [
        *keystrokes("vdread⏎i22⏎16⏎1<backspace>14⏎10⏎21⏎234⏎n"),
        *keystrokes("428⏎tu?juke<down><pagedown><escape>"),
        *keystrokes("<ctrl+p>damage⏎us 2d6+4 fire⏎<ctrl+t>"),
        *keystrokes("c"),
        AWAY(),
        events.Paste("oruk prone"),
        BACK(),
        *keystrokes("⏎"),
        # On the first of the listed actions.
        *clicks(38, 13),
        *keystrokes("1⏎px:set table reactions off⏎:set table rolls app⏎ng⏎12⏎"),
        AWAY(),
        *keystrokes(":note First⏎A⏎<ctrl+w>Second⏎⏎"),
        events.Paste("note One\nnote Two"),
        *keystrokes("⏎⏎:note The end⏎"),
    ]


def shows(terminal, lines):
    """Wait for the whole screen to be these lines."""
    expected = [line.rstrip() for line in lines]
    deadline = time.monotonic() + 15
    while terminal.lines != expected and time.monotonic() < deadline:
        terminal.settle(0.02)
    assert terminal.lines == expected


def opened(home, *arguments):
    """The real program, with a data folder apart from the test's."""
    env = {"TACSHIP_HOME": str(home.with_name("real"))}
    terminal = Terminal([*TACSHIP, *arguments], columns=80, rows=24, env=env, cwd=home.parent)
    terminal.wait_for("? help")
    return terminal


def saved_fight(home):
    (path,) = home.with_name("real").glob("fights/*.tacship")
    with closing(opening.resume(path)) as session:
        return session.fight


async def slowly(gm, messages):
    for message in messages:
        await gm.send(message)


async def test_a_burst_through_every_part_of_a_fight(home, tmp_path_factory):
    async with running("cinder-rock") as gm:
        await slowly(gm, fight_tour())
        lines, fight, log = gm.lines, gm.session.fight, str(gm.report["log"])
        assert all(text in log for text in ("Oruk is prone", "Vex: Boost", "Polarizing Beam"))
        assert all(f"Note: {note}" in log for note in ("Second", "One", "Two", "The end"))
    for keyboard in KEYBOARDS:
        home = tmp_path_factory.mktemp(keyboard.__name__) / "home"
        with opened(home, "cinder-rock", "--seed", "1") as terminal:
            terminal.send(encode(fight_tour(), keyboard))
            shows(terminal, lines)
        assert saved_fight(home) == fight


@pytest.mark.parametrize("keyboard", KEYBOARDS)
def test_a_burst_through_the_builder_into_a_fight_and_home(home, keyboard):
    keys = "/cinder<escape>etMy Own⏎araider⏎sp:damage us 3⏎o/my own<escape>⏎:note Back⏎"
    with opened(home) as terminal:
        terminal.send(encode(keystrokes(keys), keyboard))
        terminal.wait_for("Note: Back", " My Own ┃", "17/20")
    assert "raider" in saved_fight(home).combatants


@pytest.mark.parametrize("seed", range(BURSTS))
async def test_a_random_burst_does_what_it_would_slowly(home, seed):
    encounter = ["knives-in-the-hold", "ember-wake", "the-gulpers-wake"][seed // 3 % 3]
    # They would quit, or start a fight with other dice. The emulator knows no emoji sequences.
    # The table's link is random, so no two panels are alike.
    keys = [key for key in gestures.KEYS if key not in "qoP"]

    def burst():
        chance = Random(f"{seed} {gestures.SEED}")
        made = [event for _ in range(50) for event in gestures.gesture(chance, (80, 24), keys)]
        return [*made, *keystrokes("<ctrl+c>" * 4 + ":note The end⏎")]

    async with running(encounter) as gm:
        await slowly(gm, burst())
        lines, fight = gm.lines, gm.session.fight
    with opened(home, encounter, "--seed", "1") as terminal:
        terminal.send(encode(burst(), KEYBOARDS[(seed + 1) % 3]))
        shows(terminal, lines)
    assert saved_fight(home) == fight


def test_keys_typed_during_the_launch_are_kept():
    with Terminal([*TACSHIP, "cinder-rock"], columns=80, rows=24) as terminal:
        # Until the app takes it over, the terminal turns each Enter into a line feed.
        terminal.send("dus 5\r?")
        terminal.wait_for("Search ›")
        terminal.send("?")
        terminal.wait_for("15/20")


async def test_the_terminal_shows_each_screen_whole_after_a_resize(home):
    opening_keys = ["dus 5", "?", "<ctrl+p>", "p", "E", ":note a⏎A⏎", "i⏎⏎⏎⏎⏎"]
    async with running("cinder-rock") as gm:
        with opened(home, "cinder-rock", "--seed", "1") as terminal:
            for keys, size in zip(opening_keys, [(100, 30), (60, 20)] * 4, strict=False):
                for step in (keys, size, "<ctrl+t>", "<escape>" * 2):
                    if step is size:
                        await gm.resize(*size)
                        terminal.resize(*size)
                    else:
                        await gm.type(step)
                        terminal.send(encode(keystrokes(step), kitty))
                    shows(terminal, gm.lines)
