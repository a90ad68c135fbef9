"""Tokens stay apart, the room goes to where the action is, and a weapon's reach is shown."""

import random
import re
from itertools import product

import pytest
from rich.cells import cell_len

from tacship.kits.decks.views import DeckMap, Token
from tacship.kits.grid.geometry import Block
from tacship.kits.grid.views import GridMap, Marker
from tacship.ui.board import layout
from tacship.ui.board.maps import deck, grid
from tests.scenario import Scenario

NAMES = [
    *("Vex", "Ven", "Vera Lynn", "The Pilot", "The Gunner", "李雷", "李明", "R2", "Robot 2"),
    *(f"{kind} {number}" for kind in ("cutthroat", "crawler") for number in (1, 2, 11, 12)),
]
SIZES = [(80, 19), (100, 25), (120, 30), (140, 37)]
LARK = """
ship = { name = "Lark", level = 4, frame = "explorer", zone = 5 }
crew = [{ name = "Ana", at = "pilot" }]
[[enemies]]
name = "Hulk"
zone = 7
heading = "down"
strikes = [
    { name = "Laser", attack = 9, damage = "1d6", increment = 1 },
    { name = "Torpedo", attack = 9, damage = "2d6", range = 3, traits = ["ordnance"] },
]
"""


def text_of(painted):
    return ["".join(text for text, _ in row) for row in painted.rows]


def under(spot, lines):
    """The text inside a spot, line by line."""
    for line in lines[spot.y : spot.y + spot.height]:
        cells = [part for char in line for part in [char, ""][: cell_len(char)]]
        yield "".join(cells[spot.x : spot.x + spot.width])


@pytest.mark.parametrize("size", [(40, 5), (50, 8), (70, 8), (90, 12)])
@pytest.mark.parametrize("seed", range(25))
def test_each_token_on_a_deck_is_a_word_of_its_own(size, seed):
    chance = random.Random(seed)
    squares = chance.sample(list(product(range(7), range(3))), len(NAMES))
    signs = chance.choices(["", "", "†", "?"], k=len(NAMES))
    tokens = [Token(*each, "enemy", each[2]) for each in zip(squares, signs, NAMES, strict=True)]
    plan = "\n".join(["." * 12] * 3)
    painted = deck.paint(DeckMap("", plan, (), tuple(tokens), (0, 0)), None, (), size, (0, 0))
    lines = text_of(painted)
    labels = {spot.who: "".join(under(spot, lines)).strip() for spot in painted.spots}
    assert len(set(labels.values())) == len(NAMES)
    assert set(labels.values()) <= set(re.split(r"[ ·]+", " ".join(lines)))
    assert max(map(cell_len, lines)) <= size[0]
    for token in tokens:
        assert labels[token.who].endswith(token.sign)


@pytest.mark.parametrize("size", [(38, 7), (52, 20), (100, 30)])
@pytest.mark.parametrize("seed", range(25))
def test_no_two_labels_in_the_void_touch(size, seed):
    chance = random.Random(seed)
    spread = chance.choice([4, 12, 40])
    squares = chance.sample(list(product(range(spread), repeat=2)), 12)
    markers = tuple(
        Marker(name, Block.at(square), "◇", "▓", name, "enemy")
        for name, square in zip(NAMES[-12:], squares, strict=True)
    )
    painted = grid.paint(GridMap("", markers, 100), None, (), size, (0, 0))
    labels = []
    for row in painted.rows:
        line = "".join(text if "enemy" in style else "|" for text, style in row)
        labels += re.findall(r"[^|]+", line)
    assert len(labels) == len(markers)
    named = [label for label in labels if label != "◇"]
    assert len(set(named)) == len(named)


def stage(view, size=(140, 37), selected=None, lit=()):
    state = layout.PaneState(view, selected, lit=lit)
    return layout.bands(state, *size, wide=layout.is_wide(*size))[0]


def test_a_place_is_named_in_full_over_the_floor_beside_it():
    drawn = stage(Scenario("knives-in-the-hold").session.view()).boxes[1].painted
    words = set(re.findall(r"\w+", " ".join(text_of(drawn))))
    assert {"hold", "galley", "bridge", "airlock", "PILOT", "GUNNERY"} <= words


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("encounter", ["cinder-rock", "lantern-duel"])
def test_the_deck_has_the_larger_part_only_while_there_are_boarders(encounter, size):
    fight = Scenario(encounter)

    def deck_is_wider(view):
        *_, on_deck, in_space = stage(view, size).boxes
        return on_deck.width > in_space.width

    assert not deck_is_wider(fight.session.view())
    fight.do("add Stowaway at B3 hidden")
    assert deck_is_wider(fight.session.view())
    assert not deck_is_wider(fight.session.broadcast().view)
    fight.do("out stowaway")
    assert not deck_is_wider(fight.session.view())


@pytest.mark.parametrize(
    "encounter", ["cinder-rock", "knives-in-the-hold", "ember-wake", "the-gulpers-wake"]
)
def test_the_panes_stay_put_whoever_is_selected(encounter):
    session = Scenario(encounter).session
    for size in SIZES:
        bands = [stage(session.view(who), size, who) for who in session.fight.combatants]
        assert len({(band.height, *(box.width for box in band.boxes)) for band in bands}) == 1


def reach(view, lit=()):
    """The sensor map's title, and the mark beside each zone that has one."""
    box = stage(view, (140, 60), lit=lit).boxes[-1]
    rows = (re.match(r"\W*?(-?\d+) .*[│┃┆]([█░-]\S*)", line) for line in text_of(box.painted))
    return box.title, {int(row[1]): row[2] for row in rows if row}


def test_the_sensor_map_gives_the_penalty_for_each_range_increment(play):
    title, marks = reach(play(LARK).session.view("hulk"))
    by_distance = ["█", "█", "░-2", "░-4", "░-6", "░-8", "-10"]
    assert title.endswith("█ Laser")
    assert marks == {zone: by_distance[abs(zone - 7)] for zone in range(1, 14)}


def test_a_line_that_names_a_weapon_shows_its_reach_and_ordnance_fires_only_ahead(play):
    session = play(LARK).session
    title, marks = reach(session.view("hulk"), session.preview("hulk: use torpedo").lit)
    assert title.endswith("█ Torpedo")
    assert marks == dict.fromkeys([4, 5, 6, 7], "█")


def test_someone_with_no_weapon_has_no_reach(play):
    assert reach(play(LARK).session.view("ana"))[1] == {}


def test_the_players_never_see_the_reach_of_a_foe(play):
    fight = play(LARK)
    fight.do("init hulk 30; init ana 1; next")
    assert reach(fight.session.view())[1]
    title, marks = reach(fight.session.broadcast().view)
    assert "Laser" not in title and not marks


def test_the_void_shows_the_range_of_the_bay_that_someone_is_at():
    session = Scenario("ember-wake").session
    assert not session.view("odile").stage[1].ranges
    weapon = session.fight[session.fight.us].bays["energy-bay"]
    assert stage(session.view("garrick")).boxes[-1].title == f"Void  + {weapon.name}"


def test_a_deck_that_nearly_fits_is_drawn_whole_with_thinner_walls():
    box = stage(Scenario("long-way-home").session.view(), (80, 19)).boxes[0]
    assert not set("←→") & set(box.painted.more)
