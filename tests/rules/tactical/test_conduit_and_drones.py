"""The magic conduit and the drone console, with their upgrades."""

import pytest

from tests.rules.tactical.fights import BRUTE, foe

DAMAGED = {"hp_now": 20, "sp_now": 0}


@pytest.mark.parametrize(("degree", "hull"), [("cs", 91), ("s", 91), ("f", 100), ("cf", 100)])
def test_cosmic_cannon(battle, degree, hull):
    fight = battle("Mo")
    assert fight.dice("use cosmic-cannon s") == "4d4"
    assert fight.dice("use cosmic-cannon cs") == "Type the total after doubling: 4d4"
    fight.do(f"use cosmic-cannon {degree} 9")
    assert (fight.hulk["hp"], fight["Mo"]["actions"]) == (hull, 1)


@pytest.mark.parametrize(
    ("line", "dice", "cost", "after"),
    [
        ("bombardment", "1d4+1", 1, (20, 0, 91)),
        ("bombardment actions 3 rank 2", "3d4+3", 3, (20, 0, 91)),
        ("bombardment actions 2 rank 3", "4d4+4", 2, (20, 0, 91)),
        ("fortification rank 2", "2d4+8", 1, (20, 9, 100)),
        ("repairs rank 3", "3d8+24", 2, (29, 0, 100)),
    ],
)
def test_spells_grow_with_their_rank(battle, line, dice, cost, after):
    fight = battle("Mo", ship=DAMAGED)
    assert fight.dice(f"use cosmic-{line}") == dice
    fight.do(f"use cosmic-{line} 9")
    assert (fight.us["hp"], fight.us["sp"], fight.hulk["hp"]) == after
    assert fight["Mo"]["actions"] == 3 - cost


def test_spell_limits(battle):
    fight = battle("Mo", hulk={"zone": 14})
    assert "highest rank at level 5 is 3" in fight.refusal("use cosmic-repairs rank 4")
    assert "range is 8" in fight.refusal("use cosmic-bombardment")


def test_fortification_shields_a_ship_that_has_none(battle):
    fight = battle("Mo", "use cosmic-fortification friend 7", allies=[foe("Friend")])
    assert fight["Friend"]["sp"] == 7


@pytest.mark.parametrize(("total", "highest"), [(30, 6), (20, 4), (19, 2), (10, 0)])
def test_counter_magic(battle, total, highest):
    for rank in (highest, highest + 1):
        rift = {"name": "Rift", "traits": ["magical"], "counteract_dc": 20, "counteract_rank": rank}
        fight = battle("Mo", f"use counter-magic rift {total}", hazards=[rift])
        assert (fight["Rift"]["out"], fight["Mo"]["actions"]) == (0 < rank <= highest, 1)


@pytest.mark.parametrize(("zone", "news"), [(13, "There is strong"), (14, "There is no strong")])
def test_scan_for_magic(battle, zone, news):
    fight = battle("Mo", hulk={"zone": zone, "traits": ["magical"], "hidden": True})
    assert news in fight.do("use scan-for-magic")


def test_snare_boarders(battle):
    fight = battle(
        "Pia", fit={"conduit": {"upgrades": ["tangle ward"]}}, creatures=[BRUTE | {"reserve": True}]
    )
    fight.do("add brute init 29 react mo snare; next")
    assert "(20 ft" in fight.do("move D3")


def test_drones_are_deployed_and_retrieved(battle):
    fight = battle("Dee", ship={"level": 1})
    assert "no drone is deployed" in fight.refusal("use retrieve-drone")
    fight.do("use deploy-drone")
    assert "no docked drone" in fight.refusal("use deploy-drone")
    fight.do("use retrieve-drone; use deploy-drone")
    assert fight["Dee"]["actions"] == 0


@pytest.mark.parametrize(("level", "taken"), [(1, 10), (5, 8), (8, 6)])
def test_drone_block(battle, level, taken):
    fit = {"drones": {"drones": ["repair"]}}
    fight = battle("Dee", "use deploy-drone; next", ship={"level": level, "sp": 30}, fit=fit)
    fight.do("use cannon s 10 react dee drone-block")
    assert fight.us["sp"] == 30 - taken
    assert "no docked drone is ready" in fight.until("Dee").refusal("use deploy-drone")


def test_drone_shield_protocol_gives_two_blocks_and_a_quick_fix(battle):
    fit = {"drones": {"drones": ["repair"], "upgrades": ["drone shield protocol"]}}
    fight = battle("Dee", "use deploy-drone", fit=fit)
    for _ in range(3):
        fight.until("Hulk").do("use cannon s 10 react dee drone-block")
    assert fight.us["sp"] == 36 - 8 - 8 - 10
    fight.until("Dee").do("use fetch-and-fix")
    assert "no docked drone is ready" in fight.until("Dee").refusal("use deploy-drone")
    assert "deployed" in fight.until("Dee").do("use deploy-drone")


