"""What the GM's commands do alike under every rule set."""

import pytest

from tacship import rules

EVERY = pytest.mark.parametrize("name", rules.NAMES)
WITH_DECKS = pytest.mark.parametrize("name", ["tactical", "void"])
SET_OR_EDIT = pytest.mark.parametrize("change", ["set hulk max_{} {}", "edit hulk {} {}"])


@pytest.fixture
def duel(play):
    def start(name, hulk="", script=""):
        ships = f'[ship]\nname = "Lark"\n[[enemies]]\nname = "Hulk"\n{hulk}'
        return play(f'rules = "{name}"\n{ships}', script)

    return start


@EVERY
@pytest.mark.parametrize(
    ("change", "most", "left"),
    [
        ("edit hulk hp", 30, 22),
        ("edit hulk hp", 10, 2),
        ("edit hulk hp", 5, 1),
        ("set hulk max_hp", 30, 12),
        ("set hulk max_hp", 5, 5),
    ],
)
def test_a_new_sheet_keeps_the_damage_and_set_keeps_the_current_value(
    duel, name, change, most, left
):
    hulk = duel(name, "hp = 20\nhp_now = 12", f"{change} {most}")["Hulk"]
    assert (hulk["hp"], hulk["max_hp"], hulk["out"]) == (left, most, False)


@WITH_DECKS
@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("edit hulk sp 15", 9),
        ("edit hulk sp 4", 0),
        ("set hulk max_sp 15", 4),
        ("set hulk max_sp 0", 0),
    ],
)
def test_shields_follow_the_same_rule(duel, name, change, left):
    assert duel(name, "sp = 10\nsp_now = 4", change)["Hulk"]["sp"] == left


@WITH_DECKS
@SET_OR_EDIT
def test_first_shields_start_full(duel, name, change):
    assert duel(name, "", change.format("sp", 7))["Hulk"]["sp"] == 7


@WITH_DECKS
@SET_OR_EDIT
def test_a_first_maximum_meets_all_the_damage_counted(duel, name, change):
    hulk = duel(name, "", f"damage hulk 25; {change.format('hp', 20)}")["Hulk"]
    assert hulk["hp"] == 0
    assert hulk["out"] if name == "tactical" else "wrecked" in hulk["conditions"]


@WITH_DECKS
@SET_OR_EDIT
def test_a_first_maximum_leaves_a_typed_value_alone(duel, name, change):
    assert duel(name, "", f"set hulk hp 12; {change.format('hp', 20)}")["Hulk"]["hp"] == 12


def test_another_number_leaves_shields_that_were_lent_to_a_ship_with_none(duel):
    assert duel("tactical", "sp = 0", "shields hulk 5; set hulk ac 20")["Hulk"]["sp"] == 5


@EVERY
def test_a_table_switch_takes_on_or_off_and_no_number(duel, name):
    fight = duel(name)
    assert fight.do("set table actions off") == "Tracking of actions is off"
    assert fight.refusal("set table actions 1") == "Write set table actions on, or off"


def test_the_chance_of_spells_is_a_setting_of_the_void_table_alone(duel):
    fight = duel("void")
    assert "spells" in fight.session.preview("set table sp").completions
    assert fight.do("set table spells 40").endswith("work 40% of the time")
    assert fight.do("set table spells on").endswith("are allowed")
    assert fight.do("set table spells off").endswith("are refused")
    assert "100" in fight.refusal("set table spells 101")
    assert not fight.players["log"]
    assert "No switch called 'spells'" in duel("tactical").refusal("set table spells on")


@pytest.mark.parametrize(
    ("name", "line", "ours"),
    [
        ("tactical", "cond hulk flat-footed", "off-guard"),
        ("tactical", "damage hulk 5 laser", "fire"),
        ("void", "break us pilot", "helm"),
        ("narrative", "set hulk hull 3", "hp"),
    ],
)
def test_a_hint_knows_other_words_for_ours(duel, name, line, ours):
    assert f"did you mean '{ours}'" in duel(name).refusal(line)


@WITH_DECKS
def test_set_init_places_only_those_who_take_turns(duel, name):
    fight = duel(name, "", "set hulk init 17")
    assert fight["Hulk"]["initiative"] == 17
    fight.do("out hulk fled")
    assert fight.refusal("set hulk init 3") == "Hulk has no initiative"


def test_a_new_maximum_keeps_the_resolve_points_spent(play):
    crew = 'crew = [{ name = "Ana", resolve = 4, resolve_now = 1 }, { name = "Bo" }]'
    fight = play(f'rules = "narrative"\n{crew}', "set ana max_resolve 6; set bo max_resolve 2")
    assert (fight["Ana"]["resolve"], fight["Bo"]["resolve"]) == (3, 2)


@EVERY
@pytest.mark.parametrize(
    ("line", "reasons"),
    [
        ("out hulk rang surrendered", ["surrendered", "surrendered"]),
        ("out hulk ranger", ["destroyed", "destroyed"]),
        ("out hulk ran", ["ran", None]),
        ("out hulk rammed and fled", ["rammed and fled", None]),
    ],
)
def test_out_takes_several_names_and_leaves_a_reason_alone(duel, name, line, reasons):
    fight = duel(name, "[[enemies]]\nname = 'Ranger'", line)
    assert [fight[each].get("reason") for each in ("Hulk", "Ranger")] == reasons
