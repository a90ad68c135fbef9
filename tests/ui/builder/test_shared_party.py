"""The builder and a shared party: which file a change goes in, and saving beside other writers."""

import tomllib
from types import SimpleNamespace

import pytest

from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft
from tests.ui.driver import running

CREW = """\
[ship]
name = "Kestrel"
level = 3
frame = "explorer"

[[crew]]
name = "Vex"
hp = 40

[[crew]]
name = "Nima"
hp = 30
"""
ENCOUNTER = """\
title = "Zed"
party = "crew.toml"

[[enemies]]
name = "Hulk"
hp = 40
"""
SKIFF = '\n[[ships]]\nname = "Skiff"\n'
EDIT = "/zed<escape>e"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = SimpleNamespace(crew=tmp_path / "crew.toml", own=tmp_path / "z.toml")
    made.crew.write_text(CREW)
    made.own.write_text(ENCOUNTER)
    return made


def read(path):
    return tomllib.loads(path.read_text())


def begun(path):
    return EncounterFile(path).begin(0)


def damaged(hull):
    return CREW.replace("level = 3", f"level = 3\nhp_now = {hull}")


@pytest.mark.parametrize("rules", ["tactical", "narrative", "void"])
async def test_x_sits_a_pc_out_and_brings_them_back(files, rules):
    crew = '[ship]\nname = "Kestrel"\n[[crew]]\nname = "Vex"\n[[crew]]\nname = "Nima"\n'
    files.crew.write_text(crew)
    files.own.write_text(f'rules = "{rules}"\n{ENCOUNTER}')
    async with running() as gm:
        assert "sits out" in await gm.type(EDIT + "jjx")
        assert "Saved z.toml, in" in await gm.type("s")
        assert read(files.own)["absent"] == ["Nima"]
        assert set(begun(files.own).combatants) == {"kestrel", "vex", "hulk"}
        await gm.type("xs")
    assert "absent" not in read(files.own)
    assert files.crew.read_text() == crew


async def test_a_second_ship_sits_out_too(files):
    files.crew.write_text(CREW + SKIFF)
    async with running() as gm:
        await gm.type(EDIT + "jxs")
    assert read(files.own)["absent"] == ["Skiff"]
    assert files.crew.read_text() == CREW + SKIFF


async def test_leaving_the_party_asks_and_saving_names_each_file(files):
    async with running() as gm:
        assert "Take Nima out of the party" in await gm.type(EDIT + "jj<left>xX")
        assert "Nima" in await gm.type("⏎")
        assert "Saved crew.toml and z.toml" in await gm.type("Xy⏎tNew⏎s")
        assert "Nothing has changed" in await gm.type("s")
        assert "Saved crew.toml, in" in await gm.type("kk+s")
    assert [each["name"] for each in read(files.crew)["crew"]] == ["Vex"]
    assert read(files.own).keys() == {"title", "party", "enemies"}


async def test_a_renamed_pc_still_sits_out_in_the_same_place(files):
    async with running() as gm:
        await gm.type(EDIT + "jj<left>x⏎name⏎Nim⏎<escape>s")
    own = read(files.own)
    assert (own["absent"], own["positions"][0]["name"]) == (["Nim"], "Nim")


async def test_the_builder_points_out_an_absent_name_that_has_left_the_party(files):
    files.own.write_text('absent = ["Gone"]\n' + ENCOUNTER)
    async with running() as gm:
        assert "'Gone' is not in the party" in await gm.type(EDIT)


async def test_arrows_place_the_partys_crew_and_ships_for_this_encounter_only(files):
    files.crew.write_text(CREW + SKIFF)
    before = begun(files.own)
    async with running() as gm:
        await gm.type(EDIT + "j<up><up>j<left>s")
    after = begun(files.own)
    assert after["skiff"].zone == before["skiff"].zone + 2
    assert after["vex"].square != before["vex"].square
    assert files.crew.read_text() == CREW + SKIFF


async def test_plus_does_not_make_two_of_a_pc(files):
    async with running() as gm:
        assert "has no count" in await gm.type(EDIT + "j+")
        assert "Nothing has changed" in await gm.type("s")


