"""`tacship run` and `tacship check`."""

import json

import pytest

from tacship.cli import main


@pytest.fixture
def script(tmp_path):
    def write(text):
        path = tmp_path / "script.txt"
        path.write_bytes(text.encode())
        return str(path)

    return write


def test_run_prints_the_log_and_saves_nothing(script, capsys, home):
    assert main(["run", "cinder-rock", script("\ufeff# comment\r\n\r\n  DAMAGE Us 25 \r\n")]) == 0
    assert capsys.readouterr().out == "Wayfarer takes 25 damage. SP 20 → 0, Hull 77 → 72\n"
    assert not home.exists()


def test_the_first_bad_line_stops_a_script(script, capsys):
    assert main(["run", "cinder-rock", script("next\n\ndamge us 5\nnext\n")]) == 1
    error = capsys.readouterr().err
    assert "script.txt:3: " in error and "did you mean 'damage'" in error


def test_a_save_is_continued(script, capsys, tmp_path):
    save = str(tmp_path / "fight.db")
    assert main(["run", "cinder-rock", script("damage us 5"), "--save", save]) == 0
    assert main(["run", "cinder-rock", script("next"), "--save", save]) == 1
    capsys.readouterr()
    assert main(["run", save, "--json", script("damage us 5")]) == 0
    assert json.loads(capsys.readouterr().out)["combatants"]["Wayfarer"]["sp"] == 10


def test_a_seed_fixes_the_dice(script, capsys):
    logs = []
    for seed in ("1", "1", "2"):
        main(["run", "cinder-rock", script("next\nroll 10d20"), "--seed", seed])
        logs.append(capsys.readouterr().out)
    assert logs[0] == logs[1] != logs[2]


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_the_players_are_told_no_secrets(script, capsys, form):
    main(["run", "cinder-rock", script("next\ndamage dread 5\nnote ambush!"), "--players", *form])
    printed = capsys.readouterr().out
    assert "Vex" in printed
    assert not any(secret in printed for secret in ("Dreadwing", "Tachyon", "ambush!", "122"))


def test_check_goes_through_every_file(tmp_path, capsys):
    bad = tmp_path / "bad.toml"
    bad.write_text("[ship]\nname = 'A'\nframe = 'explorrer'\n")
    assert main(["check", "cinder-rock"]) == 0
    assert main(["check", str(bad), "cinder-rok", "cinder-rock"]) == 1
    assert capsys.readouterr().out.splitlines()[1:] == [
        f"{bad}:3: no frame 'explorrer'; did you mean 'explorer'?",
        "cinder-rok: no such file or bundled encounter; did you mean 'cinder-rock'?",
        "cinder-rock: ok",
    ]


def test_the_screen_needs_a_terminal(capsys):
    assert main(["cinder-rock"]) == 1
    assert "tacship run" in capsys.readouterr().err