@pytest.mark.parametrize(
    ("answers", "dice", "hull"),
    [
        ("25", "2d6", 25),
        ("15", "1d6", 25),
        ("5", "1d6", 15),
        ("training expert 20", "1d6+10", 25),
        ("training master 30", "1d6+30", 25),
        ("training legendary 50", "2d6+50", 25),
    ],
)
def test_repair_hull(battle, answers, dice, hull):
    fight = battle("Dee", ship=DAMAGED)
    assert "no repair drone" in fight.refusal("use repair-hull")
    fight.do("use deploy-drone repair; use repair-hull 14")
    assert fight.until("Dee").dice(f"use repair-hull {answers}") == dice
    fight.do(f"use repair-hull {answers} 5")
    assert (fight.us["hp"], fight["Dee"]["actions"]) == (hull, 1)


def test_restore_functionality(battle):
    fight = battle("Dee", "break gunnery; use deploy-drone repair; use restore-functionality")
    fight.until("Gus").do("use strike s 5")
    assert "+11 vs DC 15" in fight.prompt("use repair-station")
    assert "malfunctioning" in fight.until("Gus").refusal("use strike s 5")


@pytest.mark.parametrize(
    ("answers", "held"),
    [("cs", set()), ("s", set()), ("f 1", {"off-kilter"}), ("cf 1", {"off-kilter", "off-guard"})],
)
def test_harry_sensors_asks_how_long(battle, answers, held):
    fight = battle("Dee", f"use deploy-drone scramble; use harry {answers}", hulk={"zone": 5})
    assert set(fight.hulk["conditions"]) == held
    assert fight.until("Dee").hulk["conditions"] == {}


@pytest.mark.parametrize(("roll", "shields"), [("22", 36), ("n10", 36), ("23", 31)])
def test_intercept_munitions_works_once_until_retrieved(battle, roll, shields):
    fight = battle(
        "Dee", f"use deploy-drone scramble; next; use cannon {roll} 5 react dee intercept"
    )
    assert fight.us["sp"] == shields
    assert "Nothing triggered" in fight.until("Hulk").do("use cannon f react dee intercept")
    fight.until("Dee").do("use retrieve-drone; use deploy-drone scramble; next")
    assert "intercepts" in fight.do("use cannon f react dee intercept")


MINED = "use deploy-drone pyro; use deploy-starship-mine; set us zone 2"


@pytest.mark.parametrize(
    ("answers", "hull"), [("cs", 100), ("s 11", 95), ("f 11", 89), ("cf 11", 78)]
)
def test_a_mine_is_detonated_once(battle, answers, hull):
    fight = battle("Dee", MINED, hulk={"zone": 5})
    assert fight.dice("use detonate f") == "4d8"
    fight.do(f"use detonate {answers}")
    assert (fight.hulk["hp"], "Mine" in fight.report["combatants"]) == (hull, False)


def test_a_mine_is_tripped_as_a_reaction(battle):
    fight = battle("Dee", f"{MINED}; next; move 2 react dee trip f 11")
    assert (fight.hulk["hp"], fight.hulk["zone"], fight["Dee"]["reaction"]) == (89, 4, False)


def test_mines_are_laid_once_a_round_and_one_to_a_zone(battle):
    fight = battle("Dee", MINED)
    assert "used this round" in fight.refusal("use deploy-starship-mine")
    fight.until("Dee").do("set us zone 5")
    assert "already" in fight.refusal("use deploy-starship-mine")
    assert "mechanic" in fight.refusal("use move-starship-mine")


def test_a_mechanic_moves_and_modifies_a_mine_and_no_hazard_minds(battle):
    snap = {"name": "Snap", "cost": "reaction", "trigger": "enters", "damage": "5"}
    trap = [{"name": "Trap", "zone": 4, "hidden": True, "actions": [snap]}]
    fight = battle("Dee", MINED, crew={"Dee": {"class": "mechanic"}}, hazards=trap).until("Dee")
    assert "spare one ship" in fight.do(
        "use move-starship-mine toward down; use modify-starship-mine"
    )
    assert (fight["Mine"]["zone"], fight["Dee"]["actions"], fight["Trap"]["hidden"]) == (4, 1, True)


def test_onboard_pet_quickens(battle):
    fight = battle("Dee", "use onboard-pet", fit={"drones": {"upgrades": ["pet drone shell"]}})
    assert fight.until("Dee")["Dee"]["actions"] == 4
