"""Opening actions, suggested turns and questions: each has a way out, and `n` spoils none."""

import pytest

from tests.ui.driver import running

INITIATIVE = "vd⏎i22⏎16⏎14⏎10⏎21⏎"
FOES_TURN = f"{INITIATIVE}nn"
OPENINGS = "Free actions"


@pytest.mark.parametrize(
    "keys",
    [
        INITIATIVE,
        ":init vex 22 dread 21 nima 16 tikk 14 oruk 10⏎",
        ":init vex 22 dread 21⏎i16⏎14⏎10⏎",
        "i22⏎16⏎<escape>:init tikk 14 oruk 10 dread 21⏎",
    ],
    ids=["asked", "typed", "typed then asked", "asked then typed"],
)
async def test_the_opening_actions_are_listed_however_initiative_was_entered(keys):
    async with running("cinder-rock") as gm:
        screen = await gm.type(keys)
        assert OPENINGS in screen and "Vex   Evade" in screen


async def test_only_the_ticked_opening_actions_are_played():
    async with running("cinder-rock") as gm:
        assert "n begins" in await gm.type(f"{INITIATIVE}2<down> ⏎")
        played = [
            line.partition(" (")[0] for line in gm.report["log"] if ": initiative" not in line
        ]
        assert {"Vex: Evade", "Oruk: Lock On"} <= set(played)
        assert not any(line.startswith("Nima") for line in played)


async def test_the_opening_actions_can_be_left_and_brought_back():
    async with running("cinder-rock") as gm:
        assert OPENINGS not in await gm.type(f"{INITIATIVE}<escape>")
        assert OPENINGS in await gm.type("i")
        await gm.type("n")
        assert (gm.report["round"], gm["Wayfarer"]["conditions"]) == (1, {})


async def test_a_pasted_script_is_not_interrupted_by_the_opening_actions():
    async with running("cinder-rock") as gm:
        await gm.paste("init vex 22 dread 21 nima 16 tikk 14 oruk 10\nvex: use evade")
        assert "Pasted › vex: use evade" in await gm.type("⏎")


@pytest.mark.parametrize("keys", ["g", "g<tab>"], ids=["the first line", "a later line"])
async def test_n_does_not_land_in_a_suggested_line(keys):
    async with running("cinder-rock") as gm:
        await gm.type(FOES_TURN + keys)
        line = gm.lines[-2]
        await gm.type("n")
        assert "Suggested" in line and gm.lines[-2] == line


async def test_n_does_not_land_in_a_pasted_line():
    async with running("cinder-rock") as gm:
        await gm.paste("note one\nnote two")
        await gm.type("n⏎n⏎")
        assert gm.report["log"] == ["Note: one", "Note: two"]


async def test_a_played_suggestion_stops_for_a_players_reaction_and_then_goes_on():
    async with running("cinder-rock") as gm:
        assert "attack +15" in await gm.type(f"{FOES_TURN}g⏎")
        assert "Nima: Hack Munition?" in await gm.type("25⏎")
        assert "attack +10" in await gm.type("n7⏎")
        assert "? help" in await gm.type("11⏎")
        assert (gm["Dreadwing"]["actions"], gm["Wayfarer"]["sp"]) == (0, 20 - 7)


async def test_a_suggestion_can_be_taken_edited_or_skipped_a_line_at_a_time():
    async with running("cinder-rock") as gm:
        await gm.type(f"{FOES_TURN}g<backspace>1⏎")
        assert (gm["Dreadwing"]["zone"], gm["Dreadwing"]["actions"]) == (1 + 1, 2)
        assert "Suggested" in await gm.type("<escape>")
        assert "? help" in await gm.type("<tab>11⏎")
        assert gm["Dreadwing"]["actions"] == 1


async def test_cancelling_a_question_stops_the_rest_of_a_suggestion_from_playing():
    async with running("cinder-rock") as gm:
        assert "Suggested" in await gm.type(f"{FOES_TURN}g⏎<escape>")
        assert "? help" in await gm.type("<ctrl+c>")
        assert gm["Dreadwing"]["actions"] == 2


async def test_backing_up_to_a_yes_or_no_question_leaves_it_empty():
    async with running("cinder-rock") as gm:
        assert "damage" in await gm.type(f"{FOES_TURN}m2⏎1⏎25⏎n")
        await gm.type("<backspace>")
        assert gm.lines[-2].rstrip().endswith("Hack Munition? y/N ›")
        assert "Hack Munition" in await gm.type("y") and "y/N" not in gm.text


async def test_a_walk_that_is_too_far_offers_the_part_that_fits():
    async with running("cinder-rock") as gm:
        # With one action left, Vex has one Stride of 25 feet.
        assert "< stop at M3" in await gm.type(f"{INITIATIVE}n3+⏎mgenerator⏎")
        await gm.type("<⏎")
        assert gm["Vex"]["actions"] == 0
        assert any("(25 ft" in line for line in gm.report["log"])


async def test_the_line_has_textuals_editing_keys():
    async with running("cinder-rock") as gm:
        await gm.type(":note one two<ctrl+shift+left>three<home><ctrl+right>just ⏎")
        assert gm.report["log"] == ["Note: just one three"]


async def test_any_of_textuals_themes_can_be_chosen_and_is_remembered():
    async with running("cinder-rock") as gm:
        await gm.type("<ctrl+p>theme⏎nord⏎")
        assert gm.app.theme == "nord"
    async with running() as gm:
        assert next(iter(gm.strips[-3])).style.bgcolor.name == "#2e3440"


@pytest.mark.parametrize(("keys", "line"), [("1⏎nnnn", "› n"), ("1⏎25⏎mpd", "y/N ›")])
async def test_keys_from_habit_do_not_pile_up_at_a_question(keys, line):
    async with running("cinder-rock") as gm:
        assert "First answer this" in await gm.type(f"{FOES_TURN}m2⏎{keys}")
        assert gm.lines[-2].rstrip().endswith(line)


async def test_the_palette_replaces_a_line_but_not_a_question():
    async with running("cinder-rock") as gm:
        assert "› heal" in await gm.type("dus 5<ctrl+p>heal⏎")
        assert "First finish this" in await gm.type("<escape>i22⏎<ctrl+p>")


async def test_one_star_leaves_the_rest_of_a_played_suggestion_to_the_app():
    async with running("cinder-rock") as gm:
        assert "? help" in await gm.type(f":set table reactions off⏎{FOES_TURN}g⏎*")
        assert gm["Dreadwing"]["actions"] == 0
        assert "attack +5" in await gm.type(":dread: use polarizing-beam us!⏎")


async def test_a_played_suggestion_stops_when_its_target_falls():
    async with running("cinder-rock") as gm:
        await gm.type(f":set table reactions off⏎{FOES_TURN}g⏎25⏎100⏎")
        assert (gm["Wayfarer"]["hp"], gm["Dreadwing"]["actions"]) == (0, 1)
        assert "Suggested ›" in gm.lines[-2]
