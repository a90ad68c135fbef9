"""A situation that is kept for later is the one that the whole fight would have given."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from tacship.copilot.forecast.playout import Playout
from tacship.core.commands.answers import Mode
from tacship.rules.narrative.copilot.situation import describe as describe_narrative
from tacship.rules.void.copilot.situation import describe as describe_void
from tests.scenario import Scenario
from tests.test_random_play import random_line

DESCRIBERS = {"narrative": describe_narrative, "void": describe_void}
ENCOUNTERS = ("the-gulpers-wake", "toll-at-vesper-gate", "ember-wake", "lantern-duel")
VARIANTS = [
    ("ember-wake", ("board garrick cinderjack", "board sabeth cinderjack")),
    ("ember-wake", ("hide hull-rat-1", "hide cinderjack", "cond odile poisoned")),
    ("lantern-duel", ("add gnat-skiff",)),
]


def checked_situation(rules, fight, who):
    copilot = rules.copilot()
    kept = copilot.situation(fight, who)
    if kept:
        afresh = DESCRIBERS[rules.name](copilot.as_known(fight, who), who)
        assert vars(kept) | {"terms": None, "plans": {}} == vars(afresh)
    return kept


@pytest.mark.parametrize(("name", "lines"), [*((name, ()) for name in ENCOUNTERS), *VARIANTS])
def test_in_a_forecast(name, lines):
    scenario = Scenario(name)
    for line in lines:
        scenario.do(line)
    session = scenario.session
    copilot = replace(session.rules.copilot(), situation=partial(checked_situation, session.rules))
    rules = replace(session.rules, copilot=lambda: copilot)
    playout = Playout(rules, session.library, session.fight)
    assert all(playout.run(1, number).rounds for number in range(10))


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_after_random_play(name):
    session, chance, checked = Scenario(name).session, Random(name), 0
    for _ in range(60):
        session.run(random_line(session, chance), mode=Mode.SCRIPT)
        fight = session.fight
        for unit in fight.present():
            if unit.is_ship or not getattr(fight, "in_phase", False):
                checked += bool(checked_situation(session.rules, fight, unit.id))
    assert checked
