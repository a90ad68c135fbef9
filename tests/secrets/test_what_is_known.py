"""What the players are told of titles, abilities and an enemy's deck, and when."""

from contextlib import closing

import pytest

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.kits.decks.plan import deck_of
from tacship.kits.decks.sight import field_of_view
from tacship.session import opening
from tests.scenario import Scenario
from tests.secrets.saves import players_row

BOARDING = '''
rules = "{rules}"
ship = {{ name = "Kestrel" }}
crew = [{{ name = "Ana", hp = 30, ac = 10, speed = 100 }}]

[[enemies]]
name = "Hulk"
stations = [{{ kind = "reactor", mark = "R" }}]
places = {{ vault = "J4" }}
deck = """
#################
#...#.....R.#...#
#...+.......#...#
#...#.......+...#
#################
"""

[[creatures]]
name = "Guard"
hp = 20
ac = 10
speed = 100
aboard = "Hulk"
at = "H3"
'''
GULPER = """
rules = "narrative"
ship = { name = "Kestrel", tier = 7, hp = 9 }
enemies = [{ from = "gulper", hidden = true }]
"""
LURKER = """
rules = "void"
ship = { name = "Kestrel", size = "large", square = "J10" }

[[enemies]]
name = "Shade"
size = "medium"
square = "L10"
hidden = true
crew = "ship"
stations = ["helm", "torpedo"]
"""
JAMMER = """
ship = { name = "Kestrel", ac = 20 }
crew = [{ name = "Ana", at = "scanners" }]

[[enemies]]
name = "Hulk"
zone = 6
speed = 30
actions = [
  { name = "Static", target = "foe", effect = { bonus = { ac = -1 }, type = "untyped" } },
  { name = "Glare", target = "foe", effect = { bonus = { ac = -2 }, type = "untyped" } },
]
"""


def told(fight, script):
    """The players' log of a script."""
    before = len(fight.players["log"])
    fight.do(script)
    return "\n".join(fight.players["log"][before:])


@pytest.mark.parametrize("rules", ["tactical", "void", "narrative"])
def test_the_players_get_the_public_title_or_their_ships_name(play, rules):
    encounter = f'title = "Ambush"\nrules = "{rules}"\nship = {{ name = "Kestrel" }}\n'
    assert play(encounter).players["title"] == "Kestrel"
    fight = play(encounter + 'public_title = "Quiet Run"', "title Trap")
    assert (fight.report["title"], fight.players["title"]) == ("Trap", "Quiet Run")
    fight.do("public-title The Chase")
    assert (fight.report["title"], fight.session.broadcast().view.title) == ("Trap", "The Chase")
    fight.do("public-title none")
    assert fight.players["title"] == "Kestrel"


def test_a_revealed_contact_is_not_named_in_the_save(tmp_path):
    save, file = tmp_path / "fight.tacship", encounter_file.find("cinder-rock")
    with closing(opening.start(encounter_file.EncounterFile(file), save, 1)) as session:
        for line in ("reveal dread", "init dread 40", "next", "use baleful-eye us f"):
            assert not session.run(line, mode=Mode.SCRIPT).refusal
    row = str(players_row(save)).lower()
    assert "contact 1" in row and "off-guard" in row
    assert not any(secret in row for secret in ("dreadwing", "baleful", "ambush"))


def test_a_scan_gives_a_contacts_abilities_their_names():
    fight = Scenario("cinder-rock")
    fight.do("reveal dread; set dread zone 4")
    assert "Contact 1: an attack (Wayfarer): miss" in told(fight, "dread: use polarizing us f!")
    fight.do("nima: use scan-target dread s!")
    assert "Dreadwing: Polarizing Beam" in told(fight, "dread: use polarizing us f!")


def test_unknown_effects_count_in_full_and_are_named_after_a_scan(play):
    fight = play(JAMMER)
    assert "Kestrel: unknown effect -1 AC" in told(fight, "hulk: use static us; hulk: use glare us")
    assert fight.players["combatants"]["Kestrel"]["ac"] == 20 - 1 - 2
    fight.do("ana: use scan-target hulk s")
    assert list(fight.players["combatants"]["Kestrel"]["conditions"]) == ["Static", "Glare"]