async def test_new_crew_join_the_party_or_only_this_encounter_as_the_gm_says(files):
    async with running() as gm:
        assert "This encounter only" in await gm.type(EDIT + "cGuest⏎")
        assert "▶ Bo" in await gm.type("only⏎cBo⏎⏎")
        await gm.type("s")
    assert [each["name"] for each in read(files.crew)["crew"]] == ["Vex", "Nima", "Bo"]
    assert read(files.own)["crew"] == [{"name": "Guest"}]


async def test_a_form_says_which_file_a_key_is_kept_in(files):
    async with running() as gm:
        assert "Goes in crew.toml" in await gm.type(EDIT + "⏎level")
        assert "For this encounter only" in await gm.type("<ctrl+u>zone")


async def test_what_only_an_override_allows_stays_out_of_the_party_file(files):
    files.own.write_text(ENCOUNTER + "[ship]\nlevel = 8\n")
    async with running() as gm:
        await gm.type(EDIT + "⏎hp_now⏎100⏎<escape>s")  # An explorer of level 3 has 48.
    assert files.crew.read_text() == CREW
    assert read(files.own)["ship"] == {"level": 8, "hp_now": 100}


async def test_levelling_an_override_leaves_the_partys_damage_alone(files):
    files.crew.write_text(damaged(38))
    files.own.write_text(ENCOUNTER + "[ship]\nlevel = 8\n")
    async with running() as gm:
        await gm.type(EDIT + "+s")
    assert files.crew.read_text() == damaged(38)
    assert read(files.own)["ship"] == {"level": 9}
    ship = begun(files.own)["kestrel"]
    assert ship.sheet.on_file("hp") - ship.hp == 10


async def test_levelling_keeps_the_damage_in_both_files(files):
    files.crew.write_text(damaged(45))
    files.own.write_text(ENCOUNTER + "[ship]\nhp_now = 20\n")
    async with running() as gm:
        await gm.type(EDIT + "-s")  # 48 Hull becomes 36.
    assert (read(files.crew)["ship"]["hp_now"], read(files.own)["ship"]["hp_now"]) == (33, 8)


async def test_a_ship_at_0_hull_gains_a_levels_hull_and_stays_broken(files):
    files.crew.write_text(damaged(0))
    async with running() as gm:
        await gm.type(EDIT + "+p")
        ship = gm["Kestrel"]
        assert (ship["hp"], ship["max_hp"], len(ship["broken"])) == (12, 60, 6)


async def test_a_pc_keeps_their_damage_under_a_new_maximum(files):
    files.crew.write_text(CREW + "hp_now = 25\n")
    async with running() as gm:
        await gm.type(EDIT + "jj⏎hp⏎38⏎<escape>s")
    assert read(files.crew)["crew"][1] == {"name": "Nima", "hp": 38, "hp_now": 33}


async def test_a_redrawn_deck_moves_the_squares_in_both_files(files):
    files.crew.write_text(CREW + 'at = "C4"\n')
    files.own.write_text(f'absent = ["Nima"]\n{ENCOUNTER}[[positions]]\nname = "Vex"\nat = "D4"\n')
    async with running() as gm:
        await gm.type(EDIT + "d<left>w⏎s")
    assert read(files.crew)["crew"][1]["at"] == "D4"
    assert read(files.own)["positions"] == [{"name": "Vex", "at": "E4"}]


async def test_redrawing_this_encounters_own_deck_leaves_the_party_alone(files):
    files.crew.write_text(CREW + 'at = "C4"\n')
    files.own.write_text(ENCOUNTER + '[ship]\nplaces = { den = "D4" }\n')
    async with running() as gm:
        await gm.type(EDIT + "d<left>w⏎s")
    assert files.crew.read_text() == CREW + 'at = "C4"\n'
    assert read(files.own)["positions"] == [{"name": "Nima", "at": "D4"}]


