"""Ships' and hazards' abilities and routines, from a pasted stat block into a fight."""

import pytest

from tests.importers.playing import fight_with
from tests.importers.reading import only, picked

TUG = """Rust Tug Starship 4
Perception +9; Sensor Range 9 zones
AC 17; Fort +9, Ref +6, Will +4
HP 300; SP 40 (fortify 5)
Speed 3 zones
Ranged [one-action] rivet gun +10 (range increment 9 zones), Damage 1d4 piercing
"""
DART = "Ranged dart +14 (range increment 90 feet), Damage 2d6 piercing"


def tug(ability, script="", **keys):
    fight = fight_with(only(TUG + ability), **keys)
    fight.do(f"set table reactions off; init tug 99; next; {script}")
    return fight


def trap(text, **keys):
    fight = fight_with(only(f"Valve Hazard 4\nStealth +10\n{text}"), hidden=False, **keys)
    fight.do("init valve 99; next")
    return fight


@pytest.mark.parametrize(("shields", "hp"), [(0, 107), (20, 100)])
def test_what_follows_a_strikes_hull_damage(shields, hp):
    feed = (
        "Feed [one-action] The tug makes a rivet gun Strike. If the Strike deals damage to the"
        " target's Hull Points, the tug regains 7 Hull Points."
    )
    fight = tug(feed, f"set us sp {shields}; use feed us s 3", hp_now=100)
    assert fight["Rust Tug"]["hp"] == hp


@pytest.mark.parametrize(("shields", "is_hit"), [(0, True), (20, False)])
def test_a_passive_that_needs_hull_damage(shields, is_hit):
    rust = (
        "Rust Bloom When the tug deals damage to a starship's Hull Points with its rivet gun, the"
        " target is off-guard for 1 round."
    )
    fight = tug(f"Stall [one-action] It waits.\n{rust}", f"set us sp {shields}; use rivet us s 3")
    assert ("off-guard" in fight["Kestrel"]["conditions"]) is is_hit


def test_it_gains_only_the_shield_points_that_it_drains():
    sip = (
        "Sip [one-action] The target must succeed at a DC 20 Fortitude save or lose 9 Shield"
        " Points. The tug gains an equal number of Shield Points."
    )
    assert tug(sip, "set us sp 4; use sip us f", sp_now=10)["Rust Tug"]["sp"] == 14


@pytest.mark.parametrize(("answer", "hp"), [("yes", 896), ("no", 892)])
def test_a_bonus_to_its_own_save(answer, hp):
    glare = (
        "Glare [one-action] Each creature aboard the target takes 8 fire damage (DC 20 basic Reflex"
        " save). If the starship has shields, its crew gains a +2 circumstance bonus to this save."
    )
    # 13 + 5 meets the DC only with the bonus.
    assert tug(glare, f"use glare us {answer} n13 n13")["Vex"]["hp"] == hp


def test_a_hazard_on_deck_breaks_the_stations_in_its_area():
    fight = trap(
        "Routine (1 action) Creatures within 5 feet of the valve take 3 fire damage (DC 20 basic"
        " Reflex save). Battle stations within the affected area become malfunctioning.",
        at="pilot",
    )
    fight.do("use routine vex")
    ship = fight.session.fight["kestrel"]
    assert "pilot" in ship.down_stations
    assert len(ship.down_stations) < len(ship.stations)


def test_all_in_a_named_room():
    fight = trap("Routine (1 action) It deals 1d6 cold damage to all creatures in area B2.")
    fight.do("use routine vex")
    assert fight["Vex"]["hp"] < 900
    assert fight["Nima"]["hp"] < 900


@pytest.mark.parametrize(
    ("whom", "strikes"), [("each creature in the room", 2), ("up to one different creature", 1)]
)
def test_a_routine_strikes_each_target_once(whom, strikes):
    fight = trap(f"Routine (1 action) It fires a dart at {whom}.\n{DART}")
    assert fight.do("use routine vex").count("vs AC") == strikes


def test_a_routines_strike_has_the_routines_rider():
    fight = trap(
        "Routine (1 action) It makes a dart Strike. A creature hit by the Strike is dazzled for 1"
        f" round.\n{DART}".replace("+14", "+60")
    )
    fight.do("use routine vex")
    assert "dazzled" in fight["Vex"]["conditions"]


