"""All the damage of one effect is one event, with one critical flag."""

import pytest

from tests.rules.tactical.fights import BRUTE, CANNON

HOLED = {"hp_now": 8, "sp_now": 0}
NO_REACTIONS = "set table reactions off"


@pytest.fixture
def duel(battle):
    """Pia's turn, with one action of her own, beside a Brute that has 50 Hit Points."""

    def start(action, script="", **brute):
        crew = {"Pia": {"actions": [{"name": "Zap", "range": 30} | action]}}
        return battle("Pia", script, crew=crew, creatures=[BRUTE | {"hp": 50} | brute])

    return start


@pytest.fixture
def shelling(battle):
    """Hulk's turn, with one action of its own, against a Kestrel that has 8 Hull and no shields."""

    def start(action, script, **ship):
        hulk = {"actions": [{"name": "Barb"} | action], "skills": {"piloting": 12}}
        return battle("Hulk", f"{NO_REACTIONS}; {script}", hulk=hulk, ship=HOLED | ship)

    return start


BARB = {"attack": 12, "damage": "9 piercing", "success": {"damage": "2 fire"}}
WAVE = {"save": "reflex", "dc": 20, "damage": "9 piercing", "failure": {"damage": "2 fire"}}
SHUNT = {"check": "piloting", "against": "fortitude", "success": {"damage": "10 bludgeoning"}}


@pytest.mark.parametrize(
    ("action", "degree", "compromised"),
    [
        (BARB, "s", 1),
        (BARB, "cs", 2),
        (BARB | {"damage": "3 piercing", "success": {"damage": "5 fire"}}, "cs", 2),
        (BARB | {"first": {"damage": "8 cold"}}, "8 s", 1),
        (BARB | {"first": {"damage": "8 cold"}}, "8 cs", 2),
        (BARB | {"effect": {"damage": "1 cold"}}, "s", 1),
        (WAVE, "f", 1),
        (WAVE, "cf", 2),
        (SHUNT, "s", 1),
        (SHUNT, "cs", 2),
    ],
)
def test_one_effect_compromises_once_and_by_two_if_critical(shelling, action, degree, compromised):
    fight = shelling(action, f"use barb us {degree}")
    assert fight.us["conditions"]["compromised"] == compromised


def test_each_new_effect_raises_compromised_again(shelling):
    assert shelling(BARB, "use barb us s; use barb us s").us["conditions"]["compromised"] == 2


@pytest.mark.parametrize(
    ("defences", "lost"),
    [
        ({"weaknesses": {"fire": 5}}, 3 + 3 + 5),
        ({"resistances": {"fire": 4}}, 3 + 3 - 4),
        ({"hardness": 4}, 3 + 3 - 4),
    ],
)
def test_a_rider_meets_defences_together_with_its_hit(duel, defences, lost):
    action = {"attack": 10, "damage": "3 fire", "success": {"damage": "3 fire"}}
    assert duel(action, "use zap brute s", **defences)["Brute"]["hp"] == 50 - lost


def test_a_last_stand_holds_against_the_rider_too(duel):
    fight = duel(BARB, "use zap brute s", hp=5, last_stand=True)
    assert (fight["Brute"]["hp"], fight["Brute"]["out"]) == (1, False)


@pytest.mark.parametrize(("shields", "slowed"), [(0, True), (36, False)])
def test_a_closing_effect_can_wait_for_hull_damage(shelling, shields, slowed):
    action = {"attack": 12, "damage": "2 fire", "effect": {"when": "hull", "condition": "slowed"}}
    fight = shelling(action, "use barb us s", sp_now=shields)
    assert ("slowed" in fight.us["conditions"]) == slowed


def test_a_turns_persistent_damage_raises_dying_once(battle):
    fight = battle("Hulk", "damage pia 40; cond pia persistent 1 fire; cond pia persistent 1 acid")
    fight.until("Pia").do("use recovery-check 5; next 3 3")
    assert (fight["Pia"]["conditions"]["dying"], fight["Pia"]["out"]) == (3, False)


def test_a_rounds_persistent_damage_raises_compromised_once(battle):
    script = "cond us persistent 8 fire; cond us persistent 1 acid"
    fight = battle("Pia", script, ship=HOLED).until("Dee")
    fight.do("next 3 3")
    assert fight.us["conditions"]["compromised"] == 1


@pytest.mark.parametrize(
    ("defences", "lost"),
    [
        ({"weaknesses": {"area": 5}}, 4 + 4 + 5),
        ({"weaknesses": {"area": 5, "cold": 3}}, 4 + 5 + 4 + 3),
        ({"weaknesses": {"area": 5}, "immunities": ["bludgeoning"]}, 4 + 5),
        ({"weaknesses": {"area": 5}, "immunities": ["bludgeoning", "cold"]}, 0),
        ({"resistances": {"area": 3}}, 4 + 4 - 3),
        ({"resistances": {"all": 3}}, 1 + 1),
    ],
)
def test_a_defence_against_areas_counts_once(duel, defences, lost):
    sleet = {"area": "burst 0", "save": "reflex", "damage": "1d8 bludgeoning plus 1d8 cold"}
    assert duel(sleet, "use zap brute f 4 4", **defences)["Brute"]["hp"] == 50 - lost


