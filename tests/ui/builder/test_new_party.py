"""From exported characters to a party with a ship, stations and the numbers for them."""

import json
from pathlib import Path

import pytest

from tacship.cli import main
from tacship.files.campaign import parties
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.toml.drafts import TomlDraft
from tacship.importers import read_file
from tests.ui.driver import running

EXPORT = Path(__file__).parents[2] / "importers" / "samples" / "pathbuilder.json"


@pytest.fixture
def exports(tmp_path):
    """Three level 3 PCs: only Ana has a weapon, and only Boris casts spells."""
    folder = tmp_path / "my party"
    folder.mkdir()
    build = json.loads(EXPORT.read_text(encoding="utf-8"))["build"]
    untrained = build["proficiencies"] | dict.fromkeys(("piloting", "computers", "crafting"), 0)
    plain = {"level": 3, "weapons": [], "lores": [], "mods": {}, "spellCasters": []}
    plain["proficiencies"] = {key: rank for key, rank in untrained.items() if key != "piloting"}
    people = {
        "a": {"name": "Ana Reyes", "weapons": build["weapons"]},
        "b": {"name": "Boris", "spellCasters": [{"ability": "wis", "proficiency": 4}]},
        "c": {"name": "New Character"},
    }
    for stem, own in people.items():
        text = json.dumps({"build": build | plain | own})
        (folder / f"{stem}.json").write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    "typed", ["{0}", "{0}/*.json", "'{0}/a.json' '{0}/b.json' '{0}/c.json'", "{1}/my p<tab>"]
)
async def test_several_files_are_read_at_once(exports, typed):
    async with running() as gm:
        shown = await gm.type(f"i{typed.format(exports, exports.parent)}⏎")
        assert "Enter adds 3 of 3" in shown


async def test_files_dropped_on_the_home_screen_are_read_and_a_bad_one_is_flagged(exports):
    (exports / "d.json").write_text('{"build": ', encoding="utf-8")
    async with running(size=(200, 42)) as gm:
        shown = await gm.paste(" ".join(f"'{path}'" for path in sorted(exports.iterdir())))
        assert "Enter adds 3 of 3" in shown and "⚑ Not read:" in shown


def test_the_command_reads_a_folder_and_refuses_an_empty_one(exports, capsys):
    assert main(["import", "--json", str(exports)]) == 0
    assert len(json.loads(capsys.readouterr().out)) == 3
    (exports / "empty").mkdir()
    assert main(["import", str(exports / "empty")]) == 1
    assert "this folder has no .json" in capsys.readouterr().err


def test_a_pc_with_no_weapon_is_flagged(exports):
    assert "no weapon" in " ".join(read_file(exports / "b.json")[0].flags)
    assert "no weapon" not in " ".join(read_file(exports / "a.json")[0].flags)


async def test_imported_pcs_become_a_party_each_at_the_station_that_suits_them(exports):
    async with running() as gm:
        assert "A name for New Character" in await gm.type(f"i{exports}⏎⏎")
        shown = await gm.type("Pip⏎p⏎Magpie⏎")
        assert "Ana Reyes ✓ gunnery  Boris ✓ conduit  Pip ✓ pilot" in shown
        assert "Ana Reyes's Gunnery" in await gm.type("⏎⏎⏎")
        assert "BETWEEN FIGHTS" in await gm.type("9⏎+7⏎")
    draft = parties.empty_encounter(TomlDraft.read(parties.find("magpie")))
    fight = EncounterFile(draft.path, {draft.path.resolve(): draft.text}).begin(0)
    sheets = {unit.name: unit.sheet for unit in fight.present()}
    assert (sheets["Magpie"].level, sheets["Magpie"].frame) == (3, "explorer")
    assert sheets["Ana Reyes"].gunnery == 9
    assert sheets["Pip"].skills["piloting"] == 7 and "athletics" in sheets["Pip"].skills


async def test_tab_completes_an_imported_name_and_enter_does_not(exports):
    assert main(["import", str(exports)]) == 0
    async with running() as gm:
        shown = await gm.type("b⏎Toll⏎Kite⏎an<tab>, Bo")
        assert "Ana Reyes ✓ gunnery  Bo pilot" in shown and "Imported: Boris" in shown
        await gm.type("⏎⏎⏎<escape>")
        listed = [(item.name, item.note) for item in gm.screen._items]
        assert listed[1:] == [("Ana Reyes", "gunnery"), ("Bo", "pilot")]
