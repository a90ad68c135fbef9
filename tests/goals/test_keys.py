"""Events and endings in the real app."""

import pytest

from tests.goals.fights import encounter, event, goal
from tests.ui.driver import running


@pytest.fixture
def path(tmp_path):
    tables = (
        goal("Reach the beacon", "us zone 20", xp=80),
        event("round 2", "Two contacts.", ["add 2 raider zone 12"]),
        event("cutter hp half", do=["check vex reflex dc 15", "out cutter fled"]),
    )
    path = tmp_path / "goals.toml"
    path.write_text(encounter("tactical", *tables), encoding="utf-8")
    return path


async def test_an_event_costs_no_key_and_can_be_declined_afterwards(path):
    async with running(path) as gm:
        assert "Two contacts." in await gm.type("nnn")
        assert gm["Raider 2"]["zone"] == 12
        screen = await gm.type(":decline⏎")
        assert "Round 2" in screen
        assert "Raider 2" not in screen


async def test_escape_at_an_events_question_keeps_the_command(path):
    async with running(path) as gm:
        assert "esc skip this part" in await gm.type(":damage cutter 25⏎")
        assert "it was skipped" in await gm.type("<escape>")
        assert (gm["Grey Cutter"]["hp"], gm["Grey Cutter"]["reason"]) == (15, "fled")


async def test_enter_takes_the_victory_that_a_goal_offers(path):
    async with running(path) as gm:
        screen = await gm.type("n:set us zone 21⏎")
        assert "Victory › end" in screen
        assert "80 XP" in screen
        assert "the party has won" in await gm.type("⏎")


async def test_a_fight_opens_and_tells_of_an_event_that_could_never_work(tmp_path):
    path = tmp_path / "typo.toml"
    path.write_text(encounter("tactical", event("cuter out", "Gone.")), encoding="utf-8")
    async with running(path, (140, 42)) as gm:
        screen = await gm.type("")
        assert "Mend this, then reload" in screen
        assert "cuter" in screen
