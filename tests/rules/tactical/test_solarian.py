"""A solarian of level 5 with attack +10, Strength +4 and class DC 20, on deck and at a station."""

import pytest

from tests.rules.tactical.fights import BRUTE

SOLARIAN = {"class": "solarian", "attack": 10, "strength": 4, "skills": {"athletics": 10}}


@pytest.fixture
def attuned(battle):
    def start(mode, at="B3", **pia):
        brute = BRUTE | {"at": at, "fortitude": 5, "reflex": 5}
        script = f"use attune {mode}" if mode else ""
        return battle("Pia", script, crew={"Pia": SOLARIAN | pia}, creatures=[brute])

    return start


@pytest.fixture
def helming(battle):
    def start(mode, who, station, upgrade, **changes):
        fit = {station: {"upgrades": [upgrade]}}
        return battle(who, f"use attune {mode}", crew={who: SOLARIAN}, fit=fit, **changes)

    return start


def states(unit):
    return str(unit["conditions"])


def test_attune_takes_an_action_once_a_round_and_all_else_needs_it(attuned):
    fight = attuned(None)
    assert "Attune first" in fight.refusal("use solar-weapon brute")
    assert "Attune first" in fight.refusal("use solar-flare brute")
    fight.do("use attune photon")
    assert fight["Pia"]["actions"] == 2
    assert "used this round" in fight.refusal("use attune graviton")
    fight.until("Pia").do("use attune graviton")
    assert "graviton attuned" in states(fight["Pia"]) and "photon" not in states(fight["Pia"])


def test_attune_is_free_at_initiative(battle):
    fight = battle(crew={"Pia": SOLARIAN})
    assert "pia: use attune" in str(fight.session.rules.openings(fight.session.fight))
    fight.do("pia: use attune photon; init pia 30 hulk 1 eno 2 gus 3 sam 4 mo 5 dee 6; next")
    assert fight["Pia"]["actions"] == 3
    fight.do("use attune graviton")


def test_cycle_flips_the_attunement_and_disharmony_ends_it(attuned):
    actions = [{"name": "Whirl", "traits": ["cycle"]}, {"name": "Burst", "traits": ["disharmony"]}]
    fight = attuned("photon", actions=actions)
    fight.do("use whirl")
    assert "graviton attuned" in states(fight["Pia"])
    fight.do("use burst")
    assert "attuned" not in states(fight["Pia"])


@pytest.mark.parametrize(("level", "fire"), [(1, 1), (5, 3), (20, 10)])
def test_a_photon_weapon_adds_half_the_level_in_fire(attuned, level, fire):
    fight = attuned("photon", level=level)
    assert fight.dice("use solar-weapon brute s") == "1d8+4"
    fight.do("use solar-weapon brute s 9")
    assert fight["Brute"]["hp"] == 30 - 9 - fire


def test_a_graviton_weapon_makes_the_ground_beside_its_target_difficult(attuned):
    fight = attuned("graviton")
    fight.do("use solar-weapon brute s 9")
    assert fight["Brute"]["hp"] == 21
    assert "(15 ft" in fight.until("Brute").do("move D3")
    assert "(5 ft" in fight.until("Brute").do("move C3")


def test_strength_is_asked_for_once_and_the_sheet_may_give_more_dice(attuned):
    fight = attuned("graviton", strength=None, solar_dice=2)
    assert fight.dice("use solar-weapon brute s") == "2d8 + Strength"
    assert not fight.ask("use solar-weapon brute s", "", "3").question
    assert fight.dice("use solar-weapon brute s") == "2d8+3"


@pytest.mark.parametrize(
    ("mode", "dice", "attack"), [("graviton", "1d8", 8), ("photon", "1d6", 10)]
)
def test_a_flares_dice_and_increment(attuned, mode, dice, attack):
    fight = attuned(mode, at="F4")
    assert f"attack +{attack} " in fight.prompt("use solar-flare brute")
    assert fight.dice("use solar-flare brute s") == f"{dice}+4"


