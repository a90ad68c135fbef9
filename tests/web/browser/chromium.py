"""The players' pages in real Chromium, at the real app's table on loopback."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager
from unittest.mock import patch

from playwright.async_api import async_playwright, expect

from tacship.kits.decks.plan import read_square
from tests.web.table import open_table, until

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
#: The keys that take the example to its first turn.
VEX_TO_ACT = "vdread⏎i22⏎16⏎14⏎10⏎21⏎<escape>n"
PHONE, TV = (360, 740), (1920, 1080)
#: Nothing but loopback can be reached. 127.0.0.1 would count as secure, as a real table is not.
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_PATIENCE = 30_000
_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""

#: A test sees at once that the buttons have changed, so the page need not give it time to notice.
#: One that wants to see that pause sets `holdsTaps`, and ends it with `takeTaps()`.
_NO_PAUSE = """{
    const later = setTimeout;
    window.setTimeout = (run, delay, ...rest) => {
        if (run.name !== "takeTapsAgain") return later(run, delay, ...rest);
        window.takeTaps = run;
        if (!window.holdsTaps) run();
        return 0;
    };
}"""

expect.set_options(timeout=_PATIENCE)


class Phone:
    """A player, who finds each button by the name that a screen reader would give it."""

    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog")
        self.header = page.get_by_role("banner")
        self.latest = page.get_by_role("region", name="Latest")
        self.taps = 0
        self._on_top = page.locator("dialog[open], body:not(:has(dialog[open])) > #page")

    def button(self, name):
        """A button in the dialog if one is open, or else on the page, by how its name starts."""
        start = re.compile(rf"^{re.escape(name)}(\s|$)")
        return self._on_top.get_by_role("button", name=start).first

    async def tap(self, *names):
        for name in names:
            await self.button(name).tap()
            self.taps += 1

    async def open(self, action):
        """Tap an action once it can be taken, and wait for its dialog."""
        await expect(self.button(action)).not_to_have_class("barred")
        await self.tap(action)
        await expect(self.dialog).to_be_visible()

    async def is_done(self):
        await expect(self.page.locator(".callout")).to_have_count(0)

    async def tap_square(self, name):
        picture = self._on_top.locator(".frame svg").first
        x, y = read_square(name)
        point = await picture.evaluate(
            "(map, [x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()",
            [x + 0.5, y + 0.5],
        )
        await self.page.touchscreen.tap(point["x"], point["y"])
        self.taps += 1

    async def set_hidden(self, hidden):
        """Lock or unlock the screen. A headless browser never hides a page by itself."""
        await self.page.evaluate(_SET_HIDDEN, hidden)


class Room:
    """The GM, and the devices around the table."""

    def __init__(self, opened, browser):
        self.gm, self.table, self._browser = opened.gm, opened.table, browser
        #: Each error that a page's script has thrown, and each thing that its policy has blocked.
        self.faults = []

    async def _page(self, link, size, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = await self._browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(_PATIENCE)
        await context.add_init_script(_NO_PAUSE)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._logged)
        await page.goto(link.replace("127.0.0.1", "table.test"))
        return page

    def _logged(self, message):
        if "Content Security Policy" in message.text or "attribute" in message.text:
            self.faults.append(message.text)

    async def phone(self, size=PHONE, **options):
        options = {"is_mobile": True, "has_touch": True, "reduced_motion": "reduce", **options}
        return Phone(await self._page(self.table.link, size, **options))

    async def tv(self, size=TV):
        page = await self._page(self.table.tv_link, size, reduced_motion="reduce")
        await page.locator(".viewscreen").wait_for()
        return page

    async def admit(self, phone, name):
        await phone.tap(name)
        await until(lambda: self.table.asking)
        await self.gm.type("<ctrl+y>")
        await expect(phone.header).to_contain_text(name)
        return phone

    async def seated(self, name, **options):
        return await self.admit(await self.phone(**options), name)

    async def crew(self, *names):
        phones = await asyncio.gather(*(self.phone() for _ in names))
        return [await self.admit(*each) for each in zip(phones, names, strict=True)]

    async def gm_sees(self, text):
        await until(lambda: text in self.gm.text)

    async def accept(self):
        """The GM's one key for a player's move."""
        await self.gm_sees("enter accept")
        await self.gm.type("⏎")

    async def send(self, phone, *taps, then=()):
        """Send a move for the GM to accept. `then` are the taps for what it goes on to ask."""
        await phone.tap(*taps)
        await expect(phone.latest).to_contain_text("Waiting for the GM")
        await self.accept()
        await phone.tap(*then)
        await phone.is_done()

    async def play(self, phone, action, *taps, then=()):
        await phone.open(action)
        await self.send(phone, *taps, then=then)

    async def end_turn(self, phone):
        await expect(phone.button("End turn")).to_be_enabled()
        asks_first = "primary" not in await phone.button("End turn").get_attribute("class")
        await phone.tap("End turn")
        if asks_first:
            await expect(phone.dialog).to_be_visible()
            await phone.tap("End turn")
        await self.send(phone)


@asynccontextmanager
async def room(encounter="cinder-rock", keys=""):
    async with open_table(encounter, keys) as opened, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        here = Room(opened, browser)
        try:
            # This GM has read the screen before each Enter, however soon that comes.
            with patch("tacship.ui.screens.fight.phones._A_MOMENT", 0):
                yield here
        finally:
            await browser.close()
            assert here.faults == []
