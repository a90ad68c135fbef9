"""A player's move waits for the GM, who accepts, edits or declines it.

Gus's Strike is +11 against the AC 20 of Hulk, whom the players know as Contact 1.
"""

import pytest

STRIKE = ("Strike", "contact-1")


def test_it_waits_as_a_line_with_real_names_and_changes_nothing(table):
    gm = table()
    before = gm.session.fight
    gm.propose("Gus", *STRIKE, die=12)
    assert gm.waiting == ["use strike hulk"]
    assert gm.inbox.first.result.lines[0].gm.endswith("23 vs AC 20: hit")
    assert gm.session.fight is before
    assert gm.sent == []


def test_one_key_plays_it_and_its_rolls_come_from_the_phone_as_one_undo_step(table):
    gm = table()
    step = gm.session.save.step
    gm.propose("Gus", *STRIKE)
    gm.accept()
    roll = gm.asked("Gus")
    assert (roll.kind, roll.dice, roll.modifier) == ("roll", "1d20", 11)
    assert "Contact 1" in roll.prompt
    gm.answer("Gus", "n12")
    assert gm.asked("Gus").kind == "amount"
    gm.answer("Gus", "7")
    assert (gm["Hulk"]["hp"], gm.statuses["Gus"], gm.questions) == (93, "done", ())
    assert (gm.session.save.step, gm.line.is_open) == (step + 1, False)


def test_a_die_that_came_with_it_is_not_asked_for(table):
    gm = table()
    gm.propose("Gus", *STRIKE, die=2)
    gm.accept()
    assert "13 vs AC 20: miss" in gm.last
    assert gm.sent == [("Gus", "request-0", "done")]


def test_the_app_rolls_a_foes_save_unless_the_gm_edits_the_line(table):
    gm = table(weapon="farseeker missiles")
    gm.propose("Gus", "Area Fire", "contact-1")
    gm.inbox.edit()
    gm.carry_on(gm.line.enter())
    assert gm.line.pending.question.prompt.startswith("Hulk, Reflex")
    gm.escape()
    gm.accept()
    assert gm.line.pending is None or gm.asked("Gus").kind == "amount"


def test_a_foes_save_that_is_not_on_file_is_left_to_the_gm(table):
    gm = table(weapon="farseeker missiles", hulk={"reflex": None, "level": None})
    gm.propose("Gus", "Area Fire", "contact-1")
    gm.accept()
    assert gm.line.pending.question.prompt.startswith("Hulk, Reflex ?")


def test_the_app_makes_a_secret_check_and_the_phone_is_not_asked(table):
    gm = table("Sam", "hide hulk")
    gm.propose("Sam", "Seek Starships", die=20)
    gm.accept()
    assert "Secret check for Hulk" in gm.last
    assert next(gm.session.save.history()).throws
    assert gm.sent == [("Sam", "request-0", "done")]


def test_an_edited_line_keeps_the_players_die(table):
    gm = table()
    gm.propose("Gus", *STRIKE, die=2)
    gm.inbox.edit()
    assert gm.line.text == "use strike hulk "
    gm.enter("use strike hulk !")
    assert "13 vs AC 20: miss" in gm.last
    assert gm.statuses["Gus"] == "done"


def test_cancelling_puts_it_back_with_what_the_player_has_rolled(table):
    gm = table()
    gm.propose("Gus", *STRIKE)
    gm.accept()
    gm.answer("Gus", "n12")
    gm.escape()
    assert (gm.waiting, gm.questions) == (["use strike hulk"], ())
    gm.accept()
    assert gm.asked("Gus").kind == "amount"


def test_it_can_be_declined_or_withdrawn(table):
    gm = table()
    gm.propose("Gus", *STRIKE)
    gm.inbox.decline()
    assert (gm.waiting, gm.statuses["Gus"]) == ([], "declined")
    request = gm.propose("Gus", *STRIKE)
    gm.inbox.withdraw("Pia", request)
    assert gm.waiting
    gm.inbox.withdraw("Gus", request)
    assert (gm.waiting, gm.statuses["Gus"]) == ([], "withdrawn")


