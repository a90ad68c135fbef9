"""The forecast's chance that a PC dies."""

import json

import pytest

from tacship.cli import main
from tests.rules.tactical.fights import BRUTE, CREW, encounter

#: Damage of twice a PC's Hit Points kills outright.
KILLER = BRUTE | {"hp": 1, "init": 99, "speed": 25, "perception": 50, "fortitude": 1, "reflex": 1}
KILLER["strikes"] = [{"name": "Claw", "attack": 60, "damage": "200 slashing"}]
ARMED = {name: {"strikes": BRUTE["strikes"], "fortitude": 10, "speed": 25} for name in CREW}


@pytest.mark.parametrize(("boarders", "chance"), [([KILLER], 1), ([], 0)])
def test_it_is_shown_only_if_a_pc_can_die(tmp_path, capsys, boarders, chance):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hulk={"hp": 1}, crew=ARMED, creatures=boarders), encoding="utf-8")
    command = ["forecast", str(path), "--runs", "2", "--seed", "1"]
    main([*command, "--json"])
    assert json.loads(capsys.readouterr().out)["pc_dies"]["chance"] == chance
    main(command)
    assert ("A PC dies" in capsys.readouterr().out) == bool(chance)
