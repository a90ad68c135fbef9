"""The players' moves and answers on the GM's screen, with a stand-in for their server."""

from contextlib import asynccontextmanager

import pytest

from tacship.ui.screens.base import FromTable
from tacship.web.messages import Answered, Proposed, Withdrawn
from tests.session.proposals.table import Devices
from tests.ui.driver import running

SIZES = [(80, 24), (140, 42)]
NIMAS_TURN = ":reveal dreadwing⏎:init nima 30 oruk 25 vex 20 tikk 15 dreadwing 10⏎n"
SCAN = ("Nima", "Scan Target", "contact-1")


class Seated(Devices):
    """As much of an open table as a fight's screen uses, and a clock that stands still."""

    asking, stopped = (), None

    def __init__(self, gm):
        super().__init__(gm.session)
        self.gm, self.connected, self.now = gm, list(self.seats.values()), 0

    def follow(self, path):
        pass

    async def send(self, news):
        self.gm.app.screen_stack[1].post_message(FromTable(news))
        await self.gm.send()
        return await self.gm.send()

    async def propose(self, seat, *action, **details):
        self.request, proposal = self.proposal(seat, *action, **details)
        return await self.send(Proposed(seat=seat, request=self.request, proposal=proposal))

    async def answer(self, seat, reply, question=None):
        question = question or self.asked(seat)
        return await self.send(Answered(seat=seat, question=question.id, reply=reply))


def is_scanned(gm):
    return "Dreadwing" in gm.session.report(players=True)["combatants"]


@asynccontextmanager
async def seated(keys=NIMAS_TURN, size=(80, 24), encounter="cinder-rock"):
    async with running(encounter, size) as gm:
        await gm.type(keys)
        phones = gm.app.table = Seated(gm)
        await phones.send(None)
        gm.screen._phones.clock = lambda: phones.now
        try:
            yield gm, phones
        finally:
            gm.app.table = None


@pytest.mark.parametrize("size", SIZES)
async def test_a_move_waits_with_its_preview_and_enter_accepts_it(size):
    async with seated(size=size) as (gm, phones):
        screen = await phones.propose(*SCAN, die=17)
        assert "Nima proposes › use scan-target dreadwing · die 17" in screen
        assert "27 vs Will DC 27: success" in screen
        assert "enter accept  ^e edit  ^x decline" in screen
        screen = await gm.type("⏎")
        assert "proposes" not in screen
        assert (is_scanned(gm), phones.statuses["Nima"]) == (True, "done")


@pytest.mark.parametrize("size", SIZES)
async def test_it_takes_neither_the_gms_keys_nor_a_half_typed_line(size):
    async with seated(size=size) as (gm, phones):
        await gm.type(":damage vex")
        assert "Nima proposes" in await phones.propose(*SCAN)
        await gm.type(" 4⏎dvex 5⏎")
        assert (gm["Vex"]["hp"], phones.statuses["Nima"]) == (45, "waiting")
        assert "Nima proposes" in gm.text


async def test_its_roll_is_asked_of_the_phone_and_the_gm_sees_that():
    async with seated() as (gm, phones):
        await phones.propose(*SCAN)
        assert "Phones: Nima …" in await gm.type("⏎")
        await phones.answer("Nima", "n17")
        assert is_scanned(gm)
        assert not gm.screen.line.is_open


async def test_it_can_be_edited_and_declined():
    async with seated() as (gm, phones):
        await phones.propose(*SCAN)
        await gm.type("<ctrl+e>")
        assert gm.screen.line.text == "use scan-target dreadwing "
        assert "Nima proposes" in await gm.type("<escape>")
        assert "proposes" not in await gm.type("<ctrl+x>")
        assert phones.statuses["Nima"] == "declined"


async def test_an_undo_drops_it():
    async with seated() as (gm, phones):
        await phones.propose(*SCAN)
        assert "proposes" not in await gm.type("u")
        assert phones.statuses["Nima"] == "stale"


@pytest.mark.parametrize("size", SIZES)
async def test_two_at_once_wait_in_order(size):
    async with seated("", size, "toll-at-vesper-gate") as (gm, phones):
        await phones.propose("Kett", "Fire at Will", "red-ledger", die=1)
        screen = await phones.propose("Dov", "Outmaneuver", "red-ledger", die=1)
        assert "Kett proposes" in screen
        assert "then Dov" in screen
        await gm.type("⏎⏎")
        assert phones.statuses == {"Kett": "done", "Dov": "done"}


