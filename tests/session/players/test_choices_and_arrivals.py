"""The buttons of a phone's choices, and log lines that are for the GM alone."""

from tests.rules.tactical.fights import BRUTE, encounter
from tests.session.players.proposing import actions


def buttons(fight):
    choices = actions(fight, "mo")["Cosmic Bombardment"]["choices"]
    return {c["name"]: [c["usual"], *(each["label"] for each in c["values"])] for c in choices}


def test_a_choice_starts_with_its_default_and_offers_only_what_can_be_paid_for(play):
    fight = play(encounter(crew={"Mo": {"slots": [3, 3, 2]}}), "init mo 99; next")
    assert buttons(fight) == {
        "actions": ["1 action", "2 actions", "3 actions"],
        "rank": ["1", "2", "3"],
    }
    fight.do("use cosmic-bombardment hulk actions 2")
    assert buttons(fight)["actions"] == ["1 action"]


def test_the_players_are_not_told_who_makes_the_gms_rolls(play):
    (line,) = play(encounter()).session.run("set table rolls app").lines
    assert (line.gm, line.players) == ("The app makes the rolls of the GM's side", "")


def test_an_elite_newcomers_notes_say_that_it_is_elite(play):
    brute = BRUTE | {"reserve": True, "adjustment": "elite", "notes": "Smells."}
    assert "Brute (elite), level 4: Smells." in play(encounter(creatures=[brute])).do("add brute")
