"""Repairs, rest and levelling up, which change the party file."""

import json
import tomllib

import pytest

from tacship.cli import main
from tacship.core.commands.answers import Mode
from tacship.core.errors import Refusal
from tacship.files.campaign import parties
from tacship.files.campaign.next_fight import with_party
from tacship.files.encounters.encounter_file import EncounterFile, available_encounters
from tacship.files.library.loading import open_library
from tacship.importers import Imported, store
from tacship.session.between_fights import BetweenFights

#: A level 3 explorer has 48 Hull, and one of level 4 has 60.
TACTICAL = """xp = 1040  # since the gate
[ship]
name = "Kite"
frame = "explorer"
level = 3
hp_now = 10
wrecked = 1
broken = ["pilot"]

[[crew]]
name = "Vex"
level = 3
hp = 40
hp_now = 5
con = 2
wounded = 1
drained = 1
slots = [3, 2]
spent = { "rank 1 slots" = 2 }
items = { medpatch = 1 }
"""
VOID = """rules = "void"
ship = { name = "Kite", hp = 100, hp_now = 30, breaches = "helm", fires = "helm", broken = "helm" }
crew = [{ name = "Vex", level = 2, hp = 40, hp_now = 5, int = 2, exhaustion = 4 }]
"""
NARRATIVE = """rules = "narrative"
ship = { name = "Kite", tier = 3, hp_now = 2 }
crew = [{ name = "Vex", level = 3, resolve = 5, resolve_now = 1 }]
"""


@pytest.fixture
def between(tmp_path):
    def start(text, *lines):
        path = tmp_path / "crew.toml"
        path.write_text(text, encoding="utf-8")
        party = BetweenFights(path, seed=1)
        for line in lines:
            assert not party.run(line, mode=Mode.SCRIPT).refusal
        return party

    return start


@pytest.mark.parametrize(
    ("answers", "hull", "wrecked"),
    [
        ("20 9", 19, 0),
        ("19", 10, 1),
        ("where port 15 9", 19, 0),
        ("30 20", 30, 0),
        ("training expert 24", 10, 1),
        ("training expert 25 19", 29, 0),
        ("10 6", 4, 1),
    ],
)
def test_emergency_repairs(between, answers, hull, wrecked):
    ship = between(TACTICAL, f"repair vex {answers}").party["kite"]
    assert (ship.hp, ship.value("wrecked")) == (hull, wrecked)
    assert ship.has("malfunctioning", "pilot")


def test_the_apps_dice_ask_for_the_modifier_once_and_come_back_after_an_undo(between):
    party, replies = between(TACTICAL), {}
    while question := party.run("repair", replies).question:
        replies[question.key] = "30" if question.kind == "number" else ""
    vex, hull = party.party["vex"], party.party["kite"].hp
    # At +30 every roll succeeds, for 2d8 or 4d8.
    assert vex.sheet.skills == {"crafting": 30} and 12 <= hull <= 42
    party.undo()
    party.run("repair", replies)
    assert party.party["kite"].hp == hull


def test_port_repairs_and_mending(between):
    ship = between(TACTICAL, "mend").party["kite"]
    assert (ship.hp, ship.has("malfunctioning", "pilot")) == (10, False)
    party = between(TACTICAL.replace("hp_now = 10", "hp_now = 0"), "port")
    ship = tomllib.loads(party.path.read_text())["ship"]
    assert ship == {"name": "Kite", "frame": "explorer", "level": 3}
    assert "no damage" in party.run("repair").refusal


def test_a_nights_rest_gives_constitution_times_level_and_slots_but_no_items(between):
    party = between(TACTICAL, "rest")
    vex = party.party["vex"]
    assert (vex.hp, vex.max_hp, vex.value("wounded"), vex.value("drained")) == (11, 40, 1, 0)
    assert not any(vex.sheet.spent.values()) and vex.items_left == {"medpatch": 1}
    party.run("heal")
    assert (party.party["vex"].hp, party.party["vex"].value("wounded")) == (40, 0)


