"""Bursts, cones, lines and emanations on a deck. Pia is at B2, and her class DC is 20."""

import pytest

from tacship.copilot.suggestions import suggest
from tacship.kits.decks.plan import square_name
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.deck_areas import place
from tacship.rules.tactical.actions.gear import grenade, nearest_to_origin
from tests.rules.tactical.fights import BRUTE

HALL = "\n".join(["#" * 24, "#PEGSMDX" + "." * 15 + "#", *["#" + "." * 22 + "#"] * 11, "#" * 24])
#: Two rooms with no way between them, and a pillar at K3.
ROOMS = """
################
#PEGSMDX.......#
#.........#....#
#..............#
################
#..............#
################
"""


def brute(name, at, **fields):
    return BRUTE | {"name": name, "at": at, "reflex": 5, "fortitude": 5} | fields


def blast(area, **fields):
    keys = {"area": area, "range": 60, "save": "reflex", "dc": 20, "damage": "2d6 fire"}
    return {"name": "Blast"} | keys | fields


@pytest.fixture
def hall(battle):
    def start(*creatures, script="", deck=HALL, first="Pia", **pia):
        return battle(first, script, ship={"deck": deck}, crew={"Pia": pia}, creatures=[*creatures])

    return start


def drawn(fight, line):
    return {square_name(square) for square in fight.lit(line)}


def named(fight, line):
    return "".join(span.text for span in fight.session.preview(line).affected)


def after_arrow(fight, line, key):
    return next(each.line for each in fight.session.preview(line).arrows if each.key == key)


@pytest.mark.parametrize(("feet", "count"), [(5, 4), (10, 12), (15, 24), (20, 44)])
def test_a_burst_is_drawn_with_the_books_number_of_squares(hall, feet, count):
    assert len(drawn(hall(actions=[blast(f"burst {feet}")]), "use blast at J8")) == count


def test_a_burst_catches_those_around_the_top_left_corner_of_its_square(hall):
    fight = hall(brute("Ace", "I7"), brute("Bo", "J8"), brute("Cy", "K8"))
    assert drawn(fight, "use frag at J8") == {"I7", "J7", "I8", "J8"}
    assert "Frag Grenade (5-foot burst at J8)" in fight.do("use frag at J8 f s 8")
    assert [fight[name]["hp"] for name in ("Ace", "Bo", "Cy")] == [22, 26, 30]


def test_one_square_of_a_large_creature_is_enough(hall):
    fight = hall(brute("Ogre", "H6", size="large"))
    assert "Ogre" in named(fight, "use frag at J8")
    assert named(fight, "use frag at K8") == "No one is caught"


def test_the_preview_names_friends_first_as_a_warning(hall):
    fight = hall(brute("Ace", "C3"))
    first, *_, last = fight.session.preview("use frag at C3").affected
    assert first == ("FRIENDS CAUGHT: Pia, Eno", "danger")
    assert last.text == "Ace"


def test_with_no_aim_it_spares_friends_and_catches_the_most_foes(hall):
    fight = hall(brute("Ace", "C3"), brute("Bo", "J8"), brute("Cy", "K9"))
    assert named(fight, "use frag") == "Foes caught: Bo, Cy"
    assert named(fight, "use frag ace") == "Foes caught: Ace"
    assert named(fight, "use frag at bo") == "Foes caught: Bo"


def test_the_arrows_move_the_aim_and_keep_the_rest_of_the_line(hall):
    fight = hall(brute("Bo", "J8"), brute("Cy", "K9"))
    assert after_arrow(fight, "use frag ", "→") == "use frag at L9 "
    assert after_arrow(fight, "use frag bo", "↑") == "use frag at K8 "
    assert after_arrow(fight, "use frag at C7 dc 15 12 !", "←") == "use frag dc 15 at B7 12 !"
    # The last corner of the floor is the top left of a wall, and a refused aim can still be moved.
    assert after_arrow(fight, "use frag at W13", "↓") == "use frag at W14 "
    assert drawn(fight, "use frag at X14") == {"W13"}


