"""The sheet beside the card: what it always shows, and that nothing shows twice."""

import pytest

from tacship.ui.board import layout
from tacship.ui.board.panes import cards
from tacship.ui.board.rows import fit
from tests.rules.tactical.fights import BRUTE, CANNON, Fight, encounter
from tests.scenario import Scenario

#: The frame's size on a terminal of 80x24 and of 140x42, and the sheet's on the smaller.
FRAMES = [(80, 18, False), (140, 37, True)]
SMALL_SHEET = (47, 7)
DEFENCES = {"weaknesses": {"cold": 5}, "resistances": {"fire": 3}, "immunities": ["poison"]}
DEFENCE_WORDS = ("Weak cold 5", "Resists fire 3", "Immune poison")
CLAWS = [{"name": f"Claw {n}", "attack": 9, "damage": "1d8 slashing"} for n in range(1, 7)]
TURRET = {"name": "Turret", "complex": True, "level": 3, "hp": 30, "ac": 18, "zone": 6, "init": 40}
VOID = """
rules = "void"
[ship]
name = "Lark"
size = "small"
[[crew]]
name = "Vex"
at = "helm"
init = 1
[[enemies]]
name = "Reaver"
size = "small"
hp = 70
sp = 10
ac = 14
vulnerabilities = ["cold"]
resistances = ["fire"]
immunities = ["poison"]
init = 20
crew = "weapon"
stations = ["helm", "shields", "spark"]
"""


def text_of(rows, width):
    """What is in view, with the lines run together."""
    return " ".join(" ".join("".join(text for text, _ in fit(r, width)) for r in rows).split())


def panes(fight, selected, width, height, wide):
    state = layout.PaneState(fight.session.view(selected), selected)
    boxes = (box for band in layout.bands(state, width, height, wide=wide) for box in band.boxes)
    return {box.name: text_of(box.painted.rows, box.width) for box in boxes}


def assert_shows_everything(sheet, *wanted, size=SMALL_SHEET):
    painted = cards.sheet(sheet, size, lines_first=False)
    text = text_of(painted.rows, size[0])
    assert [each for each in wanted if each not in text] == []
    assert [spot.line for spot in painted.spots] == [action.line for action in sheet.actions]
    for spot, action in zip(painted.spots, sheet.actions, strict=True):
        row = "".join(text for text, _ in painted.rows[spot.y])
        assert row[spot.x : spot.x + 3] == f" {action.key} "
        assert action.name[:4] in row[spot.x : spot.x + spot.width]


@pytest.fixture
def tactical(tmp_path):
    def start(script, **changes):
        path = tmp_path / "fight.toml"
        path.write_text(encounter(**changes), encoding="utf-8")
        fight = Fight(path)
        fight.do(script)
        return fight

    return start


@pytest.mark.parametrize(
    ("who", "changes", "pools"),
    [
        ("pia", {"crew": {"Pia": DEFENCES}}, "HP 40/40"),
        ("brute", {"creatures": [BRUTE | DEFENCES | {"strikes": CLAWS}]}, "HP 30/30"),
        ("turret", {"hazards": [TURRET | DEFENCES | {"strikes": CLAWS}]}, "30/30"),
        (
            "hulk",
            {"hulk": DEFENCES | {"sp": 12, "strikes": [CANNON | each for each in CLAWS]}},
            "SP 12/12",
        ),
    ],
)
def test_a_small_sheet_has_conditions_defences_and_every_key(tactical, who, changes, pools):
    fight = tactical(f"next; cond {who} clumsy 1; cond {who} dazzled; cond {who} prone", **changes)
    sheet = fight.until(who.title()).session.view().sheet
    assert len(sheet.actions) >= 6
    assert_shows_everything(sheet, pools, "clumsy 1", "dazzled", "prone", *DEFENCE_WORDS)


def test_a_void_gunners_small_sheet_has_its_ships_state(play):
    fight = play(VOID, 'next; cond reaver "cursed"; break reaver helm')
    gunner = next(unit.id for unit in fight.session.fight.present() if unit.kind == "gunner")
    wanted = (
        "SP 10/10",
        "cursed",
        "✕ helm",
        "Vulnerable to cold",
        "Resists fire",
        "Immune to poison",
    )
    assert_shows_everything(fight.session.view(gunner).sheet, *wanted)


@pytest.mark.parametrize("who", ["gulper", "finch"])
def test_a_small_narrative_sheet_has_conditions_and_every_key(who):
    fight = Scenario("the-gulpers-wake")
    fight.do(f'cond {who} "rattled"; cond {who} "cursed"')
    assert_shows_everything(fight.session.view(who).sheet, "rattled", "cursed", size=(43, 7))


def test_the_first_actions_keep_their_odds_when_others_share_rows(tactical):
    sheet = tactical("next", hulk={"strikes": [CANNON | each for each in CLAWS[:3]]})
    sheet = sheet.until("Hulk").session.view().sheet
    assert len(sheet.actions) >= SMALL_SHEET[1]
    # +9 hits AC 21 on a 12 or more.
    assert_shows_everything(sheet, "Claw 1", "45% hit 5% crit")


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    ("name", "ship"), [("cinder-rock", "wayfarer"), ("ember-wake", "patient-heron")]
)
def test_the_partys_ship_shows_once_between_its_card_and_its_sheet(name, ship, frame):
    fight = Scenario(name)
    fight.do('next; cond us "cursed"')
    shown = panes(fight, ship, *frame)
    both = f"{shown[layout.CARD]} {shown[layout.SHEET]}"
    pools = f"/{fight.report['combatants'][fight.session.view().card.title]['max_hp']}"
    assert [both.count(each) for each in (pools, "SP ", "AC ", "cursed")] == [1, 1, 1, 1]


def test_a_void_ships_sheet_gives_the_range_and_who_is_at_each_station():
    sheet = panes(Scenario("ember-wake"), "patient-heron", *FRAMES[1])[layout.SHEET]
    assert "Range to Cinderjack" in sheet
    assert "Odile (helm)" in sheet


def test_a_narrative_ships_skills_show_once():
    shown = panes(Scenario("the-gulpers-wake"), "long-odds", *FRAMES[1])
    assert " ".join(shown.values()).count("Computers +2") == 1


@pytest.mark.parametrize("frame", FRAMES)
def test_a_card_lists_its_stations_once(frame):
    card = panes(Scenario("cinder-rock"), None, *frame)[layout.CARD]
    assert card.count("●P") == 1
    assert ("pilot Vex" in card) == frame[2]
