"""Typing a character into the builder the way that a sheet prints it."""

import pytest

from tests.ui.builder.test_forms import TYPED, VEX, building, saved


@pytest.fixture
def path(tmp_path):
    made = tmp_path / "typed.toml"
    items = 'name = "Vex"\nitems = { "frag grenade" = 2 }'
    made.write_text(TYPED.replace('name = "Vex"', items), encoding="utf-8")
    return made


async def test_slots_need_no_commas(path):
    assert (await saved(path, f"{VEX}slots⏎4 4 3<escape>"))["crew"][0]["slots"] == [4, 4, 3]


@pytest.mark.parametrize(
    ("tail", "keys"),
    [
        ("2d8 fire automatic", {"damage": "2d8 fire", "traits": ["automatic"]}),
        ("2d8 fire 60 ft", {"damage": "2d8 fire", "increment": 60}),
        ("2d8 agile", {"damage": "2d8", "traits": ["agile"]}),
        ("agile", {"traits": ["agile"]}),
        (
            "2d8 fire plus 1d4 acid, range 30, automatic tracking 1",
            {"damage": "2d8 fire plus 1d4 acid", "increment": 30}
            | {"traits": ["automatic", "tracking 1"]},
        ),
    ],
)
async def test_a_strikes_line_takes_a_range_and_traits(path, tail, keys):
    file = await saved(path, f"{VEX}strikes⏎gun +12 {tail}⏎<escape><escape>")
    assert file["crew"][0]["strikes"] == [{"name": "gun", "attack": 12} | keys]


async def test_a_class_brings_its_numbers_and_items_read_as_words(path):
    async with building(path, (140, 42)) as gm:
        await gm.type(VEX)
        assert "frag grenade 2" in gm.text
        assert "Solar dice" not in gm.text
        await gm.type("class⏎solarian⏎")
        assert "Solar dice" in gm.text
        assert "Strength" in gm.text


async def test_a_search_for_board_finds_the_boarders(path):
    async with building(path) as gm:
        await gm.type("aboard")
        assert "Breach Trooper" in gm.text


async def test_slots_can_be_those_of_the_class(path):
    file = await saved(path, f"{VEX}level⏎3⏎<escape>⏎class⏎mystic⏎<escape>⏎slots⏎class<escape>")
    assert file["crew"][0]["slots"] == "class"


async def test_a_field_that_is_left_shows_its_start(path):
    async with building(path) as gm:
        assert "technomancer" in await gm.type(f"{VEX}class⏎technomancer⏎")


async def test_a_strikes_field_shows_that_it_has_more(path):
    async with building(path) as gm:
        await gm.type(f"{VEX}strikes⏎gun +12 2d8 fire 60 ft⏎")
        assert "gun +12 2d8 fire…" in await gm.type("<escape>")
