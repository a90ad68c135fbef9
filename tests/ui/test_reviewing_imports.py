"""Looking over an import, and pasting one into the builder or a fight."""

import asyncio
import json
import tomllib
from threading import Event

import pytest

from tacship import importers
from tacship.core.commands.answers import Mode
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.importers import AbilitySource, Imported
from tacship.importers.summary import abilities_of
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.importing.corrections import Candidate
from tacship.ui.screens.importing.destinations import ToLibrary
from tacship.ui.screens.importing.review import Review
from tests.importers.playing import fight_with
from tests.importers.reading import NAMES, only, text_of
from tests.scenario import Scenario
from tests.ui.driver import running, showing

TUG = "Rust Tug Starship 2\nPerception +7\nAC 17; Fort +9, Ref +6, Will +4\nHP 30\nSpeed 3 zones"
PACK = "\n".join(f"Hound {chr(65 + n)} Creature 2\nAC 17\nHP 30" for n in range(25))


def stored(home):
    files = (tomllib.loads(path.read_text("utf-8")) for path in home.glob("library/*.toml"))
    return {each["name"]: each for file in files for table in file.values() for each in table}


def floe():
    wave = {"name": "Wave", "save": "reflex", "dc": 40, "damage": "3d6 cold"}
    actions = [{"name": "Drift", "summary": "It drifts."}, wave]
    source = AbilitySource("It deals 3d6 cold. [b]Ice forms.", ("[b]Ice forms.",), ("High DC",))
    return Imported("enemies", {"name": "Floe", "actions": actions}, [], [], [], {"Wave": source})


async def reviewing(gm):
    gm.app.push_screen(Review([floe()], "floe", ToLibrary()))
    return await gm.send()


@pytest.mark.parametrize(("size", "is_beside"), [((80, 24), False), ((140, 42), True)])
async def test_a_text_stands_with_its_rule_and_what_was_not_understood(size, is_beside):
    async with running(size=size) as gm:
        assert "1 flag" in await reviewing(gm)
        assert "⚑ High DC" in await gm.type("f")
        line = next(line for line in gm.lines if "«[b]Ice forms.»" in line)
        assert ("▸" in line) == is_beside
        assert "DC 40" in gm.text


async def test_an_ability_is_corrected_in_a_form(home):
    async with running() as gm:
        await reviewing(gm)
        assert "DC 19" in await gm.type("fcdc⏎19⏎")
        assert "⚑" not in await gm.type("<escape>")
        assert not stored(home)
        await gm.type("⏎")
    assert stored(home)["Floe"]["actions"][1]["dc"] == 19


async def test_a_correction_that_the_rules_refuse_is_not_taken():
    async with running() as gm:
        await reviewing(gm)
        assert "Area:" in await gm.type("fcarea⏎blob⏎")


@pytest.mark.parametrize(("keys", "has_rule"), [("ft", False), ("ftt", True)])
async def test_one_key_keeps_an_ability_as_text_or_takes_that_back(home, keys, has_rule):
    async with running() as gm:
        await reviewing(gm)
        await gm.type(keys + "⏎")
    as_text = {"name": "Wave", "summary": "It deals 3d6 cold. [b]Ice forms."}
    expected = floe().fields["actions"][1] if has_rule else as_text
    assert stored(home)["Floe"]["actions"][1] == expected


@pytest.mark.parametrize(
    ("keys", "hit_points"),
    [
        ("⏎", {"Rust Tug": 30}),
        ("r⏎", {"Rust Tug": 44}),
        ("n⏎⏎", {"Rust Tug": 30, "Rust Tug B": 44}),
    ],
)
async def test_a_name_in_use_is_left_out_replaced_or_renamed(home, keys, hit_points):
    importers.store([only(TUG)], "old")
    async with running() as gm:
        assert "left out" in await gm.paste(TUG.replace("30", "44"))
        await gm.type(keys)
    assert {name: each["hp"] for name, each in stored(home).items()} == hit_points


async def test_a_pasted_scene_is_listed_among_the_encounters():
    async with running(size=(140, 42)) as gm:
        assert "Bolt Thrower" in await gm.paste(text_of("scene.txt"))
        assert "in the builder" in await gm.type("<down>t")
        await gm.type("⏎")
        assert gm.screen.current.name == "Slip the Cordon"


