"""A fight played from the keyboard."""

from tests.ui.driver import running

BEGUN = ":reveal dread⏎:init vex 22 dread 21 nima 16 tikk 14 oruk 10⏎n"


async def test_the_preview_says_what_enter_will_do_and_changes_nothing():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + "dus 35")
        assert "SP 20 → 0, Hull 77 → 62" in screen
        assert gm["Wayfarer"]["hp"] == 77
        assert "Hull 77 → 62" not in await gm.type("<escape>")


async def test_the_preview_lights_an_area_without_needing_colour():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + ":set dread zone 3⏎nnnnearea-fire")
        lit = [line.partition("»")[2].split()[0] for line in screen.split("\n") if "»" in line]
        assert lit == ["3", "2"]


async def test_a_refused_line_stays_and_can_be_overridden():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + "m9⏎")
        assert "move 9" in screen and "can move 3 zones" in screen
        await gm.type("!⏎")
        assert gm["Wayfarer"]["zone"] == 14


async def test_questions_come_one_at_a_time_and_are_one_undo_step():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + ":set table reactions off⏎:set dread zone 4⏎n1⏎")
        assert "attack +15 vs AC 22" in screen  # 24, less 2 for being behind
        assert "electricity damage" in await gm.type("25⏎")
        assert "attack +15" in await gm.type("<backspace>")
        await gm.type("⏎12⏎")
        assert gm["Wayfarer"]["sp"] == 8
        await gm.type("u")
        assert (gm["Wayfarer"]["sp"], gm["Dreadwing"]["actions"]) == (20, 3)
        await gm.type("U")
        assert gm["Wayfarer"]["sp"] == 8


async def test_a_reaction_is_offered_and_one_key_takes_it():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + ":set dread zone 4⏎n123 9⏎")
        assert "Nima: Hack Munition" in screen
        assert "First answer this" in await gm.type("14⏎")
        await gm.type("y27⏎")  # A success takes 2 off the 23, against AC 22.
        assert (gm["Wayfarer"]["sp"], gm["Nima"]["reaction"]) == (20, False)


async def test_hull_integrity_is_asked_for_when_its_turn_comes():
    async with running("cinder-rock") as gm:
        assert "Compromised ●○○○○○○○○○ 1" in await gm.type(BEGUN + "ndus 200⏎")
        assert "Hull Integrity, flat check vs DC 11" in await gm.type("nnnnn")
        assert "Hull Integrity, flat check" in await gm.type("<escape>n")
        await gm.type("5⏎")
        assert gm["Wayfarer"]["conditions"]["compromised"] == 2
        assert gm.report["active"] == "Dreadwing"


async def test_an_unclear_target_is_asked_for():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + ":add 2 raider zone 6 init 1⏎ejuke 30⏎")
        assert "Juke: which target" in screen
        await gm.type("raider-2⏎")
        assert "off-guard" in gm["Raider 2"]["conditions"]


async def test_arrows_pick_a_square_or_a_zone():
    async with running("cinder-rock") as gm:
        assert "move P4" in await gm.type(BEGUN + "m<left><left>")
        await gm.type("⏎nm<up><up>⏎")
        assert (gm["Vex"]["square"], gm["Vex"]["actions"]) == ("P4", 2)
        assert gm["Dreadwing"]["zone"] == 3


async def test_tab_completes_and_cycles_and_up_recalls():
    async with running("cinder-rock") as gm:
        assert "› damage Dreadwing".lower() in await gm.type(":dam<tab>dr<tab>")
        await gm.type("5⏎:<up>⏎")
        assert gm["Dreadwing"]["sp"] == 22
        assert "› cond us off-guard" in await gm.type("cus off<tab>")
        assert "› cond us off-kilter" in await gm.type("<tab>")


async def test_selecting_shows_a_sheet_and_its_digits_act_for_it():
    async with running("cinder-rock") as gm:
        assert "Nima, scanners" in await gm.type("jj")
        assert "Vex, pilot" in await gm.type("<up>")
        assert "vex: use evade" in await gm.type("3")
        assert "Dreadwing, level 8" in await gm.click("Dreadwing")


async def test_tab_and_z_bring_up_the_whole_log():
    async with running("cinder-rock") as gm:
        assert "Vex: initiative 22" not in await gm.type(BEGUN + "nnn")
        assert "Vex: initiative 22" in await gm.type("<shift+tab>z")
        assert "Deck: Wayfarer" in await gm.type("<escape>")