def test_with_no_foe_in_reach_the_arrows_start_from_the_thrower(hall):
    assert after_arrow(hall(), "use frag ", "↓") == "use frag at B3 "


@pytest.mark.parametrize(
    ("aim", "reason"),
    [("R2", "75 feet away, and the range is 70"), ("ZZ9", "off the deck"), ("moon", "No square")],
)
def test_a_bad_aim_is_refused(hall, aim, reason):
    assert reason in hall().refusal(f"use frag at {aim}")


def test_a_wall_cuts_a_burst_and_stops_a_throw_unless_the_grid_is_off(hall):
    fight = hall(brute("Ace", "H6"), deck=ROOMS)
    assert "H6" not in drawn(fight, "use superior frag at H5")
    assert named(fight, "use superior frag at I5").count("Ace") == 0
    assert "behind a wall" in fight.refusal("use frag at H7")
    fight.do("set table grid off; use frag at H7 f 8")
    assert fight["Ace"]["hp"] == 22


def test_a_grenade_bounces_round_a_corner_where_nothing_else_goes(hall):
    bend = "##########\n#PEGSMDX.#\n########.#\n########.#\n########.#\n########.#\n##########"
    fight = hall(brute("Ace", "I6"), deck=bend, actions=[blast("burst 5")])
    assert "behind a wall" in fight.refusal("use blast at I6")
    fight.do("use frag at I6 f 8")
    assert fight["Ace"]["hp"] == 22


def test_cover_for_reflex_is_traced_from_the_bursts_centre(hall):
    fight = hall(brute("Ace", "M3"), deck=ROOMS)
    assert "Reflex +7" in fight.prompt("use superior frag at K4 ")
    assert "Reflex +5" in fight.prompt("use superior frag at M3 ")


def test_an_undetected_foe_is_caught_but_not_aimed_at_or_given_away(hall):
    fight = hall(brute("Lurker", "J8", hidden=True))
    assert "nothing to aim at" in fight.refusal("use frag")
    assert "Lurker (undetected)" in named(fight, "use frag at J8")
    lines = fight.ask("use frag at J8 f 8").lines
    assert fight["Lurker"]["hp"] == 22
    assert [each.players for each in lines if each.players] == [
        "Pia: Frag Grenade (5-foot burst at J8)"
    ]


def test_a_cone_is_pointed_at_a_square_or_catches_just_those_named(hall):
    foes = brute("Ace", "B4"), brute("Bo", "C5"), brute("Cy", "D3")
    fight = hall(*foes, actions=[blast("cone 15")])
    assert drawn(fight, "use blast at B4") == {"B3", "B4", "C4", "B5", "C5"}
    assert named(fight, "use blast") == "Foes caught: Ace, Bo"
    assert "another square" in fight.refusal("use blast at B2")
    fight.do("use blast cy, ace f s 8")
    assert [fight[name]["hp"] for name in ("Ace", "Bo", "Cy")] == [26, 30, 22]


def test_a_line_runs_on_past_its_aim_and_ends_at_a_wall(hall):
    fight = hall(deck=ROOMS, actions=[blast("line 30")])
    assert drawn(fight, "use blast at B3") == {"B3", "B4"}


def test_an_emanation_spreads_from_every_edge_of_a_large_creature(hall):
    ogre = brute("Ogre", "J7", size="large", init=40, actions=[blast("emanation 5")])
    fight = hall(ogre, brute("Ace", "L9"), brute("Bo", "M9"))
    assert len(drawn(fight, "use blast")) == 16
    assert named(fight, "use blast") == "FRIENDS CAUGHT: Ace"


def test_the_creature_nearest_the_centre_of_a_burst_is_known(hall):
    state = hall(brute("Ace", "H8"), brute("Bo", "J8")).session.fight
    attempt = Attempt("pia", grenade("tactical-frag-grenade"), words={"at": "J8"})
    place(state, attempt)
    assert attempt.targets == ["ace", "bo"]
    assert [unit.name for unit in nearest_to_origin(state, attempt)] == ["Bo"]


