"""The gunnery, its weapons and its upgrades, and the class abilities that use them."""

import pytest

from tests.rules.tactical.fights import foe

ASTEROID = [{"name": "Asteroid", "zone": 6, "hp": 100, "ac": 10, "reflex": 0}]
SOLDIER = {"Gus": {"class": "soldier"}}
IDENTIFIED = "sam: use scan-target s !"


def fitted(upgrade, **more):
    return {"gunnery": {"upgrades": [upgrade], **more}}


@pytest.mark.parametrize(
    ("weapon", "action", "die", "kind", "reach"),
    [
        ("acid capsule launcher", "strike", 8, "acid", 4),
        ("asteroid breacher", "strike", 6, "piercing", 3),
        ("coilgun", "strike", 6, "piercing", 3),
        ("fragment launcher", "area-fire", 8, "piercing", 2),
        ("light laser cannon", "strike", 8, "fire", 5),
        ("pulsecaster cannon", "strike", 6, "electricity", 3),
        ("starballista", "strike", 10, "piercing", 6),
        ("chain repeater", "strike", 8, "piercing", 2),
        ("disruptor rifle", "strike", 10, "electricity", 8),
        # A burst centred on the far border of zone 6 away reaches one zone more.
        ("farseeker missiles", "area-fire", 8, "piercing", 7),
        ("hypervelocity macron accelerator", "area-fire", 10, "electricity", 2),
        ("polarizing beam", "strike", 8, "electricity", 2),
        ("pulse beam cannon", "area-fire", 8, "electricity", 3),
        ("aeon cannon", "strike", 6, "fire", 4),
        ("artillery cannon", "strike", 10, "fire", 6),
        ("gravity cannon", "area-fire", 10, "bludgeoning", 5),
        ("magnetar rail", "strike", 12, "piercing", 6),
    ],
)
def test_each_weapon(battle, weapon, action, die, kind, reach):
    fight = battle("Gus", weapon=weapon, hulk={"zone": 5 + reach})
    question = fight.ask(f"use {action} s").question
    assert (question.hint, question.prompt.split()[-2]) == (f"2d{die}", kind)
    other = "area-fire" if action == "strike" else "strike"
    assert "area weapon" in fight.refusal(f"use {other} s")
    fight.do(f"set hulk zone {6 + reach}")
    assert "range" in fight.refusal(f"use {action} s")


@pytest.mark.parametrize(("degree", "hull"), [("cs", 91), ("s", 91), ("f", 100), ("cf", 100)])
def test_typed_strike_damage_is_final(battle, degree, hull):
    fight = battle("Gus", f"use strike {degree} 9")
    assert (fight.hulk["hp"], fight["Gus"]["actions"]) == (hull, 2)


def test_a_critical_hit_doubles_what_the_app_rolls(battle):
    hit, critical = battle("Gus", "use strike s"), battle("Gus", "use strike cs")
    assert 2 <= 100 - hit.hulk["hp"] <= 16
    assert 100 - critical.hulk["hp"] == 2 * (100 - hit.hulk["hp"])


@pytest.mark.parametrize(
    ("action", "weapon"), [("area", "gravity cannon"), ("auto", "magnetar rail")]
)
@pytest.mark.parametrize(("total", "hull"), [(31, 100), (21, 95), (20, 89), (11, 78)])
def test_area_and_auto_fire_take_a_basic_save(battle, action, weapon, total, hull):
    fight = battle("Gus", f"use {action}-fire {total} 11", weapon=weapon)
    assert (fight.hulk["hp"], fight["Gus"]["actions"]) == (hull, 1)


def test_auto_fire_is_a_cone_of_half_range_and_counts_as_an_attack(battle):
    assert "automatic" in battle("Gus").refusal("use auto-fire")
    assert battle("Gus", weapon="chain repeater").lit("use auto-fire") == {5, 6}
    fight = battle("Gus", weapon="magnetar rail")
    assert fight.lit("use auto-fire") == {5, 6, 7, 8}
    fight.do("use auto-fire cs")
    assert "attack +6 " in fight.prompt("use strike")


def test_off_kilter_lowers_attacks_and_area_dcs_but_the_attack_penalty_no_dc(battle):
    fight = battle("Gus", "cond us off-kilter; use strike f", weapon="chain repeater")
    assert "attack +4 " in fight.prompt("use strike")
    assert "vs DC 19" in fight.prompt("use auto-fire")


