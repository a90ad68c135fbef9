"""Remake the pictures of the players' phones and TV: python -m screenshots.pages

It needs the `dev` extra and Chromium, and looks most like a phone with the Roboto font.
"""

import asyncio
import base64
import os
import tempfile
from pathlib import Path

from playwright.async_api import expect

from screenshots.make import FIRST_ROUND
from tests.web.browser.chromium import room

FOLDER = Path(__file__).parent
_ROW = "display: inline-flex; gap: 20px; padding: 20px; background: #1b2230"
_PHONE = "width: 360px; border: 6px solid #000; border-radius: 22px"


async def picture_of(phone):
    await expect(phone.page.locator("button:active")).to_have_count(0)
    return await phone.page.screenshot(animations="disabled")


async def side_by_side(page, pictures, path):
    sources = (f"data:image/png;base64,{base64.b64encode(each).decode()}" for each in pictures)
    images = "".join(f'<img style="{_PHONE}" src="{source}">' for source in sources)
    await page.goto("about:blank")
    await page.set_content(f'<div style="{_ROW}">{images}</div>')
    await page.locator("div").screenshot(path=path)


async def shoot():
    # The two raiders go before Vex.
    async with room("cinder-rock", FIRST_ROUND + "nnn") as table:
        vex, tv = await table.seated("Vex"), await table.tv()
        await tv.screenshot(path=FOLDER / "tv.png", animations="disabled")
        pictures = [await picture_of(vex)]

        await vex.open("Juke")
        await vex.tap("Dreadwing", "17")
        await expect(vex.button("Send 17")).to_be_enabled()
        pictures.append(await picture_of(vex))
        await table.send(vex, "Send 17")

        await vex.open("Move")
        await vex.tap("Scanners")
        await expect(vex.dialog).to_contain_text("Vex moves")
        pictures.append(await picture_of(vex))

        await vex.tap("Close", "Maps")
        await vex.page.get_by_role("region", name="Sensors").evaluate("map => map.scrollIntoView()")
        pictures.append(await picture_of(vex))
        await side_by_side(tv, pictures, FOLDER / "phones.png")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TACSHIP_HOME=folder, TACSHIP_HOST="127.0.0.1")
        asyncio.run(shoot())


if __name__ == "__main__":
    main()