async def test_one_enter_too_many_does_not_accept_a_move_that_has_just_come():
    async with seated() as (gm, phones):
        await gm.type(":damage vex 4")
        await phones.propose(*SCAN, die=17)
        assert "only just come up" in await gm.type("⏎⏎")
        assert phones.statuses["Nima"] == "waiting"
        phones.now += 1
        await gm.type("⏎")
        assert phones.statuses["Nima"] == "done"


async def test_an_enter_for_a_move_just_withdrawn_does_not_accept_the_next():
    async with seated("", encounter="toll-at-vesper-gate") as (gm, phones):
        await phones.propose("Kett", "Fire at Will", "red-ledger", die=1)
        request = phones.request
        await phones.propose("Dov", "Outmaneuver", "red-ledger", die=1)
        phones.now += 5
        await phones.send(Withdrawn(seat="Kett", request=request))
        await gm.type("⏎")
        assert phones.statuses == {"Kett": "withdrawn", "Dov": "waiting"}


async def test_a_direct_move_leaves_a_line_and_a_screen_as_they_are():
    async with seated(f"{NIMAS_TURN}:set table players direct⏎") as (gm, phones):
        await gm.type(":damage ve")
        await phones.propose(*SCAN, die=17)
        assert is_scanned(gm)
        await gm.type("x 4⏎A⏎<ctrl+u>damage vex 9")
        editing = gm.screen
        await phones.propose("Nima", "End turn")
        assert gm.screen is editing
        await gm.type("⏎⏎")
        assert (gm["Vex"]["hp"], gm.report["active"]) == (45, "Oruk")


async def test_initiative_and_the_free_actions_need_no_key_after_the_first():
    async with seated(":reveal dreadwing⏎:set table rolls app⏎") as (gm, phones):
        await gm.type("i")
        await phones.answer("Oruk", "12")
        assert "Phones: Vex …  Nima …  Tikk …  Oruk ✓" in gm.text
        for seat in ("Tikk", "Nima", "Vex"):
            await phones.answer(seat, "n10")
        assert "Free actions" in gm.text
        first, *others = phones.questions
        for asked in others:
            await phones.answer(asked.seat, "n", asked)
        step = gm.session.save.step
        assert f"{first.seat} …" in gm.text
        await phones.answer(first.seat, "y", first)
        assert "Free actions" not in gm.text
        assert gm.session.save.step == step + 1 or gm.screen.line.pending


async def test_enter_does_nothing_with_the_table_closed():
    async with running("cinder-rock", (80, 24)) as gm:
        before = await gm.type(NIMAS_TURN + "<escape>")
        assert await gm.type("⏎<ctrl+e><ctrl+x>") == before


@pytest.mark.parametrize("lurker", ["", ":remove dreadwing⏎"])
async def test_an_opening_action_with_no_target_waits_on_the_seek_and_betrays_no_lurker(lurker):
    async with seated(f"{lurker}:set table rolls app⏎") as (gm, phones):
        await gm.type("i")
        for seat in ("Oruk", "Tikk", "Nima", "Vex"):
            await phones.answer(seat, "n10")
        assert "Lock On, if a target is found" in gm.text
        assert [each.prompt.removeprefix("Before round 1, take ") for each in phones.questions] == [
            "Evade for free?",
            "Seek Starships for free?",
            "Scan Target for free, if a target is found?",
            "Lock On for free, if a target is found?",
        ]
        assert "AC" in phones.asked("Vex").hint
        for asked in phones.questions:
            await phones.answer(asked.seat, "n" if "Seek" in asked.prompt else "y", asked)
        assert not gm.screen.line.is_open
        assert next(gm.session.save.history()).command == "vex: use evade"


async def test_the_players_view_follows_a_direct_move():
    async with seated(f"{NIMAS_TURN}:set table players direct⏎") as (gm, phones):
        assert "Oruk's actions" not in await gm.type("p")
        await phones.propose("Nima", "End turn")
        assert "what the players see" in gm.text and "Oruk's actions" in gm.text


async def test_a_pc_is_drawn_over_an_undetected_foe_and_the_gm_is_told():
    async with running("knives-in-the-hold", (140, 42)) as gm:
        await gm.type(":gudrun: move F4⏎")
        assert "Wire Gremlin is undetected at F4" in gm.text
        assert "Gu+" in gm.text and "wi?" not in gm.text
        assert "Gremlin" not in str(gm.session.report(players=True))
