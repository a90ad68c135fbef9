"""What goes wrong around a subcommand: a message and a status, and never a traceback."""

import errno
import io
import os
import signal
import subprocess
import sys
from contextlib import closing
from subprocess import PIPE

import pytest

from tacship.cli import main
from tacship.session import opening
from tests.cli.processes import TACSHIP, bound_by_permissions, read_only

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or resource limits")


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "fights" / "fight.tacship"
    path.parent.mkdir()
    assert main(["run", "cinder-rock", "--save", str(path)]) == 0
    return path


def log_of(save):
    with closing(opening.resume(save)) as session:
        return session.report()["log"]


def run(save, script, prefix=(), **options):
    command = [*prefix, *TACSHIP, "run", str(save), "-"]
    return subprocess.run(command, input=script, capture_output=True, encoding="utf-8", **options)


@posix
def test_a_disk_that_fills_stops_a_script_with_all_that_it_printed_saved(save):
    import resource

    room = (save.stat().st_size + 20_000,) * 2
    script = f"note {'x' * 1500}\n" * 50
    result = run(save, script, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room))
    printed = result.stdout.splitlines()
    assert result.returncode == 1 and printed == log_of(save) != []
    assert result.stderr.startswith(f"<stdin>:{len(printed) + 1}: NOT SAVED")


def test_a_read_only_folder_stops_a_script(save):
    with read_only(save.parent):
        result = run(save, "damage us 5", bound_by_permissions())
    assert result.returncode == 1 and "cannot be written" in result.stderr
    assert log_of(save) == []


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_to_a_full_disk_is_reported(save):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        result = subprocess.run([*TACSHIP, "log", str(save)], stdout=full, stderr=PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, f"tacship: {os.strerror(errno.ENOSPC)}\n")


@pytest.mark.parametrize("command", ["run", "log", "check", "watch"])
@pytest.mark.parametrize("kept", [None, 0, 50, 9000])
def test_a_save_that_is_gone_or_cut_short_is_named(save, capsys, command, kept):
    rest = save.read_bytes()[:kept]
    save.unlink() if kept is None else save.write_bytes(rest)
    assert main([command, str(save)]) == 1
    told = "".join(capsys.readouterr())
    assert told.startswith(f"{save}: ") and ("damaged" in told) == (kept is not None)
    assert not save.exists() if kept is None else save.read_bytes() == rest


@posix
def test_ctrl_c_in_a_script_keeps_all_that_it_printed(save, tmp_path):
    script = tmp_path / "script.txt"
    # It prints more than a pipe holds, so it cannot end before it is stopped.
    script.write_text(f"note {'x' * 1500}\n" * 500, encoding="utf-8")
    with subprocess.Popen(
        [*TACSHIP, "run", str(save), str(script)],
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
        # A test run in the background would pass on its deafness to ctrl+c.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        printed, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"")
    assert 0 < len((first + printed).splitlines()) <= len(log_of(save)) < 500


def interrupt(*_, **__):
    raise KeyboardInterrupt


@pytest.mark.parametrize("arguments", [["import", "-"], ["run", "cinder-rock", "-"]])
def test_ctrl_c_while_waiting_for_input_leaves_nothing(arguments, home, capsys, monkeypatch):
    class Waiting(io.BytesIO):
        read = interrupt

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Waiting(), encoding="utf-8"))
    assert main(arguments) == 130
    assert capsys.readouterr() == ("", "") and not home.exists()


def test_ctrl_c_during_launch_is_quiet():
    program = """
import sys
from tacship.cli import main

class Interrupting:
    def find_spec(name, *_):
        if name == "pydantic":
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupting)
sys.exit(main(["run", "cinder-rock"]))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.survives_bugs
def test_a_bug_in_a_script_names_a_report(save, home, tmp_path, capsys, monkeypatch):
    script = tmp_path / "script.txt"
    script.write_text("damage us 5", encoding="utf-8")
    monkeypatch.setattr("tacship.session.session.apply", lambda *_: 1 / 0)
    assert main(["run", str(save), str(script)]) == 1
    (report,) = home.glob("reports/*")
    assert str(report) in capsys.readouterr().err and log_of(save) == []


@pytest.mark.skipif(sys.platform == "win32", reason="there is no /dev/stdin")
def test_an_encounter_may_come_down_a_pipe():
    command = [*TACSHIP, "check", "/dev/stdin"]
    done = subprocess.run(command, input="title = 'Piped'", capture_output=True, text=True)
    assert done.stdout == "/dev/stdin: ok\n"
