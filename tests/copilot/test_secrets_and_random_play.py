"""A suggestion is legal, and stays the same when what is secret from that side changes."""

from random import Random

import pytest

from tacship.copilot.autoplay import Autoplayer
from tacship.copilot.suggestions import suggest
from tacship.core.commands.answers import Mode
from tacship.core.errors import Refusal
from tacship.core.state.fight import PARTY
from tacship.core.state.goals import Goal
from tacship.session.session import Session
from tests.copilot.test_any_suggestion import BUNDLED, accept, felled
from tests.scenario import Scenario
from tests.test_random_play import random_line

NUMBERS = ("ac", "fortitude", "reflex", "will", "perception", "hardness", "threshold", "hp")
ABILITIES = ("strikes", "actions", "abilities", "weapons", "routine")
ONE_OF_EACH = (
    "cinder-rock",
    "knives-in-the-hold",
    "ember-wake",
    "the-gulpers-wake",
    "ferry-in-the-fire",
)


def suggested(session):
    try:
        return [(line, line.why) for line in suggest(session)]
    except Refusal:
        return []


def stand_in(expected, _prompt):
    return expected.stand_in


def twin_of(fight, side):
    """Its foes have other numbers and no abilities, but look as hurt. Hidden ones are elsewhere."""
    units = dict(fight.combatants)
    for unit in (each for each in fight.combatants.values() if each.side != side):
        numbers = {key: 3 * n for key in NUMBERS if (n := getattr(unit.sheet, key, None))}
        none = {key: () for key in ABILITIES if hasattr(unit.sheet, key)}
        twin = unit.but(sheet=unit.sheet.but(**numbers, **none, temperament="cautious"))
        if unit.hp and unit.max_hp:
            twin = twin.but(sheet=twin.sheet.but(hp=3 * unit.max_hp), hp=3 * unit.hp)
        if unit.hidden and getattr(unit, "zone", None) is not None:
            twin = twin.but(zone=unit.zone - 1)
        units[unit.id] = twin
    goals = dict(fight.goals)
    if side == PARTY:
        goals["secret"] = Goal(name="Secret", when=("us zone -50",), hidden=True)
    return fight.but(combatants=units, goals=goals, events=(), seed=77, draws=5)


@pytest.mark.parametrize("name", BUNDLED)
def test_no_secret_changes_a_suggestion(name, monkeypatch):
    session, compared = Scenario(name).session, 0
    for _ in range(12):
        fight, lines = session.fight, suggested(session)
        if lines:
            side = fight[next(iter(session.rules.copilot().acting(fight)))].side
            with monkeypatch.context() as patch:
                patch.setattr(Session, "fight", twin_of(fight, side))
                assert suggested(session) == lines
            compared += 1
        for line, _ in lines:
            accept(session, line)
        if fight.active or not lines:
            accept(session, "next")
    assert compared


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_after_random_play_each_line_is_legal_until_someone_falls(name):
    session, chance, tried = Scenario(name).session, Random(name), 0
    for _ in range(40):
        session.run(random_line(session, chance), mode=Mode.SCRIPT)
        lines = [line for line, _ in suggested(session)]
        if not lines:
            continue
        assert not session.preview(lines[0]).refusal, lines[0]
        # The rest are played on a copy. A fall may rightly spoil them.
        player = Autoplayer(session.rules, session.library, stand_in, reacts=False)
        fight = session.fight
        for line in lines:
            result = player.attempt(fight, line)
            assert result.fight is not None, (line, lines)
            tried += 1
            if felled(result.fight) != felled(fight):
                break
            fight = result.fight
    assert tried


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_temperament_can_be_set_and_the_players_are_not_told(name):
    scenario = Scenario(name)
    foe = next(iter(scenario.session.rules.copilot().opponents(scenario.session.fight)))
    scenario.do(f"reveal {foe.id}" if foe.hidden else "")
    result = scenario.session.run(f"set {foe.id} temperament reckless")
    assert scenario.session.fight[foe.id].sheet.temperament == "reckless"
    assert "reckless" not in repr([[each.players for each in result.lines], scenario.players])
    assert "cautious" in scenario.refusal(f"set {foe.id} temperament sulky")
