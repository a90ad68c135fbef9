"""What holds for a suggestion under any rules."""

import pytest

from tacship.copilot.autoplay import Autoplayer
from tacship.copilot.suggestions import suggest
from tacship.core.commands.answers import Mode
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.files.encounters import encounter_file
from tacship.files.folders import bundled_encounters
from tacship.session.session import Session
from tests.scenario import Scenario

BUNDLED = sorted(path.stem for path in bundled_encounters().glob("*.toml"))


def suggested(scenario):
    try:
        return suggest(scenario.session)
    except Refusal:
        return []


def accept(session, line):
    """As a GM would who leaves every roll to the app, and takes the first of any choice."""
    replies = {}
    while question := (result := session.run(line, replies, Mode.ASK)).question:
        replies[question.key] = next(iter(question.choices), "")
    return result


def line_of(session, pick):
    return session.rules.options(session.fight, pick.who)[pick.key].line(pick)


def felled(fight):
    return {unit.id for unit in fight.combatants.values() if unit.out or unit.hp == 0}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", BUNDLED)
def test_the_rules_accept_every_line_unless_an_earlier_one_has_felled_someone(name, seed):
    scenario = Scenario(encounter_file.find(name), seed)
    session, accepted = scenario.session, 0
    party = Autoplayer(session.rules, session.library, lambda *_: None)
    for unit in party.copilot.opponents(session.fight):
        scenario.do(f"reveal {slug(unit.name)}" * unit.hidden)
    while session.fight.round < 5 and not session.fight.outcome:
        status = party.copilot.standing(session.fight)
        if status.won or status.lost:
            break
        down = felled(session.fight)
        for line in suggested(scenario):
            if felled(session.fight) == down:
                assert not accept(session, line).refusal, line
                accepted += 1
        move = party.move(session.fight) if session.fight.underway else None
        assert not accept(session, line_of(session, move[0]) if move else "next").refusal
    assert accepted


@pytest.mark.parametrize("name", BUNDLED)
def test_a_suggestion_changes_nothing_and_does_not_depend_on_the_coming_dice(name, monkeypatch):
    scenario = Scenario(name)
    session = scenario.session
    for _ in range(8):
        fight, step, lines = session.fight, session.save.step, suggested(scenario)
        assert (session.fight, session.save.step) == (fight, step)
        with monkeypatch.context() as patch:
            patch.setattr(Session, "fight", fight.but(seed=99, draws=7))
            assert suggested(scenario) == lines
        accept(session, "next")


def test_there_is_none_before_the_fight_or_after_it():
    scenario = Scenario("cinder-rock")
    with pytest.raises(Refusal, match="has not begun"):
        suggest(scenario.session)
    scenario.do("next; end")
    with pytest.raises(Refusal, match="has ended"):
        suggest(scenario.session)
