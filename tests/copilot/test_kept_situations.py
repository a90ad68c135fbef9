"""A situation that is kept for later is the one that the whole fight would have given."""

from dataclasses import replace
from random import Random

import pytest

from tacship.copilot.forecast.playout import Playout
from tacship.core.commands.answers import Mode
from tacship.rules.narrative.copilot.situation import as_known, describe, situation
from tests.scenario import Scenario
from tests.test_random_play import random_line

NARRATIVE = ("the-gulpers-wake", "toll-at-vesper-gate")


def checked_situation(fight, who):
    kept = situation(fight, who)
    afresh = describe(as_known(fight, who), who)
    assert vars(kept) | {"terms": None, "plans": {}} == vars(afresh)
    return kept


@pytest.mark.parametrize("name", NARRATIVE)
def test_in_a_forecast(name):
    session = Scenario(name).session
    copilot = replace(session.rules.copilot(), situation=checked_situation)
    playout = Playout(
        replace(session.rules, copilot=lambda: copilot), session.library, session.fight
    )
    assert all(playout.run(1, number).rounds for number in range(10))


@pytest.mark.parametrize("name", NARRATIVE)
def test_after_random_play(name):
    session, chance = Scenario(name).session, Random(name)
    for _ in range(60):
        session.run(random_line(session, chance), mode=Mode.SCRIPT)
        for unit in session.fight.present():
            assert checked_situation(session.fight, unit.id).who == unit.id
