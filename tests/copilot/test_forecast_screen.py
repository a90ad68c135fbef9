import asyncio

import pytest

from tacship.files.encounters import encounter_file
from tacship.ui.screens.forecast import ForecastScreen
from tests.copilot.duels import NARRATIVE, VOID
from tests.ui.driver import running


async def opened(driver, path):
    file = encounter_file.EncounterFile(path)
    screen = ForecastScreen(file.begin(0), file.rules.name)
    driver.app.push_screen(screen)
    await driver.type("k")


async def finished(driver, tmp_path, text):
    path = tmp_path / "duel.toml"
    path.write_text(text, encoding="utf-8")
    await opened(driver, path)
    return await until(driver, "Margins hold", "not on file")


async def until(driver, *words):
    """Wait for work in the background to put any of these words on the screen."""
    async with asyncio.timeout(120):
        while not any(map((await driver.send()).__contains__, words)):
            await asyncio.sleep(0.05)
    return driver.text


async def test_it_shows_an_estimate_and_escape_cancels():
    async with running() as driver:
        home = driver.screen
        await opened(driver, encounter_file.find("mite-storm"))
        shown = await until(driver, "Refining")
        assert "Victory" in shown and "a typical run" not in shown
        await driver.type("<escape>")
        assert driver.screen is home


async def test_it_shows_the_result_and_scrolls(tmp_path):
    async with running(size=(60, 16)) as driver:
        text = await finished(driver, tmp_path, NARRATIVE)
        assert all(words in text for words in ("Victory", "Disabled", "esc back"))
        assert "Hull left" in await driver.type("j" * 20)


async def test_it_names_a_number_that_turns_out_to_be_missing(tmp_path):
    async with running() as driver:
        text = await finished(
            driver, tmp_path, VOID.replace("ac = 15", "").replace("hp = 1\n", "hp = 500\n")
        )
        assert "Hook's AC" in text and "Lark's AC" in text


async def test_t_and_b_show_the_logs_of_a_typical_run_and_a_bad_one(tmp_path):
    async with running() as driver:
        await finished(
            driver,
            tmp_path,
            NARRATIVE.replace("= 2, intimidate = 2", "= 11, intimidate = 11").replace(
                "bonus = 0", "bonus = -3"
            ),
        )
        typical = await driver.type("t")
        assert "A typical run: victory" in typical and "Ana: Taunt Enemy" in typical
        assert "A bad run: defeat" in await driver.type("<escape>b")


@pytest.mark.parametrize("keys", ["<ctrl+f>", ":forecast⏎"])
async def test_from_the_middle_of_a_fight_it_changes_nothing(keys):
    async with running("toll-at-vesper-gate") as driver:
        await driver.type(":damage ledger 1⏎ny")
        before = driver.session.fight, driver.session.save.step, driver.session.log()
        assert "Forecast from round 2" in await driver.type(keys)
        assert "It is round 2" in await until(driver, "Victory")
        await driver.type("<escape>")
        assert (driver.session.fight, driver.session.save.step, driver.session.log()) == before
