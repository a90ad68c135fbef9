"""What a seat is offered, and what its proposals preview as and turn into."""

import pytest

from tacship.core.errors import Refusal
from tacship.session.players.command_lines import line_of
from tests.scenario import Scenario
from tests.session.players.proposing import actions, known, proposal, squares

HOLD = '''
[ship]
name = "Kestrel"
level = 5
frame = "explorer"
stations = ["pilot", { kind = "gunnery", weapon = "farseeker missiles" }]
deck = """
####################
#P................G#
#..................#
#+##################
#..#
####
"""
[[crew]]
name = "Ana"
at = "pilot"
speed = 25
hp = 40
ac = 20
skills = { piloting = 12 }
actions = [{ name = "Scorch", cost = 2, area = "cone 15", save = "reflex", dc = 19, damage = "2d6 fire" }]
strikes = [{ name = "Pistol", attack = 11, increment = 30, damage = "1d6 fire" }]
[[crew]]
name = "Bo"
at = "C2"
hp = 40
[[enemies]]
name = "Secret Hulk"
hp = 90
ac = 22
zone = 7
[[creatures]]
name = "Rat"
at = "D2"
hp = 20
ac = 17
[[creatures]]
name = "Lurker"
at = "E3"
hidden = true
'''  # noqa: E501
BEGIN = "init ana 30 bo 20 rat 10 lurker 25 secret-hulk 5; next"


@pytest.fixture
def hold(tmp_path):
    path = tmp_path / "hold.toml"
    path.write_text(HOLD, encoding="utf-8")
    fight = Scenario(path)
    fight.do(BEGIN)
    return fight


def preview(fight, *pick, **choices):
    return known(fight).preview(proposal(fight, *pick, **choices))


def line(fight, *pick, **choices):
    return line_of(fight.session, proposal(fight, *pick, **choices))


def test_a_seat_is_told_its_turn_and_what_it_has_left(hold):
    ana, bo = (known(hold).snapshot(seat)["me"] for seat in ("ana", "bo"))
    assert (ana["when"], ana["left"]) == (
        "Your turn",
        ["3 actions", "Reaction ready", "1 Hero Point"],
    )
    # The Lurker's turn comes between theirs.
    assert (bo["my_turn"], bo["when"]) == (False, "You are next")
    assert actions(hold, "bo")["End turn"]["why_not"] == "it is not Bo's turn"


def test_the_tv_has_the_active_players_actions_and_no_sheet(hold):
    tv = known(hold).snapshot()
    assert (tv["me"], tv["actor"]) == (None, "Ana")
    assert tv["actions"] == known(hold).snapshot("ana")["actions"]
    hold.do("next; next; next")
    assert known(hold).snapshot()["actions"] == []


def test_a_secret_step_leaves_the_step_as_it_was(hold):
    before = known(hold).step
    hold.do("note they suspect nothing; set lurker at F3")
    assert known(hold).step == before
    hold.do("damage bo 1")
    assert known(hold).step != before


def test_a_walk_costs_an_action_for_each_stride_and_ignores_the_undetected(hold):
    costs = squares(actions(hold, "ana")["Move"]["choices"][0])
    # With Speed 25 that is five squares a Stride, and one diagonal counts as one square.
    assert [costs[at] for at in ("G3", "H3", "L3", "M3", "Q3")] == ["◆", "◆◆", "◆◆", "◆◆◆", "◆◆◆"]
    assert "E3" in costs
    assert not {"R3", "C2", "D2"} & costs.keys()
    assert preview(hold, "ana", "Move", place="E3")["squares"][0] == "E3"


def test_a_closed_door_can_be_walked_into(hold):
    hold.do("door B4 closed")
    # A Stride to the door, an Interact to open it, and a Stride into the doorway.
    assert squares(actions(hold, "ana")["Move"]["choices"][0])["B4"] == "◆◆◆"
    hold.do("door B4 locked")
    assert "B4" not in squares(actions(hold, "ana")["Move"]["choices"][0])


def test_a_strike_shows_the_players_numbers_and_none_of_the_foes(hold):
    pistol = actions(hold, "ana")["Pistol"]
    assert (pistol["cost"], pistol["range"]) == ("◆", "increment 30 ft")
    assert [(t["id"], t["detail"]) for t in pistol["targets"]] == [("rat", "Attack +11, 1d6 fire")]
    assert preview(hold, "ana", "Pistol", "rat")["die"] == "Attack +11"
    hold.do("use pistol rat f")
    assert preview(hold, "ana", "Pistol", "rat")["die"] == "Attack +6"


def test_an_area_names_the_friends_that_it_catches_and_not_the_undetected(hold):
    scorch = preview(hold, "ana", "Scorch", at="E2")
    assert (sorted(scorch["caught"]), scorch["die"]) == (["Bo", "Rat"], "")
    assert "E3" in scorch["squares"]