async def shown(gm, text):
    async with asyncio.timeout(60):
        while text not in await gm.send():
            await asyncio.sleep(0.02)


async def test_a_long_import_is_read_and_stored_behind_a_progress_bar(home):
    async with running() as gm:
        await gm.paste(PACK)
        await shown(gm, "Enter adds 25 of 25")
        await gm.type("x⏎")
        await shown(gm, "Stored Hound B")
    assert len(stored(home)) == 24


async def test_a_long_import_can_be_cancelled(home, monkeypatch):
    read, go_on = importers.read_pasted, Event()

    def slowly(text, source, progress):
        def held(done, total):
            progress(done, total)
            if done == 3:
                go_on.wait(60)

        return read(text, source, held)

    monkeypatch.setattr(importers, "read_pasted", slowly)
    async with running() as gm:
        await gm.paste(PACK)
        await shown(gm, "Reading 3 of 25")
        await shown(gm, "esc cancel")
        assert "Cancelling" in await gm.type("<escape>")
        go_on.set()
        await shown(gm, "q quit")
        assert type(gm.screen).__name__ == "HomeScreen"


async def test_a_paste_into_a_fight_is_one_step_that_an_amendment_replays(home):
    async with running("cinder-rock") as gm:
        await gm.type(":damage us 1⏎")
        assert "to the fight" in await gm.paste(TUG)
        await gm.type("chp⏎33⏎<escape>⏎")
        assert gm["Rust Tug"]["hp"] == 33
        await gm.type("u")
        assert "Rust Tug" not in gm.report["combatants"]
        await gm.type("U")
        gm.session.pasted.clear()
        await gm.type(":amend 2 damage us 2⏎")
        assert gm["Rust Tug"]["hp"] == 33
    assert not stored(home)


async def test_a_pasted_foe_joins_a_fight_that_is_under_way():
    async with running("cinder-rock") as gm:
        await gm.type(":set table rolls app⏎")
        gm.session.run("next", mode=Mode.SCRIPT)
        await gm.type("a")
        await gm.paste(TUG)
        await gm.type("⏎")
        assert "Rust Tug" in gm.report["order"]


@pytest.mark.parametrize(
    "script",
    [
        "note Rust Tug Starship 2\nnote AC 17 HP 30",
        "# Rust Tug Starship 2, AC 17, HP 30\nadd Tug hp 30 ac 17\nnote done",
        "ad Tug hp 30 ac 17\nst tug hp 20",
    ],
)
async def test_a_pasted_script_is_still_a_script(script):
    async with running("cinder-rock") as gm:
        assert "What was read" not in await gm.paste(script)
        assert gm.screen.line.has_pasted_lines


async def test_other_rules_refuse_a_stat_block():
    async with running("ember-wake") as gm:
        assert "for the tactical rules" in await gm.paste(TUG)


def _export(levels_gained=0):
    document = json.loads(text_of(next(name for name in NAMES if "pathbuilder" in name)))
    document["build"]["level"] += levels_gained
    return json.dumps(document)


@pytest.fixture
def encounter(tmp_path):
    """Its party has an imported PC, hurt and with a Hero Point won."""
    pc = only(_export())
    importers.store([pc], "pc")
    crew = f'from = "{pc.fields["name"]}"\nhp_now = {pc.fields["hp"] - 5}\nhero_points = 2'
    (tmp_path / "ours.toml").write_text(f'[ship]\nname = "Lark"\n[[crew]]\n{crew}\n', "utf-8")
    (tmp_path / "raid.toml").write_text('party = "ours.toml"\n', "utf-8")
    return tmp_path / "raid.toml"


def assert_updated(report):
    newer = only(_export(1)).fields
    pc = report["combatants"][newer["name"]]
    assert (pc["level"], pc["max_hp"]) == (newer["level"], newer["hp"])
    assert (pc["hp"], pc["hero_points"]) == (newer["hp"] - 5, 2)


async def test_a_newer_export_updates_a_pc_in_a_fight(encounter):
    async with running(encounter) as gm:
        assert "Updates" in await gm.paste(_export(1))
        await gm.type("⏎")
        assert_updated(gm.report)


