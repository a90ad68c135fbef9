"""What the phone and the TV show, and how they can be used."""

import re

from playwright.async_api import expect

from tests.web.browser.chromium import TV, VEX_TO_ACT, room

MARKUP = "<img src=x onerror=alert(1)>"
SMALL_BUTTONS = """() => [...document.querySelectorAll("button")]
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.ariaLabel ?? each.textContent)"""
OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.className || each.tagName)"""
CUT_OFF = OVERFLOWING.replace("Width", "Height")


def encounter(tmp_path, name, deck):
    path = tmp_path / "fight.toml"
    path.write_text(
        f"""
        [ship]
        name = "{name} II"
        frame = "explorer"
        level = 3
        stations = [{{ kind = "pilot" }}]
        deck = '''\n{deck}\n'''
        [[crew]]
        name = "{name}"
        at = "pilot"
        [[enemies]]
        name = "Hulk"
        [[goals]]
        name = "{name} wins"
        """,
        encoding="utf-8",
    )
    return path


async def test_a_name_that_looks_like_markup_is_shown_as_text(tmp_path):
    async with room(encounter(tmp_path, MARKUP, "#####\n#.P.#\n#####"), "i20⏎10⏎n") as table:
        phone, tv = await table.seated(MARKUP), await table.tv()
        for tab in ("Maps", "Ship", "Crew", "Log"):
            await phone.tap(tab)
            await expect(phone.page.get_by_role("main")).to_contain_text(MARKUP)
            assert await phone.page.locator("img").count() == 0
            assert await phone.page.evaluate(OVERFLOWING, "html, header, main, footer") == []
        await expect(tv.get_by_role("main")).to_contain_text(f"{MARKUP} wins")
        assert await tv.locator("img").count() == 0


async def test_the_largest_deck_is_dragged_zoomed_and_tapped(tmp_path):
    rows = ["#" * 100, *[f"#{'.' * 98}#"] * 58, "#" * 100]
    rows[40] = f"#{'.' * 69}P{'.' * 28}#"
    async with room(encounter(tmp_path, "Ash", "\n".join(rows)), "i20⏎10⏎n") as table:
        ash = await table.seated("Ash")
        await ash.open("Move")
        await ash.tap("Zoom in")
        picture = ash.dialog.locator(".frame svg")
        box, before = await picture.bounding_box(), await picture.get_attribute("viewBox")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await ash.page.mouse.move(x + 150, y)
        await ash.page.mouse.down()
        await ash.page.mouse.move(x - 150, y, steps=3)
        await ash.page.mouse.up()
        await expect(picture).not_to_have_attribute("viewBox", before)
        await expect(ash.button("Pick a square")).to_be_disabled()

        # The pilot's station is at BS41.
        await ash.tap_square("CC41")
        await expect(ash.dialog).to_contain_text("Ash moves to CC41 (50 ft")
        await ash.tap("Square left")
        await expect(ash.dialog).to_contain_text("Ash moves to CB41 (45 ft")


async def test_a_screen_reader_and_a_thumb_can_use_the_phone():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        vex = await table.seated("Vex")
        page, evade = vex.page, vex.button("Evade")
        await expect(vex.button("Stick to Cover")).to_have_accessible_name(
            re.compile("Not now: nothing larger is in this zone")
        )
        await evade.focus()
        place = await evade.bounding_box()
        await table.gm.type("n")
        await expect(page.locator("#news")).to_contain_text("Contact 1's turn")
        await expect(evade).to_be_focused()
        assert await evade.bounding_box() == place

        await page.keyboard.press("Enter")
        await expect(vex.dialog).to_contain_text("not Vex's turn")
        await page.keyboard.press("Escape")
        await expect(evade).to_be_focused()

        await table.gm.type("u")
        await vex.open("Juke")
        await expect(vex.button("20")).to_be_visible()
        assert await page.evaluate(SMALL_BUTTONS) == []
        await vex.tap("Close", "Maps")
        await expect(page.get_by_role("region", name="Deck")).to_contain_text("Vex at R4")
        sensors = page.get_by_role("region", name="Sensors")
        await expect(sensors).to_contain_text("Contact 1 in zone 1, 4 away, heading up")
        assert await page.evaluate(SMALL_BUTTONS) == []


async def test_the_tv_shows_the_active_players_actions_and_never_scrolls():
    async with room("cinder-rock", VEX_TO_ACT) as table:
        tv = await table.tv()
        await expect(tv.get_by_role("region", name="Vex: actions")).to_contain_text("Juke")
        await table.gm.type("nn")
        await expect(tv.get_by_role("region", name="Nima: actions")).to_contain_text("Scan Target")
        await expect(tv.locator("body")).not_to_contain_text("Dreadwing")
        for width, height in (TV, (1280, 720)):
            await tv.set_viewport_size({"width": width, "height": height})
            await tv.wait_for_function(f"() => ({CUT_OFF})('html, main, .fitted').length === 0")
            assert await tv.evaluate(OVERFLOWING, "html, main, .fitted") == []


async def test_a_player_sees_their_roll_while_the_others_have_yet_to_roll():
    async with room("cinder-rock", "vdread⏎") as table:
        vex = await table.seated("Vex")
        await expect(vex.button("Stick to Cover").locator(".why")).to_contain_text("nothing larger")
        await table.gm.type("i")
        await vex.tap("3", "Send 3")
        await expect(vex.latest).to_contain_text(f"die 3, total {3 + 13}")


async def test_the_banner_and_the_key_of_a_flight_fit_a_phone():
    async with room("ember-wake", "i20⏎18⏎16⏎14⏎12⏎11⏎9⏎5⏎t15⏎9⏎n") as table:
        odile = await table.seated("Odile")
        await expect(odile.page.get_by_role("main")).not_to_contain_text("no actions")
        await table.gm.type(":set heron speed 800⏎")
        await odile.open("Move the ship")
        key = odile.dialog.locator(".key span")
        await expect(key).to_have_text(["≤200 ft", "≤400 ft", "≤600 ft", "≤800 ft"])
        await odile.tap("Close")
        await table.gm.type("nn")
        await expect(odile.header).to_contain_text("ft of movement")
        for too_large in (OVERFLOWING, CUT_OFF):
            assert await odile.page.evaluate(too_large, ".turn-banner > *") == []

        await odile.tap("End turn")
        await expect(odile.dialog).to_contain_text("Action ready")
        await expect(odile.dialog.get_by_text("End turn")).to_have_count(1)


async def test_a_number_of_actions_has_one_colour_for_everyone():
    async with room("knives-in-the-hold") as table:
        sefa = await table.seated("Sefa")
        await sefa.open("Move")
        await expect(sefa.dialog.locator(".key .band-2")).to_have_text("◆◆◆")


async def test_the_header_has_conditions_and_doors_push_no_button_out_of_sight():
    keys = ":set sefa at Q4⏎:cond sefa frightened 2⏎:init sefa 99⏎i*<escape>n"
    async with room("knives-in-the-hold", keys) as table:
        sefa = await table.seated("Sefa")
        await expect(sefa.header).to_contain_text("frightened 2")
        await expect(sefa.button("Open door P5")).to_be_visible()
        await expect(sefa.button("Hero Point")).to_be_in_viewport(ratio=1)
