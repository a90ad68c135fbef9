import asyncio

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
    async with asyncio.timeout(60):
        while "Playing both sides" in await driver.send():
            await asyncio.sleep(0.02)
    return driver.text


async def test_it_shows_progress_and_escape_cancels():
    async with running() as driver:
        home = driver.screen
        await opened(driver, encounter_file.find("mite-storm"))
        assert "500 times" in driver.text
        await driver.type("<escape>")
        assert driver.screen is home


async def test_it_shows_the_result_and_scrolls_to_the_end(tmp_path):
    async with running(size=(60, 16)) as driver:
        text = await finished(driver, tmp_path, NARRATIVE)
        assert all(words in text for words in ("Victory", "Disabled", "esc back"))
        assert "Abilities left out" in await driver.type("<pagedown>" * 5)


async def test_it_names_every_number_that_turns_out_to_be_missing(tmp_path):
    async with running() as driver:
        text = await finished(
            driver, tmp_path, VOID.replace("ac = 15", "").replace("hp = 1\n", "hp = 500\n")
        )
        assert "Hook's AC" in text and "Lark's AC" in text