async def test_a_paste_into_the_builder_adds_a_foe_or_updates_a_pc(encounter):
    async with showing(Builder(EncounterEditor.open(encounter))) as gm:
        await gm.paste(TUG)
        assert "Rust Tug" in await gm.type("⏎")
        assert "Rust Tug" not in await gm.type("u")
        await gm.paste(TUG)
        await gm.type("⏎")
        assert "ours.toml" in await gm.paste(_export(1))
        await gm.type("⏎s")
    fight = Scenario(encounter)
    assert fight["Rust Tug"]["hp"] == 30
    assert_updated(fight.report)


@pytest.mark.parametrize(
    ("keys", "hull"),
    [("r⏎", {"Rust Tug": 44}), ("n<ctrl+u>Tug Two⏎⏎", {"Rust Tug": 30, "Tug Two": 44})],
)
async def test_a_foe_pasted_again_in_the_builder_is_replaced_or_renamed(encounter, keys, hull):
    async with showing(Builder(EncounterEditor.open(encounter))) as gm:
        await gm.paste(TUG)
        await gm.type("⏎<up><right>")
        editor = gm.screen.editor
        zone = editor.preview.fight["rust-tug"].zone
        assert "is here already" in await gm.paste(TUG.replace("HP 30", "HP 44"))
        await gm.type(keys)
    fight = editor.preview.fight
    assert {u.name: u.hp for u in fight.combatants.values() if "Tug" in u.name} == hull
    assert fight["rust-tug"].zone == zone


def test_update_keeps_spent_slots_spent(play):
    vex = {"name": "Vex", "hp": 40, "slots": [4, 2]}
    importers.store([Imported("crew", vex, [], [], [], {})], "vex")
    crew = '[[crew]]\nname = "Vex"\nhp = 30\nslots = [3]\nspell_attack = 5\ngunnery = 8'
    fight = play(crew, "add Rat kind creature; vex: cast fear rat f !; damage vex 7; update vex")
    assert (fight["Vex"]["slots"], fight["Vex"]["hp"]) == ([3, 2], 33)
    assert fight.session.fight["vex"].sheet.gunnery == 8


@pytest.mark.parametrize(
    ("ability", "blow"),
    [("[reaction] Trigger The mite takes damage; Effect", 3), ("When the mite dies,", 30)],
)
def test_an_ability_kept_as_text_still_goes_off(ability, blow):
    text = "each creature in a 10-foot emanation takes 1d6 poison damage (DC 15 basic Reflex save)."
    entry = only(f"Mite Creature 1\nAC 15\nHP 20\nDeath Puff {ability} {text}\nSpeed 20 feet")
    candidate = Candidate(entry, ToLibrary())
    candidate.switch_text(abilities_of(entry)[0])
    fight = fight_with(candidate.entry)
    reaction = " react mite death-puff" if "reaction" in ability else ""
    log = fight.do(f"init nima 99; next; use gun mite 20 {blow}{reaction}")
    assert "1d6 poison damage" in log
    assert fight["Nima"]["hp"] == 900


async def test_a_scene_pasted_in_a_fight_is_sent_to_the_home_screen():
    async with running("cinder-rock", (80, 24)) as gm:
        screen = await gm.paste(text_of("scene.txt"))
        assert "home screen" in screen
        assert "left out ⚑" in screen
        assert "renames this" not in screen


def test_an_aura_kept_as_text_is_shown_when_it_applies():
    aura = "(aura) 500 feet. A creature that ends its turn in the aura takes 1d6 fire damage."
    entry = only(f"Mite Creature 1\nAC 15\nHP 20\nHot Skin {aura}\nSpeed 20 feet")
    candidate = Candidate(entry, ToLibrary())
    candidate.switch_text(abilities_of(entry)[0])
    assert "1d6 fire damage" in fight_with(candidate.entry).do("init nima 99; next; next")


async def test_f_goes_to_an_ability_that_was_read_in_part():
    entry = floe()
    entry.abilities["Wave"] = entry.abilities["Wave"]._replace(flags=())
    async with running() as gm:
        gm.app.push_screen(Review([entry], "floe", ToLibrary()))
        await gm.send()
        assert "Ice forms" in await gm.type("f")
        assert "the only one to check" in await gm.type("f")