def test_a_ship_that_leaves_sensor_range_is_not_followed(play):
    fight = play(JAMMER, "set us sensor_range 3; set hulk heading up")
    assert told(fight, "hulk: move 9").endswith("Contact 1 flies out of sight")


def test_a_hidden_enemys_tactic_and_mark_are_unnamed_until_it_is_revealed(play):
    fight = play(GULPER)
    log = told(fight, "tactic gulper engulf s; next")
    assert "takes 1 hit from something unseen" in log
    assert not any(secret in str(fight.players) for secret in ("Engulf", "held", "Gulper"))
    fight.do("reveal gulper")
    assert "Kestrel takes 1 hit from Engulf" in told(fight, "next")


def test_a_hidden_ships_weapon_is_unnamed(play):
    fight = play(LURKER)
    log = told(fight, "shade: use fire-torpedo us s 5!")
    assert "An attack on Kestrel: hit" in log and "Torpedo" not in log


@pytest.fixture(params=["tactical", "void"])
def boarded(play, request):
    return play(BOARDING.format(rules=request.param), "board ana hulk B2")


def deck_shown(fight):
    return fight.session.broadcast().view.stage[0]


def test_a_boarder_sees_only_the_room_that_they_are_in(boarded):
    deck = deck_shown(boarded)
    assert deck.plan == "#####\n#...#\n#...+\n#...#\n#####"
    assert not deck.fixtures and len(deck.tokens) == 1
    assert told(boarded, "guard: move G2; damage guard 3") == ""
    assert "Guard" not in boarded.players["combatants"]


def test_a_doorway_shows_the_next_room_and_its_map_is_remembered(boarded):
    boarded.do("ana: move E3")
    assert boarded.players["combatants"]["Guard"]["square"] == "H3"
    assert told(boarded, "guard: move O2") == "Guard moves out of sight"
    boarded.do("ana: move B2")
    deck = deck_shown(boarded)
    assert {(10, 1), (9, 3)} == {fixture.square for fixture in deck.fixtures}
    assert (14, 1) not in deck_of(deck.plan).floor
    assert "Guard" not in boarded.players["combatants"]


def test_a_room_that_is_walked_through_is_remembered(boarded):
    boarded.do("ana: move P2")
    assert (5, 1) in deck_of(deck_shown(boarded).plan).floor


def test_an_attack_through_a_door_shows_the_attacker(play):
    sniper = 'strikes = [{ name = "Rifle", range = 90 }]'
    fight = play(BOARDING.format(rules="tactical") + sniper, "board ana hulk B3")
    assert "Guard" not in fight.players["combatants"]
    assert "Guard: Rifle (Ana): miss" in told(fight, "guard: use rifle ana f")


def test_a_body_is_known_only_once_it_is_seen(boarded):
    boarded.do("out guard dead")
    assert "Guard" not in boarded.players["combatants"]
    boarded.do("ana: move F3; board ana us")
    assert boarded.players["combatants"]["Guard"]["out"]
    assert told(boarded, "set guard at O2") == ""


def test_a_ship_stays_known_while_one_of_them_is_aboard(boarded):
    boarded.do("hide hulk")
    assert boarded.players["combatants"]["Ana"]["aboard"] in ("Hulk", "Contact 1")


def test_a_fire_is_known_only_in_sight(play):
    fight = play(BOARDING.format(rules="void"), "board ana hulk B2")
    assert told(fight, "ignite hulk C4; ignite hulk G4") == "Hulk: fire at C4"
    assert fight.players["combatants"]["Hulk"]["fires"] == ["C4"]


def test_a_wall_casts_a_shadow():
    seen = field_of_view(".....\n..#..\n.....", (0, 1))
    assert {(2, 1), (4, 0), (4, 2)} <= seen and not {(3, 1), (4, 1)} & seen