def test_it_cannot_be_withdrawn_once_the_gm_has_taken_it_up(table):
    gm = table()
    request = gm.propose("Gus", *STRIKE)
    gm.accept()
    gm.inbox.withdraw("Gus", request)
    assert gm.sent[-1] == ("Gus", request, "waiting")
    gm.answer("Gus", "n2")
    assert gm.statuses["Gus"] == "done"


def test_a_request_is_done_only_once(table):
    gm = table()
    request, proposal = gm.proposal("Gus", "End turn")
    for _ in range(2):
        gm.inbox.propose("Gus", request, proposal)
    gm.accept()
    gm.enter("undo")
    gm.inbox.propose("Gus", request, proposal)
    assert gm.waiting == []


@pytest.mark.parametrize(
    ("sender", "changes", "status"),
    [
        ("Gus", {"step": "0" * 16}, "stale"),
        ("Pia", {}, "refused"),
        ("Nobody", {}, "refused"),
        ("Pia", {"seat": "pia"}, "refused"),
        ("Gus", {"target": "hulk"}, "refused"),
        ("Gus", {"key": "undo"}, "refused"),
        ("Gus", {"choices": {"with": "20 40 !"}}, "refused"),
    ],
)
def test_it_is_checked_again(table, sender, changes, status):
    gm = table()
    request, proposal = gm.proposal("Gus", *STRIKE)
    gm.inbox.propose(sender, request, proposal.model_copy(update=changes))
    assert (gm.waiting, gm.sent) == ([], [(sender, request, status)])


@pytest.mark.parametrize("line", ["undo", "next", "remove hulk", "cond gus unconscious"])
def test_a_command_that_overtakes_it_drops_it(table, line):
    gm = table(script="damage hulk 1; damage kestrel 1")
    gm.propose("Gus", *STRIKE)
    gm.enter(line)
    assert (gm.waiting, gm.statuses["Gus"]) == ([], "stale")


def test_after_any_other_command_it_is_previewed_afresh(table):
    gm = table()
    gm.propose("Gus", *STRIKE, die=12)
    assert gm.inbox.first.result.lines[0].gm.endswith(": hit")
    gm.enter("set hulk ac 25")
    gm.enter("damage kestrel 1")
    assert gm.inbox.first.result.lines[0].gm.endswith("23 vs AC 25: miss")


def test_undoing_a_secret_command_leaves_no_trace(table):
    gm = table(script="note they will run")
    gm.propose("Gus", *STRIKE)
    gm.enter("undo")
    assert (gm.waiting, gm.sent) == (["use strike hulk"], [])


def test_it_is_dropped_when_its_player_loses_the_seat(table):
    gm = table()
    gm.propose("Gus", *STRIKE)
    del gm.seats["device-gus"]
    gm.carry_on()
    assert gm.waiting == []


def test_walking_and_a_hero_point_are_moves_too(table):
    gm = table()
    gm.propose("Gus", *STRIKE, die=2)
    gm.accept()
    gm.propose("Gus", "Hero Point")
    gm.accept()
    gm.answer("Gus", "n12")
    gm.answer("Gus", "7")
    assert (gm["Hulk"]["hp"], gm["Gus"]["hero_points"]) == (93, 0)
    gm.propose("Gus", "Move", place="D4")
    gm.accept()
    assert gm["Gus"]["square"] == "D4"


def test_the_app_picks_the_station_that_a_failed_scan_finds(table):
    gm = table("Sam", hulk={"stations": ["pilot", "gunnery"]})
    gm.propose("Sam", "Scan Target", "contact-1", die=5)
    gm.accept()
    assert gm.session.fight["hulk"].identified == ("pilot",)
    assert gm.sent == [("Sam", "request-0", "done")]
