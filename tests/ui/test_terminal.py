"""The installed program in a real pseudo-terminal."""

import json
import signal
import subprocess
import sys

import pytest

pytest.importorskip("pty")

from tests.terminal import Terminal

TACSHIP = [sys.executable, "-m", "tacship"]


def opened(*arguments, **options):
    terminal = Terminal([*TACSHIP, *map(str, arguments)], columns=80, rows=24, **options)
    terminal.wait_for("? help")
    return terminal


def run(*arguments, script=""):
    command = [*TACSHIP, "run", *map(str, arguments)]
    return subprocess.run(command, input=script, capture_output=True, text=True)


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGHUP])
def test_whatever_was_shown_outlives_the_process(tmp_path, death):
    save = tmp_path / "fight.tacship"
    with opened("cinder-rock", "--save", save) as terminal:
        terminal.send("n:damage us 2x\x7f5\r")
        terminal.wait_for("72/77")
        terminal.process.send_signal(death)
        terminal.process.wait(10)
    result = run(save, "-", "--json", script="heal us 1")
    assert json.loads(result.stdout)["combatants"]["Wayfarer"]["hp"] == 73


def test_a_second_process_cannot_write_to_an_open_fight(tmp_path):
    save = tmp_path / "fight.tacship"
    with opened("cinder-rock", "--save", save):
        before = save.read_bytes()
        result = run(save, "-", script="next")
        assert result.returncode == 1 and "open in another tacship" in result.stderr
        assert json.loads(run(save, "--json").stdout)["round"] == 0
        assert save.read_bytes() == before


def test_escape_with_a_key_close_behind_it_is_two_keys():
    with opened("cinder-rock") as terminal:
        terminal.send("dus 5\x1bn")
        terminal.wait_for("Round 1", "20/20")
        terminal.send("dus 5\x1b:damage us 1\rdus 5\x1b\rh\x1bf")
        terminal.wait_for("19/20", "› fix")
        terminal.send("\x1b")
        terminal.wait_for("? help")
        terminal.send("q")
        terminal.settle()
        assert terminal.process.wait(10) == 0


def test_no_color_is_obeyed():
    with opened("cinder-rock", env={"NO_COLOR": "1"}) as terminal:
        colours = {terminal.cell(x, y).fg for x in range(80) for y in range(24)} - {"default"}
        assert all(colour[:2] == colour[2:4] == colour[4:] for colour in colours)
        assert "▲ Wayfarer" in terminal.text
