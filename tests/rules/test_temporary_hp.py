"""Temporary Hit Points, under each rule set that has them."""

import pytest

from tests.scenario import Scenario


@pytest.fixture(params=["tactical", "void"])
def fight(request, tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(f'rules = "{request.param}"\nship.name = "Kite"', encoding="utf-8")
    fight = Scenario(path)
    fight.do("add Ada hp 20 side party aboard kite; add Rat hp 20 side enemy aboard kite")
    return fight


def pools(unit):
    return unit["hp"], unit.get("temp_hp", 0)


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("temp ada 5", (20, 5)),
        ("temp ada 5; temp ada 3", (20, 5)),
        ("temp ada 5; temp ada 8", (20, 8)),
        ("temp ada 5; temp ada 0", (20, 0)),
        ("temp ada 5; damage ada 3", (20, 2)),
        ("temp ada 5; damage ada 8", (17, 0)),
        ("temp ada 5; damage ada 3; heal ada 9", (20, 2)),
        ("damage ada 20; temp ada 5", (0, 5)),
    ],
)
def test_they_go_first_and_do_not_add_up(fight, script, left):
    fight.do(script)
    assert pools(fight["Ada"]) == left


def test_they_show_beside_hit_points_and_are_no_condition(fight):
    fight.do("temp ada 5")
    assert "20+5/20" in str(fight.session.view().roster)
    assert "temp HP 5" in str(fight.session.view("ada").sheet.lines)
    assert fight["Ada"]["conditions"] == {}
    assert fight.players["combatants"]["Ada"]["temp_hp"] == 5


def test_a_foes_are_secret(fight):
    before = fight.players
    lines = fight.session.run("temp rat 7").lines
    assert lines and not any(line.players for line in lines)
    assert fight.players == before


def test_they_can_run_out(fight):
    fight.do("init ada 20 rat 10; next")
    while fight.report["active"] != "Ada":
        fight.do("next")
    fight.do("temp ada 5 rounds 1; next")
    assert pools(fight["Ada"]) == (20, 5)
    while fight.report["active"] != "Ada":
        fight.do("next")
    assert pools(fight["Ada"]) == (20, 0)
