"""Roles, skills, Resolve Points, the tally, boarding and the ways in which a fight ends."""

import pytest


def test_a_seat_can_be_taken_only_when_its_holder_cannot_act(skirmish):
    fight = skirmish("role eng gunner")
    assert "Pia is the pilot" in fight.refusal("role gus pilot")
    fight.do("cond pia unconscious; role gus pilot")
    assert (fight["Gus"]["role"], fight["Pia"]["role"]) == ("pilot", None)
    assert "unconscious" in fight.refusal("pia: use provide-aid gus 20")


def test_roles_change_before_tactics(skirmish):
    fight = skirmish("tactic hulk raise-shields")
    assert "before any tactic" in fight.refusal("role eng gunner")
    assert "is for the gunner" in fight.refusal("eng: use fire-at-will 20")
    fight.do("next; role eng gunner; eng: use fire-at-will 20")


def test_no_skill_twice_running_and_sitting_out_clears_the_bar(skirmish):
    fight = skirmish("gus: use fire-at-will ranged 1; next")
    assert "last round" in fight.refusal("gus: use harry ranged 20")
    assert "Piloting 20" in fight.do("gus: use fire-at-will 20")
    fight.do("undo; next; gus: use fire-at-will ranged 20")


def test_only_a_gunner_has_a_ranged_attack_and_it_is_at_plus_3(skirmish):
    fight = skirmish()
    assert "Ranged Attack 20 vs" in fight.do("gus: use fire-at-will ranged attack n10")
    assert "Only a gunner" in fight.refusal("pia: use stunt ranged 30")


def test_a_ships_skill_modifiers_count_but_never_change_a_typed_total(skirmish):
    fight = skirmish(ship="skills = { piloting = 2 }", hulk="skills = { piloting = 5 }")
    assert "Open Fire 15 vs" in fight.do("tactic hulk open-fire n1")
    assert "Piloting 22 vs" in fight.do("pia: use outmaneuver piloting n10")
    assert "Piloting 18 vs" in fight.do("gus: use fire-at-will piloting 18")


def test_successes_carry_over_and_each_enemy_has_its_own(skirmish):
    fight = skirmish("add Wasp tier 1; pia: use stunt hulk s; next")
    fight.do("pia: use stunt s; gus: use fire-at-will cs; cap: use taunt s; sci: use scan wasp s")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["successes"]) == (3, 1)
    assert fight["Wasp"]["successes"] == 1


def test_resolve_is_paid_only_after_a_success_and_only_if_there_is_some(skirmish):
    fight = skirmish("sci: use search-database 1 resolve; set eng resolve 0")
    assert fight["Sci"]["resolve"] == 3
    assert "no Resolve Point" in fight.refusal("eng: use patch-hull 30 resolve")
    assert not fight.ask("eng: use patch-hull 30").question
    fight.ask("mag: use empower 30", "y")
    assert (fight["Mag"]["resolve"], fight["Hulk"]["successes"]) == (2, 1)


@pytest.mark.parametrize(("level", "bonus"), [(7, 0), (8, 1), (15, 1), (16, 2), (20, 2)])
def test_bonus_resolve_is_spent_first_and_gone_at_the_end(skirmish, level, bonus):
    fight = skirmish(f"add Vet role engineer resolve 4 level {level}")
    assert fight["Vet"]["bonus_resolve"] == bonus
    fight.do("vet: use patch-hull s resolve; end")
    assert (fight["Vet"]["resolve"], fight["Vet"]["bonus_resolve"]) == (4 if bonus else 3, 0)


def test_boarding_pauses_the_fight_once_the_round_is_over(skirmish):
    fight = skirmish("cap: use board 23; next; cap: use board 24; pia: use outmaneuver 19")
    assert "Lark 5/5, Hulk 5/5" in fight.do("next")
    assert (fight.report["paused"], fight.report["round"]) == (True, 2)
    assert "paused" in fight.refusal("tactic hulk flee")
    fight.do("next")
    assert (fight.report["paused"], fight.report["round"]) == (False, 3)


def test_an_enemy_boards_with_a_special_ability(skirmish):
    assert skirmish("add toll-cutter; tactic cutter grapple s; next").report["paused"]


@pytest.mark.parametrize(
    ("top", "script", "outcome", "earns"),
    [
        ("", "damage hulk 5; next", "destroyed", True),
        ("", "damage us 5; next", "defeated", False),
        ("", "out hulk surrendered; next", "surrendered", True),
        ("", "end surrendered", "surrendered", True),
        ("", "end escaped", "escaped", False),
        ("", 'end "The convoy is safe"', "The convoy is safe", True),
        ("round_limit = 2", "next", None, False),
        ("round_limit = 2", "next; next", "held out", True),
        ('round_limit = 1\nat_limit = "defeat"', "next", "defeated", False),
        ("", "add Wren side party tier 1; damage us 5; next", None, False),
    ],
)
def test_how_a_fight_ends(skirmish, top, script, outcome, earns):
    report = skirmish(script, top=top).report
    assert (report["outcome"], bool(report["xp"])) == (outcome, earns)


def test_the_crew_of_a_ship_that_is_out_cannot_act_until_it_is_repaired(skirmish):
    fight = skirmish("damage us 9")
    assert "out with the ship" in fight.refusal("eng: use patch-hull 30")
    fight.do("heal 1; eng: use patch-hull 30")
    assert fight["Lark"]["hp"] == 2


def test_the_gms_free_commands(skirmish):
    fight = skirmish('score 4; set hulk tier 2; cond us "Ion storm" checks -4 rounds 1')
    assert [fight["Hulk"][key] for key in ("hp", "successes", "hard_dc")] == [4, 1, 18]
    assert "Piloting 16 vs" in fight.do("pia: use outmaneuver piloting n10")
    fight.do("next; tactic hulk take-cover; clear hulk cover; gus: use fire-at-will 1")
    assert not fight["Lark"]["conditions"]
    fight.do("set table actions off; gus: use fire-at-will 1")


def test_the_players_see_no_enemy_numbers_and_nothing_of_a_hidden_one(skirmish):
    fight = skirmish("add Ghost tier 2 hidden true; tactic ghost raise-shields")
    fight.do("tactic hulk open-fire 37; pia: use outmaneuver 30; gus: use fire-at-will 30")
    seen = fight.players
    assert "Ghost" not in str(seen)
    assert seen["combatants"]["Hulk"].keys().isdisjoint({"hp", "threshold", "hard_dc", "tier"})
    log = "\n".join(seen["log"])
    assert "Hulk takes 1 hit\n" in f"{log}\n"
    assert not any(secret in log for secret in ("37", "DC 19", "/3"))


def test_those_who_let_a_round_go_by_are_named_once(skirmish):
    log = skirmish("tactic hulk open-fire f").do("next")
    assert log.count("Cap") == 1
    assert "did not act" in log
