"""Roles and seats, the crew's actions, Aid, Hero Points and the ship's AI."""

import pytest

from tests.rules.cinematic.conftest import GRAVEL_RUN

FOURTH = '[[crew]]\nname = "Zed"\ninit = 1\n'


@pytest.mark.parametrize(
    ("line", "rolled"),
    [
        ("init vex n10", 17),
        ("init ida n10", 17),
        ("init ida perception n10", 13),
        ("role vex gunner; init vex n10", 15),
        ("init warden n10", 17),
    ],
)
def test_the_opening_role_gives_the_skill_for_initiative(play, line, rolled):
    assert f"initiative {rolled}" in play(GRAVEL_RUN).do(line)


def test_the_opening_role_reserves_no_seat(scene):
    fight = scene("next; use slip f")
    assert (fight["Vex"]["role"], fight["Bo"]["role"]) == (None, "pilot")


def test_an_action_takes_its_seat_until_the_next_round(scene):
    fight = scene("use slip f")
    assert (fight["Vex"]["role"], fight["Vex"]["actions"]) == ("pilot", 1)
    assert "is the pilot this round" in fight.refusal("use rockets f")
    fight.do("next")
    assert "taken by Vex" in fight.refusal("use dodge f")
    assert not fight.actions()["Dodge"].usable
    fight.do("use dodge f!; next; next; next; next")
    assert fight.report["round"] == 2
    assert fight.report["free_seats"]["pilot"] == 1


def test_two_seats_hold_two_gunners_and_no_third(scene):
    fight = scene("use rockets f; next; use chatter f; next")
    assert "taken by Vex and Bo" in fight.refusal("use rockets f")


def test_a_role_has_no_more_actions_than_seats(scene):
    fight = scene("use dodge f", "", ('name = "Dodge"', 'name = "Dodge"\ncost = 1'))
    assert "the pilot has acted this round" in fight.refusal("use slip f")


@pytest.mark.parametrize(
    ("line", "role"),
    [("use survey f", "science-officer"), ("use survey arcana f", "magic-officer")],
)
def test_of_two_roles_the_skills_own_is_taken(scene, line, role):
    assert scene(f"next; next; {line}")["Ida"]["role"] == role


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("use slip 15", 1),
        ("use slip 14", 0),
        ("use slip 25", 2),
        ("use slip perception 17", 0),
        ("use slip perc 18", 1),
        ("use slip n8", 1),
        ("use slip 15n1", 0),
    ],
)
def test_each_skill_has_its_own_dc(scene, line, points):
    assert scene(line).report["clocks"]["Getaway"] == points


def test_the_likeliest_skill_is_the_default_and_a_key_steps_to_the_next(scene):
    # Athletics +7 against 18 beats Crafting +3 against 15.
    fight = scene("next")
    assert fight.actions()["Mend"].detail == "Athletics +7 DC 18 50%"
    (edit,) = fight.session.preview("use mend ").edits
    assert edit.line.strip() == "use mend crafting"


def test_the_ships_bonuses_are_item_bonuses(scene):
    fight = scene("", "", ("ai = 7", "skills = { piloting = 2 }"))
    fight.do('cond vex "Goggles" piloting +1 item')
    assert "Piloting 19 vs" in fight.do("use slip n10")
    assert "Piloting 19" in fight.do("check vex piloting dc 15 n10")


@pytest.mark.parametrize(("roll", "left"), [("17", 55), ("18 9", 46), ("n11 4", 51), ("28 18", 37)])
def test_a_strike_uses_the_gunners_modifier_and_hits_shields_first(scene, roll, left):
    warden = scene(f"next; use rockets {roll}")["Warden"]
    assert warden["hp"] + warden["sp"] == left


def test_a_critical_hit_doubles_what_the_app_rolls(scene):
    fight = scene("use rockets cs 1d1+4")
    assert fight["Warden"]["hp"] == 45


def test_a_hazard_with_no_ac_cannot_be_shot(scene):
    assert "cannot be aimed at Gravel" in scene().refusal("use rockets gravel 20 5")


def test_repairs_stop_at_the_maximum_and_leave_shields_alone(scene):
    lark = scene("damage us 9; use mend s 16")["Lark"]
    assert (lark["hp"], lark["sp"]) == (26, 0)


@pytest.mark.parametrize(
    ("training", "roll", "total"),
    [("", 15, 18), ("", 25, 19), ("", 14, 17), ("", 5, 16), ("legendary", 25, 21)],
)
def test_aid_takes_no_seat_and_changes_the_allys_roll(scene, training, roll, total):
    fight = scene(f"use slip f; use aid bo {training}; next")
    assert f"Warden {total} vs" in fight.do(f"use rockets n10 react vex aid {roll}")
    assert not fight["Vex"]["reaction"]
    assert not fight["Vex"]["conditions"]


def test_aid_is_offered_and_lapses_with_the_helpers_next_turn(scene):
    fight = scene("use aid bo; next")
    assert "Vex: Aid" in fight.ask("use rockets").question.prompt
    assert "Vex: Aid" in fight.ask("check bo athletics dc 15").question.prompt
    fight.do("next; next; next; next; next")
    assert "Aid" not in fight.ask("use rockets").question.prompt


def test_a_hero_point_rerolls_a_check_and_the_ships_save(scene):
    fight = scene("use slip 5; hero 15")
    assert (fight.report["clocks"]["Getaway"], fight["Vex"]["hero_points"]) == (1, 0)
    fight.do("next; next; next; next; routine cf hero ida cs cs")
    assert (fight["Lark"]["sp"], fight["Ida"]["hero_points"]) == (5, 0)


def test_the_ai_gives_one_bonus_a_round(scene):
    fight = scene("use ships-ai")
    assert "Piloting 18 vs" in fight.do("use slip n10")
    assert "AI has acted" in fight.refusal("use ships-ai bo")
    assert "AI has acted" in fight.refusal("us: use survey f")
    fight.do("next; next; next; next; next")
    assert not fight["Vex"]["conditions"]
    assert fight.actions()["Ship's AI"].usable


def test_the_ai_fills_a_seat_only_for_a_crew_of_fewer_than_four(scene):
    fight = scene()
    assert "Crafting 17 vs DC 15" in fight.do("us: use mend n10 2")
    assert "taken by Lark" in fight.refusal("use mend f")
    assert "fewer than four" in scene("", FOURTH).refusal("us: use mend f")


def test_an_improvised_action_costs_what_the_gm_says(scene):
    fight = scene('use "Say a Prayer" actions 2')
    assert (fight["Vex"]["actions"], fight["Vex"]["role"]) == (1, None)


def test_a_bonus_for_one_check_is_used_up_and_a_critical_gives_a_second(play):
    crew = 'crew = [{ name = "Ana" }, { name = "Bo" }, { name = "Cy" }]'
    fight = play(f'rules = "cinematic"\n{crew}\nship = {{ name = "Lark", level = 1 }}')
    fight.do("ana: use rally bo cs; set bo piloting 5")
    assert fight["Cy"]["conditions"] == {"Rally the Crew": True}
    assert "Piloting 17 vs DC 15" in fight.do("bo: use take-evasive n10")
    assert not fight["Bo"]["conditions"]
    assert fight["Lark"]["ac"] == 16


def test_every_pc_has_the_same_keys(scene):
    fight = scene("use slip f")
    keys = [{n: row.key for n, row in fight.actions(who).items()} for who in ("vex", "bo", "ida")]
    assert keys[0] == keys[1] == keys[2]
