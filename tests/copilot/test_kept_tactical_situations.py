"""A tactical situation that is cut down, or made of kept parts, is the one that all would give."""

from dataclasses import replace
from random import Random

import pytest

from tacship.copilot.forecast.playout import Playout
from tacship.core.commands.answers import Mode
from tacship.rules.tactical.copilot.knowledge import in_view
from tacship.rules.tactical.copilot.narrowing import Narrowed
from tacship.rules.tactical.copilot.situation import describe, situation
from tacship.rules.tactical.copilot.uses import uses_of
from tests.scenario import Scenario
from tests.test_random_play import random_line

TACTICAL = (
    *("cinder-rock", "glasswing-duel", "knives-in-the-hold", "last-light", "long-way-home"),
    *("mite-storm", "shard-run"),
)


def checked_situation(fight, who):
    kept = situation(fight, who)
    if kept:
        whole = Narrowed(fight, fight[who], in_view(fight, fight[who]), None).scene(kept.aims)
        whole.keys = None
        afresh = describe(whole, list(uses_of(whole)))
        assert vars(kept) | {"terms": None, "plans": {}} == vars(afresh)
    return kept


@pytest.mark.parametrize("name", TACTICAL)
def test_in_a_forecast(name):
    session = Scenario(name).session
    copilot = replace(session.rules.copilot(), situation=checked_situation)
    playout = Playout(
        replace(session.rules, copilot=lambda: copilot), session.library, session.fight
    )
    assert all(playout.run(1, number).rounds for number in range(4))


@pytest.mark.parametrize("name", TACTICAL)
def test_after_random_play(name):
    session, chance = Scenario(name).session, Random(name)
    for _ in range(60):
        session.run(random_line(session, chance), mode=Mode.SCRIPT)
        for unit in session.fight.present():
            checked_situation(session.fight, unit.id)