async def test_a_level_gained_in_the_builder_meets_damage_carried_meanwhile(files):
    async with running() as gm:
        await gm.type(EDIT + "+jj⏎ac⏎18⏎<escape>j+")
        files.crew.write_text(damaged(38) + "hp_now = 25\n")
        assert "Saved crew.toml and z.toml" in await gm.type("s")
    crew = read(files.crew)
    assert (crew["ship"]["level"], crew["ship"]["hp_now"]) == (4, 50)  # 10 lost, of 60.
    assert crew["crew"][1] == {"name": "Nima", "hp": 30, "hp_now": 25, "ac": 18}
    assert read(files.own)["enemies"][0]["count"] == 2


async def test_a_change_finds_its_pc_after_others_have_left_the_file(files):
    async with running() as gm:
        await gm.type(EDIT + "jj⏎hp⏎35⏎<escape>cBo⏎⏎")
        files.crew.write_text(CREW.replace('[[crew]]\nname = "Vex"\nhp = 40\n', "# Vex left.\n"))
        await gm.type("s")
    assert read(files.crew)["crew"] == [{"name": "Nima", "hp": 35}, {"name": "Bo"}]
    assert "# Vex left." in files.crew.read_text()


@pytest.mark.parametrize(
    "theirs",
    [CREW.replace("level = 3", "level = 7"), CREW + "not TOML", CREW + 'hp_now = "x"'],
    ids=["the same key", "unreadable", "a mistake"],
)
async def test_a_party_that_cannot_take_the_changes_is_saved_as_a_copy(files, theirs):
    async with running() as gm:
        await gm.type(EDIT + "+")
        files.crew.write_text(theirs)
        assert "crew.toml changed elsewhere" in await gm.type("s")
        assert "Saved crew-2.toml and z.toml" in await gm.type("y⏎")
    assert files.crew.read_text() == theirs
    assert begun(files.own)["kestrel"].sheet.level == 4


async def test_a_copy_of_the_encounter_still_shares_the_party(files):
    async with running() as gm:
        await gm.type(EDIT + "+tMine⏎")
        files.crew.write_text(damaged(38))
        files.own.write_text(ENCOUNTER.replace("Zed", "Theirs"))
        assert "Saved crew.toml and z-2.toml" in await gm.type("sy⏎")
    assert (read(files.own)["title"], begun(files.own)["kestrel"].hp) == ("Theirs", 50)


async def test_work_in_a_folder_that_cannot_be_written_is_saved_elsewhere(files, home, monkeypatch):
    write = TomlDraft.write

    def refuse_the_old_files(draft):
        if draft.path.resolve() in (files.own.resolve(), files.crew.resolve()):
            raise FileProblem(f"{draft.path}: cannot be written")
        return write(draft)

    monkeypatch.setattr(TomlDraft, "write", refuse_the_old_files)
    before = set(home.rglob("*.toml"))
    async with running() as gm:
        assert "Save a copy in your data folder?" in await gm.type(EDIT + "+s")
        assert "Saved" in await gm.type("y⏎")
    (copy,) = set((home / "encounters").iterdir()) - before
    assert (begun(copy)["kestrel"].sheet.level, files.crew.read_text()) == (4, CREW)


async def test_files_that_were_deleted_meanwhile_are_written_again(files):
    async with running() as gm:
        await gm.type(EDIT + "+")
        files.crew.unlink()
        files.own.unlink()
        await gm.type("sy⏎")
    assert begun(files.own)["kestrel"].sheet.level == 4


async def test_no_encounter_is_started_on_a_party_that_does_not_open(files):
    files.crew.write_text(damaged(99))
    async with running() as gm:
        assert "above the maximum" in await gm.type("b⏎New⏎⏎")
        assert "Building" not in gm.text


async def test_carry_in_another_terminal_does_not_stop_the_builder_from_saving(files):
    async with running() as gm:
        await gm.type(EDIT + "+")
        async with running(files.own) as other:
            await other.type(":set us hp 38⏎:end⏎⏎")
        assert read(files.crew)["ship"]["hp_now"] == 38
        assert "Saved crew.toml" in await gm.type("s")
    ship = begun(files.own)["kestrel"]
    assert (ship.hp, ship.sheet.on_file("hp")) == (50, 60)
