"""The real server with no screen: a fight, a Table, and all that the server tells the GM."""

from contextlib import AsyncExitStack, asynccontextmanager, closing

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.session import opening
from tacship.web.table import Table
from tests.web.table import Device, until


class Server:
    def __init__(self, session, stack):
        self.session, self._stack = session, stack
        self.heard = []
        self.table = Table(self.heard.append, "127.0.0.1", 0)
        self.table.follow(session.save.path)

    def do(self, line):
        assert not self.session.run(line, mode=Mode.SCRIPT).refusal
        self.table.follow(self.session.save.path)

    def told(self, kind):
        return [message for message in self.heard if message.kind == kind]

    def device(self, **options):
        device = Device(self.table.link, **options)
        self._stack.push_async_callback(device.close)
        return device

    async def seated(self, name, **options):
        phone = await self.device(**options).connect()
        await phone.post("join", name=name)
        self.table.admit((await until(lambda: self.table.asking))[0])
        await phone.sees(status="seated")
        return phone

    async def caught_up(self):
        """Wait until all that the server has said so far has been read."""
        tvs = self.table.presence.tvs
        await self.device(stream="tv-events").connect()
        await until(lambda: self.table.presence.tvs > tvs)


@asynccontextmanager
async def serving_a_fight():
    """It is Vex's turn, at the helm."""
    encounter = encounter_file.EncounterFile(encounter_file.find("cinder-rock"))
    with closing(opening.start(encounter, opening.fresh_path(encounter), 1)) as session:
        async with AsyncExitStack() as stack:
            server = Server(session, stack)
            try:
                server.do("init vex 40 nima 30 tikk 20 oruk 10 dreadwing 5")
                server.do("next")
                await until(lambda: server.table.is_listening)
                yield server
            finally:
                server.table.close()
                await server.table.server.ended()
