"""How many keys the commonest jobs take, in the example fight."""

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


async def test_one_key_rolls_initiative_for_all_the_enemies():
    async with running("cinder-rock") as gm:
        assert "Dreadwing's initiative" in await gm.type(":add 2 raider zone 12⏎i22⏎16⏎14⏎10⏎")
        await gm.type("*")
        rolled = {line.split(":")[0] for line in gm.report["log"] if ": initiative" in line}
        assert {"Dreadwing", "Raider 1", "Raider 2"} <= rolled


async def test_a_hero_point_works_at_the_question_after_the_total_too():
    async with running("cinder-rock") as gm:
        await gm.type(f"{BEGUN}:oruk: use strike dread!⏎26⏎H34⏎10⏎")
        assert gm["Oruk"]["hero_points"] == 0
        assert any("34 vs AC 24: critical hit" in line for line in gm.report["log"])


async def test_an_enemys_whole_suggested_turn_takes_3_keys():
    async with running("cinder-rock") as gm:
        await gm.type(f"{APP_ROLLS}:set table reactions off⏎{BEGUN}n")
        screen = await gm.type("g")
        assert all(f"{number}. " in screen for number in (1, 2, 3))
        await gm.type("⏎")
        assert gm["Dreadwing"]["actions"] == 0
        await gm.type("n")
        assert gm.report["active"] == "Nima"


async def test_evading_for_two_actions_takes_3_keys():
    async with running("cinder-rock") as gm:
        await gm.type(f"{BEGUN}3+⏎")
        assert gm["Vex"]["actions"] == 1
        # +2, and 1 more on the first turn of a pilot who was flying the ship.
        assert "Wayfarer: Evade +3 AC" in gm.text


async def test_a_rank_takes_one_key_more():
    async with running("cinder-rock") as gm:
        assert "actions 2 rank 3" in await gm.type(f"{BEGUN}nnn2+*")


async def test_ready_and_its_release_take_at_most_18_keys():
    ready, release = "eready str⏎", "l25 17⏎"
    assert len(keystrokes(ready + release)) <= 18
    async with running("knives-in-the-hold") as gm:
        await gm.type(f"{APP_ROLLS}:init gudrun 50 marek 49 sefa 2 wick 1⏎n")
        assert "readied Strike" in await gm.type(ready)
        assert "l release" in await gm.type("n")
        await gm.type(release)
        log = "\n".join(gm.report["log"])
        assert "Gudrun: Strike (Past Due) 25 vs AC 20: hit" in log
        assert "Override" not in log
        assert (gm.report["active"], gm["Gudrun"]["reaction"]) == ("Marek", False)


EXAMPLE_ROUND = (
    "vd⏎"  # reveal Dreadwing
    "i22⏎16⏎14⏎10⏎21⏎"
    "2⏎26⏎2"  # the free Evade, no Seek, Scan Target, and Lock On
    "nt428⏎3⏎"
    "nm2⏎2n9⏎134 35⏎n"  # the last n declines Hack Munition
    "v⏎x⏎2"
    "nmge⏎R17⏎"
    "n37⏎2+*16⏎"
    "n3⏎425 17⏎121 10⏎"
    "a2 r<tab>z12 i18⏎n"
)


async def test_the_example_round_takes_at_most_110_keys():
    assert len(keystrokes(EXAMPLE_ROUND)) <= 110
    async with running("cinder-rock") as gm:
        screen = await gm.type(EXAMPLE_ROUND)
        log = "\n".join(gm.report["log"])
        assert "34 vs AC 24: critical hit" in log
        assert "Override" not in log
        assert (gm.report["round"], gm.report["active"]) == (2, "Vex")
        assert (gm["Wayfarer"]["sp"], gm["Wayfarer"]["hp"], gm["Wayfarer"]["broken"]) == (7, 62, [])
        assert (gm["Dreadwing"]["sp"], gm["Dreadwing"]["hp"]) == (0, 111)
        assert gm["Dreadwing"]["broken"] == ["gunnery"]
        assert gm["Nima"]["at"] == "generator"
        assert gm["Raider 2"]["zone"] == 12
        assert "7/20" in screen and "62/77" in screen


async def test_a_grenade_with_two_typed_saves_and_its_damage_takes_at_most_12_keys():
    """From the thrower's turn: the action's key, Enter, then each total and its Enter."""
    keys = "9⏎12⏎25⏎16⏎"
    assert len(keystrokes(keys)) <= 12
    async with running("knives-in-the-hold") as gm:
        await gm.type(":init gudrun 40⏎n")
        await gm.type(keys)
        # Against DC 21, one fails and one succeeds.
        assert [gm[f"Cutthroat {number}"]["hp"] for number in (1, 2)] == [4, 12]
        assert gm["Gudrun"]["items"] == {"advanced frag grenade": 0}


async def test_the_arrows_aim_a_grenade_and_the_preview_warns_of_friends():
    async with running("knives-in-the-hold") as gm:
        await gm.type(":set gudrun at L3⏎:init gudrun 40⏎n:use frag at L6")
        assert "FRIENDS" not in gm.text
        screen = await gm.type("<up><up>")
        assert "use frag at L4" in screen
        assert "FRIENDS CAUGHT: Gudrun" in screen
