"""Files in the shapes of real sources that are easy to misread, and what each should give."""

import pytest

from tacship.importers import read_file
from tests.importers.playing import fight_with, play_suggested_turns
from tests.importers.reading import MISREAD, SAMPLES, flags_of, named, picked


def entries_of(number):
    (path,) = MISREAD.glob(f"{number}-*")
    return read_file(path)


def fields_of(number):
    (entry,) = entries_of(number)
    return entry.fields


def test_lost_plus_signs_and_doubled_attacks():
    (entry,) = entries_of("01")
    pincer, hose = entry.fields["strikes"]
    assert picked(pincer, "name attack damage traits") == ["pincer", 8, "1d4+3 slashing", ["melee"]]
    assert picked(hose, "name cost damage save dc") == ["soot hose", 2, "2d10+4 fire", "reflex", 20]
    assert "actions" not in entry.fields and not flags_of(entry)
    assert [gap.split(" (")[0] for gap in entry.missing] == ["soot hose: area"]


def test_a_hazard_with_no_routine_is_simple():
    hazard = fields_of("01b")
    assert picked(hazard, "complex stealth_dc") == [None, 16]
    (puff,) = hazard["actions"]
    assert picked(puff, "cost damage save dc") == ["reaction", "1d6 acid", "reflex", 15]


def test_a_shields_numbers_are_not_its_owners():
    warden = fields_of("02")
    assert picked(warden, "hp hardness broken_threshold") == [48, None, None]
    assert "riot plate (Hardness 5, HP 20, BT 10)" in warden["notes"]


@pytest.mark.parametrize("number", ["03", "13"])
def test_a_strike_after_a_rider(number):
    eel = fields_of(number)
    jaws, tail = eel["strikes"]
    assert picked(jaws, "attack damage summary") == [10, "1d10+4 piercing", "Also: Grab"]
    assert picked(tail, "attack damage traits") == [10, "1d6+4 bludgeoning", ["melee", "agile"]]
    assert "Grab Melee" not in named(eel.get("actions", ()))


def test_damage_of_two_types():
    burst, pelt = (entry.fields["actions"][0] for entry in entries_of("04"))
    assert picked(burst, "damage area") == ["2d4+1 slashing plus 2d4+1 acid", "emanation 0"]
    assert picked(pelt, "damage area") == ["1d8 sonic plus 1d8 acid", None]


@pytest.mark.parametrize(("index", "strike"), [(0, "spark"), (1, "nip")])
def test_a_reaction_makes_its_strike(index, strike):
    hazard = entries_of("05")[index]
    assert "save" not in hazard.fields["actions"][0]
    fight = fight_with(hazard, zone=6)
    assert strike in fight.do("init vex 99; next; use boost-thrusters 1").lower()


def test_each_skill_has_its_own_stations():
    assert fields_of("07")["disable"] == [
        {"skill": "crafting", "dc": 17, "station": ["drones", "pilot"]},
        {"skill": "thievery", "dc": 17, "station": ["drones"]},
    ]


def test_a_foundry_ship_is_no_creature():
    (entry,) = entries_of("09")
    assert entry.table == "enemies"
    assert picked(entry.fields, "sp fortify sensor_range speed") == [16, 8, 6, 3]
    assert [station["kind"] for station in entry.fields["stations"]] == ["pilot", "gunnery"]
    assert picked(entry.fields["strikes"][0], "station traits") == [["gunnery"], None]
    assert entry.missing[0].startswith("Beak Laser: range")


def test_foundrys_bleed_is_persistent():
    razor, bomb = fields_of("10")["strikes"]
    assert razor["damage"] == "1d6+3 slashing plus 1d4 persistent bleed"
    assert picked(bomb, "critical_failure failure") == [[{"damage": "1 persistent bleed"}], None]


def test_traits_that_run_together():
    sentry = fields_of("11")
    knuckle, gun, pod = sentry["strikes"]
    assert "traits" not in sentry
    assert knuckle["traits"] == ["melee", "agile", "powered", "tech"]
    assert gun["increment"] == 60
    assert picked(pod, "area range") == ["burst 5", 70]
    assert pod["critical_failure"] == [{"damage": "1 persistent bleed"}]


def test_a_weapons_grade_and_an_item_bonus():
    quill = fields_of("12")
    assert (quill["strikes"][0]["damage"], quill["skills"]["piloting"]) == ("2d6 electricity", 14)


def test_a_ships_ability_and_the_range_of_a_burst():
    kite = fields_of("14")
    assert picked(kite["actions"][0], "damage save dc") == ["4d6 fire", "reflex", 22]
    assert kite["actions"][0].get("range", "sensors") == "sensors"
    assert picked(kite["strikes"][0], "range increment") == [2, None]


@pytest.mark.parametrize(("number", "who"), [("14", "Tin Kite"), ("16", "Bone Skiff")])
@pytest.mark.parametrize(("kind", "left"), [("spirit", 65), ("void", 65), ("poison", 70)])
def test_a_ship_has_only_the_immunities_that_it_prints(number, who, kind, left):
    fight = fight_with(entries_of(number)[0])
    fight.do(f'damage "{who}" 5 {kind}')
    assert fight[who]["hp"] == left


def test_an_arena_ship():
    kite = fields_of("15")
    assert picked(kite, "level hp ac reflex sensor_range speed") == [1, 7, 14, 1, 3, 4]
    assert [station["kind"] for station in kite["stations"]] == ["gunnery"]


def test_obsidians_front_matter():
    keys = "name level hp ac fortitude reflex will perception speed traits"
    assert picked(fields_of("17"), keys) == ["Lint Mite", 1, 20, 15, 5, 8, 2, 5, 25, None]


@pytest.mark.parametrize(
    "path", sorted([*MISREAD.iterdir(), *SAMPLES.iterdir()]), ids=lambda path: path.name
)
def test_every_sample_survives_suggested_turns(path):
    for entry in read_file(path):
        assert play_suggested_turns(entry)
