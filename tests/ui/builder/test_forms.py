"""The forms that edit a sheet or an encounter: moving about, typing, and what gets saved."""

import tomllib
from contextlib import asynccontextmanager

import pytest

from tacship.core.names import slug
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.ui.screens.builder.encounter import Builder
from tests.ui.driver import keystrokes, running, showing

TYPED = """\
title = "Typed"

[ship]
name = "Kite"
frame = "explorer"

[[crew]]
name = "Vex"

[[enemies]]
name = "Hulk"
hp = 40
"""
VEX, HULK = "j⏎", "jj⏎"


@pytest.fixture
def path(tmp_path):
    made = tmp_path / "typed.toml"
    made.write_text(TYPED, encoding="utf-8")
    return made


@asynccontextmanager
async def building(path, size=(80, 24)):
    async with showing(Builder(EncounterEditor.open(path)), size) as gm:
        yield gm


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


async def saved(path, keys):
    """Type the keys, which end in the builder, and return what it then saves."""
    async with building(path) as gm:
        await gm.type(keys)
        assert isinstance(gm.screen, Builder)
        await gm.type("s")
    return read(path)


def under(path, rules):
    text = TYPED.replace('frame = "explorer"\n', "")
    path.write_text(f'rules = "{rules}"\n{text}', encoding="utf-8")


@pytest.mark.parametrize("on", ["<tab>", "⏎"], ids=["tab", "enter"])
async def test_a_pc_is_filled_in_within_100_keys(path, on):
    values = ["", "", "op", "", "53", "22", "+9", "+14", "+11", "+11", "+14", "21"]
    values += ["pil 14 acr 12 ste 14 thi 12 com 10", "pistol +14 1d6+2 fire"]
    keys = f"⏎{on.join(values)}<escape>"
    assert len(keystrokes(keys)) <= 100
    assert (await saved(path, f"j{keys}"))["crew"] == [
        {
            "name": "Vex",
            "class": "operative",
            "hp": 53,
            "ac": 22,
            "fortitude": 9,
            "reflex": 14,
            "will": 11,
            "perception": 11,
            "gunnery": 14,
            "class_dc": 21,
            "skills": {
                "piloting": 14,
                "acrobatics": 12,
                "stealth": 14,
                "thievery": 12,
                "computers": 10,
            },
            "strikes": [{"name": "pistol", "attack": 14, "damage": "1d6+2 fire"}],
        }
    ]


async def test_arrows_go_by_rows_and_columns(path):
    keys = "<down><down><right>30<down>7<right>8<up>18<shift+tab><shift+tab>2<escape>"
    vex = (await saved(path, VEX + keys))["crew"][0]
    assert vex == {"name": "Vex", "level": 2, "hp": 30, "ac": 18, "reflex": 7, "will": 8}


async def test_a_click_on_a_label_stores_one_field_and_moves_to_another(path):
    async with building(path) as gm:
        await gm.type(VEX + "hp⏎30")
        assert "30/30" in await gm.click("Will")
        await gm.type("5<escape>s")
    assert read(path)["crew"] == [{"name": "Vex", "hp": 30, "will": 5}]


async def test_a_bad_value_is_explained_and_kept_while_other_fields_are_filled(path):
    async with building(path) as gm:
        assert "Still to mend: HP." in await gm.type(VEX + "hp⏎lots<tab>18<tab>")
        assert "HP lots" in gm.text
        assert "HP: 'lots' is not a whole number" in await gm.type("<escape>")
        assert "Escape again" in gm.text
        await gm.type("30<escape>s")
    assert read(path)["crew"] == [{"name": "Vex", "hp": 30, "ac": 18}]


async def test_a_second_escape_leaves_without_only_the_bad_value(path):
    vex = (await saved(path, VEX + "hp⏎lots<tab>18<escape><escape>"))["crew"][0]
    assert vex == {"name": "Vex", "ac": 18}


