"""Text as a character sheet has it, and what happens to text that a form cannot take."""

import pytest

from tests.ui.builder.test_forms import HULK, TYPED, VEX, building, saved, under
from tests.ui.driver import running

THREE_BAD = f"{VEX}hp⏎lots<tab>high<tab>good<tab>"


@pytest.fixture
def path(tmp_path):
    made = tmp_path / "typed.toml"
    made.write_text(TYPED, encoding="utf-8")
    return made


async def test_each_bad_field_gives_its_own_reason(path):
    async with building(path) as gm:
        shown = await gm.type(THREE_BAD)
        assert "Still to mend: HP, AC and Fortitude." in shown
        assert "is not a whole number" not in shown
        assert "Fortitude: 'good' is not" in await gm.type("<shift+tab>")
        assert "AC: 'high' is not" in await gm.type("<shift+tab>")


async def test_escape_names_every_field_that_it_would_drop(path):
    async with building(path) as gm:
        shown = await gm.type(f"{THREE_BAD}<escape>")
        assert "leaves without what you typed in HP, AC and Fortitude." in shown


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("1d4 S", "1d4 slashing"),
        ("1d6+2 F", "1d6+2 fire"),
        ("1d6+2F", "1d6+2 fire"),
        ("1d8 B plus 1d6 So", "1d8 bludgeoning plus 1d6 sonic"),
        ("1d6 P", "1d6 piercing"),
    ],
)
async def test_a_strike_takes_a_sheets_letter_for_its_damage(path, typed, damage):
    keys = f"{VEX}skills⏎<tab>Knife +5 {typed}<escape>"
    strikes = (await saved(path, keys))["crew"][0]["strikes"]
    assert strikes == [{"name": "Knife", "attack": 5, "damage": damage}]


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("speed", "25 feet", 25),
        ("speed", "30 ft.", 30),
        ("class_dc", "DC 21", 21),
        ("items", "medpatch, frag grenade 2", {"medpatch": 1, "frag grenade": 2}),
        ("items", "medpatch x3, rope (2)", {"medpatch": 3, "rope": 2}),
    ],
)
async def test_a_field_takes_what_a_sheet_prints(path, key, typed, value):
    assert (await saved(path, f"{VEX}{key}⏎{typed}⏎<escape>"))["crew"][0][key] == value


async def test_feet_are_refused_where_speed_is_in_zones(path):
    async with building(path) as gm:
        assert "is not a whole number" in await gm.type(f"{HULK}speed⏎30 ft⏎")


async def test_a_ship_in_the_void_flies_in_feet(path):
    under(path, "void")
    assert (await saved(path, f"{HULK}speed⏎1,200 ft⏎<escape>"))["enemies"][0]["speed"] == 1200


async def test_a_line_typed_in_a_list_adds_its_entry(path):
    keys = f"{VEX}strikes⏎Laser Pistol +11 1d6+2 fire⏎Knife⏎<escape><escape>"
    assert (await saved(path, keys))["crew"][0]["strikes"] == [
        {"name": "Laser Pistol", "attack": 11, "damage": "1d6+2 fire"},
        {"name": "Knife"},
    ]


async def test_a_line_in_a_list_outlasts_a_refusal_and_one_escape(path):
    async with building(path) as gm:
        line = "Search › Knife +5 1d4 zzz"
        assert line in await gm.type(f"{VEX}strikes⏎Knife +5 1d4 zzz⏎")
        assert line in await gm.type("<escape>")
        assert "Find a key" in await gm.type("<escape>")


async def test_escape_skips_one_question_about_a_new_ship():
    async with running() as gm:
        assert "esc skip" in await gm.type("btactical⏎⏎⏎Vex⏎")
        shown = await gm.type("<escape>")
        assert "Frame" in shown
        assert "esc skip" in shown
        await gm.resize(140, 42)
        assert "it has no level or frame yet. Enter opens" in await gm.type("<escape>")


async def test_saving_to_play_leaves_the_notes_in_view(path):
    path.write_text(f'notes = "{"Dust. " * 20}Last words."\n{TYPED}', encoding="utf-8")
    async with building(path) as gm:
        shown = await gm.type("tDust⏎p")
        assert "Saved typed.toml" in shown
        assert "Last words." in shown
