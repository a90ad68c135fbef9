"""Frames, grades, helming, class upgrades, and fights with several party ships."""

import pytest

from tacship.files.text import FileProblem
from tests.rules.tactical.fights import CREW, foe

SAVES = {"actions": [{"name": s, "save": s, "dc": 20} for s in ("fortitude", "reflex", "will")]}
UNHELMED = ";".join(f"set {name} at K3" for name in CREW)


def saves(fight):
    prompts = (fight.prompt(f"use {each['name']}") for each in SAVES["actions"])
    return [int(prompt.split()[2]) for prompt in prompts]


@pytest.mark.parametrize(
    ("frame", "level", "row"),
    [
        ("bulwark", 1, [27, 10, 17, 9, 6, 8, 2]),
        ("bulwark", 10, [172, 66, 28, 21, 18, 19, 3]),
        ("bulwark", 20, [372, 146, 42, 35, 29, 32, 4]),
        ("explorer", 1, [24, 11, 15, 8, 6, 9, 3]),
        ("explorer", 12, [168, 78, 30, 22, 21, 23, 4]),
        ("explorer", 20, [292, 166, 43, 31, 30, 35, 5]),
        ("skirmisher", 1, [22, 8, 16, 6, 9, 8, 5]),
        ("skirmisher", 15, [192, 94, 36, 24, 29, 26, 7]),
        ("skirmisher", 20, [252, 144, 44, 29, 35, 32, 7]),
    ],
)
def test_frames(battle, frame, level, row):
    fight = battle("Hulk", UNHELMED, ship={"frame": frame, "level": level}, hulk=SAVES)
    assert [fight.us["hp"], fight.us["sp"], fight.us["ac"], *saves(fight)] == row[:6]
    fight.until("Pia").do("set pia at pilot")
    assert fight.dice("use boost-thrusters") == f"Speed {row[6]}"


@pytest.mark.parametrize(
    ("level", "ac", "save", "sensors"),
    [
        (1, 0, 0, 1),
        (4, 0, 0, 1),
        (5, 1, 0, 2),
        (8, 1, 1, 2),
        (11, 2, 1, 3),
        (14, 2, 2, 3),
        (18, 3, 3, 4),
    ],
)
def test_passive_bonuses_follow_the_grade_and_survive_a_malfunction(
    battle, level, ac, save, sensors
):
    ship = {"level": level, "ac": 30, "fortitude": 0, "reflex": 0, "will": 0}
    fight = battle("Hulk", "break all", ship=ship, hulk=SAVES | {"sensor_range": 20})
    assert (fight.us["ac"], saves(fight)) == (30 + ac, [save] * 3)
    fight.do(f"{UNHELMED}; set hulk zone {5 + 6 + sensors}")
    assert (fight.us["ac"], saves(fight)) == (30, [0] * 3)
    assert "Contact 1" in fight.players["combatants"]
    fight.do(f"set hulk zone {5 + 7 + sensors}")
    assert "Contact 1" not in fight.players["combatants"]


@pytest.mark.parametrize(
    ("level", "dice", "tracking", "drones"),
    [
        (1, 1, 0, 1),
        (2, 1, 1, 2),
        (4, 2, 1, 3),
        (10, 2, 2, 4),
        (12, 3, 2, 4),
        (16, 3, 3, 5),
        (19, 4, 3, 5),
    ],
)
def test_gunnery_and_drones_follow_a_change_of_level(battle, level, dice, tracking, drones):
    fight = battle("Gus", f"set us level {level}")
    assert f"attack +{10 + tracking} " in fight.prompt("use strike")
    assert fight.dice("use strike s") == f"{dice}d8"
    assert len(fight.session.fight["kestrel"].drones) == drones


@pytest.mark.parametrize(
    ("who", "level", "actions"),
    [
        ("Pia", 2, {"Juke", "Stick to Cover"}),
        ("Pia", 5, {"Clear a Path", "Smoke and Mirrors"}),
        ("Eno", 2, {"Reposition Shield"}),
        ("Eno", 5, {"Vent Power"}),
        ("Gus", 2, {"Target Battle Station"}),
        ("Sam", 2, {"Scan Target", "Hack Battle Station"}),
        ("Sam", 5, {"Hack Munition"}),
    ],
)
def test_a_grade_brings_new_actions(battle, who, level, actions):
    fight = battle(who, ship={"level": level - 1})
    before = set(fight.actions())
    assert "grade" in fight.refusal(f'use "{min(actions)}"')
    fight.do(f"set us level {level}")
    assert set(fight.actions()) - before == actions