def test_a_critical_flare_trips_or_sets_alight(attuned):
    graviton, photon = attuned("graviton", at="D4"), attuned("photon", at="D4")
    graviton.do("use solar-flare brute cs 10 s")
    assert "prone" in states(graviton["Brute"])
    assert "attack +5 " in graviton.prompt("use solar-flare brute")
    assert "persistent 1d6 fire" in photon.do("use solar-flare brute cs 10")


@pytest.mark.parametrize(
    ("mode", "condition", "outlasts_its_turn"),
    [("graviton", "enfeebled", False), ("photon", "clumsy", True)],
)
def test_a_critical_nimbus_surge_calls_for_fortitude(attuned, mode, condition, outlasts_its_turn):
    fight = attuned(mode).until("Brute")
    fire = "6" if mode == "photon" else ""
    assert "19 vs DC 20" in fight.do(f"move B4 react pia nimbus-surge cs 10 {fire} 19")
    assert condition in states(fight["Brute"])
    assert (condition in states(fight.until("Pia")["Brute"])) == outlasts_its_turn
    assert condition not in states(fight.until("Brute")["Brute"])


def test_nimbus_surge_disrupts_nothing(attuned):
    fight = attuned("graviton").until("Brute")
    assert "disrupted" not in fight.do("use interact react pia nimbus-surge cs 10 20")
    assert fight["Brute"]["hp"] == 20


def test_a_solar_weapon_cannot_hurt_a_ship_without_the_crystal(attuned):
    assert "beyond the harm" in attuned("photon").refusal("use solar-flare hulk")


def test_nova_strike_and_nova_surge(helming):
    crystal = ("Gus", "gunnery", "starship weapon crystal")
    photon = helming("photon", *crystal, hulk={"zone": 5})
    photon.do("use nova-strike hulk s 9")
    assert photon.hulk["hp"] == 88
    graviton = helming("graviton", *crystal, hulk={"zone": 5})
    graviton.do("use nova-strike hulk s 9")
    assert "can move 2 zones" in graviton.until("Hulk").refusal("move 3")
    graviton.do("move 2 react gus nova-surge s 5")
    assert graviton.hulk["hp"] == 86


@pytest.mark.parametrize(
    ("mode", "dice", "attack"), [("graviton", "1d8", 8), ("photon", "1d6", 10)]
)
def test_nova_blast(helming, mode, dice, attack):
    fight = helming(mode, "Gus", "gunnery", "starship weapon crystal", hulk={"zone": 9})
    assert f"attack +{attack} " in fight.prompt("use nova-blast hulk")
    assert fight.dice("use nova-blast hulk s") == f"{dice}+4"


def test_nova_shield(helming):
    fight = helming("photon", "Eno", "generator", "solar generator crystal", ship={"sp_now": 0})
    assert fight.dice("use nova-shield") == "3d8"
    fight.do("use nova-shield 12")
    assert (fight.us["sp"], fight.us["ac"]) == (12, 22)
    fight.do("damage kestrel 12")
    assert fight.us["ac"] == 21


def test_nova_dash(helming):
    fight = helming("graviton", "Pia", "pilot", "solar thrusters", hulk={"zone": 13})
    assert "can move 8 zones" in fight.refusal("use nova-dash 9")
    fight.do("use nova-dash 8 19")
    assert fight.us["zone"] == 13 and "off-kilter" in states(fight.hulk)


def test_nova_ram(helming):
    graviton, photon = (
        helming(mode, "Pia", "pilot", "nova prow") for mode in ("graviton", "photon")
    )
    assert graviton.dice("use nova-ram hulk f") == "2d8"
    assert "Fortitude 19 vs DC 20" in graviton.do("use nova-ram hulk 19 9 s s s s s s")
    assert (graviton.hulk["zone"], graviton.hulk["hp"]) == (7, 91)
    assert "Reflex 19 vs DC 20" in photon.do("use nova-ram hulk 19 9 s s s s s s")
    assert photon.hulk["zone"] == 6 and "dazzled" in states(photon.hulk)
