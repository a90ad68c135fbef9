"""What terminals send for modifiers, chords and Escape, through a real pseudo-terminal."""

import pytest

pytest.importorskip("pty")

from tests.cli.processes import TACSHIP
from tests.terminal import Terminal

NO_KITTY = {"TEXTUAL_DISABLE_KITTY_KEY": "1"}
# As the kitty protocol sends them.
SHIFT, CAPS_LOCK, ALT = "\x1b[57441;2u", "\x1b[57358;65u", "\x1b[57443;3u"
TAB, SHIFT_TAB, CAPITAL_M = "\x1b[9u", "\x1b[9;2u", "\x1b[109;2;77u"


def opened(*arguments, env=None):
    terminal = Terminal([*TACSHIP, *arguments], columns=80, rows=24, env=env)
    terminal.wait_for("? help")
    return terminal


def test_shift_alone_does_not_end_a_cycle_of_completions():
    with opened("cinder-rock") as terminal:
        terminal.send(f"d{TAB}5")
        terminal.wait_for(" 5\n")
        (first_target,) = (line for line in terminal.lines if line.startswith(" › damage"))
        terminal.send(f"\x03d{TAB}{TAB}{SHIFT}{SHIFT_TAB}57")
        terminal.wait_for(f"{first_target}7\n")


@pytest.mark.parametrize("modifier", [SHIFT, CAPS_LOCK], ids=["shift", "caps lock"])
def test_a_capital_replaces_the_old_name(modifier):
    with opened() as terminal:
        terminal.send(f"/cinder\x1b[27uet{modifier}{CAPITAL_M}ine")
        terminal.wait_for("› Mine\n")


@pytest.mark.parametrize("env", [{}, NO_KITTY], ids=["usual", "kitty off"])
def test_escape_cancels_and_types_nothing(env):
    with opened("cinder-rock", env=env) as terminal:
        terminal.send("dus 5")
        terminal.wait_for("› damage us 5")
        terminal.send("\x1b")
        terminal.wait_for("? help")
        terminal.send(":note next")
        terminal.wait_for(" › note next\n", "20/20")


@pytest.mark.parametrize(
    ("left", "right", "backspace", "env"),
    [
        pytest.param("\x1bb", "\x1bf", "\x1b\x7f", {}, id="macOS"),
        pytest.param("\x1b[1;3D", "\x1b[1;3C", "\x1b\x7f", {}, id="xterm"),
        pytest.param("\x1b[1;3D", "\x1b[1;3C", "\x1b\x7f", NO_KITTY, id="xterm, kitty off"),
        pytest.param(f"{ALT}\x1b[1;3D", "\x1b[102;3u", "\x1b[127;3u", {}, id="kitty"),
    ],
)
def test_alt_moves_and_deletes_by_word(left, right, backspace, env):
    with opened("cinder-rock", env=env) as terminal:
        terminal.send(f":note one two three four{backspace}{left}{left}big {right}s")
        terminal.wait_for("› note one big two sthree\n")


@pytest.mark.parametrize("alt_u", ["\x1bu", "\x1b[117;3u"], ids=["xterm", "kitty"])
def test_an_unknown_chord_does_nothing(alt_u):
    with opened("cinder-rock") as terminal:
        terminal.send(f"dus 5\r{alt_u}:note a")
        terminal.wait_for("› note a\n", "15/20")
        terminal.send(f"{alt_u}b")
        terminal.wait_for("› note ab\n", "15/20")
