import pytest

from tacship.core.views.models import Offer
from tests.goals.fights import EVERY, encounter, event, goal

GOALS = (
    goal("Reach the beacon", xp=80),
    goal("The convoy is lost", result="defeat"),
    goal("Save the pilot", result="bonus", xp=30),
)


@pytest.fixture(params=EVERY)
def fight(request, play):
    return play(encounter(request.param, *GOALS))


def test_a_victory_offers_end_and_does_not_take_it(fight):
    assert fight.ask("goal beacon").owed == Offer("Victory", ("end",))
    assert fight.report["outcome"] is None
    assert "Reach the beacon: 80 XP" in [line.gm for line in fight.session.preview("end").lines]
    assert fight.ask("note Playing on").owed is None


def test_a_defeat_offers_end(fight):
    assert fight.ask("goal convoy").owed == Offer("Defeat", ("end",))
    assert "the party is defeated (The convoy is lost)" in fight.do("end")
    assert fight.report["outcome"] == "defeated"


def test_a_bonus_offers_nothing_and_adds_its_xp(fight):
    assert fight.ask("goal pilot").owed is None
    fight.do("end escaped")
    assert fight.report["xp"] == 30


def test_a_victory_after_a_defeat_is_offered_by_name(fight):
    fight.do("goal convoy")
    assert fight.ask("goal beacon").owed == Offer("Victory", ("end victory",))
    fight.do("end victory")
    assert fight.report["outcome"] == "victory"


def test_the_outcome_tells_what_became_of_each_foe(fight):
    log = fight.do("add 2 raider; out raider 1 fled; hide raider 2; goal beacon; end")
    words = "(Reach the beacon); Raider 1 has fled; Grey Cutter and Raider 2 are still at large"
    assert words in log
    assert fight.report["ending"].endswith(f"the party has won {words}")
    # The title bar has only the result.
    result = fight.report["ending"].partition(";")[0]
    status = fight.session.view().status[0].text
    assert status.startswith(result) and "Raider" not in status
    assert fight.report["fates"] == {
        "Grey Cutter": "still at large",
        "Raider 1": "fled",
        "Raider 2": "still at large",
    }
    assert len(fight.players["fates"]) == 2
    assert "Raider 2" not in fight.players["ending"] + fight.players["log"][-3]


def test_a_hidden_goal_is_not_named_to_the_players(fight):
    fight.do("goal beacon hidden; goal beacon; end")
    assert "the party has won; " in fight.players["ending"]
    assert "beacon" not in str(fight.players)


# A foe of the party's level is worth 40 XP under the tactical rules. The void gives none.
@pytest.mark.parametrize(
    ("rules", "script", "xp"),
    [
        ("tactical", "goal beacon; end", 80),
        ("tactical", "goal beacon; goal pilot; out cutter; end", 150),
        ("tactical", "out cutter; end", 40),
        ("tactical", 'end "victory"', 40),
        ("void", "goal beacon; goal pilot; end", 110),
        ("void", "end", None),
    ],
)
def test_a_goals_xp_is_added_to_the_foes(play, rules, script, xp):
    assert play(encounter(rules, *GOALS), script).report["xp"] == xp


@pytest.mark.parametrize("rules", EVERY)
def test_an_outcome_that_takes_the_foes_out_meets_a_goal_and_fires_no_event(play, rules):
    tables = goal("Clear", "enemies out", xp=7), event("enemies out", do="add raider")
    fight = play(encounter(rules, *tables), "end surrendered; note After")
    assert (fight.report["goals"], fight.report["outcome"]) == ({"Clear": True}, "surrendered")
    assert "Raider" not in fight.report["combatants"]


@pytest.mark.parametrize(
    ("keys", "name", "outcome"),
    [
        ("round_limit = 2", "Hold out through round 2", "held out"),
        ('round_limit = 2\nat_limit = "defeat"', "Round 2 runs out", "defeated"),
    ],
)
def test_the_narrative_round_limit_is_a_goal(play, keys, name, outcome):
    fight = play(encounter("narrative", event(f"{name} met", "The patrol!"), top=keys), "next")
    assert fight.players["goals"] == {name: False}
    assert "own settings" in fight.refusal(f"goal {name} remove")
    assert "The patrol!" in fight.do("next")
    assert (fight.report["goals"], fight.report["outcome"]) == ({name: True}, outcome)
    assert fight.report["round"] == 2
