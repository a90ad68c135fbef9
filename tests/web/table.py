"""The real app with its table open on loopback, and devices that speak HTTP to it."""

import asyncio
import itertools
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import httpx

from tests.ui.driver import running

_PATIENCE = 30


async def until(condition):
    """Wait until a function returns something true, and return that."""
    async with asyncio.timeout(_PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


class Device:
    """A phone or a TV without its page. It has its own cookie."""

    def __init__(self, link, stream="events", address="127.0.0.1"):
        transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
        origin = link[: link.index("/", len("http://"))]
        self.http = httpx.AsyncClient(
            base_url=link, headers={"origin": origin}, transport=transport, timeout=_PATIENCE
        )
        #: All that it has been sent since it last connected, the latest last.
        self.events = []
        self._stream, self._listening = stream, None
        self._requests = (f"request-{number}" for number in itertools.count())

    @property
    def shown(self):
        return self.events[-1]

    @property
    def is_connected(self):
        return not self._listening.done()

    async def connect(self):
        await self.sleep()
        self.events = []
        self._listening = asyncio.create_task(self._listen())
        await until(lambda: self.events or not self.is_connected)
        return self

    async def _listen(self):
        with suppress(httpx.TransportError):
            async with self.http.stream("GET", self._stream) as response:
                async for line in response.aiter_lines():
                    if line.startswith("data: ") and line != "data: {}":
                        self.events.append(json.loads(line.removeprefix("data: ")))

    async def sleep(self):
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])

    async def close(self):
        await self.sleep()
        await self.http.aclose()

    async def sees(self, condition=lambda _: True, **fields):
        """Wait until what it shows has these fields and meets the condition, and return that."""
        await until(lambda: fields.items() <= self.shown.items() and condition(self.shown))
        return self.shown

    async def post(self, route, **body):
        return await self.http.post(route, json=body)

    async def propose(self, key, request=None, **fields):
        proposal = {"step": self.shown["snapshot"]["step"], "key": key, **fields}
        request = request or next(self._requests)
        return await self.post("propose", request=request, proposal=proposal)


class OpenTable:
    def __init__(self, gm, stack):
        self.gm, self._stack = gm, stack

    @property
    def table(self):
        return self.gm.app.table

    async def listening(self):
        await until(lambda: self.table.is_listening)
        return await self.gm.send()

    def device(self, **options):
        device = Device(self.table.link, **options)
        self._stack.push_async_callback(device.close)
        return device

    async def tv(self):
        return await self.device(stream="tv-events").connect()

    async def asking(self, name):
        """Return a phone that has asked for a seat, once the GM has been told."""
        phone, before = await self.device().connect(), len(self.table.asking)
        (await phone.post("join", name=name)).raise_for_status()
        await until(lambda: len(self.table.asking) > before)
        await self.gm.send()
        return phone

    async def seated(self, name):
        phone = await self.asking(name)
        await self.gm.type("<ctrl+y>")
        await phone.sees(status="seated")
        return phone


@asynccontextmanager
async def open_table(encounter="cinder-rock", keys="", size=(80, 24), **options):
    """Start a fight, press some keys, open the table, and go back to the fight."""
    async with running(encounter, size, **options) as gm, AsyncExitStack() as stack:
        await gm.type(f"{keys}P")
        opened = OpenTable(gm, stack)
        await opened.listening()
        await gm.type("<escape>")
        yield opened
