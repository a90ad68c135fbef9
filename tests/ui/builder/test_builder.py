"""From an empty data folder to a fight, and on to the next, without editing a file."""

import tomllib

import pytest
from textual import events

from tests.ui.driver import keystrokes, running
from tests.ui.routes import STAT_BLOCK

NEW_PARTY = "b⏎Skirmish⏎Kestrel⏎Ash, Bo, Cy, Di⏎3⏎exp⏎"
FIRST_FIGHT = NEW_PARTY + "apicket⏎asalvage⏎pn⏎⏎⏎⏎"

TYPED = """\
# Session 4.
title = "Typed"

[ship]
Name = "Kite"  # ours
frame = "explorer"

# The villain.
[[enemies]]
name = "Hulk"
hp = 40  # tough

# Its friend.
[[enemies]]
name = "Pal"
"""


@pytest.fixture
def typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "typed.toml"
    path.write_text(TYPED, encoding="utf-8")
    return path


EDIT_TYPED = "/typed<escape>e"


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


async def test_from_nothing_to_round_one_in_100_keys(home):
    assert len(keystrokes(FIRST_FIGHT)) <= 100
    async with running() as gm:
        await gm.type(FIRST_FIGHT)
        assert gm.report["round"] == 1
        assert set(gm.report["order"]) == {"Ash", "Bo", "Cy", "Di", "Picket Drone", "Salvage Tug"}
        assert (gm["Kestrel"]["hp"], gm["Kestrel"]["sp"]) == (48, 21)  # An explorer of level 3.
        assert gm["Bo"]["helming"] == "gunnery"
    assert read(home / "encounters" / "skirmish.toml")["party"] == "../parties/kestrel.toml"


async def test_a_second_fight_starts_with_the_first_ones_damage():
    async with running() as gm:
        await gm.type(FIRST_FIGHT + "dus 99⏎hus 30⏎fall⏎xgun⏎:set ash max_hp 20⏎dash 5⏎")
        offer = await gm.type(":end⏎")
        assert "› carry" in offer and "Kestrel: Hull 48 → 30 of 48; wrecked 0 → 1" in offer
        assert "Ash: maximum HP 20; HP ? → 15 of 20" in offer
        await gm.type("⏎ob⏎Rematch⏎⏎apicket⏎p")
        ship = gm["Kestrel"]
        assert (gm.report["title"], ship["hp"], ship["sp"]) == ("Rematch", 30, 21)
        assert (ship["conditions"], ship["broken"]) == ({"wrecked": 1}, ["gunnery"])
        assert (gm["Ash"]["hp"], gm["Ash"]["max_hp"]) == (15, 20)


async def test_the_threat_follows_the_enemies_and_the_level():
    async with running() as gm:
        await gm.type(NEW_PARTY + "anew enemies⏎Hulk⏎⏎level⏎4⏎<escape>")
        assert "low, 60 XP" in gm.text  # One level above the party.
        assert "severe, 120 XP" in await gm.type("+")
        assert "moderate, 80 XP" in await gm.type("j+")
        assert "severe, 120 XP" in await gm.type("u")


async def test_slots_are_checked():
    async with running() as gm:
        await gm.type(NEW_PARTY + "⏎stations⏎")
        assert "All 6 slots" in await gm.type("add⏎")
        await gm.type("gunnery⏎weapon⏎coil⏎upgrades⏎hinges⏎")
        assert "room for 1" in await gm.type("towing⏎")  # A tactical gunnery has one slot.


async def test_arrows_place_ships_and_crew():
    async with running() as gm:
        await gm.type(NEW_PARTY + "<up><up><left>j<left>apicket⏎<down>p")
        assert (gm["Kestrel"]["zone"], gm["Kestrel"]["heading"]) == (7, "down")
        assert gm["Ash"]["helming"] is None
        assert gm["Picket Drone"]["zone"] == 3


async def test_editing_a_typed_file_keeps_its_comments(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "⏎name⏎Falcon⏎<escape>+j⏎hp⏎55⏎<escape>s")
        assert typed.read_text() == (
            TYPED.replace("Kite", "Falcon")
            .replace("= 40", "= 55")
            .replace('"explorer"\n', '"explorer"\nlevel = 2\n')
        )
        await gm.type("xs")
        assert "Hulk" not in typed.read_text()
        assert '# Its friend.\n[[enemies]]\nname = "Pal"' in typed.read_text()


async def test_a_strike_can_be_built(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "j⏎strikes⏎⏎Gun⏎attack⏎9⏎damage⏎lots⏎")
        assert "is not damage" in gm.text
        await gm.type("<ctrl+u>1d6 fire⏎<escape><escape><escape>s")
    assert read(typed)["enemies"][0]["strikes"] == [
        {"name": "Gun", "attack": 9, "damage": "1d6 fire"}
    ]


async def test_nothing_is_lost_by_leaving_or_overwritten_by_saving(typed):
    async with running() as gm:
        assert "Leave without saving" in await gm.type(EDIT_TYPED + "+<escape>")
        typed.write_text(TYPED + "# changed elsewhere\n")
        assert "Saved typed.toml" in await gm.type("⏎s")
    assert typed.read_text().endswith("# changed elsewhere\n")
    assert read(typed)["ship"]["level"] == 2


