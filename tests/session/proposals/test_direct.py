"""With `set table players direct`, a legal move on a player's own turn needs no key."""

import pytest

from tests.rules.tactical.fights import BRUTE, foe
from tests.session.proposals.table import Table

DIRECT = "set table players direct"
STRIKE = ("Strike", "contact-1")


def test_it_is_played_with_its_rolls_and_never_touches_the_gms_line(table):
    gm = table(script=DIRECT)
    gm.type("damage kes")
    gm.propose("Gus", *STRIKE)
    gm.answer("Gus", "n12")
    gm.answer("Gus", "7")
    assert (gm["Hulk"]["hp"], gm.statuses["Gus"]) == (93, "done")
    assert (gm.line.text, gm.line.pending) == ("damage kes", None)


def test_ask_goes_back_to_waiting(table):
    gm = table(script=f"{DIRECT}; set table players ask")
    gm.propose("Gus", "End turn")
    assert gm.waiting == ["next"]


def test_it_waits_for_a_command_that_the_gm_has_half_done(table):
    gm = table(script=DIRECT)
    gm.enter("check hulk will dc 10")
    gm.propose("Gus", *STRIKE, die=2)
    assert gm.statuses["Gus"] == "waiting"
    gm.enter("15")
    assert gm.statuses["Gus"] == "done"


def test_the_gm_can_answer_in_the_players_place(table):
    gm = table(script=DIRECT)
    gm.propose("Gus", *STRIKE, die=12)
    asked = gm.asked("Gus")
    gm.accept()
    assert gm.asked("Gus") == asked
    gm.enter("7")
    assert (gm["Hulk"]["hp"], gm.statuses["Gus"], gm.questions) == (93, "done", ())


def test_a_roll_that_the_player_has_seen_stands(table):
    gm = table(script=DIRECT, hulk={"ac": 5})
    request = gm.propose("Gus", *STRIKE, die="roll")
    seen = gm.inbox.first.result.lines[0].gm
    gm.inbox.withdraw("Gus", request)
    for _ in range(3):
        gm.enter("check hulk will dc 10 roll")
        assert gm.inbox.first.result.lines[0].gm == seen


def test_a_move_out_of_turn_waits(table):
    gm = table(script=f"{DIRECT}; use strike hulk n2; next")
    gm.propose("Gus", "Hero Point")
    assert (len(gm.waiting), gm.sent) == (1, [])


@pytest.mark.parametrize("move", [("End turn",), STRIKE])
def test_a_move_during_a_hidden_turn_waits_like_any_other(table, move):
    gm = table(script=f"{DIRECT}; next", enemies=[foe("Shade", hidden=True, init=25)])
    before = gm.session.fight
    assert before.order.active == "shade"
    if gm.actions("Gus")[move[0]]["why_not"]:
        pytest.skip("The players are not offered it")
    gm.propose("Gus", *move)
    assert (len(gm.waiting), gm.sent) == (1, [])
    gm.accept()
    assert gm.line.refused
    assert gm.session.fight is before


def test_a_hidden_foes_reaction_waits_for_the_gm(table):
    guard = BRUTE | {"traits": ["reactive strike"], "hidden": True}
    gm = table("Pia", DIRECT, creatures=[guard])
    gm.propose("Pia", "Evade")
    assert (len(gm.waiting), gm.sent, gm.line.is_open) == (1, [], False)
    gm.accept()
    assert "Brute: Reactive Strike?" in gm.line.pending.question.prompt
    assert gm.sent == []


def test_a_check_that_falls_due_goes_to_its_player(table):
    gm = table("Pia", f"{DIRECT}; init eno 25; damage eno 40; init eno 25")
    gm.propose("Pia", "End turn")
    assert not gm.line.is_open
    assert (gm.asked("Eno").low, gm.asked("Eno").high) == (1, 20)
    gm.answer("Eno", "n15")
    assert "dying" not in gm["Eno"]["conditions"]
    assert gm.waiting == []


def test_the_end_of_the_fight_is_left_to_the_gm(table):
    gm = table(script=DIRECT, hulk={"hp": 3})
    gm.propose("Gus", *STRIKE, die=12)
    gm.answer("Gus", "7")
    assert (gm.waiting, gm.line.is_open, gm.session.fight.outcome) == (["end"], False, None)


def test_a_move_into_an_undetected_foe_waits_for_the_gm():
    gm = Table.at("knives-in-the-hold", f"{DIRECT}; init gudrun 99; init; next")
    gm.propose("Gudrun", "Move", place="F4")
    assert (gm.waiting, gm.sent) == (["move F4"], [])
    assert "Wire Gremlin is undetected at F4" in gm.inbox.first.result.lines[0].gm
    gm.propose("Gudrun", "Move", place="F3")
    assert gm.statuses["Gudrun"] == "done"


def test_a_modifier_that_is_not_on_file_is_asked_of_its_player():
    gm = Table.at("ferry-in-the-fire", f"{DIRECT}; init isaude 99; init; next")
    gm.propose("Isaude", "Calm the Crowd", skill="intimidation", die=15)
    assert gm.prompts == {"Isaude": "Your Intimidation modifier"}
    gm.answer("Isaude", "8")
    assert "Intimidation 23 vs DC 22: success" in gm.last


def test_the_modifier_of_a_secret_check_is_asked_only_of_the_gm():
    gm = Table.at("ferry-in-the-fire")
    gm.enter("check isaude intimidation dc 20 secret n15")
    assert (gm.line.pending.question.prompt, gm.sent) == ("Isaude's Intimidation", [])


def test_damage_that_the_player_has_seen_stands(table):
    zap = "ability gus Zap: range 500 feet, attack +9, 10d10 fire plus 1d6 cold"
    gm = table(script=f"{DIRECT}; {zap}", creatures=[BRUTE | {"hp": 500, "ac": 15}])
    gm.propose("Gus", "Zap", "brute", die=10)
    gm.answer("Gus", "roll")
    fire = sum(gm.inbox.first.result.throws[0].faces)
    gm.enter("check hulk will dc 10 roll")
    gm.answer("Gus", "1")
    assert gm["Brute"]["hp"] == 500 - fire - 1