# Area Fire and Auto-Fire

GUN = {"name": "Gun", "attack": 12, "damage": "1d8 fire", "increment": 30}


def test_area_fire_is_two_actions_against_class_dc_plus_tracking(hall):
    burning = {"critical_success": {"damage": "1d6 persistent fire"}}
    gun = GUN | {"traits": ["area line", "tracking 1"]} | burning
    fight = hall(brute("Ace", "B4"), brute("Bo", "B8"), brute("Cy", "B9"), strikes=[gun])
    assert "DC 21" in fight.prompt("use gun")
    fight.do("use area fire at B3 cf f 6")
    assert [fight[name]["hp"] for name in ("Ace", "Bo", "Cy")] == [18, 24, 30]
    assert [list(fight[name]["conditions"]) for name in ("Ace", "Bo")] == [["persistent"], []]
    assert fight["Pia"]["actions"] == 1
    assert fight.session.fight.turn.attacks == 1


def test_an_area_weapons_burst_is_centred_within_its_increment(hall):
    fight = hall(strikes=[GUN | {"traits": ["area burst 10"]}])
    assert len(drawn(fight, "use gun at E7")) == 12
    assert "range is 30" in fight.refusal("use gun at B10")


def test_auto_fire_is_a_cone_of_half_the_increment_and_the_weapon_still_strikes(hall):
    fight = hall(brute("Ace", "B5"), brute("Bo", "B6"), strikes=[GUN | {"traits": ["automatic"]}])
    assert "DC 20" in fight.prompt("use auto-fire")
    fight.do("use auto-fire at B6 f 6")
    assert [fight[name]["hp"] for name in ("Ace", "Bo")] == [24, 30]
    assert "+7" in fight.prompt("use gun ace")


# Grenades


@pytest.mark.parametrize(
    ("grade", "dice", "squares", "dc"),
    [
        ("commercial", 1, 4, 20),
        ("tactical", 2, 12, 21),
        ("advanced", 3, 12, 21),
        ("superior", 8, 24, 22),
        ("elite", 10, 24, 22),
        ("ultimate", 12, 44, 23),
        ("paragon", 14, 44, 23),
    ],
)
def test_a_grenade_goes_by_its_grade(hall, grade, dice, squares, dc):
    fight, line = hall(brute("Ace", "J8")), f"use {grade} frag grenade at J8"
    assert len(drawn(fight, line)) == squares
    assert f"DC {dc}" in fight.prompt(line)
    assert fight.dice(line, "f") == f"{dice}d8"


@pytest.mark.parametrize(
    ("kind", "damage"),
    [("frag", "piercing"), ("incendiary", "fire"), ("electromag", "electricity")],
)
def test_anyone_throws_a_grenade_by_name_for_one_action(hall, kind, damage):
    fight = hall(brute("Ace", "J8", weaknesses={damage: 2}))
    fight.do(f"use {kind} f 5")
    assert (fight["Ace"]["hp"], fight["Pia"]["actions"]) == (23, 2)
    assert "items" not in fight["Pia"]


@pytest.mark.parametrize(
    ("name", "condition", "rounds"),
    [("flash", "dazzled", 1), ("advanced flash", "dazzled", 2), ("elite flash", "blinded", 2)],
)
def test_a_flash_grenade_is_a_fortitude_save(hall, name, condition, rounds):
    fight = hall(brute("Ace", "J8"), brute("Bo", "I8"))
    assert "Fortitude" in fight.do(f"use {name} at J8 f s")
    assert not fight["Bo"]["conditions"]
    for _ in range(rounds):
        assert condition in fight["Ace"]["conditions"]
        fight.until("Pia")
    assert not fight["Ace"]["conditions"]


def test_smoke_conceals_its_squares_for_a_minute(hall):
    fight = hall(brute("Ace", "B7"), brute("Bo", "E7"), strikes=[GUN], script="use smoke at C7")
    assert "concealed" not in fight.prompt("use gun bo")
    for _ in range(10):
        assert "concealed" in fight.prompt("use gun ace")
        fight.until("Pia")
    assert "concealed" not in fight.prompt("use gun ace")