def test_lock_on_lasts_the_turn(battle):
    fight = battle("Gus", "use lock-on", weapon="chain repeater")
    assert "vs AC 19" in fight.prompt("use strike")
    assert "Reflex +9 " in fight.prompt("use auto-fire")
    assert "vs AC 20" in fight.until("Gus").prompt("use strike")


@pytest.mark.parametrize(
    ("answers", "broken", "held"),
    [
        ("cs 11", ["pilot"], {"stunned": 1}),
        ("s 11", ["pilot"], {}),
        ("cs 10", [], {}),
        ("f", [], {}),
        ("cf", [], {}),
    ],
)
def test_target_battle_station_needs_hull_damage(battle, answers, broken, held):
    fight = battle("Gus", IDENTIFIED, hulk={"sp": 10})
    fight.do(f"use target-battle-station pilot; use strike {answers}")
    assert (fight.hulk["broken"], fight.hulk["conditions"]) == (broken, held)


def test_target_battle_station_needs_a_scan_and_lasts_through_the_next_turn(battle):
    fight = battle("Gus")
    assert "Scan Target first" in fight.refusal("use target-battle-station pilot")
    fight.do(f"{IDENTIFIED}; use target-battle-station pilot")
    assert "targeted" in fight.until("Gus").hulk["conditions"]
    assert fight.until("Hulk").hulk["conditions"] == {}


def test_ordnance_fires_ahead_or_in_its_own_zone_unless_rotated(battle):
    fight = battle("Gus", weapon="magnetar rail", hulk={"zone": 4}, fit=fitted("ordnance hinges"))
    assert "only ahead" in fight.refusal("use strike s")
    assert "only ahead" in fight.refusal("use auto-fire toward down")
    fight.do("use rotate-armament; use strike s 5")
    assert "only ahead" in fight.until("Gus").refusal("use strike s")
    fight.do("set hulk zone 5; use strike s 5")
    assert fight.hulk["hp"] == 90


def test_unwieldy_strikes_once_a_round(battle):
    assert "used this round" in battle("Gus", "use strike f", weapon="starballista").refusal(
        "use strike"
    )


@pytest.mark.parametrize(("zone", "bonus"), [(7, 9), (8, 11)])
def test_volley(battle, zone, bonus):
    fight = battle("Gus", weapon="disruptor rifle", hulk={"zone": zone})
    assert f"attack +{bonus} " in fight.prompt("use strike")


def test_boost_adds_its_dice_to_one_attack(battle):
    fight = battle("Gus", "use boost-weapon", weapon="polarizing beam")
    assert fight.dice("use strike s") == "4d8"
    fight.do("use strike f")
    assert fight.dice("use strike s") == "2d8"


def test_forceful(battle):
    fight = battle("Gus", weapon="artillery cannon")
    for dice in ("2d10", "2d10+2", "2d10+4"):
        assert fight.dice("use strike s") == dice
        fight.do("use strike f")


@pytest.mark.parametrize(
    ("trait", "on_a_critical_hit"),
    [("deadly d10", "2d6+3, then add 1d10"), ("fatal d12", "2d12+3, then add 1d12")],
)
def test_deadly_and_fatal(battle, trait, on_a_critical_hit):
    gun = {"name": "Needle", "attack": 10, "damage": "2d6+3 force", "traits": [trait]}
    fight = battle("Hulk", "set table reactions off", hulk={"strikes": [gun]})
    assert fight.dice("use needle us s").endswith("2d6+3")
    assert fight.dice("use needle us cs").endswith(on_a_critical_hit)


def test_deadly_dice_are_not_doubled(battle):
    gun = {"name": "Needle", "attack": 10, "damage": "5 force", "traits": ["deadly 3d1"]}
    fight = battle("Hulk", "set us sp 0", hulk={"strikes": [gun]})
    before = fight.us["hp"]
    fight.do("use needle us cs")
    assert before - fight.us["hp"] == 2 * 5 + 3


def test_concussive_meets_the_weaker_defence(battle):
    hulk = {"resistances": {"piercing": 8, "bludgeoning": 3}}
    assert battle("Gus", "use strike s 10", weapon="asteroid breacher", hulk=hulk).hulk["hp"] == 93


