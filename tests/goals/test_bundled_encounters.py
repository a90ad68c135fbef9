"""Each bundled encounter's goals and events, played to each of its endings."""

import tomllib

import pytest

from tacship.files.folders import bundled_encounters
from tests.scenario import Scenario

PIRATES = ("Past Due", "Cutthroat 1", "Cutthroat 2", "Bosun")
SCAVENGERS = ("Salvage Tug", "Jackal", "Hull Leech 1", "Hull Leech 2")
MITES = ", ".join(f"scrap mite {number}" for number in range(1, 7))
#: The encounter, a script, the goals that it meets and the outcome that `end` then gives.
ENDINGS = [
    ("cinder-rock", "next; reveal dread; damage dread 200", ["Beat the ambush"], "destroyed"),
    (
        "cinder-rock",
        "next; event 1 fire; out dread fled; damage raider-1 raider-2 50",
        ["Beat the ambush"],
        "fled",
    ),
    (
        "ember-wake",
        "next; goal put out; set cinderjack hp 19; damage hull-rat-1 hull-rat-2 30",
        ["Drive off the raiders", "Put out every fire"],
        "fled",
    ),
    ("glasswing-duel", "next; damage silk 50; damage silk 30", ["Win the duel"], "victory"),
    ("knives-in-the-hold", "next; damage quartermaster 99", ["Beat the pirates"], "victory"),
    (
        "knives-in-the-hold",
        "next; damage past-due cutthroat-1 cutthroat-2 bosun 99",
        ["Beat the pirates"],
        "victory",
    ),
    ("knives-in-the-hold", "next; tick pirate fleet 7", ["Their fleet arrives"], "defeated"),
    ("mite-storm", "next; tick twin 7", ["A second foundry wakes"], "defeated"),
    ("lantern-duel", "next; set reaver hp 24; set reaver hp 0", ["Win the salvage"], "destroyed"),
    ("last-light", "next; damage regent 400", ["Stop the flagship"], "victory"),
    ("last-light", "next; set regent zone 0", ["The gate falls"], "defeated"),
    ("long-way-home", "next; set us zone 15", ["Reach the dock in zone 14"], "fled"),
    ("long-way-home", "next; damage tug jackal hull-leech-1 hull-leech-2 99", [], "destroyed"),
    (
        "mite-storm",
        f"next; damage foundry 99; out {MITES}",
        ["Clear the belt", "Stop the launches"],
        "destroyed",
    ),
    ("shard-run", "next; set us zone 20", ["Reach the beacon in zone 20"], "fled"),
    ("shard-run", "next; damage wraith 99", [], "destroyed"),
    ("the-gulpers-wake", "damage gulper 5", ["Beat the Gulper"], "surrendered"),
    ("toll-at-vesper-gate", "damage red 6", ["Clear the way to the gate"], "fled"),
    ("toll-at-vesper-gate", "damage red 7", ["Clear the way to the gate"], "destroyed"),
    ("toll-at-vesper-gate", "goal pay the toll", ["Pay the toll"], "defeated"),
]
NAMES = sorted({name for name, *_ in ENDINGS})


def met(fight):
    return [name for name, is_met in fight.report["goals"].items() if is_met]


@pytest.mark.parametrize(
    "path", sorted(bundled_encounters().glob("*.toml")), ids=lambda path: path.stem
)
def test_every_bundled_encounter_has_a_goal_that_is_not_met_from_the_start(path):
    assert tomllib.loads(path.read_text(encoding="utf-8"))["goals"]
    assert met(Scenario(path)) == []


@pytest.mark.parametrize(("name", "script", "goals", "outcome"), ENDINGS)
def test_each_ending_is_offered(name, script, goals, outcome):
    fight = Scenario(name)
    *earlier, last = script.split("; ")
    fight.do(";".join(earlier))
    assert fight.ask(last).owed.lines == ("end",)
    assert met(fight) == goals
    assert "did not do" not in "\n".join(fight.report["log"])
    fight.do("end")
    assert fight.report["outcome"] == outcome


@pytest.mark.parametrize("name", NAMES)
def test_losing_the_ship_is_a_defeat(name):
    fight = Scenario(name)
    fight.do("out us destroyed; end")
    assert (fight.report["outcome"], met(fight)) == ("defeated", [])


@pytest.mark.parametrize(
    ("name", "short", "enough", "leaving", "reason"),
    [
        ("ember-wake", "set cinderjack hp 20", "set cinderjack hp 19", ["Cinderjack"], "fled"),
        ("knives-in-the-hold", "damage quartermaster 1", "out quarter", PIRATES, "surrendered"),
        ("long-way-home", "set us zone 13", "set us zone 14", SCAVENGERS, "fled"),
        ("shard-run", "set us zone 19", "set us zone 20", ["Wraith Cutter"], "fled"),
        ("the-gulpers-wake", "damage gulper 4", "damage gulper 1", ["Hook"], "surrendered"),
        ("toll-at-vesper-gate", "damage red 5", "damage red 1", ["Red Ledger"], "fled"),
    ],
)
def test_foes_give_up_on_time_and_one_undo_brings_them_back(name, short, enough, leaving, reason):
    fight = Scenario(name)

    def reasons():
        return {
            unit.out for unit in fight.session.fight.combatants.values() if unit.name in leaving
        }

    fight.do(short)
    assert reasons() == {None}
    fight.do(enough)
    assert reasons() == {reason}
    fight.session.run("undo")
    assert reasons() == {None}


def test_a_ship_that_is_wrecked_outright_does_not_run():
    fight = Scenario("ember-wake")
    fight.do("next; set cinderjack hp 0")
    assert fight.session.fight["cinderjack"].fate == "wrecked"


def test_the_second_cheats_at_half_hull_and_the_players_hear_of_it():
    fight = Scenario("glasswing-duel")
    fight.do("next; set silk hp 31")
    assert "Second" not in fight.report["combatants"]
    fight.do("set silk hp 30")
    assert fight["Second"]["zone"] == 10
    assert any("one ship against one" in line for line in fight.players["log"])


def test_breaking_the_hangar_stops_the_launches():
    fight = Scenario("mite-storm")
    assert "No more are coming" in fight.do("next; break foundry hangar")
    assert met(fight) == ["Stop the launches"]


def test_the_twin_is_never_finished_once_the_foundry_is_out():
    fight = Scenario("mite-storm")
    fight.do("next; damage foundry 99")
    while fight.report["round"] < 9:
        fight.do("next")
    assert met(fight) == ["Stop the launches"]


def test_the_cutter_takes_its_short_cut_when_the_ship_is_halfway():
    fight = Scenario("shard-run")
    fight.do("next; set us zone 11")
    assert fight["Wraith Cutter"]["zone"] == 14


def test_the_colony_is_through_after_eight_rounds():
    fight = Scenario("last-light")
    while not met(fight):
        fight.do("next")
    fight.do("end")
    assert (fight.report["round"], fight.report["outcome"], fight.report["xp"]) == (
        9,
        "victory",
        80,
    )


def test_the_patrol_comes_after_eight_rounds():
    fight = Scenario("the-gulpers-wake")
    assert "lane patrol" in fight.do("next;" * 7)
    fight.do("next")
    assert (fight.report["outcome"], len(met(fight))) == ("held out", 1)


def test_the_players_are_not_warned_of_the_ambush():
    assert Scenario("cinder-rock").players["goals"] == {}
