"""A player reads what an action does, and nothing of what the GM types."""

import pytest

from tacship.core.commands.summaries import without_commands
from tacship.session.players.players_fight import PlayersFight
from tacship.session.printing.ship_page import ship_page
from tests.session.proposals.table import Table


@pytest.mark.parametrize(
    ("summary", "read"),
    [
        ("Spend some (`spend 12`): it hurts.", "Spend some: it hurts."),
        ("Move it (`toward up`, `toward down`).", "Move it."),
        ("Allies Stride. Take it with `release`. It is quick.", "Allies Stride. It is quick."),
        ("Computers (trained) against Will.", "Computers (trained) against Will."),
    ],
)
def test_what_the_gm_types_is_left_out(summary, read):
    assert without_commands(summary) == read


@pytest.mark.parametrize("encounter", ["cinder-rock", "knives-in-the-hold", "lantern-duel"])
def test_no_phone_or_sheet_has_a_command(encounter):
    session = Table.at(encounter).session
    known = PlayersFight(session.broadcast())
    read = ship_page(session.rules, session.fight) + str([*map(known.snapshot, known.characters)])
    for words in ("`", "spend 12", "training expert", "type piercing", "You decide", "· ·"):
        assert words not in read


def test_evade_says_why_it_is_better_in_the_first_round():
    gm = Table.at("cinder-rock", "init vex 22 nima 16 tikk 14 oruk 10 dread 5\nnext")
    assert gm.actions("Vex")["Evade"]["detail"] == "+2 AC, or +3 for ◆◆ (with Fly the Ship)"


def test_a_strike_with_no_one_in_reach_names_the_nearest_foe():
    gm = Table.at("knives-in-the-hold", "gudrun: use maul cutthroat-1 2 !")
    first = gm.actions("Gudrun")["Maul"]["why_not"]
    gm = Table.at("knives-in-the-hold", "gudrun: use maul cutthroat-2 2 !")
    assert gm.actions("Gudrun")["Maul"]["why_not"] == first and "feet away" in first


def test_the_voids_stations_are_named_with_whoever_is_there():
    ship = PlayersFight(Table.at("lantern-duel").session.broadcast()).snapshot()["ship"]
    assert "●H helm Isk" in ["".join(span["text"] for span in line) for line in ship["lines"]]
