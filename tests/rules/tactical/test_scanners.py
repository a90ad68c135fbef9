"""The scanners, their upgrades, and detection."""

import pytest

from tests.rules.tactical.fights import BRUTE, foe

LURKING = {"hidden": True, "stealth": 12}


def fitted(upgrade):
    return {"scanners": {"upgrades": [upgrade]}}


def detection(facts):
    return "undetected" if facts["hidden"] else "hidden" if facts["conditions"] else "observed"


@pytest.mark.parametrize(
    ("answers", "known"),
    [
        ("30", ("generator", "gunnery", "pilot", "scanners")),
        ("20", ("generator", "gunnery", "pilot", "scanners")),
        ("19 pilot", ("pilot",)),
        ("10", ()),
    ],
)
def test_scan_target(battle, answers, known):
    fight = battle("Sam", f"use scan-target {answers}")
    assert fight.session.fight["hulk"].identified == known
    assert ("Hulk" if known else "Contact 1") in fight.players["combatants"]


def test_what_is_identified_holds_for_every_ship_of_the_model(battle):
    darts = [foe("Dart"), foe("Dart", reserve=True)]
    fight = battle("Sam", "use scan-target dart f pilot; add dart", enemies=darts)
    fight.do("use hack-battle-station dart-2 s")
    assert fight["Dart 2"]["broken"] == ["pilot"]
    assert "Scan Target first" in fight.until("Sam").refusal("use hack-battle-station hulk s")


@pytest.mark.parametrize(
    ("total", "acs"), [(30, [20, 20, 20]), (20, [18, 20, 20]), (19, [18, 18, 20]), (10, [18] * 3)]
)
def test_target_lock(battle, total, acs):
    fight, seen = battle("Sam", f"use target-lock {total}"), []
    for new_turn in (True, False, True):
        if new_turn:
            fight.until("Gus")
        seen.append(int(fight.prompt("use strike").split()[-1]))
        fight.do("use strike f")
    assert seen == acs
    assert fight.until("Sam").hulk["conditions"] == {}


def test_a_critical_target_lock_strips_cover_and_is_not_cut_short(battle):
    rubble = [{"name": "Rubble", "zone": 6, "cover": "greater"}]
    fight = battle("Sam", "use target-lock cf; use target-lock f", features=rubble)
    assert "vs AC 18" in fight.until("Sam").until("Gus").prompt("use strike")


@pytest.mark.parametrize(
    ("degree", "now", "later", "theirs", "ours"),
    [
        ("cs", ["pilot"], ["pilot"], 9, 14),
        ("s", ["pilot"], ["pilot"], 10, 14),
        ("f", ["pilot"], [], 10, 14),
        ("cf", [], [], 10, 13),
    ],
)
def test_hack_battle_station(battle, degree, now, later, theirs, ours):
    glare = {"actions": [{"name": "Glare", "save": "will", "dc": 20}]}
    fight = battle("Sam", f"use scan-target s; use hack-battle-station {degree} pilot", hulk=glare)
    assert fight.hulk["broken"] == now
    assert f"Will +{theirs} " in fight.prompt("use target-lock")
    assert "flourish" in fight.refusal("use hack-battle-station s pilot")
    assert fight.until("Hulk").hulk["broken"] == later
    assert f"Will +{ours} " in fight.prompt("use glare")


@pytest.mark.parametrize("action", ["hack-comms", "hack-battle-station"])
def test_only_a_tech_ship_can_be_hacked(battle, action):
    assert "not a tech ship" in battle("Sam", hulk={"traits": ["living"]}).refusal(f"use {action}")


@pytest.mark.parametrize(
    ("total", "degree", "shields", "broken"),
    [
        (22, "cs", 36, ["gunnery"]),
        (22, "s", 36, []),
        (23, "s", 26, []),
        (22, "f", 26, []),
        (21, "f", 36, []),
        (21, "cf", 26, []),
    ],
)
def test_hack_munition(battle, total, degree, shields, broken):
    fight = battle("Hulk", f"use cannon {total} 10 react sam hack-munition {degree}")
    assert (fight.us["sp"], fight.hulk["broken"]) == (shields, broken)