async def test_a_refused_value_is_taken_once_another_allows_it(path):
    hulk = (await saved(path, HULK + "hp_now⏎50<ctrl+f>hp⏎60<escape>"))["enemies"][0]
    assert (hulk["hp"], hulk["hp_now"]) == (60, 50)


async def test_a_field_lists_its_words_and_right_completes_one(path):
    async with building(path) as gm:
        assert "envoy, mechanic, mystic" in await gm.type(VEX + "class⏎")
        assert "envoy" not in await gm.type("so")
        assert "'so' could be solarian or soldier" in await gm.type("⏎")
        await gm.type("ld<right>")
        assert gm.screen.focused.value == "soldier"


async def test_a_misspelling_is_refused_unless_it_is_in_quotes(path):
    async with building(path) as gm:
        assert "did you mean 'soldier'?" in await gm.type(VEX + "class⏎solder⏎")
        await gm.type('<ctrl+u>"solder"⏎<escape>s')
    assert read(path)["crew"][0]["class"] == "solder"


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("pil13 ath-1", {"piloting": 13, "athletics": -1}),
        ("piloting +13, physics lore 9 ste 2", {"piloting": 13, "physics lore": 9, "stealth": 2}),
    ],
)
async def test_skills_are_one_line(path, typed, skills):
    assert (await saved(path, f"{VEX}skills⏎{typed}<escape>"))["crew"][0]["skills"] == skills


@pytest.mark.parametrize(
    ("typed", "strike"),
    [
        ("Gun 2", {"name": "Gun 2"}),
        ("Mk 2 laser 9 2d6 pi", {"name": "Mk 2 laser", "attack": 9, "damage": "2d6 piercing"}),
        ("Ram d8 fi plus 1d4 ac", {"name": "Ram", "damage": "d8 fire plus 1d4 acid"}),
    ],
)
async def test_a_strike_is_one_line(path, typed, strike):
    hulk = (await saved(path, f"{HULK}strikes<tab>{typed}<escape>"))["enemies"][0]
    assert hulk["strikes"] == [strike]


async def test_enter_adds_a_strike_and_then_opens_the_list(path):
    keys = "strikes<tab>Gun +9⏎Ram +7⏎⏎<delete>⏎increment⏎3<escape><escape><escape>"
    strikes = (await saved(path, HULK + keys))["enemies"][0]["strikes"]
    assert strikes == [{"name": "Ram", "attack": 7, "increment": 3}]


async def test_a_new_table_waits_for_the_keys_that_it_cannot_be_without(path):
    path.write_text(TYPED + '[[hazards]]\nname = "Mine"\n', encoding="utf-8")
    keys = "k⏎disable⏎⏎<tab>comp<tab>20<escape><escape>disable<tab>thi 22<escape>"
    assert (await saved(path, keys))["hazards"][0]["disable"] == [
        {"skill": "computers", "dc": 20},
        {"skill": "thievery", "dc": 22},
    ]


async def test_yes_or_no_is_typed_or_switched(path):
    hulk = (await saved(path, HULK + "hidden⏎important<tab>y<escape>"))["enemies"][0]
    assert (hulk["hidden"], hulk["important"]) == (True, True)


async def test_words_are_ticked_in_a_list(path):
    keys = "traits<tab><ctrl+o>living⏎tech⏎analog⏎ <escape><escape>"
    assert (await saved(path, HULK + keys))["enemies"][0]["traits"] == ["living", "tech"]


async def test_a_word_is_chosen_from_a_list(path):
    assert (await saved(path, "⏎frame⏎<ctrl+o>bul⏎<escape>"))["ship"]["frame"] == "bulwark"


async def test_the_list_of_every_key_leads_to_one(path):
    assert (await saved(path, HULK + "<ctrl+o>hardness⏎5<escape>"))["enemies"][0]["hardness"] == 5


