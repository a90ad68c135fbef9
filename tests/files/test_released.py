"""What a release stored, every later one opens. Add to `released`; never remake its files.

Each save was made from the encounter beside it by these three commands:
`damage hulk 2`, `cond ash "Rattled"` and `note The cargo is false`.
"""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tacship import rules
from tacship.core.language.answers import Mode
from tacship.files.saves import FORMAT
from tacship.session import opening

RELEASED = Path(__file__).with_name("released")


def hulks_damage(report):
    hulk = report["combatants"]["Hulk"]
    return hulk["max_hp"] - hulk["hp"]


@pytest.mark.parametrize("name", rules.NAMES)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_released_save_opens_whole(tmp_path, name, version):
    path = Path(shutil.copy(RELEASED / f"format-{version}-{name}.tacship", tmp_path))
    with closing(opening.resume(path)) as session:
        report = session.report()
        assert hulks_damage(report) == 2
        assert "Rattled" in report["combatants"]["Ash"]["conditions"]
        for line in ("undo", "undo", "undo"):
            assert not session.run(line, mode=Mode.SCRIPT).refusal
        assert hulks_damage(session.report()) == 0
        for line in ("redo", "damage hulk 1"):
            assert not session.run(line, mode=Mode.SCRIPT).refusal
        assert hulks_damage(session.report()) == 3


@pytest.mark.parametrize("name", rules.NAMES)
def test_a_released_encounter_plays(play, name):
    fight = play((RELEASED / f"{name}.toml").read_text(encoding="utf-8"), "damage hulk 2")
    assert hulks_damage(fight.session.report()) == 2
