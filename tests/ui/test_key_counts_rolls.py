"""How many keys the commonest rolls take, in the example fight."""

from tests.ui.driver import keystrokes, running

APP_ROLLS = ":set table rolls app⏎"
BEGUN = ":reveal dread⏎:init vex 22 dread 21 nima 16 tikk 14 oruk 10⏎n"


async def test_an_enemy_attack_with_the_apps_dice_takes_2_keys():
    keys = "1⏎"
    assert len(keystrokes(keys)) <= 2
    async with running("cinder-rock") as gm:
        await gm.type(f"{APP_ROLLS}:set table reactions off⏎{BEGUN}n:move 2⏎")
        await gm.type(keys)
        assert any("Polarizing Beam (Wayfarer)" in line for line in gm.report["log"])
        assert gm["Dreadwing"]["actions"] == 1


async def test_with_the_apps_dice_the_enemies_initiative_takes_no_key():
    async with running("cinder-rock") as gm:
        await gm.type(f"{APP_ROLLS}:add 2 raider zone 12⏎i22⏎16⏎14⏎10⏎")
        rolled = {line.split(":")[0] for line in gm.report["log"] if ": initiative" in line}
        assert {"Dreadwing", "Raider 1", "Raider 2"} <= rolled


async def test_a_hero_point_on_the_total_just_entered_takes_at_most_5_keys():
    keys = "H28⏎"
    assert len(keystrokes(keys)) <= 5
    async with running("cinder-rock") as gm:
        await gm.type(f"{BEGUN}:use juke dread 15⏎")
        await gm.type(keys)
        assert gm["Vex"]["hero_points"] == 0
        [juke] = [line for line in gm.report["log"] if line.startswith("Vex: Juke")]
        assert "28 vs" in juke
        assert juke.endswith(": success")