def test_a_routine_with_two_saves_has_a_step_for_each():
    entry = only(
        "Well Hazard 9\nStarship\nStealth +10\nRoutine (2 actions) It uses its first action to"
        " pull each starship within 3 zones 1 zone closer (DC 28 Fortitude save negates). It uses"
        " its second action to deal 4d6 force damage to each starship in its zone (DC 28 basic"
        " Fortitude save)."
    )
    fight = fight_with(entry, hidden=False, zone=2)
    log = fight.do("init well 99; next; use routine")
    assert entry.fields["routine"] == ["Routine Effect 1", "Routine Effect 2"]
    assert "Fortitude" in log


def test_damage_that_stops_at_the_shields():
    sap = (
        "Sap [one-action] It drains 9 Shield Points from a starship within 9 zones (DC 20 basic"
        " Fortitude save) and regains that many Shield Points."
    )
    fight = tug(sap, "set us sp 5; use sap us f", sp_now=10)
    assert (fight["Kestrel"]["sp"], fight["Kestrel"]["hp"]) == (0, 900)
    assert fight["Rust Tug"]["sp"] == 15


@pytest.mark.parametrize(("station", "hp"), [("pilot's console", 895), ("generator", 900)])
def test_whoever_helms_a_named_station(station, hp):
    jolt = f"Jolt [one-action] The creature helming the target's {station} takes 5 fire damage."
    assert tug(jolt, "use jolt us")["Vex"]["hp"] == hp


def test_a_hazard_on_deck_hurts_whoever_helms_the_station_that_it_breaks():
    fight = trap(
        "Routine (1 action) The pilot's console becomes malfunctioning. The creature helming that"
        " battle station takes 5 fire damage (DC 40 basic Reflex save)."
    )
    fight.do("use routine nima f")
    assert (fight["Vex"]["hp"], fight["Nima"]["hp"]) == (895, 900)


def test_only_its_own_damage_skips_the_shields():
    strain = (
        "Strain [one-action] The target takes 5 fire damage. The tug takes 3 fire damage directly"
        " to its Hull Points, and then loses 4 Hull Points."
    )
    fight = tug(strain, "set us sp 9; use strain us")
    assert (fight["Kestrel"]["sp"], fight["Kestrel"]["hp"]) == (4, 900)
    assert (fight["Rust Tug"]["sp"], fight["Rust Tug"]["hp"]) == (40, 293)


def test_a_hazard_on_deck_harms_the_ship_and_not_its_target():
    fight = trap(
        "Routine (1 action) It deals 4 cold damage to the target (DC 20 basic Reflex save), and the"
        " starship loses 6 Hull Points."
    )
    fight.do("use routine vex f")
    assert (fight["Vex"]["hp"], fight["Kestrel"]["hp"]) == (896, 894)


def test_what_a_routine_does_after_its_strike_keeps_its_range():
    entry = only(
        "Fort Hazard 9\nStarship\nStealth +10\nRoutine (2 actions) It makes a gun Strike, then"
        " lobs a shell at a zone within 4 zones. Starships in that zone take 4d6 fire damage (DC 28"
        " basic Reflex save).\nRanged gun +20 (range increment 3 zones), Damage 2d6 fire"
    )
    assert entry.fields["routine"] == ["gun", "Routine Effect"]
    assert picked(entry.fields["actions"][0], "area range") == ["burst 0", 4]


def test_a_hazard_on_deck_shocks_only_those_at_stations():
    fight = trap("Routine (1 action) Each creature helming a battle station takes 1d4 fire damage.")
    fight.do("use routine nima")
    assert fight["Vex"]["hp"] < 900
    assert fight["Nima"]["hp"] == 900


def test_no_save_is_rolled_for_a_strike_that_stops_at_the_shields():
    shot = (
        "Jam [one-action] The tug makes a rivet gun Strike. If it deals damage to the target's Hull"
        " Points, the target must succeed at a DC 20 Will save or its gunnery malfunctions."
    )
    assert "Will" not in tug(shot, "set us sp 20").do("use jam us s 3")
    assert "Will" in tug(shot, "set us sp 0").do("use jam us s 3")


def test_it_reaches_the_whole_sensor_map():
    flare = "Flare [one-action] All starships on the sensor map take 7 fire damage."
    assert tug(flare, "set us sp 0; use flare")["Kestrel"]["hp"] == 893


def test_off_guard_for_one_strike():
    trick = "Trick [one-action] The target is off-guard against the tug's next Strike."
    fight = tug(trick, "use trick us")
    assert "off-guard" in str(fight["Kestrel"]["conditions"])
    fight.do("use rivet us s 3")
    assert "off-guard" not in str(fight["Kestrel"]["conditions"])
