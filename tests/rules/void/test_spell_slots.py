"""Spell slots under the void rules. It is Ana's turn."""


def test_a_rank_spends_a_slot_and_a_cantrip_none(turn):
    fight = turn("set ana slots 2,1; set ana spells bless,misty-step")
    assert "rank 2, 0 left" in fight.do("cast misty step bonus level 2")
    fight.do('cast "Light"')
    assert (fight["Ana"]["slots"], fight["Ana"]["max_slots"]) == ([2, 0], [2, 1])
    headline = "".join(span.text for span in fight.session.view("ana").sheet.headline)
    assert "Slots 2/2 0/1" in headline


def test_a_spent_slot_is_refused_unless_overruled(turn):
    fight = turn("set ana slots 0")
    assert "no rank 1 slot left" in fight.refusal('cast "Bless" bo rank 1 concentration')
    assert "concentrates on Bless" in fight.do('cast "Bless" bo rank 1 concentration !')


def test_a_spell_that_fails_to_cross_the_void_spends_its_slot(turn):
    assert turn("set ana slots 2; cast reaver rank 1 chance 50 51")["Ana"]["slots"] == [1]


def test_with_no_slots_on_file_none_are_counted(turn):
    assert "slots" not in turn('cast "Wish" rank 9')["Ana"]


def test_a_key_steps_through_the_ranks_that_have_slots(turn):
    edits = turn("set ana slots 1,0,1").session.preview('cast "Bless" rank 1 ').edits
    assert [(each.key, each.line) for each in edits] == [("*", 'cast "Bless" rank 3 ')]