@pytest.mark.parametrize(("degree", "value"), [("cs", 2), ("s", 1), ("f", None), ("cf", None)])
def test_hack_comms_lets_helming_crew_demoralize(battle, degree, value):
    fight = battle("Sam", fit=fitted("communications overlay"))
    assert "cannot hear" in fight.refusal("use demoralize hulk s")
    fight.do("use hack-comms")
    assert "Intimidation +11 vs Will DC 20" in fight.prompt("use demoralize")
    fight.do(f"use demoralize {degree}")
    assert fight.hulk["conditions"].get("frightened") == value
    assert "immune" in fight.refusal("use demoralize hulk s")


@pytest.mark.parametrize(
    ("totals", "state"),
    [([32], "observed"), ([22], "hidden"), ([22, 22], "observed"), ([21, 12], "undetected")],
)
def test_seek_starships(battle, totals, state):
    fight = battle("Sam", ";".join(f"use seek-starships {n}" for n in totals), hulk=LURKING)
    assert detection(fight.hulk) == state


def test_a_ship_with_no_stealth_uses_its_levels_dc(battle):
    fight = battle("Sam", "use seek-starships 19", hulk={"hidden": True})
    assert fight.hulk["hidden"]
    fight.do("use seek-starships 20")
    assert detection(fight.hulk) == "hidden"


def test_nothing_beyond_sensor_range_is_seen_or_sought(battle):
    fight = battle("Sam", "use seek-starships cs", hulk=LURKING | {"zone": 14})
    assert fight.hulk["hidden"]
    fight.do("reveal hulk")
    assert "Contact 1" not in fight.players["combatants"]
    fight.do("set hulk zone 13")
    assert "hp" not in fight.players["combatants"]["Contact 1"]


def test_the_undetected_cannot_be_targeted_and_find_us_off_guard(battle):
    fight = battle("Hulk", "use cannon 19 5", hulk=LURKING)
    assert (fight.us["sp"], fight.hulk["hidden"]) == (31, True)
    assert "undetected" in fight.until("Gus").refusal("use strike hulk s")


@pytest.mark.parametrize(
    ("condition", "dc"), [("hulk hidden", 11), ("hulk concealed", 5), ("us dazzled", 5)]
)
def test_a_flat_check_comes_before_the_strike(battle, condition, dc):
    fight = battle("Gus", f"cond {condition}; use strike {dc - 1} 25 9; use strike {dc} 25 9")
    assert fight.hulk["hp"] == 91


def test_seek_makes_the_invisible_hidden_at_best(battle):
    fight = battle("Sam", "cond hulk invisible; use seek-starships cs; use seek-starships cs")
    assert (fight.hulk["hidden"], fight.hulk["conditions"]["hidden"]) == (False, True)


def test_cloak_starship_lasts_until_a_hostile_action(battle):
    fight = battle("Sam", "use cloak; next", ship={"level": 8}, fit=fitted("cloaking unit"))
    assert fight["Sam"]["actions"] == 1
    assert "undetected" in fight.refusal("use cannon s")
    assert "vs AC 18" in fight.until("Gus").prompt("use strike")
    fight.do("use strike f")
    assert detection(fight.us) == "observed"
    assert "1/day" in fight.until("Sam").refusal("use cloak")


def test_a_better_cloak_works_three_times_a_day(battle):
    fight = battle("Sam", "set table actions off", ship={"level": 10}, fit=fitted("cloaking unit"))
    fight.do("use cloak; use cloak; use cloak")
    assert "3/day" in fight.refusal("use cloak")


@pytest.mark.parametrize(("level", "trap"), [(5, "undetected"), (6, "observed")])
def test_security_scan(battle, level, trap):
    tables = {"creatures": [BRUTE | LURKING], "hazards": [{"name": "Trap", "at": "K3", **LURKING}]}
    fight = battle(
        "Sam", "use security-scan 32", ship={"level": level}, fit=fitted("security relay"), **tables
    )
    assert (detection(fight["Brute"]), detection(fight["Trap"])) == ("observed", trap)


def test_an_enemy_seeks_with_perception(battle):
    assert detection(battle("Hulk", "hide us; use seek-starships n10").us) == "hidden"


@pytest.mark.parametrize(
    ("degree", "note"), [("s", "takes off only 1 more"), ("f", "changes nothing")]
)
def test_hack_munition_says_that_it_does_not_stack_with_suppressed(battle, degree, note):
    script = f"cond hulk suppressed; use cannon 22 10 react sam hack-munition {degree}"
    fight = battle("Hulk", script)
    told = "\n".join(fight.players["log"])
    assert fight.us["sp"] == 26
    assert f"does not stack with suppressed, so it {note}" in told
    assert ("The Strike is deflected: hit" in told) == (degree == "s")
