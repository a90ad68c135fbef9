"""The builder's hints, help and palette, and the mouse in it and in the deck editor."""

import tomllib

import pytest

from tests.ui.builder.mouse import drag, find, square, wheel, zone
from tests.ui.driver import running
from tests.ui.routes import on_screen

DECK = ["########", "#P.....#", "#......#", "#......#", "########"]
PARTY = """\
[ship]
name = "Kite"
level = 1
stations = ["pilot"]
deck = '''
{}
'''

[[crew]]
name = "Vex"
at = "C2"

[[crew]]
name = "Nima"
at = "G4"
"""
ENCOUNTER = """\
title = "Zed"
party = "crew.toml"

[[enemies]]
name = "Hulk"
level = 1
zone = 7
count = 2
"""
EDIT, LARGE = "/zed<escape>e", (140, 42)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "crew.toml").write_text(PARTY.format("\n".join(DECK)))
    (tmp_path / "z.toml").write_text(ENCOUNTER)
    return tmp_path


def read(path):
    return tomllib.loads(path.read_text())


def hints(gm):
    return " ".join(gm.lines[-2:])


async def test_the_hints_suit_the_entry():
    async with running() as gm:
        await gm.type(EDIT)
        assert "+ - level" in hints(gm) and " x " not in hints(gm)
        await gm.type("j")
        assert "x sit out" in hints(gm) and "X leave party" in hints(gm)
        await gm.type("x")
        assert "x bring back" in hints(gm)
        await gm.type("jj")
        assert "x remove" in hints(gm) and "+ - count" in hints(gm) and " X " not in hints(gm)


@pytest.mark.parametrize(
    ("key", "why"),
    [("<up>", "no map"), ("d", "no deck"), ("x", "needs its ship"), ("X", "shared party")],
)
async def test_a_key_that_is_not_hinted_says_why(key, why):
    async with on_screen("builder-narrative") as gm:
        assert "place" not in hints(gm) and "deck" not in hints(gm)
        assert why in await gm.type(key)


async def test_help_explains_a_key_and_the_palette_presses_it():
    async with running() as gm:
        assert "Take a member out" in await gm.type(EDIT + "?leave party")
        assert "sits out" in await gm.type("<escape>j<ctrl+p>sit out⏎")


@pytest.mark.parametrize("name", ["Hulk ×2", "Hulk 2"], ids=["entry", "token"])
async def test_a_click_selects_and_another_edits(name):
    async with running(size=LARGE) as gm:
        await gm.type(EDIT)
        assert "▶ Hulk" in await gm.click(name)
        await gm.click(name)
        assert type(gm.screen).__name__ == "FormScreen"


async def test_a_double_click_edits_though_the_map_shifts(folder):
    (folder / "z.toml").write_text(ENCOUNTER.replace("zone = 7", "zone = 30"))
    async with running() as gm:
        await gm.type(EDIT)
        point = find(gm, "Hulk 1")
        await gm.send(*drag(point), *drag(point))
        assert type(gm.screen).__name__ == "FormScreen" and not gm.app.screen_stack[1].unsaved


@pytest.mark.parametrize("size", [(80, 24), LARGE])
async def test_a_click_places_the_selected_one_in_this_encounter_only(folder, size):
    async with running(size=size) as gm:
        await gm.type(EDIT + "j")
        await gm.send(*drag(square(gm, "E3")))
        await gm.type("jj")
        await gm.send(*drag(zone(gm, 4)))
        await gm.type("s")
    assert read(folder / "z.toml")["positions"] == [{"name": "Vex", "at": "E3"}]
    assert read(folder / "z.toml")["enemies"][0]["zone"] == 4
    assert read(folder / "crew.toml")["crew"][0]["at"] == "C2"


async def test_a_dragged_token_moves_in_one_step_to_undo():
    async with running(size=LARGE) as gm:
        await gm.type(EDIT)
        await gm.send(*drag(*(square(gm, name) for name in ("G4", "E3", "B2"))))
        assert "▶ Nima" in gm.text and gm.screen.editor.get(("crew", 1, "at")) == "pilot"
        assert "Zed *" not in await gm.type("u")