async def test_help_finds_a_rule():
    async with running("cinder-rock") as gm:
        assert "Enlarge the pane" in await gm.type("?")
        assert "-2 circumstance to attacks" in await gm.type("off-kil")
        assert "Deck: Wayfarer" in await gm.type("<escape>")


async def test_the_palette_takes_a_burst_of_keys():
    async with running("cinder-rock") as gm:
        await gm.type("<ctrl+p>damage⏎us 5⏎")
        assert gm["Wayfarer"]["sp"] == 15


async def test_the_theme_switches_and_is_remembered():
    def background(gm):
        return next(iter(gm.strips[3])).style.bgcolor.triplet

    async with running("cinder-rock") as gm:
        assert max(background(gm)) < 64
        await gm.type("<ctrl+t>")
        assert min(background(gm)) > 192
    async with running() as gm:
        assert min(background(gm)) > 192


async def test_a_fight_with_only_names_is_playable(tmp_path):
    path = tmp_path / "names.toml"
    path.write_text('[[crew]]\nname = "Ash"\n[[enemies]]\nname = "Hulk"\n')
    async with running(path) as gm:
        screen = await gm.type("i15⏎10⏎nmgun⏎estrike 19 7⏎")
        assert "Hulk's AC" in screen
        assert "Hulk 7 dmg" in await gm.type("18⏎")
        assert gm["Hulk"]["ac"] == 18


async def test_an_answer_is_previewed_past_the_dice_that_the_app_has_already_rolled():
    async with running("lantern-duel", (140, 42)) as gm:
        text = await gm.type("i⏎12⏎17")
        assert "Tolliver: initiative 17" in text and "rolls 1d20" not in text


async def test_a_suggested_turn_keeps_each_result_in_view_on_a_small_screen():
    async with running("cinder-rock") as gm:
        await gm.type(":set dread zone 4⏎:init dread 50⏎vdread⏎ng")
        screen = await gm.type("<tab>2⏎")
        assert "Suggested" in screen and "Will 2 vs DC 23: critical failure" in screen


async def test_a_reaction_is_offered_with_the_roll_and_its_whole_rule():
    async with running("glasswing-duel") as gm:
        screen = await gm.type(":init silk 50⏎n:use needle us 25 !⏎")
        assert "25 vs AC 22: hit" in screen and "skips the shields" in screen


async def test_a_critical_asks_for_the_doubled_total():
    async with running("cinder-rock") as gm:
        screen = await gm.type(":init dread 50⏎n1 40⏎")
        assert "Type the total after doubling: 2d8+8" in " ".join(screen.split())


async def test_an_action_that_adds_nothing_says_so_before_it_is_taken():
    async with running("cinder-rock") as gm:
        assert "or +3 for ◆◆" in await gm.type(":init vex 50⏎n")
        assert "had that already" not in await gm.type("3")
        assert "had that already" in await gm.type("⏎3")


async def test_notes_too_long_for_the_screen_are_in_the_help():
    async with running("knives-in-the-hold") as gm:
        assert "? has the rest" in gm.text
        assert "WHO due airlock" in " ".join((await gm.type("?<down>")).replace("│", "").split())


async def test_the_help_finds_an_enemys_own_ability():
    async with running("the-gulpers-wake") as gm:
        assert "▶ Engulf" in await gm.type("?engulf")


async def test_a_weapon_that_calls_for_a_save_shows_the_chance_that_it_fails():
    async with running("ember-wake", (140, 42)) as gm:
        # Dexterity +1 against DC 17 fails on 1 to 15.
        await gm.type(":set cinderjack square T20⏎:set fenn at missile⏎:init fenn 50⏎nnn")
        assert "Dex DC 17 75% fail" in gm.text
        assert "vs DC 17 · 75% fail" in await gm.type("1")


async def test_a_reason_too_long_for_its_row_keeps_its_end():
    async with running("cinder-rock", (80, 32)) as gm:
        assert "Juke              ✕ …is undetected" in gm.text
        assert "✕ …is 4 zones away" in await gm.type("vdread⏎")
        assert "✕ nothing larger" in gm.text


async def test_a_refused_answer_keeps_its_own_choices():
    async with running("the-gulpers-wake") as gm:
        screen = await gm.type(":oda: use taunt-enemy !⏎⏎")
        assert "✕ Which enemy" in screen
        assert " tab gulper " in screen


async def test_a_number_that_is_asked_for_is_not_mistaken_for_a_total():
    async with running("cinder-rock") as gm:
        screen = await gm.type(":add Hulk zone 4⏎:oruk: use area-fire hulk !⏎⏎⏎")
        assert "Type Hulk's Reflex as it stands on the sheet" in screen
