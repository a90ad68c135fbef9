"""Clocks, goals and events on the GM's screen and the players'."""

import pytest

from tacship import rules
from tacship.ui.board.large_text import enlarged
from tests.ui.driver import running
from tests.ui.test_painting import assert_snapshot

SAY = "Two contacts drop out of the belt, running dark and hot."
SCENE = """\
ship = { name = "Lark" }
crew = [{ name = "Ash" }]
enemies = [{ name = "Hulk", hp = 9 }]
clocks = [{ name = "Jump Drive", size = 4, start = 1 }, { name = "Trap", size = 6, hidden = true }]
goals = [
    { name = "Get away", when = "jump drive full", xp = 80 },
    { name = "Spare the spy", result = "bonus", hidden = true },
]
events = [{ when = "trap full", say = "SAY", do = ["note a", "note b", "note c", "note d"] }]
"""
SPRING = ":tick trap 6⏎"
SIZES = [(80, 24), (140, 42)]


@pytest.fixture
def scene(tmp_path):
    def written(ruleset="tactical", say=SAY, text=SCENE):
        path = tmp_path / "scene.toml"
        path.write_text(f'rules = "{ruleset}"\n' + text.replace("SAY", say), encoding="utf-8")
        return path

    return written


def lit(gm):
    top = (segment for strip in gm.strips[:4] for segment in strip)
    return [each.text for each in top if each.style and each.style.reverse]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("ruleset", rules.NAMES)
async def test_the_gm_sees_them_all_and_the_players_only_the_public_ones(scene, ruleset, size):
    async with running(scene(ruleset), size) as gm:
        for text in ("Jump Drive ●○○○ 1/4", "0/6 (hidden)", "Win: Get away", "spy (hidden)"):
            assert text in gm.text
        assert "▸ trap full" in gm.text
        theirs = await gm.type("p")
        assert all(row in theirs for row in enlarged("1/4"))
        assert "Get away" in theirs
        assert not any(secret in theirs for secret in ("Trap", "spy", "contacts", "80"))


@pytest.mark.parametrize(
    ("name", "keys", "size"), [("goals", "", (80, 24)), ("goals-players", "p", (140, 42))]
)
async def test_snapshot(scene, name, keys, size):
    async with running(scene(), size) as gm:
        assert_snapshot(await gm.type(SPRING + keys), name, size)


async def test_the_players_get_large_letters_where_there_is_room(scene):
    async with running(scene(), (140, 42)) as gm:
        theirs = await gm.type("p")
        assert all(row in theirs for row in (*enlarged("Jump Drive"), *enlarged("Get away")))


async def test_the_players_clocks_stay_large_beside_several_goals(scene):
    async with running(scene()) as gm:
        await gm.type(":clock Air 5⏎:clock Heat 6⏎")
        await gm.type("".join(f":goal Recover the {each} crate bonus⏎" for each in "abc"))
        theirs = await gm.type("p")
        assert all(row in theirs for text in ("1/4", "0/5", "0/6") for row in enlarged(text))
        assert "Recover the c crate" in theirs


async def test_they_take_no_room_until_there_are_any(scene):
    async with running(scene(text='ship = { name = "Lark" }')) as gm:
        assert gm.lines[2].startswith("╭")
        await gm.type(":clock Fuse 3⏎")
        assert gm.lines[2].strip() == "Fuse ○○○ 0/3"
        assert gm.lines[3].startswith("╭")


async def test_many_keep_to_two_rows_and_the_list_has_them_all(scene):
    async with running(scene()) as gm:
        await gm.type("".join(f":clock Fuse{letter} 3⏎" for letter in "abcdefghijklmnop"))
        assert "more: ctrl+g" in gm.lines[3]
        assert gm.lines[4].startswith("╭")
        assert "more" in await gm.type("p")
        shown = await gm.type("x<ctrl+g>trap full")
        assert all(text in shown for text in ("When: trap full", "Do: note d", "Two contacts"))


async def test_the_list_starts_the_command_for_each(scene):
    async with running(scene()) as gm:
        await gm.click("Jump Drive")
        await gm.type("⏎2⏎<ctrl+g>spare⏎⏎")
        assert gm.report["clocks"]["Jump Drive"] == 3
        assert gm.report["goals"]["Spare the spy"]
        assert SAY in await gm.type("<ctrl+g>contacts⏎⏎")


async def test_a_clock_that_moves_and_a_goal_that_is_met_are_lit(scene, monkeypatch):
    monkeypatch.setattr("tacship.ui.widgets.flash.SECONDS", 600)
    async with running(scene()) as gm:
        await gm.type(":tick jump⏎")
        assert lit(gm) == ["Jump Drive", "2/4"]
        await gm.type("u")
        assert lit(gm) == []
        await gm.type(":goal spare⏎")
        assert lit(gm) == ["✓ Bonus: Spare the spy"]


@pytest.mark.parametrize("size", SIZES)
async def test_text_to_read_aloud_stays_through_later_keys_until_escape(scene, size):
    async with running(scene(), size) as gm:
        assert f"│ {SAY}" in await gm.type(SPRING)
        assert f"│ {SAY}" in await gm.type(":tick jump⏎")
        assert gm.report["clocks"]["Jump Drive"] == 2
        assert f"│ {SAY}" in await gm.type("p")
        assert "Read aloud" not in await gm.type("x<escape>")


@pytest.mark.parametrize("line", ["u", ":decline⏎"])
async def test_taking_an_event_back_takes_its_text_off_both_screens(scene, line):
    async with running(scene()) as gm:
        assert "Read aloud" not in await gm.type(SPRING + line)
        assert SAY not in await gm.type("p")


async def test_a_long_text_can_be_read_whole_and_then_gives_the_panes_back(scene):
    words = [f"[b]w{number}" for number in range(240)]
    async with running(scene(say=" ".join(words))) as gm:
        pages = [await gm.type(SPRING), *[await gm.type("<pagedown>") for _ in range(3)]]
        assert "pgdn has the rest" in pages[0]
        assert set(words) <= set(" ".join(pages).split())
        assert "Sensors" in await gm.type(":")


async def test_the_outcome_gives_each_foes_fate_and_the_xp(scene):
    async with running(scene()) as gm:
        await gm.type(":damage hulk 5⏎:tick jump 3⏎⏎")
        box = gm.text.partition("Outcome")[2].partition("╰")[0]
        assert all(text in box for text in ("(Get away)", "at large", "Get away: 80 XP"))
        # Escape would skip the offer to carry.
        assert "esc closes" not in gm.text
