"""What a command made worse is highlighted, and nothing else is."""

import pytest

from tacship.core.views.harm import worsened
from tacship.ui.board import layout
from tacship.ui.board.panes import cards, roster
from tests.scenario import Scenario

TACTICAL, VOID, NARRATIVE = "cinder-rock", "ember-wake", "the-gulpers-wake"


def lit(rows):
    joined = ("".join(text for text, style in row if "flash" in style) for row in rows)
    return [" ".join(text.split()) for text in joined if text]


def flashing(name, line, selected=None, before=""):
    """The highlighted text of each row of each pane, after a command."""
    fight = Scenario(name)
    fight.do(before)
    earlier = fight.session.view(selected)
    fight.do(line)
    view = fight.session.view(selected)
    state = layout.PaneState(view, selected, flash=worsened(earlier, view))
    boxes = [box for band in layout.bands(state, 140, 37, wide=True) for box in band.boxes]
    return {box.name: found for box in boxes if (found := lit(box.painted.rows))}


def test_a_hit_lights_the_row_and_only_the_pools_that_it_reached():
    shields = flashing(TACTICAL, "damage us 5")
    assert shields == {layout.ROSTER: ["Wayfarer 77/77"], layout.CARD: ["SP 15/20"]}
    assert flashing(TACTICAL, "damage us 25")[layout.CARD] == ["SP 0/20", "Hull 72/77"]


def test_only_the_station_that_has_just_broken_is_lit():
    assert flashing(TACTICAL, "break generator", before="break pilot")[layout.CARD] == ["✕E"]
    foe = flashing(TACTICAL, "break dreadwing gunnery", "dreadwing", "break dreadwing pilot")
    assert foe[layout.SHEET] == ["✕ gunnery"]


def test_becoming_compromised_is_lit():
    assert "Compromised 1" in flashing(TACTICAL, "damage us 97")[layout.CARD]


@pytest.mark.parametrize(
    ("name", "line", "who", "pane", "wanted"),
    [
        (TACTICAL, "damage vex 54", "vex", layout.SHEET, "dying 1"),
        (VOID, "damage odile 31", "odile", layout.SHEET, "dying"),
        (VOID, "damage us 19 piercing hinder", None, layout.CARD, "hindered"),
        (VOID, "ignite helm", None, layout.CARD, "fires"),
        (VOID, "break us helm", None, layout.CARD, "✕H"),
        (NARRATIVE, "damage gulper 1", None, "1", "HP 4"),
        (NARRATIVE, "damage hook 3", None, "3", "Disabled"),
    ],
)
def test_the_like_is_lit_under_every_rule_set(name, line, who, pane, wanted):
    assert wanted in " ".join(flashing(name, line, who)[pane])


@pytest.mark.parametrize(
    ("name", "before", "line"),
    [
        (TACTICAL, "damage us 40", "heal us 5; shields us 5"),
        (TACTICAL, "damage us 97", "fix pilot"),
        (TACTICAL, "", "add raider; next"),
        (VOID, "", "next; heal us 5; fix us life-support"),
        (NARRATIVE, "damage us 1", "heal us 1"),
    ],
)
def test_what_is_no_worse_is_not_lit(name, before, line):
    assert flashing(name, line, before=before) == {}


def test_the_strip_lights_only_whoever_was_hit():
    fight = Scenario(TACTICAL)
    before = fight.session.view()
    fight.do("damage nima 8")
    view = fight.session.view()
    assert lit(roster.strip(view.roster, None, None, 80, worsened(before, view)).rows) == [
        "? Nima ♥40"
    ]


def test_the_players_see_only_the_harm_that_they_know_of():
    fight = Scenario(TACTICAL)

    def seen(line):
        before = fight.session.broadcast().view
        fight.do(line)
        return worsened(before, fight.session.broadcast().view)

    assert not seen("damage dreadwing 33")
    assert not seen("reveal dreadwing")
    assert seen("damage dreadwing 50") == {"contact-1": {"Hull"}}
    flash = seen("damage us 5")["wayfarer"]
    card = cards.large_card(fight.session.broadcast().view.card, (50, 12), flash)
    assert len(lit(card.rows)) == 3
