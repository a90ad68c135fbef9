"""`tacship log`."""

import pytest

from tacship.cli import main

SCRIPT = """
init vex 22 dread 21 nima 16 tikk 14 oruk 10
set vex name "<b>*Vex*"
next
note a trap
damage us 25
damage dread 500
end
"""


@pytest.fixture
def export(tmp_path, capsys):
    script, save = tmp_path / "script.txt", str(tmp_path / "fight.tacship")
    script.write_text(SCRIPT)
    main(["run", "cinder-rock", str(script), "--save", save])
    capsys.readouterr()

    def log(*options):
        assert main(["log", save, *options]) == 0
        return capsys.readouterr().out

    return log


def test_markdown_goes_round_by_round_and_ends_in_a_summary(export):
    text = export()
    assert text.startswith("# Ambush at Cinder Rock\n")
    assert "## Round 1\n\n- **\\<b\\>\\*Vex\\*'s turn**\n  - Note: a trap\n" in text
    summary = text.partition("## Summary")[2]
    assert "120 XP" in summary and "Wayfarer: 72 of 77 HP" in summary  # Three levels above.


def test_plain_text_has_no_markup(export):
    assert "Round 1\n-------\n\n<b>*Vex*'s turn\n  Note: a trap\n" in export("--text")


def test_the_players_export_keeps_the_secrets(export):
    text = export("--players")
    assert "Wayfarer takes 25" in text
    assert not any(secret in text for secret in ("trap", "Dreadwing", "Tachyon"))


def test_a_save_is_found_by_its_encounters_name(home, tmp_path, capsys):
    (home / "fights").mkdir(parents=True)
    main(["run", "cinder-rock", "--save", str(home / "fights" / "cinder-rock-1.tacship")])
    assert main(["log", "cinder-rock"]) == 0
    assert main(["log", "cinder-rok"]) == 1
    assert "did you mean 'cinder-rock-1'" in capsys.readouterr().err