async def test_a_place_that_will_not_do_is_refused():
    async with running(size=LARGE) as gm:
        await gm.type(EDIT)
        assert "Kite does not go on that map" in await gm.send(*drag(square(gm, "E3")))
        await gm.type("j")
        assert "no floor at A1" in await gm.send(*drag(square(gm, "A1")))
        assert "Vex does not go on that map" in await gm.send(*drag(zone(gm, 4)))
        assert "Nima is at G4" in await gm.send(*drag(square(gm, "C2"), square(gm, "G4")))
        assert not gm.screen.unsaved


async def test_a_click_places_a_ship_in_the_void():
    async with on_screen("builder-void") as gm:
        await gm.send(*drag(square(gm, "W17", left=find(gm, "┬─ Void")[0])))
        assert gm.screen.editor.get(("ship", "square")) == "W17"


async def test_a_click_on_a_card_selects_its_ship():
    async with on_screen("builder-narrative") as gm:
        assert "▶ Gulper" in await gm.click("Succ")


async def test_the_wheel_scrolls_the_sheet_and_the_maps(folder):
    tall = [*DECK[:-1], *[DECK[2]] * 20, DECK[-1]]
    (folder / "crew.toml").write_text(PARTY.format("\n".join(tall)))
    async with running() as gm:
        assert "25 █" not in await gm.type(EDIT)
        assert "25 █" in await gm.send(*wheel((5, 5), 25))
    async with on_screen("builder") as gm:
        assert "Hull ■" not in await gm.send(*wheel(find(gm, "Hull ■"), 2))


async def kept(gm, folder):
    await gm.type("⏎s")
    return read(folder / "crew.toml")["ship"]["deck"].split()


async def test_a_click_moves_the_deck_editors_cursor_and_paints_nothing():
    async with running() as gm:
        await gm.type(EDIT + "dw")
        await gm.send(*drag(square(gm, "E3")))
        assert gm.lines[0].startswith(" E3 floor")


async def test_a_drag_paints_its_whole_path_in_one_step_to_undo(folder):
    async with running() as gm:
        await gm.type(EDIT + "d<down><down><right>r")
        await gm.send(*drag(*(square(gm, name) for name in ("D2", "G2", "G3"))))
        await gm.send(*drag(square(gm, "B4"), square(gm, "E4")))
        await gm.type("u")
        assert await kept(gm, folder) == [DECK[0], "#P.~~~~#", "#~....~#", *DECK[3:]]


async def test_a_drag_can_draw_past_the_decks_edge(folder):
    async with running() as gm:
        await gm.type(EDIT + "dw")
        await gm.send(*drag(square(gm, "H1"), square(gm, "L1")))
        assert (await kept(gm, folder))[0] == "#" * 12


@pytest.mark.parametrize(("keys", "button"), [("", 1), ("wb", 1), ("w", 3)])
async def test_a_drag_marks_a_block(folder, keys, button):
    async with running() as gm:
        await gm.type(EDIT + "d" + keys)
        await gm.send(*drag(square(gm, "D2"), square(gm, "E3"), button=button))
        await gm.type("r")
        assert await kept(gm, folder) == [DECK[0], "#P.~~..#", "#..~~..#", *DECK[3:]]


async def test_a_large_deck_holds_still_under_the_mouse(folder):
    tall = [*DECK[:-1], *[DECK[2]] * 40, DECK[-1]]
    (folder / "crew.toml").write_text(PARTY.format("\n".join(tall)))
    async with running() as gm:
        await gm.type(EDIT + "d<down><down><right>r")
        await gm.send(*wheel((5, 5), 25))
        await gm.send(*drag(*(square(gm, name) for name in ("C35", "C36", "C37"))))
        rows = await kept(gm, folder)
        assert [number for number, row in enumerate(rows, 1) if "~" in row] == [3, 35, 36, 37]