def test_smoke_is_short_for_smoke_and_mirrors_only_at_the_pilots_console(hall):
    assert "Smoke and Mirrors" in hall().refusal("use smoke")
    assert "Smoke Grenade" in hall(brute("Ace", "J8"), first="Eno").do("use smoke")


def test_the_players_see_only_the_smoke_that_is_in_view_on_an_enemy_deck(battle):
    hulk = {"deck": "#######\n#.....#\n#######\n#.....#\n#######"}
    foe = brute("Ace", "F4", aboard="hulk")
    crew = {"Pia": {"aboard": "hulk", "at": "B2"}}
    fight = battle("Pia", hulk=hulk, crew=crew, creatures=[foe], script="use smoke at E2")
    lines = fight.ask("ace: use smoke at C4 !").lines
    assert not any(each.players for each in lines)
    state = fight.session.rules.as_players_know(fight.session.fight)
    smoke = {square_name(at) for ship in state.combatants.values() for at in ship.smoke}
    assert smoke == {"D2", "E2"}


def test_the_copilot_aims_an_area_clear_of_its_friends_or_does_without(hall):
    thrower = brute("Ace", "J8", init=40, actions=[blast("burst 10", damage="9d6 fire")])
    fight = hall(thrower, brute("Bo", "E3"))
    line = suggest(fight.session)[0]
    assert line.startswith("use blast at ")
    assert named(fight, line).startswith("Foes caught")
    breather = brute("Ace", "B5", init=40, actions=[blast("line 15", damage="9d6 fire")])
    fight = hall(breather, brute("Bo", "B4"), brute("Cy", "C4"))
    assert "blast" not in suggest(fight.session)[0]


def test_a_launcher_takes_two_actions_and_reaches_further(hall):
    fight = hall(brute("Ace", "W12"), items={"grenade launcher": 1, "frag grenade": 2})
    assert "the range is 70" in fight.refusal("use frag at W12")
    assert "use frag from launcher " in [e.line for e in fight.session.preview("use frag ").edits]
    assert "Ace" in named(fight, "use grenade launcher frag")
    fight.do("use frag from launcher f 8")
    assert (fight["Ace"]["hp"], fight["Pia"]["actions"]) == (22, 1)
    assert fight["Pia"]["items"] == {"grenade launcher": 1, "frag grenade": 1}


# Consumables


def test_items_are_counted_down_and_refused_at_none(hall):
    fight = hall(items={"advanced frag grenade": 1, "medpatch": 2})
    assert "Pia: Medpatch, 1 left" in fight.do("use frag at J8; use medpatch")
    assert fight["Pia"]["items"] == {"advanced frag grenade": 0, "medpatch": 1}
    assert "no advanced frag grenade left" in fight.refusal("use frag at J8")
    fight.do("use frag at J8 !; undo; undo")
    assert fight["Pia"]["items"] == {"advanced frag grenade": 0, "medpatch": 2}


def test_an_action_uses_up_the_item_of_its_name(hall):
    serum = {"name": "Serum", "effect": {"heal": "5"}}
    fight = hall(items={"serum": 1}, actions=[serum], script="damage pia 9; use serum")
    assert (fight["Pia"]["hp"], fight["Pia"]["items"]) == (36, {"serum": 0})


def test_set_gives_items_and_the_sheet_lists_them_but_not_to_the_players(hall):
    fight = hall(brute("Ace", "J8"), script="set pia items frag 2; set ace items elite smoke 1")
    assert "Frag Grenade" in fight.actions()
    fight.do("use frag at C9")
    assert ("frag grenade 1", "plain") in sum(fight.session.view().sheet.details, ())
    fight.do("set pia items frag grenade 2")
    assert fight["Pia"]["items"] == {"frag grenade": 2}
    assert fight["Ace"]["items"] == {"elite smoke grenade": 1}
    assert "items" not in fight.players["combatants"]["Ace"]
