"""A player is offered all that the rules allow, and nothing that they plainly refuse."""

import pytest

from tacship.session.players.command_lines import line_of
from tests.scenario import Scenario
from tests.secrets.test_what_is_known import BOARDING
from tests.session.players.proposing import actions, known, proposal, squares
from tests.session.players.test_snapshots import HOLD


def play(fight, seat, name, **choices):
    return fight.do(line_of(fight.session, proposal(fight, seat, name, **choices)))


def bridge(square):
    """Sefa's turn, with a Speed of 25. The doors at P4 and P5 are closed."""
    fight = Scenario("knives-in-the-hold")
    fight.do(f"set sefa at {square}; init sefa 99; init; next")
    return fight


def test_a_door_is_opened_and_closed_from_beside_it_for_an_action_each():
    assert not [name for name in actions(bridge("R3"), "sefa") if "door" in name]
    fight = bridge("Q4")
    assert "Sefa opens the door at P4" in play(fight, "sefa", "Open door P4")
    assert "Sefa closes the door at P4" in play(fight, "sefa", "Close door P4")
    assert fight["Sefa"]["actions"] == 1
    fight.do("next")
    assert actions(fight, "sefa")["Open door P4"]["why_not"]


@pytest.mark.parametrize("rules", ["tactical", "void"])
def test_a_locked_door_on_another_deck_is_offered_as_a_closed_one_is(rules, tmp_path):
    path = tmp_path / "boarding.toml"
    path.write_text(BOARDING.format(rules=rules), encoding="utf-8")
    fight = Scenario(path)
    fight.do("board ana hulk D3; door hulk E3 locked")
    when_locked = actions(fight, "ana")["Open door E3"]
    fight.do("door hulk E3 closed")
    assert actions(fight, "ana")["Open door E3"] == when_locked
    assert not known(fight).preview(proposal(fight, "ana", "Open door E3"))["refusal"]
    assert "Ana opens the door at E3" in play(fight, "ana", "Open door E3")


def test_a_move_goes_on_past_a_closed_door():
    fight = bridge("R3")
    costs = squares(actions(fight, "sefa")["Move"]["choices"][0])
    # A Stride to the door, an Interact, and a Stride that starts with the doorway.
    assert (costs["Q4"], costs["O4"], "J4" in costs) == ("◆", "◆◆◆", False)
    assert "2 Strides and 1 Interact" in play(fight, "sefa", "Move", place="O4")


def test_a_hazard_with_no_ac_is_not_offered_as_a_target():
    fight = Scenario("ferry-in-the-fire")
    fight.do("add sky eel; init corvo 99; init; next")

    def targets():
        return [each["name"] for each in actions(fight, "corvo")["Harpoon"]["targets"]]

    assert targets() == ["Sky Eel"]
    fight.do("set storm ac 15")
    assert sorted(targets()) == ["Sky Eel", "Storm"]


def test_the_players_are_not_told_the_dc_of_their_own_action():
    fight = Scenario("ferry-in-the-fire")
    fight.do("init corvo 99; init; next")
    assert "Piloting 23 vs DC 21: success" in fight.do("use hold-the-tow 23")
    assert "Corvo (pilot): Hold the Tow, Piloting 23: success" in fight.players["log"]


@pytest.mark.parametrize(("hp", "is_offered"), [("", False), ("hp = 20", True)])
def test_a_tactical_hazard_is_a_target_only_if_it_can_be_damaged(hp, is_offered, tmp_path):
    path = tmp_path / "hazard.toml"
    path.write_text(f'{HOLD}\n[[hazards]]\nname = "Vent"\nat = "E3"\n{hp}', encoding="utf-8")
    fight = Scenario(path)
    fight.do("reveal vent; init ana 99; init; next")
    targets = [each["name"] for each in actions(fight, "ana")["Pistol"]["targets"]]
    assert ("Vent" in targets) == is_offered


def test_a_hero_point_names_the_check_and_is_offered_only_while_it_can_be_rerolled():
    fight = Scenario("ferry-in-the-fire")

    def is_offered(seat="corvo"):
        return not actions(fight, seat)["Hero Point"]["why_not"]

    fight.do("init corvo 99 bram 98 isaude 97; init; next")
    assert not is_offered()
    fight.do("use hold-the-tow 15")
    assert "Hold the Tow, Piloting 15: failure" in actions(fight, "corvo")["Hero Point"]["summary"]
    assert is_offered() and not is_offered("bram")
    fight.do("next")
    assert is_offered()
    fight.do("next")
    assert not is_offered()
    fight.do("check corvo piloting dc 20 secret 5")
    assert not is_offered()