@pytest.mark.parametrize(
    "lapse",
    ["move B3", "set pia hands 0", "cond pia stunned", "cond pia paralyzed", "damage pia 40"],
)
def test_helming_takes_the_square_a_free_hand_and_the_power_to_act(battle, lapse):
    fight = battle("Pia", crew={"Pia": {"skills": {"piloting": 15}}})
    assert fight.us["ac"] == 25 + 1
    fight.do(lapse)
    assert (fight.us["ac"], fight["Pia"]["helming"]) == (20, None)
    assert "Evade" in fight.refusal("use evade")


def test_one_creature_helms_a_station_until_they_fall(battle):
    fight = battle("Eno")
    assert "Pia is in that square" in fight.refusal("move pilot")
    fight.do("move pilot !")
    assert (fight["Pia"]["helming"], fight["Eno"]["helming"]) == ("pilot", None)
    fight.do("damage pia 40; heal pia 5")
    assert (fight["Pia"]["helming"], fight["Eno"]["helming"]) == (None, "pilot")


@pytest.mark.parametrize(
    ("who", "upgrade", "action", "cost"),
    [
        ("Pia", "solar thrusters", "nova-dash", 2),
        ("Pia", "nova prow", "nova-ram", 2),
        ("Eno", "mechanic generator module", "modify-starship", 1),
        ("Eno", "solar generator crystal", "nova-shield", 1),
        ("Gus", "starship weapon crystal", "nova-weapon", 0),
        ("Mo", "technomancer magic module", "overclock-magic-conduit", 0),
        ("Dee", "mine deployment shell", "install-mine", 1),
    ],
)
def test_a_class_upgrade_spends_its_cost_and_shows_its_summary(battle, who, upgrade, action, cost):
    fight = battle(who, fit={CREW[who]: {"upgrades": [upgrade]}})
    _heading, summary = fight.do(f"use {action}").splitlines()
    assert summary.startswith(("Solarian", "Mechanic", "Mystic", "Technomancer", "Witchwarper"))
    assert fight[who]["actions"] == 3 - cost


@pytest.mark.parametrize(
    ("upgrade", "action"),
    [
        ("gunnery turret mount", "fire-turret"),
        ("starship weapon crystal", "nova-strike"),
        ("starship weapon crystal", "nova-blast"),
    ],
)
def test_a_class_weapon_strikes_from_typed_totals(battle, upgrade, action):
    fight = battle("Gus", hulk={"zone": 5}, fit={"gunnery": {"upgrades": [upgrade]}})
    fight.do(f"use {action} 19 7; use {action} 20 7")
    assert (fight.hulk["hp"], fight["Gus"]["actions"]) == (93, 1)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"fit": {"pilot": {"upgrades": ["tractor beam"]}}}, "goes in the generator"),
        ({"fit": {"scanners": {"upgrades": ["cloaking unit"]}}}, "needs level 8"),
        (
            {"fit": {"gunnery": {"upgrades": ["ordnance hinges"]}}, "ship": {"level": 1}},
            "room for 0",
        ),
        ({"ship": {"bays": ["holo den"] * 5}}, "room for 4"),
        ({"ship": {"level": 21}}, "1 to 20"),
        ({"hulk": {"actions": [{"name": "Dash", "effect": {"use": "canon"}}]}}, "'cannon'"),
    ],
)
def test_an_illegal_ship_is_refused(battle, changes, problem):
    with pytest.raises(FileProblem, match=problem):
        battle(**changes)


def test_each_party_ship_has_its_own_crew_and_fate(battle):
    tern = {"name": "Tern", "frame": "skirmisher", "level": 1, "zone": 3}
    fight = battle("Pia", "move 2", ships=[tern], crew={"Pia": {"aboard": "tern"}})
    assert (fight["Tern"]["zone"], fight.us["zone"], fight.us["ac"]) == (5, 5, 20)
    fight.do("next")
    assert "kestrel or tern" in fight.refusal("use cannon s 5")
    fight.do("use cannon tern s 50")
    assert (fight["Tern"]["conditions"]["compromised"], fight.us["broken"]) == (1, [])
    assert fight.report["order"][:3] == ["Pia", "Tern", "Hulk"]


def test_an_allied_ship_is_run_from_its_stat_block(battle):
    fight = battle("Friend", "use cannon 20 9", allies=[foe("Friend", zone=5)])
    assert (fight.hulk["hp"], fight.report["threat"]) == (91, "trivial, 40 XP")
