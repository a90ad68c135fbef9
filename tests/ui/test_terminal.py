"""The installed program in a real pseudo-terminal."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("pty")

import resource

from tacship.copilot.suggestions import suggest
from tacship.session import opening
from tests.cli.processes import TACSHIP, bound_by_permissions, read_only
from tests.scenario import Scenario
from tests.terminal import Terminal
from tests.test_random_play import legal_move
from tests.ui.driver import keystrokes
from tests.ui.encodings import encode, kitty, legacy

#: Raise this in the environment for a long hunt.
KILLS = int(os.environ.get("KILLS", 1))
LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"
STOP_MOUSE, STOP_KITTY_KEYS = b"\x1b[?1000l", b"\x1b[<u"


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


def some_play(encounter, chance):
    """Lines that ask no questions, and the fight as it stands before them and after each."""
    scenario, lines = Scenario(encounter), []
    session = scenario.session
    fights = [session.fight]
    while len(lines) < 30:
        line = chance.choice(["next", "undo", *(legal_move(session, chance) for _ in range(4))])
        replies, keys = {}, f":{line}⏎"
        while question := (result := session.run(line, replies)).question:
            offered = question.kind == "offer"
            replies[question.key] = "n" if offered else next(iter(question.choices), "")
            keys += "n" if offered else f"{replies[question.key]}⏎"
        if not result.refusal:
            # ctrl+c drops any line that the app offers next.
            lines.append(f"{keys}<ctrl+c>")
            fights.append(session.fight)
    return lines, fights


@pytest.mark.parametrize("seed", range(KILLS))
@pytest.mark.parametrize("encounter", ["knives-in-the-hold", "the-gulpers-wake", "ember-wake"])
def test_a_kill_in_a_real_fight_leaves_it_between_two_commands(tmp_path, encounter, seed):
    save, chance = tmp_path / "fight.tacship", Random(f"{encounter} {seed}")
    lines, fights = some_play(encounter, chance)
    seen = chance.randrange(1, 20)
    keyboard = [legacy, kitty][(seed + len(encounter)) % 2]
    with opened(encounter, "--save", save, "--seed", 1) as terminal:
        terminal.send(encode(keystrokes("".join(lines[:seen]) + ":all seen"), keyboard))
        terminal.wait_for("all seen")
        terminal.send(encode(keystrokes("<ctrl+c>" + "".join(lines[seen:])), keyboard))
        time.sleep(chance.uniform(0, 0.2))
        terminal.process.kill()
        terminal.process.wait(10)
    with closing(opening.resume(save)) as session:
        assert session.fight in fights[seen:]
        while session.save.step:
            assert not session.run("undo").refusal
        assert session.fight == fights[0]


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_in_a_played_suggestion_leaves_it_between_two_of_its_lines(tmp_path, seed):
    before = ["set table rolls app", "set table reactions off", "reveal dread"]
    before += ["init dread 30 vex 22 nima 16 tikk 14 oruk 10", "next"]
    session, save = Scenario("cinder-rock").session, tmp_path / "fight.tacship"
    for line in before:
        assert session.run(line).fight
    fights = [session.run(line).fight for line in session.suggest(suggest).lines]
    assert len(fights) > 1 and all(fights)
    with opened("cinder-rock", "--save", save, "--seed", 1) as terminal:
        keys = "".join(f":{line}⏎<ctrl+c>" for line in before) + "g"
        terminal.send(encode(keystrokes(keys), kitty))
        terminal.wait_for("play it all")
        terminal.settle(0.05)
        # The save is written as the first line is played.
        written = newest_write(tmp_path)
        terminal.send(encode(keystrokes("⏎"), kitty))
        deadline = time.monotonic() + 10
        while newest_write(tmp_path) == written and time.monotonic() < deadline:
            pass
        time.sleep(Random(seed).uniform(0, 0.004))
        terminal.process.kill()
        terminal.process.wait(10)
    with closing(opening.resume(save)) as resumed:
        played = resumed.save.step - len(before)
        assert played == 0 or resumed.fight == fights[played - 1]
        assert not resumed.run("next").refusal


def newest_write(folder):
    return max(path.stat().st_mtime_ns for path in folder.glob("*.tacship*"))


@pytest.mark.parametrize("hang_up", [signal.SIG_DFL, signal.SIG_IGN], ids=["usual", "nohup"])
def test_a_closed_terminal_ends_the_process_and_frees_the_fight(tmp_path, hang_up):
    save = tmp_path / "fight.tacship"
    usual = signal.signal(signal.SIGHUP, hang_up)
    try:
        terminal = opened("cinder-rock", "--save", save)
    finally:
        signal.signal(signal.SIGHUP, usual)
    with terminal, Path(os.devnull).open("rb") as nothing:
        terminal.send("dus 5\rdus")
        terminal.wait_for("15/20")
        # This closes our end, and leaves Terminal a descriptor to close.
        os.dup2(nothing.fileno(), terminal._fd)
        terminal.process.wait(20)
    with closing(opening.resume(save)) as session:
        assert session.fight["wayfarer"].sp == 15


def test_a_terminal_shrinks_to_nothing_and_grows_again():
    with opened("cinder-rock") as terminal:
        terminal.resize(30, 10)
        terminal.wait_for("Make this window larger")
        for size in [(1, 1), (0, 0), (80, 0), (0, 24)]:
            terminal._set_size(*size)
            terminal.send("dus 1\r")
            terminal.settle(0.02)
        terminal.resize(80, 24)
        terminal.wait_for("16/20", "? help")


def test_a_disk_that_fills_in_mid_fight_and_is_cleared(tmp_path):
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a process that is running")
    with opened("cinder-rock", "--save", tmp_path / "fight.tacship") as terminal:
        limit = partial(resource.prlimit, terminal.process.pid, resource.RLIMIT_FSIZE)
        usual = limit()
        limit((1000, usual[1]))
        terminal.send("dus 5\r")
        terminal.wait_for("NOT SAVED", "20/20")
        limit(usual)
        terminal.send("\r")
        terminal.wait_for("15/20")


def test_a_folder_that_turns_read_only_in_mid_fight_is_left_for_another(tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    command = [*bound_by_permissions(), *TACSHIP, "cinder-rock", "--save", "stick/fight.tacship"]
    with Terminal(command, columns=80, rows=24, cwd=tmp_path) as terminal:
        terminal.wait_for("? help")
        with read_only(stick):
            terminal.send("dus 5\r")
            terminal.wait_for("NOT SAVED", "20/20")
            terminal.send("\x03:save rescued\rdus 5\r")
            terminal.wait_for("15/20")
    with closing(opening.resume(tmp_path / "rescued.tacship")) as session:
        assert session.fight["wayfarer"].sp == 15


@pytest.mark.parametrize("used", [False, True], ids=["new", "used"])
def test_a_read_only_data_folder_points_to_another_way_to_save(home, tmp_path, used):
    folder = home / "fights" if used else home
    folder.mkdir(parents=True)
    command = [*bound_by_permissions(), *TACSHIP, "cinder-rock"]
    with read_only(home), read_only(folder):
        with Terminal(command, columns=400) as terminal:
            terminal.wait_for("cannot be written", "--save PATH")
            assert terminal.process.wait(20) == 1
        with Terminal([*command, "--save", str(tmp_path / "fight.tacship")]) as terminal:
            terminal.wait_for("? help")
            terminal.send("\x14dus 5\r")  # The theme cannot be remembered either.
            terminal.wait_for("15/20")


@pytest.mark.parametrize(
    ("arguments", "ready", "key", "status"),
    [
        (["watch"], "Waiting for a fight", "q", 0),
        (["forecast", "cinder-rock", "--runs", "100000"], "100,000", "\x03", 130),
    ],
)
def test_a_subcommand_stops_quietly(arguments, ready, key, status):
    with Terminal([*TACSHIP, *arguments]) as terminal:
        terminal.wait_for(ready)
        terminal.send(key)
        terminal.settle()
        assert terminal.process.wait(20) == status
        terminal.settle()
        assert "Traceback" not in terminal.text
        with pytest.raises(ProcessLookupError):
            os.killpg(terminal.process.pid, 0)  # No worker is left.


def test_a_second_process_cannot_write_to_an_open_fight(tmp_path):
    save = tmp_path / "fight.tacship"
    with opened("cinder-rock", "--save", save):
        before = save.read_bytes()
        result = run(save, "-", script="next")
        assert result.returncode == 1 and "open in another tacship" in result.stderr
        assert json.loads(run(save, "--json").stdout)["round"] == 0
        assert save.read_bytes() == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(tmp_path, number):
    save = tmp_path / "fight.tacship"
    # A test run in the background would pass on the signals that it ignores.
    usual = signal.signal(number, signal.SIG_DFL)
    try:
        terminal = opened("cinder-rock", "--save", save)
    finally:
        signal.signal(number, usual)
    with terminal:
        terminal.send("dus 5\r")
        terminal.wait_for("15/20")
        assert terminal.modes != terminal.first_modes
        terminal.process.send_signal(number)
        output = terminal.read_to_end()
        assert terminal.process.wait(20) == 128 + number
        assert terminal.modes == terminal.first_modes
    for restoring in (LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR, STOP_MOUSE, STOP_KITTY_KEYS):
        assert restoring in output
    assert b"Traceback" not in output
    with closing(opening.resume(save)) as session:
        assert session.fight["wayfarer"].sp == 15


def test_no_color_is_obeyed():
    with opened("cinder-rock", env={"NO_COLOR": "1"}) as terminal:
        colours = {terminal.cell(x, y).fg for x in range(80) for y in range(24)} - {"default"}
        assert all(colour[:2] == colour[2:4] == colour[4:] for colour in colours)
        assert "▲ Wayfarer" in terminal.text
