"""The forecast's chance that a PC dies."""

import json

import pytest

from tacship.cli import main
from tests.rules.tactical.fights import BRUTE, encounter

#: Damage of twice a PC's Hit Points kills outright.
KILLER = BRUTE | {"hp": 1, "init": 99, "speed": 25, "perception": 50}
KILLER["strikes"] = [{"name": "Claw", "attack": 60, "damage": "200 slashing"}]


@pytest.mark.parametrize(("boarders", "chance"), [([KILLER], 1), ([], 0)])
def test_it_is_shown_only_if_a_pc_can_die(tmp_path, capsys, boarders, chance):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hulk={"hp": 1}, creatures=boarders), encoding="utf-8")
    command = ["forecast", str(path), "--runs", "2", "--seed", "1"]
    main([*command, "--json"])
    assert json.loads(capsys.readouterr().out)["pc_dies"]["chance"] == chance
    main(command)
    assert ("A PC dies" in capsys.readouterr().out) == bool(chance)
