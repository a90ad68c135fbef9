"""The installed program in a real pseudo-terminal."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from random import Random

import pytest

pytest.importorskip("pty")

from tests.terminal import Terminal

TACSHIP = [sys.executable, "-m", "tacship"]
#: Raise this in the environment for a long hunt.
KILLS = int(os.environ.get("KILLS", 2))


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


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_in_the_middle_of_play_loses_nothing_shown(tmp_path, seed):
    encounter, save = tmp_path / "hulk.toml", tmp_path / "fight.tacship"
    encounter.write_text('ship = { name = "Lark", hp = 900, sp = 0 }', encoding="utf-8")
    with opened(encounter, "--save", save) as terminal:
        chance = Random(seed)
        for _ in range(chance.randint(1, 20)):
            terminal.settle(0.02)
            terminal.send(":damage us 1\r" * 3)
        time.sleep(chance.uniform(0, 0.03))
        terminal.process.kill()
        terminal.process.wait(10)
        terminal.settle()
        shown = min(map(int, re.findall(r"(\d{3})/900", terminal.text)))
    result = run(save, "-", "--json", script="next")
    assert 840 <= json.loads(result.stdout)["combatants"]["Lark"]["hp"] <= shown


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