async def test_a_bundled_encounter_is_edited_as_a_copy(home):
    async with running() as gm:
        await gm.type("/cinder<escape>e+s")
    assert read(home / "encounters" / "my-cinder-rock.toml")["ship"]["level"] == 6


async def test_the_deck_editor_points_out_a_station_that_is_cut_off(typed):
    to_the_pilots_door = "<right>" * 16 + "<down>" * 3
    async with running() as gm:
        assert "Every station can be reached" in await gm.type(EDIT_TYPED + "d")
        assert "pilot cannot be reached" in await gm.type(to_the_pilots_door + "w")
        assert gm.lines[0].startswith(" Q4 wall ")
        assert "Every station can be reached" in await gm.type("u")
        assert "exactly two ends" in await gm.type("w<right>1")
        await gm.type("<left><left>1<left>nlobby⏎")
        assert "Every station can be reached" in gm.text
        await gm.type("⏎s")
    ship = read(typed)["ship"]
    assert ship["deck"].split("\n")[3] == "#....#..+......1#1P#"
    assert ship["places"]["lobby"] == "O4"


async def test_a_sheet_is_edited_mid_fight_and_saved_to_the_library(typed):
    async with running(typed) as gm:
        await gm.type(":init hulk 20 pal 1⏎ndhulk 10⏎Ehp⏎50⏎save⏎Big Hulk⏎<escape>")
        assert (gm["Hulk"]["hp"], gm["Hulk"]["max_hp"]) == (40, 50)
        await gm.type("abig hulk⏎⏎")
        assert gm["Big Hulk"]["hp"] == 50


async def test_fights_are_renamed_copied_and_deleted_after_asking(home):
    async with running("cinder-rock") as gm:
        assert "Friday" in await gm.type("dus 5⏎orFriday⏎")
        assert "Friday (copy)" in await gm.type("c")
        assert "Friday (copy)" in await gm.type("x⏎")
        assert "Friday (copy)" not in await gm.type("xy⏎")
        await gm.type("⏎")
        assert (gm.report["title"], gm["Wayfarer"]["sp"]) == ("Friday", 15)
    assert len(list(home.glob("fights/*.tacship"))) == 1


@pytest.mark.parametrize(
    ("rules", "ship", "hp"), [("narr", "3⏎", 5), ("void", "medium⏎", 70)], ids=["narrative", "void"]
)
async def test_the_other_rule_sets_are_built_in_the_same_way(rules, ship, hp):
    async with running() as gm:
        await gm.type(f"b{rules}⏎Skirmish⏎Kestrel⏎Ash, Bo⏎{ship}a⏎<right>+p")
        assert len(gm.report["combatants"]) >= 5
        await gm.type(f":set us hp 2⏎:end⏎⏎ob{rules}⏎Again⏎⏎p")
        assert (gm.report["title"], gm["Kestrel"]["hp"], gm["Kestrel"]["max_hp"]) == (
            "Again",
            2,
            hp,
        )


async def test_a_pasted_stat_block_is_reviewed_and_then_stored():
    block = "Rust Hound Creature 2\nPerception +7\nAC 17; Fort +9, Ref +6, Will +4\nHP 30"
    block += "\nSpeed 25 feet"
    async with running() as gm:
        await gm.type("i")
        gm.app.post_message(events.Paste(block))
        assert "Rust Hound" in await gm.type("")
        await gm.type("⏎/cinder⏎arust hound⏎")
        assert (gm["Rust Hound"]["hp"], gm["Rust Hound"]["ac"]) == (30, 17)


async def test_levelling_up_keeps_the_damage_taken(typed):
    typed.write_text(TYPED.replace('frame = "explorer"', 'frame = "explorer"\nhp_now = 14'))
    async with running() as gm:
        await gm.type(EDIT_TYPED + "+p")
        assert (gm["Kite"]["hp"], gm["Kite"]["max_hp"]) == (26, 36)  # 10 lost, of 24 and then 36.


async def test_an_enemy_is_drawn_a_deck_with_the_usual_letters(typed):
    async with running() as gm:
        assert "Place E for the generator" in await gm.type(EDIT_TYPED + "kd")
        await gm.type("<up><left>P<right>G<right>E<right>S")
        assert "Every station can be reached" in gm.text
        await gm.type("⏎s")
    assert read(typed)["enemies"][1]["deck"].split("\n")[:2] == ["PGES", " ."]


async def test_a_choice_is_previewed_as_if_it_were_made(typed):
    async with running(size=(140, 42)) as gm:
        await gm.type(EDIT_TYPED + "⏎frame⏎")
        assert "Speed 2" in await gm.type("bulwark")
        await gm.type("<ctrl+u>explorer<escape>")
        assert "Building Typed ┃" in gm.text