def test_a_level_takes_a_thousand_xp_and_keeps_the_damage(between):
    party = between(TACTICAL.replace("drained = 1\n", ""), "level-up +10")
    ship, vex = party.party["kite"], party.party["vex"]
    assert (party.party.xp, ship.sheet.level, ship.hp, ship.max_hp) == (40, 4, 22, 60)
    assert (vex.sheet.level, vex.hp, vex.max_hp) == (4, 15, 50)
    assert "# since the gate" in party.path.read_text()
    assert "40 XP" in party.run("level-up", mode=Mode.SCRIPT).refusal
    party.run("level-up !", mode=Mode.SCRIPT)
    assert (party.party.xp, party.party["kite"].sheet.level) == (40, 5)


@pytest.mark.parametrize(("text", "xp"), [(TACTICAL, 1090), (VOID, 50), (NARRATIVE, 50)])
def test_xp_can_be_awarded_and_taken_away(between, text, xp):
    assert between(text, "xp 80", "xp -30").party.xp == xp


def test_void(between):
    party = between(VOID, "repair vex hull 4", "repair vex hull 5 7")
    assert party.party["kite"].hp == 37
    assert not between(VOID, "repair vex a-breach s").party["kite"].breaches
    party = between(VOID, "port", "rest", "level-up 47").party
    assert (party["kite"].hp, party["kite"].effects) == (100, ())
    vex = party["vex"]
    assert (vex.hp, vex.value("exhaustion"), vex.sheet.level) == (47, 3, 3)


def test_narrative(between):
    assert between(NARRATIVE, "repair f", "repair s").party["kite"].hp == 3
    party = between(NARRATIVE, "port", "rest", "level-up").party
    assert (party["kite"].hp, party["kite"].sheet.tier) == (5, 4)
    assert (party["vex"].resolve, party["vex"].sheet.level) == (5, 4)


@pytest.mark.parametrize("rules", ["tactical", "narrative", "void"])
def test_names_alone_can_be_offered_every_job(between, rules):
    text = f"rules = '{rules}'\nship = {{ name = 'Kite' }}\ncrew = [{{ name = 'Vex' }}]\n"
    party = between(text, "port", "rest")
    for verb in party.jobs.values():
        party.run(verb.name, mode=Mode.PREVIEW)
    assert party.path.read_text() == text


def test_a_preview_writes_nothing_and_undo_restores_the_text(between):
    party = between(TACTICAL)
    assert "Hull 10 → 48" in party.run("port", mode=Mode.PREVIEW).lines[0].gm
    assert party.path.read_text() == TACTICAL
    party.run("port")
    assert party.undo() == "Port repairs" and party.path.read_text() == TACTICAL
    assert party.redo() == "Port repairs" and party.party["kite"].hp == 48


def test_a_change_made_elsewhere_is_built_on_and_never_undone(between):
    party = between(TACTICAL, "mend")
    party.path.write_text(party.path.read_text() + "# by hand\n")
    with pytest.raises(Refusal, match="changed elsewhere"):
        party.undo()
    party.run("port")
    assert party.party["kite"].hp == 48 and "# by hand" in party.path.read_text()


@pytest.mark.parametrize("path", available_encounters()["bundled"], ids=lambda path: path.stem)
def test_any_bundled_encounter_gives_a_party_and_takes_another(path):
    encounter = EncounterFile(path)
    own = parties.party_of(encounter, open_library(encounter.rules)).write()
    assert BetweenFights(own.path).jobs
    rules = parties.party_rules(encounter.rules)
    tables = {"ship": {"name": "Kite", **rules.editing().new_ship}, "crew": [{"name": "Ivo"}]}
    for party in (own, parties.new_party(rules.name, "Kite", tables).write()):
        preview = with_party(path, party).preview
        assert preview.mistakes == ()
        assert preview.fight[preview.fight.us].name == party.tables["ship"]["name"]


