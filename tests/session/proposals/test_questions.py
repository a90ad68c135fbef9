"""What the rules ask of PCs goes to their phones, and the GM can always answer instead."""

import pytest

from tacship.session.proposals.question import PlayerQuestion
from tests.rules.tactical.fights import BRUTE, CREW, foe

KNIFE = {"name": "Knife", "attack": 9, "damage": "1d4 piercing"}
GUARD = {"traits": ["reactive strike"], "strikes": [KNIFE]}
BLAST = {"name": "Blast", "save": "reflex", "dc": 20, "damage": "2d6 fire", "area": "emanation 15"}


def test_initiative_is_asked_of_all_at_once_and_gathered_in_any_order(table):
    gm = table(None, "set table rolls app")
    gm.enter("init")
    assert list(gm.prompts) == list(CREW)
    for total, name in enumerate(reversed(CREW), 10):
        assert gm.inbox.asking.answered[name] is False
        gm.answer(name, str(total))
    totals = {slot.who: slot.initiative for slot in gm.session.fight.order.slots}
    assert [totals[name.lower()] for name in CREW] == [15, 14, 13, 12, 11, 10]
    assert not gm.line.is_open


def test_the_gms_answer_takes_the_question_away_and_a_late_one_does_nothing(table):
    gm = table(None)
    gm.enter("init")
    late, others = gm.asked("Pia"), gm.questions[1:]
    gm.enter("25")
    assert gm.questions == others
    gm.inbox.answer("Pia", late.id, "3")
    gm.carry_on()
    assert list(gm.line.pending.replies.values()) == ["25"]


def test_a_half_typed_answer_is_not_lost(table):
    gm = table(None)
    gm.enter("init")
    gm.type("2")
    gm.answer("Pia", "11")
    gm.answer("Eno", "12")
    assert gm.line.text == "2"
    gm.enter("25")
    assert list(gm.line.pending.replies.values()) == ["25", "12"]


def test_only_the_seat_that_is_asked_can_answer(table):
    gm = table(None)
    gm.enter("init")
    gm.inbox.answer("Eno", gm.asked("Pia").id, "3")
    gm.carry_on()
    assert not gm.line.pending.replies


def test_a_character_with_no_seat_is_left_to_the_gm(table):
    gm = table(None)
    del gm.seats["device-pia"]
    gm.enter("init")
    assert list(gm.prompts) == list(CREW)[1:]


def test_cancelling_takes_the_questions_off_the_phones(table):
    gm = table()
    gm.enter("check crew reflex dc 20")
    assert len(gm.questions) == len(CREW)
    gm.escape()
    assert gm.questions == ()


def test_saves_are_asked_together_but_not_what_depends_on_them(table):
    gm = table(creatures=[BRUTE | {"actions": [BLAST]}])
    gm.enter("brute: use blast !")
    # Those within 15 feet of B3 stand in B2 to E2.
    assert gm.prompts == {name: f"{name}, Reflex +10" for name in ("Pia", "Eno", "Gus", "Sam")}
    for name in ("Sam", "Gus", "Eno", "Pia"):
        gm.answer(name, "n10")
    assert (gm.line.pending.question.prompt, gm.questions) == ("Blast: fire damage", ())


def test_an_offer_of_a_hero_point_leaves_the_other_saves_open(table):
    gm = table()
    gm.enter("check crew reflex dc 40")
    others = gm.questions[1:]
    gm.answer("Pia", "roll")
    assert gm.asked("Pia").kind == "offer"
    assert gm.questions[1:] == others
    gm.answer("Pia", "y")
    assert gm.asked("Pia").prompt == "Pia, reroll +10"
    assert gm.questions[1:] == others


def test_anyone_aboard_can_roll_the_ships_save(table):
    gm = table("Hulk")
    gm.enter("check kestrel will dc 20")
    assert gm.prompts == dict.fromkeys(CREW, "Kestrel, Will +14")
    gm.answer("Mo", "n6")
    assert "20 vs DC 20" in gm.last
    assert gm.questions == ()


@pytest.mark.parametrize(("points", "payer"), [(1, "Mo"), (0, "Pia")])
def test_whoever_rolls_for_the_ship_pays_for_its_reroll_if_they_can(table, points, payer):
    gm = table("Hulk")
    gm.enter(f"set mo hero {points}")
    gm.enter("set pia hero 3")
    gm.enter("check kestrel will dc 60")
    gm.answer("Mo", "roll")
    assert f"failure. {payer} has a Hero Point. Spend a" in gm.asked(payer).prompt
    gm.answer(payer, "y")
    gm.answer("Mo", "roll")
    assert f"{payer} spends a Hero Point" in gm.last


@pytest.mark.parametrize(
    "line",
    [
        "check crew perception dc 20 secret",
        "check hulk will dc 20",
        "hulk: use cannon !",
        "sam: use seek-starships !",
        "gus: use strike shade !",
    ],
)
def test_these_stay_with_the_gm(table, line):
    gm = table(enemies=[foe("Shade", hidden=True)])
    gm.enter(line)
    assert gm.line.pending
    assert gm.sent == []


def test_damage_to_none_but_the_hidden_stays_with_the_gm(table):
    gm = table(weapon="farseeker missiles", enemies=[foe("Shade", hidden=True)])
    gm.enter("use area-fire hulk cs f")
    assert gm.line.pending.question.kind == "amount"
    assert gm.sent == []


def test_reactions_are_offered_to_each_player_without_the_odds(table):
    gm = table(creatures=[BRUTE], crew={"Pia": GUARD, "Eno": GUARD})
    gm.enter("brute: move H4 !")
    assert gm.prompts == {n: f"Brute moves on. {n}: Reactive Strike?" for n in ("Pia", "Eno")}
    assert "%" not in gm.asked("Pia").hint
    gm.answer("Eno", "y")
    assert gm.prompts == {"Eno": "Eno: Reactive Strike (Brute), attack +9"}
    gm.answer("Eno", "n2")
    gm.answer("Pia", "n")
    assert (gm["Pia"]["reaction"], gm["Eno"]["reaction"]) == (True, False)


def test_an_offer_is_declined_only_when_all_have_said_no(table):
    gm = table(creatures=[BRUTE], crew={"Pia": GUARD, "Eno": GUARD})
    gm.enter("brute: move H4 !")
    gm.answer("Pia", "n")
    assert gm.line.pending.replies == {}
    gm.answer("Eno", "n")
    assert set(next(gm.session.save.history()).replies.values()) == {"n"}


def test_a_critical_hits_damage_is_bounded_by_twice_its_dice(table):
    gm = table()
    gm.enter("use strike hulk n12")
    usual = gm.asked("Gus")
    gm.escape()
    gm.enter("use strike hulk n20")
    assert (gm.asked("Gus").dice, gm.asked("Gus").high) == (usual.dice, usual.high * 2)


@pytest.mark.parametrize("kind", ["roll", "amount", "offer", "choice"])
@pytest.mark.parametrize(
    "reply", ["12 40", "n21", "cs", "hero", "*", "stop", "9d6", "12!", "21", "12\n", "\u0661"]
)
def test_no_reply_is_taken_that_could_be_read_as_more(kind, reply):
    fields = {"dice": "1d20", "low": 1, "high": 20, "choices": ("Pia",)}
    assert not PlayerQuestion(id="1", seat="Pia", prompt="", kind=kind, **fields).takes(reply)