def test_area_fire_with_no_weapon_on_file_is_still_an_area(battle):
    fight = battle("Gus", "use area-fire hulk f 4", weapon=None, hulk={"weaknesses": {"area": 5}})
    assert fight.hulk["hp"] == 100 - 9


@pytest.mark.parametrize(
    ("defences", "lost"),
    [
        ({"weaknesses": {"bludgeoning": 5}}, 5),
        ({"weaknesses": {"piercing": 5}}, 10),
        ({"resistances": {"piercing": 4, "bludgeoning": 1}}, 4),
        ({"immunities": ["piercing"]}, 5),
        ({"immunities": ["physical"]}, 0),
    ],
)
def test_concussive_compares_only_resistance_and_immunity(duel, defences, lost):
    slug = {"attack": 10, "damage": "5 piercing", "traits": ["concussive"]}
    assert duel(slug, "use zap brute s", **defences)["Brute"]["hp"] == 50 - lost


@pytest.mark.parametrize("line", ["use zap brute s 1", "damage brute half 1 fire"])
def test_half_of_one_is_one(duel, line):
    spark = {"save": "reflex", "damage": "1d4 fire"}
    assert duel(spark, line, weaknesses={"fire": 5})["Brute"]["hp"] == 44


@pytest.mark.parametrize(
    ("damage", "answers", "lost"),
    [("1d4", "s roll", 1), ("1d4", "cs roll", 2), ("4", "s", 1), ("2", "s", 1), ("1d4", "s 0", 0)],
)
def test_penalties_leave_one_damage_unless_a_total_is_typed(duel, damage, answers, lost):
    slap = {"attack": 10, "damage": f"{damage} bludgeoning", "traits": ["melee"]}
    fight = duel(slap, f"cond pia enfeebled 4; use zap brute {answers}")
    assert fight["Brute"]["hp"] == 50 - lost


@pytest.mark.parametrize(("amounts", "out"), [("79", False), ("80", True), ("40 fire 40", True)])
def test_twice_a_creatures_maximum_kills_it(battle, amounts, out):
    assert battle("Hulk", f"damage pia {amounts}")["Pia"]["out"] == out


def test_a_rider_counts_toward_massive_damage(duel):
    assert duel(BARB, "use zap brute s", hp=5, important=True)["Brute"]["out"]


def test_massive_damage_is_one_blow_and_spares_ships(battle):
    fight = battle("Hulk", "damage pia 45; damage pia 45; damage us 500")
    assert (fight["Pia"]["out"], fight.us["out"]) == (False, False)


@pytest.mark.parametrize(("hp", "out"), [(9, True), (10, False)])
def test_a_death_effect_kills_at_zero(duel, hp, out):
    fight = duel({"damage": "9 void", "traits": ["death"]}, "use zap brute", hp=hp, important=True)
    assert fight["Brute"]["out"] == out


@pytest.mark.parametrize(("degree", "lost"), [("cs", 5), ("s", 0)])
def test_incapacitation_lowers_a_strike_at_a_higher_level(duel, degree, lost):
    stunner = {"attack": 10, "damage": "5 electricity", "traits": ["incapacitation"]}
    assert duel(stunner, f"use zap brute {degree}", level=9)["Brute"]["hp"] == 50 - lost


@pytest.mark.parametrize(("damage", "lost"), [("4 fire plus 4 acid", 4), ("4 fire", 0)])
def test_immunity_to_one_damage_trait_leaves_the_other_damage(duel, damage, lost):
    slag = {"save": "reflex", "damage": damage, "traits": ["fire", "acid"]}
    fight = duel(slag | {"failure": {"condition": "clumsy"}}, immunities=["fire"])
    fight.do("use zap brute f" if lost else "use zap brute")
    assert fight["Brute"]["hp"] == 50 - lost
    assert ("clumsy" in fight["Brute"]["conditions"]) == bool(lost)


def test_immunity_to_another_trait_stops_it_all_and_the_odds_say_so(duel):
    fight = duel({"save": "will", "damage": "4 sonic", "traits": ["mental"]}, immunities=["mental"])
    assert "immune" in fight.actions()["Zap"].detail
    assert "immune to Zap" in fight.do("use zap brute")


def test_those_who_save_for_a_ship_have_their_own_immunities(battle):
    gas = {"name": "Gas", "save": "fortitude", "saved_by": "crew", "traits": ["poison"]}
    hulk = {"strikes": [CANNON], "actions": [gas | {"failure": {"condition": "sickened"}}]}
    fight = battle(
        "Hulk", "use gas us f f f f f", hulk=hulk, crew={"Pia": {"immunities": "poison"}}
    )
    assert "sickened" not in fight["Pia"]["conditions"]
    assert "sickened" in fight["Dee"]["conditions"]


def test_an_attack_with_a_save_and_an_area_is_an_area_weapon(duel):
    gun = {"attack": 13, "save": "reflex", "area": "cone 15", "damage": "2d8 piercing"}
    fight = duel(gun | {"failure": {"condition": "clumsy"}}, reflex=8)
    assert "Reflex 15 vs DC 20: failure" in fight.do("use zap brute 15 9")
    assert (fight["Brute"]["hp"], fight["Brute"]["conditions"]) == (41, {"clumsy": 1})
