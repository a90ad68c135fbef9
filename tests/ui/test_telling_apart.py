"""The GM can tell copies apart, match a contact to its ship, and see who is hidden."""

import pytest

from tacship.ui.board.names import shortened
from tests.scenario import Scenario
from tests.ui.driver import running

LONG = '"Corsaire Écarlate de la Nuit"'
PARTY = """
ship = { name = "Lark", level = 4, frame = "explorer" }
crew = [{ name = "Ana", at = "scanners" }]
"""
ENCOUNTERS = ["cinder-rock", "ember-wake", "the-gulpers-wake"]
NUMBERS = {"cinder-rock": "", "ember-wake": "", "the-gulpers-wake": "tier 2"}


@pytest.mark.parametrize(
    ("name", "width", "shown"),
    [
        ("Corsaire Écarlate 2", 19, "Corsaire Écarlate 2"),
        ("Corsaire Écarlate 2", 18, "Écarlate 2"),
        ("Hull Rat 2", 9, "Rat 2"),
        ("Corsaire 12", 4, "C12"),
        ("Corsaire Écarlate", 10, "Corsaire"),
        ("Cutthroat 2", 10, "Cutthroat2"),
        ("Cutthroat 2", 9, "Cutthr. 2"),
        ("The Pride of Akiton", 15, "Pride of Akiton"),
        ("The Pride of Akiton", 9, "Pride"),
        ("Quartermaster Jo", 6, "Jo"),
        ("Interdiction Battlecruiser 3", 6, "IB 3"),
        ("Dreadwing", 8, "Dreadw."),
        ("宇宙海賊船団 2", 9, "宇宙海. 2"),
        ("hold", 3, ""),
    ],
)
def test_a_name_loses_words_before_letters_and_keeps_its_number(name, width, shown):
    assert shortened(name, width) == shown


def test_names_that_start_alike_are_shortened_to_what_differs():
    names = frozenset({"Captain Vexley", "Captain Vorn"})
    assert {shortened(name, 10, names) for name in names} == {"Vexley", "Vorn"}


@pytest.mark.parametrize("width", range(9, 20))
def test_a_shortened_name_can_be_typed(play, width):
    fight = play(PARTY + '[[enemies]]\nname = "Cutthroat Corsair"\ncount = 2\nhp = 30')
    shown = shortened("Cutthroat Corsair 2", width)
    fight.do(f"damage {shown} 5")
    assert fight["Cutthroat Corsair 2"]["hp"] == 25


async def test_the_sensor_map_keeps_the_numbers_of_copies(tmp_path):
    path = tmp_path / "copies.toml"
    enemies = f"[[enemies]]\nname = {LONG}\ncount = 2\nzone = 6"
    path.write_text(PARTY + enemies, encoding="utf-8")
    async with running(path) as gm:
        await gm.type(":ana: use scan-target corsaire-écarlate-de-la-nuit-1 s!⏎")
        for screen in (gm.text, await gm.type("p")):
            labels = [line.partition("▽ Corsaire")[2] for line in screen.splitlines()]
            assert [label.rstrip(" │")[-2:] for label in labels if label] == [" 1", " 2"]


async def test_the_void_map_keeps_the_numbers_of_copies():
    async with running("ember-wake", (140, 42)) as gm:
        screen = await gm.type(f":add 2 {LONG}⏎:hide corsaire-écarlate-de-la-nuit-2⏎<tab><tab>z")
        assert "Corsaire 1" in screen and "Corsaire 2?" in screen


async def test_narrative_cards_keep_the_numbers_of_copies():
    async with running("the-gulpers-wake", (115, 24)) as gm:
        await gm.type(f":add 2 {LONG} tier 2⏎")
        assert "Corsaire 1 " in gm.lines[2] and "Corsaire 2 " in gm.lines[2]


def row(view, who):
    return next(standing for standing in view.roster if standing.who == who)


def test_the_gm_sees_the_contact_number_of_a_ship_until_it_is_scanned(play):
    fight = play(PARTY + '[[enemies]]\nname = "Hulk"\nhidden = true')

    def shown():
        view = fight.session.view("hulk")
        return view.sheet.title, row(view, "hulk").role

    assert shown() == ("Hulk", "")
    fight.do("reveal hulk")
    assert shown() == ("Hulk, Contact 1", "Contact 1")
    assert all("Contact" not in each.role for each in fight.session.broadcast().view.roster)
    fight.do("ana: use scan-target hulk s!")
    assert shown() == ("Hulk", "")


@pytest.mark.parametrize("encounter", ENCOUNTERS)
async def test_a_hidden_ship_is_called_undetected_until_it_is_revealed(encounter):
    async with running(encounter) as gm:
        await gm.type(f":add Lurker {NUMBERS[encounter]} hidden⏎")
        screen = gm.screen
        screen.select("lurker")
        assert row(screen.view, "lurker").notes == "undetected"
        assert "undetected" in [span.text.strip() for span in screen.view.sheet.headline]
        assert "undetected" in str(screen.view.sheet.lines)
        await gm.type("vlurker⏎")
        assert "undetected" not in str((row(screen.view, "lurker"), screen.view.sheet.lines))


@pytest.mark.parametrize("encounter", ENCOUNTERS)
def test_the_log_tells_only_the_gm_that_a_newcomer_is_undetected(encounter):
    fight = Scenario(encounter)
    before = fight.players["log"]
    assert ", undetected" in fight.do(f"add Lurker {NUMBERS[encounter]} hidden")
    assert fight.players["log"] == before
    assert "undetected" not in fight.do(f"add Trader {NUMBERS[encounter]}")
