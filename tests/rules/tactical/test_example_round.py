"""The rulebook's example of play."""

from pathlib import Path

from tests.scenario import Scenario


def test_the_example_round_comes_out_as_in_the_book():
    fight = Scenario("cinder-rock")
    log = fight.do(Path(__file__).with_name("round-one.txt").read_text())
    assert "34 vs AC 24: critical hit" in log
    assert "21 vs DC 23: failure" in log
    assert "Override" not in log
    us, dreadwing = fight["Wayfarer"], fight["Dreadwing"]
    assert (fight.report["round"], fight.report["active"]) == (2, "Vex")
    assert (us["sp"], us["hp"], us["broken"]) == (7, 62, [])
    assert fight["Nima"]["helming"] == "generator"
    assert (dreadwing["sp"], dreadwing["hp"], dreadwing["broken"]) == (0, 111, ["gunnery"])
    assert fight.report["order"][:5] == ["Vex", "Dreadwing", "Raider 1", "Raider 2", "Nima"]