def test_the_party_command(between, tmp_path, capsys):
    party, script = between(TACTICAL), tmp_path / "jobs.txt"
    script.write_text("# in port\nport\nlevel-up 50\n")
    assert main(["party", str(party.path), str(script), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["xp"], report["members"][0]["hp"]) == (40, 60)
    assert main(["party", str(party.path)]) == 0
    assert "Kite: level 4, Hull 60/60" in capsys.readouterr().out
    assert main(["party", str(party.path), str(script)]) == 1
    assert "jobs.txt:3: The party has 40 XP" in capsys.readouterr().err


FALLEN = """rules = "{}"
xp = 1000
ship = {{ name = "Kite", hp = 9, hp_now = 0, out = "destroyed"{} }}
crew = [{{ name = "Pim", level = 3, hp = 32, hp_now = 0, out = "dead" }}, {{ name = "Vex" }}]
"""
EVERY_FALLEN = [FALLEN.format("tactical", ", level = 3"), FALLEN.format("void", "")]
EVERY_FALLEN.append(FALLEN.format("narrative", "").replace("hp = 32, hp_now = 0, ", ""))


@pytest.mark.parametrize("text", EVERY_FALLEN)
def test_the_dead_do_not_rest_heal_or_level(between, text):
    party = between(text.replace('"Vex"', '"Vex", level = 3'), "rest", "level-up")
    party.run("heal")
    pim = party.party["pim"]
    assert (pim.out, pim.hp or 0, pim.sheet.level) == ("dead", 0, 3)
    assert party.party["vex"].sheet.level == 4


@pytest.mark.parametrize("text", EVERY_FALLEN)
def test_a_yard_takes_a_destroyed_ship_only_if_the_gm_insists(between, text):
    party = between(text)
    assert "Kite is destroyed" in party.run("port").refusal
    party.run("port !")
    assert (party.party["kite"].out, party.party["kite"].hp) == (None, 9)


@pytest.mark.parametrize("text", EVERY_FALLEN)
def test_the_lost_can_be_revived(between, text):
    party = between(text, "revive pim", "revive")
    assert [unit.out for unit in party.party.combatants.values()] == [None] * 3
    assert party.party["kite"].hp == 1 and "out =" not in party.path.read_text()
    assert "No one is dead" in party.run("revive").refusal


def test_emergency_repairs_at_a_port_save_a_destroyed_ship(between):
    ship = between(EVERY_FALLEN[0], "repair vex where port 15 5").party["kite"]
    assert (ship.out, ship.hp) == (None, 5)


def test_crew_join_and_retire(between):
    party = between(TACTICAL)
    party.add_crew([{"name": "Nima"}])
    party.retire("vex")
    assert list(party.party.combatants) == ["kite", "nima"]
    with pytest.raises(Refusal, match="needs its ship"):
        party.retire("kite")
    assert party.undo() == "retiring Vex" and party.party["vex"].hp == 5


@pytest.mark.parametrize("points", [0, 3])
def test_a_session_starts_with_one_hero_point(between, points):
    party = between(f"{TACTICAL}hero_points = {points}\n", "session")
    assert party.party["vex"].hero_points == 1


@pytest.mark.parametrize(
    ("reply", "roll"),
    [
        ("", "Vex: Emergency Repairs, Crafting ? vs DC 20"),
        ("port", "DC 15"),
        ("master, nima", "Nima: Emergency Repairs, Crafting ? vs DC 35"),
    ],
)
def test_emergency_repairs_asks_one_question_before_the_roll(between, reply, roll):
    party = between(f"{TACTICAL}[[crew]]\nname = 'Nima'\n")
    key = party.run("repair").question.key
    assert roll in party.run("repair", {key: reply}).question.prompt
    assert "prot" in party.run("repair", {key: "prot"}).refusal


def test_a_new_import_replaces_what_levelling_up_wrote(home):
    def exported(level, hp):
        return [Imported("crew", {"name": "Vex", "level": level, "hp": hp}, [], [], [], {})]

    store(exported(3, 40), "vex")
    tables = {"ship": {"name": "Kite", "level": 3}, "crew": [{"from": "Vex"}]}
    party = BetweenFights(parties.new_party("tactical", "Kite", tables).write().path)
    party.run("level-up +10 !", mode=Mode.SCRIPT)
    assert (party.party["vex"].sheet.level, party.party["vex"].hp) == (4, 50)
    store(exported(5, 63), "vex", ["vex"])
    vex = BetweenFights(party.path).party["vex"]
    assert (vex.sheet.level, vex.hp, vex.max_hp) == (5, 63, 63)
