"""Hazards in space and on deck, and zone features."""

import pytest


def hazard(trigger="enters", **changes):
    blast = {"name": "Blast", "cost": "reaction", "trigger": trigger}
    blast |= {"save": "reflex", "dc": 20, "damage": "2d6 fire"} | changes.pop("action", {})
    return [{"name": "Trap", "zone": 6, "hidden": True, "actions": [blast], **changes}]


WAYS = [
    {"skill": "computers", "dc": 18, "station": "scanners"},
    {"skill": "piloting", "dc": 15, "station": "pilot", "avoids": True},
]


@pytest.mark.parametrize(
    ("trigger", "script", "fires"),
    [
        ("enters", "move 1", True),
        ("enters", "move 3", True),
        ("enters", "turn; move 1", False),
        ("passes", "move 1", False),
        ("passes", "move 2", True),
        ("leaves", "move 1", False),
        ("leaves", "set us zone 6; move 1", True),
        ("ends-turn", "move 1; next", False),
        ("ends-turn", "move 1" + "; next" * 7, True),
        ("starts-turn", "move 1" + "; next" * 7, True),
    ],
)
def test_triggers(battle, trigger, script, fires):
    fight = battle("Pia", script, hazards=hazard(trigger))
    assert fight["Trap"]["hidden"] != fires
    assert any("Trap: Blast" in line for line in fight.players["log"]) == fires


@pytest.mark.parametrize(
    ("answers", "shields"), [("cs", 36), ("s 9", 32), ("f 9", 27), ("cf 9", 18)]
)
def test_a_hazard_takes_its_own_answers(battle, answers, shields):
    fight = battle("Pia", f"move 2 react trap blast {answers}", hazards=hazard())
    assert (fight.us["sp"], fight.us["zone"]) == (shields, 7)


def test_the_gm_may_hold_a_hazard_back(battle):
    fight = battle("Pia", hazards=hazard())
    fight.ask("move 1", "n")
    assert (fight.us["zone"], fight["Trap"]["hidden"]) == (6, True)


@pytest.mark.parametrize(
    ("action", "answers"), [({}, "f 200"), ({"failure": {"condition": "immobilized"}}, "f 1")]
)
def test_a_ship_stops_where_it_is_crippled_or_caught(battle, action, answers):
    fight = battle("Pia", f"move 3 react trap blast {answers}", hazards=hazard(action=action))
    assert fight.us["zone"] == 6


def test_a_trigger_may_have_a_range(battle):
    fight = battle(
        "Pia", "move 2 react trap blast f 9", hazards=hazard(zone=9, action={"range": 2})
    )
    assert fight.us["sp"] == 27


def test_a_dormant_hazard_joins_the_order_and_runs_its_routine(battle):
    bolt = {"name": "Bolt", "attack": 10, "damage": "1d6 fire"}
    storm = hazard(complex=True, dormant=True, init=25, strikes=[bolt], routine=["bolt", "bolt"])
    fight = battle("Pia", hazards=storm)
    assert "Trap" not in fight.report["order"]
    fight.do("move 1 react trap blast cs; next; use routine s 3 s 4")
    assert (fight.active, fight.us["sp"]) == ("Trap", 29)
    assert "used this turn" in fight.refusal("use routine")


@pytest.mark.parametrize(
    ("totals", "out", "set_off"),
    [
        ([28], True, False),
        ([18], False, False),
        ([18, 18], True, False),
        ([17], False, False),
        ([8], False, True),
    ],
)
def test_disable(battle, totals, out, set_off):
    fight = battle("Sam", hazards=hazard(hidden=False, disable=WAYS, successes=2))
    for total in totals:
        log = fight.until("Sam").do(f"use disable {total}")
        assert ("Blast" in log, fight["Sam"]["actions"]) == (set_off, 1)
    assert fight["Trap"]["out"] == out


def test_disabling_takes_a_detected_hazard_and_the_right_working_station(battle):
    fight = battle("Gus", hazards=hazard(disable=WAYS, stealth_dc=26))
    assert "undetected" in fight.until("Sam").refusal("use disable trap s")
    fight.do("use seek-starships 26; break scanners")
    assert "from here" in fight.refusal("use disable trap s")
    assert "from here" in fight.until("Gus").refusal("use disable trap s")


def test_some_ways_only_avoid_a_hazard(battle):
    fight = battle("Pia", "use disable 15", hazards=hazard(hidden=False, disable=WAYS))
    assert "Blast" not in fight.do("move 1")
    assert not fight["Trap"]["out"]


def test_a_hazard_can_be_shot_through_its_hardness(battle):
    hazards = hazard(hidden=False, ac=14, hp=14, hardness=5, immunities=["critical hits"])
    fight = battle("Gus", "use strike trap 14 12", hazards=hazards)
    assert (fight["Trap"]["hp"], fight.dice("use strike trap cs")) == (7, "2d8")
    fight.do("use strike trap 14 12")
    assert "Blast" not in fight.until("Pia").do("move 1")


def test_a_hazard_stops_working_at_its_broken_threshold(battle):
    fight = battle("Gus", "damage trap 6", hazards=hazard(hp=14, broken_threshold=7))
    assert not fight["Trap"]["out"]
    fight.do("damage trap 1")
    assert fight["Trap"]["reason"] == "broken"


def test_a_deck_hazard_meets_creatures_and_not_ships(battle):
    hazards = hazard(zone=None, at="B3", disable={"skill": "crafting", "dc": 15})
    fight = battle("Pia", "move 1; move B3 react trap blast f 9", hazards=hazards)
    assert (fight["Pia"]["hp"], fight.us["sp"]) == (31, 36)
    assert "range is 5" in fight.until("Gus").refusal("use disable trap 15")
    fight.until("Eno").do("use disable trap 15")
    assert fight["Trap"]["reason"] == "disabled"


def test_a_deck_hazards_routine_is_aimed_at_the_crew(play):
    fight = play(
        """
        crew = [{ name = "Ana", hp = 20, at = "hold" }]
        [[hazards]]
        name = "Turret"
        complex = true
        at = "B4"
        routine = "shot"
        strikes = [{ name = "Shot", damage = "1d6", range = 30 }]
        """,
        "turret: use routine s 5",
    )
    assert fight["Ana"]["hp"] == 15


@pytest.mark.parametrize(
    ("cover", "ac", "save"), [("lesser", 21, 10), ("standard", 22, 12), ("greater", 24, 14)]
)
def test_a_feature_gives_cover_from_other_zones(battle, cover, ac, save):
    rocks = [{"name": "Rocks", "zone": 6, "cover": cover}]
    fight = battle("Gus", features=rocks, weapon="chain repeater")
    assert f"vs AC {ac}" in fight.prompt("use strike")
    assert f"Reflex +{save} " in fight.prompt("use auto-fire")
    fight.do("set us zone 6")
    assert "vs AC 20" in fight.prompt("use strike")


def test_a_feature_conceals(battle):
    fight = battle("Gus", features=[{"name": "Dust", "zone": 6, "conceals": True}])
    assert "concealed, flat check vs DC 5" in fight.prompt("use strike")
