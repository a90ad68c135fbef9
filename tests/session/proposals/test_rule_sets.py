"""The GM's one key for a player's action, under the other rule sets."""

import pytest

from tests.session.proposals.table import Table

VOID = "ember-wake", "init garrick 40 odile 39; next; next; next"
CINEMATIC = "ferry-in-the-fire", "init bram 40; next"
NARRATIVE = "toll-at-vesper-gate", "ilsa: use taunt-enemy red-ledger f"


def answer_everything(gm):
    while gm.questions:
        first = gm.questions[0]
        usual = {"roll": "n19", "amount": "roll", "offer": "n"}
        gm.answer(first.seat, usual.get(first.kind) or first.choices[0])


@pytest.mark.parametrize("setting", ["ask", "direct"])
@pytest.mark.parametrize(
    ("fight", "seat", "action", "target"),
    [
        (VOID, "Garrick", "Fire Plasma 2", "cinderjack"),
        (CINEMATIC, "Bram", "Shore Up a Hull", "ferry"),
        (NARRATIVE, "Kett", "Fire at Will", "red-ledger"),
    ],
)
def test_an_action_takes_one_key_or_none(fight, seat, action, target, setting):
    gm = Table.at(fight[0], f"{fight[1]}; set table players {setting}")
    step = gm.session.save.step
    gm.propose(seat, action, target)
    if setting == "ask":
        gm.accept()
    assert gm.asked(seat).kind == "roll"
    answer_everything(gm)
    assert (gm.statuses[seat], gm.session.save.step, gm.line.is_open) == ("done", step + 1, False)


@pytest.mark.parametrize("encounter", [VOID[0], CINEMATIC[0]])
def test_initiative_goes_to_everyone(encounter):
    gm = Table.at(encounter)
    gm.enter("init")
    assert list(gm.prompts) == list(gm.seats.values())


@pytest.mark.parametrize(
    ("fight", "line"),
    [
        (VOID, "check crew dex save dc 12"),
        (CINEMATIC, "check crew reflex dc 18"),
        (NARRATIVE, "check crew perception dc 15"),
    ],
)
def test_a_check_for_the_crew_goes_to_everyone_without_its_dc(fight, line):
    gm = Table.at(*fight)
    gm.enter(line)
    assert list(gm.prompts) == list(gm.seats.values())
    assert "DC" not in str(gm.sent)


def test_the_pilot_rolls_a_ships_initiative():
    gm = Table.at(*VOID)
    gm.enter("ships")
    assert gm.prompts == {"Odile": "Patient Heron's initiative, Dex +3"}


def test_a_death_save_is_a_bare_d20():
    gm = Table.at(VOID[0], f"{VOID[1]}; set odile hp 1; damage odile 1")
    gm.enter("next")
    asked = gm.asked("Odile")
    assert (asked.prompt, asked.modifier, asked.high) == ("Odile's death save", 0, 20)


def test_several_wait_in_the_order_that_they_came():
    gm = Table.at(*NARRATIVE)
    gm.propose("Kett", "Fire at Will", "red-ledger", die=1)
    gm.propose("Dov", "Outmaneuver", "red-ledger", die=1)
    assert [move.name for move in gm.inbox.moves] == ["Kett", "Dov"]
    gm.accept()
    answer_everything(gm)
    assert gm.statuses == {"Kett": "done", "Dov": "waiting"}
    gm.accept()
    assert gm.statuses == {"Kett": "done", "Dov": "done"}


def test_a_pilot_flies_the_ship_in_the_starship_phase():
    gm = Table.at(VOID[0], "init odile 40; next; next; next; use fly" + "; next" * 8)
    before = gm.session.fight["patient-heron"].position
    (flight,) = (a for a in gm.actions("Odile").values() if a["group"] == "move" and a["choices"])
    (choice,) = (each for each in flight["choices"] if each["bands"])
    gm.propose("Odile", flight["name"], **{choice["name"]: choice["bands"][0]["squares"][0]})
    gm.accept()
    assert gm.statuses["Odile"] == "done"
    assert gm.session.fight["patient-heron"].position != before