async def test_a_file_changed_elsewhere_is_left_and_a_copy_is_saved(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "tMine⏎")
        typed.write_text(TYPED.replace("Typed", "Theirs"), encoding="utf-8")
        assert "Save a copy?" in await gm.type("s")
        assert "title was changed there too" in gm.text
        assert "▶ Mine" in await gm.type("y⏎<escape>")
    assert typed.read_text(encoding="utf-8") == TYPED.replace("Typed", "Theirs")
    assert read(typed.with_stem("typed-2"))["title"] == "Mine"


@pytest.mark.parametrize(
    "keys",
    ["+", "+⏎stations⏎", "+⏎name⏎Fal", "dw", "+a"],
    ids=["builder", "form", "line", "deck", "library"],
)
async def test_quitting_with_unsaved_changes_asks(typed, keys):
    async with running() as gm:
        before = await gm.type(EDIT_TYPED + keys)
        assert "Quit without saving?" in await gm.type("<ctrl+q><ctrl+q>")
        assert await gm.type("⏎") == before
        await gm.type("<ctrl+q>y⏎")
        assert not gm.app.is_running
    assert typed.read_text() == TYPED


async def test_quitting_with_nothing_to_lose_does_not_ask(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "+s<ctrl+q>")
        assert not gm.app.is_running


@pytest.mark.parametrize("key", ["<ctrl+q>", "<escape>", "<ctrl+c>"])
async def test_leaving_an_import_that_is_not_stored_asks(key):
    async with running() as gm:
        await gm.type("i")
        await gm.send(events.Paste(STAT_BLOCK))
        assert "y/N" in await gm.type(key)
        assert "What was read" in await gm.type("⏎")


async def test_the_players_title_is_set_beside_the_gms(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "TA quiet day⏎s")
    assert (read(typed)["title"], read(typed)["public_title"]) == ("Typed", "A quiet day")


async def test_an_enemys_deck_that_lacks_stations_is_kept_after_asking_and_shown(typed):
    async with running() as gm:
        assert "lacks stations?" in await gm.type(EDIT_TYPED + "kd<right>P⏎")
        assert "Deck: Pal" in await gm.type("y⏎")
        assert "Deck: Kite" in await gm.type("de<right>e⏎")
        await gm.type("s")
    assert typed.read_text() == TYPED


async def test_a_deck_that_was_only_looked_at_is_not_written(typed):
    async with running() as gm:
        assert "Nothing has changed" in await gm.type(EDIT_TYPED + "d⏎kd⏎s")


async def test_the_station_that_was_painted_over_is_the_one_named(typed):
    ship = 'deck = "P.X."\nstations = ["pilot", "scanners"]'
    typed.write_text(TYPED.replace('frame = "explorer"', ship))
    async with running() as gm:
        for keys in (EDIT_TYPED + "df", "⏎"):
            assert "Place P for the pilot" in await gm.type(keys)
            assert "for the scanners" not in gm.text


CREWED = TYPED + '\n[[crew]]\nname = "Vex"\n'


async def test_a_class_is_completed_or_kept_as_the_gms_own(typed):
    typed.write_text(CREWED)
    async with running() as gm:
        await gm.type(EDIT_TYPED + "j⏎class⏎oper⏎<escape>s")
        assert read(typed)["crew"][0]["class"] == "operative"
        await gm.type('⏎class⏎"oper"⏎<escape>s')
        assert read(typed)["crew"][0]["class"] == "oper"


async def test_each_word_of_a_list_or_table_is_completed_or_kept(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "j⏎traits⏎liv, tech, spiky⏎")
        await gm.type("traits⏎<end>, analog⏎skills⏎pilot 9⏎<escape>s")
    hulk = read(typed)["enemies"][0]
    assert hulk["traits"] == ["living", "tech", "spiky", "analog"]
    assert hulk["skills"] == {"piloting": 9}


async def test_a_new_station_is_completed_or_kept_as_the_gms_own(typed):
    async with running() as gm:
        await gm.type(EDIT_TYPED + "j⏎stations⏎add⏎torp⏎")
        await gm.type("<escape>add⏎cond⏎<escape><escape><escape>s")
    assert [each["kind"] for each in read(typed)["enemies"][0]["stations"][-2:]] == [
        "torp",
        "conduit",
    ]


async def test_a_void_station_is_completed_to_a_weapon(typed):
    typed.write_text('title = "Typed"\nrules = "void"\n[ship]\nname = "Kite"\nstations = ["helm"]')
    async with running() as gm:
        await gm.type(EDIT_TYPED + "⏎stations⏎add⏎torp⏎<escape><escape><escape>p")
        assert gm.session.fight["kite"].stations[1].kind == "missile-bay"


async def test_the_sheet_editor_completes_a_class(typed):
    typed.write_text(CREWED)
    async with running(typed) as gm:
        await gm.type(":init vex 30 hulk 20 pal 1⏎nEclass⏎oper⏎<escape>")
        assert gm.session.fight["vex"].sheet.character_class == "operative"


async def test_the_sheet_editor_adds_a_station_of_the_gms_own(typed):
    async with running(typed) as gm:
        await gm.type(":init hulk 20 pal 1⏎nEstations⏎add⏎torp⏎")
        await gm.type("<escape><escape><escape>")
        assert gm.session.fight["hulk"].stations[-1].kind == "torp"