async def test_a_deck_is_named_or_drawn(path):
    assert (await saved(path, "⏎deck<tab>courier<escape>"))["ship"]["deck"] == "courier"
    async with building(path) as gm:
        await gm.type("⏎deck⏎")
        assert type(gm.screen).__name__ == "DeckEditor"


async def test_notes_keep_their_line_breaks(path):
    await saved(path, "nOne⏎Two<escape>" + HULK + "notes⏎Big⏎Slow<escape>")
    tables = await saved(path, "n⏎Three<escape>")
    assert tables["notes"].splitlines() == ["One", "Two", "Three"]
    assert tables["enemies"][0]["notes"].splitlines() == ["Big", "Slow"]


async def test_a_dialog_lists_its_words_and_tab_completes_one(path):
    async with building(path) as gm:
        assert "conduit" in await gm.type(HULK + "stations⏎add⏎")
        await gm.type("dr<tab>")
        assert gm.screen.focused.value == "drones"


async def test_a_narrative_pc_and_the_round_limit(path):
    under(path, "narrative")
    keys = VEX + "role⏎cap⏎skills⏎dip 9 sense 7<escape>eround⏎6⏎at limit⏎d⏎<escape>"
    tables = await saved(path, keys)
    skills = {"diplomacy": 9, "sense-motive": 7}
    assert tables["crew"] == [{"name": "Vex", "role": "captain", "skills": skills}]
    assert (tables["round_limit"], tables["at_limit"]) == (6, "defeat")


async def test_a_void_pc_and_the_tables_settings(path):
    under(path, "void")
    keys = "saves⏎d 5 w 2⏎weapons<tab>Rapier +5 1d8+3 pi<escape>etable⏎rolls⏎app<escape><escape>"
    tables = await saved(path, VEX + keys)
    rapier = {"name": "Rapier", "attack": 5, "damage": "1d8+3 piercing"}
    assert tables["crew"] == [{"name": "Vex", "saves": {"dex": 5, "wis": 2}, "weapons": [rapier]}]
    assert tables["table"] == {"rolls": "app"}


async def test_an_encounter_is_given_a_party_and_loses_it(path):
    path.with_name("crew.toml").write_text('[[crew]]\nname = "Nima"\n', encoding="utf-8")
    tables = await saved(path, "eparty⏎another⏎crew.toml⏎jx")
    assert (tables["party"], tables["absent"]) == ("crew.toml", ["Nima"])
    assert await saved(path, "eparty⏎none⏎") == tomllib.loads(TYPED)


async def test_a_party_with_unsaved_changes_is_not_swapped(path):
    path.with_name("crew.toml").write_text('[[crew]]\nname = "Nima"\n', encoding="utf-8")
    path.write_text(f'party = "crew.toml"\n{TYPED}', encoding="utf-8")
    async with building(path) as gm:
        assert "crew.toml has changes" in await gm.type("j⏎hp⏎9<escape>eparty⏎none⏎")


async def test_the_rules_change_only_if_every_key_suits_them(path):
    async with building(path) as gm:
        assert "unknown key 'frame'" in await gm.type("erules⏎void⏎")
    under(path, "tactical")
    assert (await saved(path, "erules⏎void⏎"))["rules"] == "void"


@pytest.mark.parametrize("rules", ["tactical", "narrative", "void"])
async def test_the_same_form_edits_a_sheet_in_a_fight(path, rules):
    under(path, rules)
    async with running(path) as gm:
        gm.screen.select("hulk")
        await gm.type("Ehp⏎50⏎notes⏎Big⏎Slow<escape>")
        sheet = gm.session.fight["hulk"].sheet
        assert (sheet.hp, sheet.notes) == (50, "Big Slow")


async def test_items_are_one_line(path):
    keys = f"{VEX}items⏎frag grenade 2, advanced flash grenade 1<escape>"
    items = (await saved(path, keys))["crew"][0]["items"]
    assert [(slug(name), number) for name, number in items.items()] == [
        ("frag-grenade", 2),
        ("advanced-flash-grenade", 1),
    ]