def test_razing_counts_only_against_hazards(battle):
    fight = battle("Gus", weapon="asteroid breacher", hazards=ASTEROID)
    assert (fight.dice("use strike hulk s"), fight.dice("use strike asteroid s")) == (
        "2d6",
        "2d6+4",
    )
    fight = battle(
        "Gus", "use area-fire asteroid f f 10", weapon="farseeker missiles", hazards=ASTEROID
    )
    assert (fight.hulk["hp"], fight["Asteroid"]["hp"]) == (90, 86)


def test_a_nonlethal_weapon_leaves_an_enemy_inoperable(battle):
    assert (
        battle("Gus", "use area-fire f 100", weapon="pulse beam cannon").hulk["reason"]
        == "inoperable"
    )


def test_primary_target_is_one_free_strike_in_the_area(battle):
    others = [foe("Dart", zone=10)]
    fight = battle(
        "Gus", "use area-fire hulk cs", weapon="farseeker missiles", crew=SOLDIER, enemies=others
    )
    assert "outside this turn's area" in fight.refusal("use primary-target dart")
    assert "attack +11 " in fight.prompt("use primary-target hulk")
    fight.do("use primary-target hulk s 9")
    assert (fight.hulk["hp"], fight["Gus"]["actions"]) == (91, 1)
    assert "used this turn" in fight.refusal("use primary-target hulk")


def test_primary_target_takes_a_soldier_with_an_area_or_automatic_weapon(battle):
    assert "soldier" in battle("Gus", weapon="chain repeater").refusal("use primary-target")
    assert "area or automatic" in battle("Gus", crew=SOLDIER).refusal("use primary-target")


@pytest.mark.parametrize(
    ("level", "dice", "ac"),
    [(4, "2d8+1d4", 23), (5, "2d8+2d4", 23), (11, "2d8+3d4", 22), (17, "3d8+4d4", 20)],
)
def test_aim_adds_precision_and_cuts_cover_for_a_turn(battle, level, dice, ac):
    rubble = [{"name": "Rubble", "zone": 6, "cover": "greater"}]
    crew = {"Gus": {"class": "operative"}}
    fight = battle("Gus", "use aim", crew=crew, features=rubble, ship={"level": level})
    assert f"vs AC {ac}" in fight.prompt("use strike")
    assert fight.dice("use strike s") == dice
    assert "vs AC 24" in fight.until("Gus").prompt("use strike")


def test_a_gms_class_ability_is_granted_at_its_station(battle):
    taunt = {"name": "Suppress", "station": "gunnery", "cost": 2, "save": "will"}
    crew = {"Gus": {"actions": [taunt | {"failure": {"condition": "clumsy", "rounds": 1}}]}}
    fight = battle("Gus", "use suppress 19", crew=crew)
    assert (fight.hulk["ac"], fight["Gus"]["actions"]) == (19, 1)
    fight.until("Gus").do("move K3")
    assert "not helming" in fight.refusal("use suppress 19")


def test_deflect_munitions(battle):
    bomb = {
        "name": "Bomb",
        "area": "burst 0",
        "range": 3,
        "save": "reflex",
        "dc": 24,
        "damage": "9",
    }
    fit = fitted("munitions deflection unit")
    fight = battle("Hulk", weapon="chain repeater", hulk={"actions": [bomb]}, fit=fit)
    assert "Reflex +15 " in fight.prompt("use bomb", "y")
    assert "Reflex +13 " in fight.prompt("use bomb", "n")


def test_swap_armament(battle):
    fight = battle("Gus", "use swap", fit=fitted("secondary armaments", second_weapon="coilgun"))
    assert (fight.dice("use strike s"), fight["Gus"]["actions"]) == ("2d6", 2)


@pytest.mark.parametrize(("degree", "zone"), [("cs", 7), ("s", 7), ("f", 5), ("cf", 5)])
def test_a_tow_cable_drags_the_smaller_ship(battle, degree, zone):
    hulk = {"zone": 5, "size": "small"}
    fight = battle("Gus", f"use connect-tow-cable {degree}", hulk=hulk, fit=fitted("towing winch"))
    fight.until("Pia").do("move 2")
    assert (fight.hulk["zone"], fight.hulk["hp"]) == (zone, 100)