def test_a_contact_is_picked_by_its_number_and_the_gm_reads_its_name(hold):
    assert line(hold, "ana", "Juke", "contact-1") == "use juke secret-hulk"


@pytest.mark.parametrize("guess", ["lurker", "secret-hulk", "nobody"])
def test_a_guess_at_a_target_is_refused_alike_whether_or_not_it_is_there(hold, guess):
    assert preview(hold, "ana", "Pistol", guess)["refusal"] == "That cannot be done now"


@pytest.mark.parametrize("choices", [{"place": "F3 !"}, {"place": "F3", "dc": 1}, {"place": 3}])
def test_only_what_was_offered_reaches_a_line(hold, choices):
    with pytest.raises(Refusal, match="That cannot be done now"):
        line(hold, "ana", "Move", **choices)


def test_a_stale_proposal_is_refused(hold):
    ending = proposal(hold, "ana", "End turn")
    hold.do("use evade")
    with pytest.raises(Refusal, match="moved on"):
        line_of(hold.session, ending)


def test_too_many_actions_are_refused_with_no_word_of_an_override(hold):
    hold.do("use change-heading; use change-heading")
    refusal = preview(hold, "ana", "Evade", actions=2)["refusal"]
    assert refusal and "!" not in refusal


def test_seek_is_taken_whether_or_not_anything_is_hidden(hold):
    hold.do("remove lurker")
    hold.do(line(hold, "ana", "Seek"))
    assert hold["Ana"]["actions"] == 2


def test_a_hero_point_rerolls_the_check_just_made(hold):
    hold.do("use pistol rat n2")
    assert preview(hold, "ana", "Hero Point")["die"] == "Reroll"
    hold.do(f"{line(hold, 'ana', 'Hero Point')} n3")
    assert actions(hold, "ana")["Hero Point"]["why_not"] == "no Hero Points are left"


def test_a_delay_and_the_return_from_it(hold):
    hold.do(line(hold, "ana", "Delay"))
    hold.do("next")
    hold.do(f"{line(hold, 'ana', 'Stop delaying')}; next")
    assert known(hold).player_on_turn == "ana"


def test_the_pilot_flies_the_ship_in_the_starship_phase(tmp_path):
    path = tmp_path / "void.toml"
    path.write_text(
        'rules = "void"\nship = { name = "Lark", size = "small", speed = 300, square = "J10" }\n'
        'crew = [{ name = "Ana", at = "helm" }, { name = "Bo" }]\n'
        'enemies = [{ name = "Hulk", square = "T10" }]\n'
    )
    fight = Scenario(path)
    fight.do("ships lark 20 hulk 1; next")
    assert known(fight).snapshot("ana")["me"]["when"] == "Your turn"
    flight = actions(fight, "ana")["Move the ship"]
    costs = squares(flight["choices"][0])
    assert (costs["K11"], costs["M10"], "N10" in costs) == ("100 ft", "300 ft", False)
    assert all(action["key"] != "flight" for action in known(fight).actions("bo"))
    assert "flies 300 ft to M10" in fight.do(line(fight, "ana", "Move the ship", place="M10"))


def test_a_narrative_crew_changes_roles_until_a_tactic_and_then_acts_in_any_order():
    fight = Scenario("toll-at-vesper-gate")
    assert known(fight).snapshot("kett")["me"]["when"] == "You act after the enemy's tactics"
    free = [each["value"] for each in actions(fight, "kett")["Take a role"]["choices"][0]["values"]]
    assert "engineer" in free and "pilot" not in free
    fight.do(line(fight, "kett", "Take a role", role="engineer"))
    fight.do("tactic red-ledger raise-shields")
    assert actions(fight, "kett")["Take a role"]["why_not"]
    assert all(known(fight).snapshot(seat)["me"]["my_turn"] for seat in known(fight).characters)


def test_a_scenes_action_is_rolled_with_the_skill_that_the_player_was_shown(tmp_path):
    path = tmp_path / "scene.toml"
    path.write_text(
        'rules = "cinematic"\nclocks = [{ name = "Escape", size = 4 }]\n'
        'crew = [{ name = "Ana", skills = { piloting = 9, athletics = 7 } }]\n'
        '[ship]\nname = "Lark"\nlevel = 3\n[[ship.actions]]\nname = "Run"\nrole = "pilot"\n'
        'dcs = { piloting = 31, athletics = 13 }\nsuccess = { tick = "Escape" }\n'
    )
    fight = Scenario(path)
    fight.do("next")
    run = actions(fight, "ana")["Run"]
    assert (run["detail"], run["summary"]) == ("Piloting +9", "Seat: pilot. Success: Escape +1.")
    assert preview(fight, "ana", "Run")["die"] == "Piloting +9"
    assert line(fight, "ana", "Run") == "use run piloting"
