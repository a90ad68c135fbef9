"""Each condition of Player Core: its numbers, what it implies and bars, and when it ends.

Brute (Claw +10, AC 18, 30 HP, level 3) stands next to Pia (AC 20, 40 HP), who is at the helm.
"""

import pytest

from tacship.copilot.suggestions import suggest
from tests.rules.tactical.fights import BRUTE

ZAP = {"name": "Zap", "traits": ["spell"], "range": 30, "attack": "spell-attack", "damage": "4"}
HEX = {"name": "Hex", "traits": ["spell"], "range": 30, "save": "will", "dc": "spell-dc"}
STENCH = {"name": "Stench", "range": 30, "save": "reflex", "dc": 19}
STENCH["failure"] = {"condition": "sickened", "value": 3}
FLASH = {"name": "Flash", "traits": ["visual"], "range": 30, "save": "will", "dc": 19}
HASTE = {"name": "Haste", "effect": {"condition": "quickened", "only": ["strike", "stride"]}}
WARD = {"name": "Ward", "effect": {"temp_hp": "6", "rounds": 1}}
FOE = BRUTE | {"init": 19, "spell_attack": 9, "perception": 8, "skills": {"intimidation": 9}}
FOE["actions"] = [ZAP, HEX, STENCH, FLASH, HASTE, WARD]


@pytest.fixture
def deck(battle):
    """Play a script on Pia's turn, and go on to the turn of `active`."""

    def start(script="", active="Pia", brute=None, **changes):
        crew = {"Pia": {"fortitude": 10}}
        fight = battle("Pia", script, creatures=[FOE | (brute or {})], crew=crew, **changes)
        return fight if active == "Pia" else fight.until(active)

    return start


def listed(fight, action, who=None):
    return str(fight.actions(who)[action])


def sheet(fight, who):
    shown = fight.session.view(who).sheet
    return "".join(span.text for line in shown.details for span in line)


@pytest.mark.parametrize(
    ("conditions", "speed"),
    [("suppressed", 15), ("encumbered", 15), ("suppressed; set brute speed 10", 5)],
)
def test_speed_falls_by_10_but_never_below_5(deck, conditions, speed):
    assert f"Speed {speed}" in sheet(deck(f"cond brute {conditions}"), "brute")


def test_suppressed_lowers_attack_rolls_and_not_dcs(deck):
    fight = deck("cond brute suppressed", "Brute")
    assert "attack +9 " in fight.prompt("use claw pia")
    assert "-1 suppressed" in fight.ask("use claw pia").question.hint
    assert "DC 19" in fight.prompt("use stench pia")


def test_a_suppressed_ship_loses_1_to_attacks_and_1_speed(battle):
    fight = battle("Gus", "cond us suppressed")
    assert "attack +10 " in fight.prompt("use strike")
    assert "Speed 2" in sheet(fight, "kestrel")


@pytest.mark.parametrize(
    ("face", "value", "attack", "ac", "actions"),
    [(17, 1, 10, 18, 3), (7, 2, 10, 18, 3), (6, 2, 8, 16, 3), (1, 2, 8, 16, 2)],
)
def test_glitching_is_checked_as_the_turn_starts(deck, face, value, attack, ac, actions):
    fight = deck("cond brute glitching 2; next")
    assert "DC 7" in fight.prompt("next")
    fight.do(f"next {face}")
    brute = fight["Brute"]
    assert (brute["conditions"], brute["ac"], brute["actions"]) == (
        {"glitching": value},
        ac,
        actions,
    )
    assert f"attack +{attack} " in fight.prompt("use claw pia")


def test_glitchings_penalty_is_an_item_one_and_lasts_until_the_next_check(deck):
    fight = deck("cond brute glitching 1; next; next 3; cond brute frightened 1")
    assert fight["Brute"]["ac"] == 16
    fight.until("Hulk").do("next 10")
    assert fight["Brute"]["ac"] == 18
    fight.until("Hulk").do("next 16")
    assert fight["Brute"]["conditions"] == {}


@pytest.mark.parametrize(("face", "hp", "held"), [(16, 35, 0), (6, 35, 1), (5, 40, 1), (1, 40, 1)])
def test_a_glitching_weapon_is_checked_at_each_use(deck, face, hp, held):
    fight = deck("cond brute glitching 1 on claw", "Brute")
    fight.do(f"use claw pia {face} n10 5")
    assert (fight["Pia"]["hp"], fight["Brute"]["actions"], fight["Brute"]["ac"]) == (hp, 2, 18)
    assert fight["Brute"]["conditions"].get("glitching", 0) == held


def test_a_glitching_station_shows_in_the_odds(battle):
    fight = battle("Gus", "cond us glitching 2 on gunnery")
    # It hits on 9. The flat check passes on 14 faces, and fails on 5, when it hits on 11.
    assert f"glitching DC 7, +11 vs 20 {0.7 * 0.6 + 0.25 * 0.5:.0%} hit" in listed(fight, "Strike")
    assert "attack +9 " in fight.prompt("use strike", "4")
    assert fight.us["ac"] == 21


def test_the_partys_glitching_ship_is_checked_as_the_round_starts(battle):
    fight = battle("Gus", "cond us glitching 1").until("Dee")
    fight.do("next 1")
    assert fight.us["conditions"] == {"glitching": 1}
    assert "attack +10 " in fight.prompt("use strike")


@pytest.mark.parametrize(("face", "hull"), [(4, 100), (5, 93)])
def test_grabbed_risks_a_station_action(battle, face, hull):
    fight = battle("Gus", "cond gus grabbed")
    assert "grabbed DC 5, +11 vs 20 48% hit" in listed(fight, "Strike")
    fight.do(f"use strike {face} 25 7")
    assert (fight.hulk["hp"], fight["Gus"]["actions"], fight["Gus"]["ac"]) == (hull, 2, 18)


def test_grabbed_does_not_risk_a_strike(deck):
    assert "attack +10" in deck("cond brute grabbed", "Brute").prompt("use claw pia")


def test_restrained_bars_attacks_stations_and_moving(deck):
    fight = deck("cond pia restrained; cond brute restrained")
    assert fight["Pia"]["ac"] == 18
    assert "restrained" in fight.refusal("use evade")
    assert "immobilized" in fight.refusal("move F4")
    assert "restrained" in fight.until("Brute").refusal("use claw pia")
    assert "Intimidation" in fight.prompt("use demoralize pia")


def test_blinded_makes_all_hidden_and_overrides_dazzled(deck):
    fight = deck("cond brute dazzled; cond brute blinded", "Brute")
    assert "blinded, flat check vs DC 11" in fight.prompt("use claw pia")
    assert "Perception +4" in sheet(fight, "brute")
    assert "10 ft" in fight.do("move B4")


def test_the_blinded_are_off_guard_and_immune_to_visual_effects(deck):
    fight = deck("cond pia blinded", "Brute")
    assert "vs AC 18" in fight.prompt("use claw pia")
    assert "immune" in fight.do("use flash pia")


def test_dazzled_makes_all_concealed(deck):
    assert "flat check vs DC 5" in deck("cond brute dazzled", "Brute").prompt("use claw pia")


@pytest.mark.parametrize("condition", ["undetected", "unnoticed"])
def test_a_guess_at_the_undetected_takes_a_flat_check(deck, condition):
    fight = deck(f"cond pia {condition}", "Brute")
    assert "undetected" in fight.refusal("use claw pia")
    assert "flat check vs DC 11" in fight.prompt("use claw pia !")


@pytest.mark.parametrize(("traits", "stays"), [([], False), (["invisible"], True)])
def test_natural_invisibility_outlasts_an_attack(deck, traits, stays):
    fight = deck("cond brute invisible", "Brute", {"traits": traits})
    fight.do("use claw pia 5")
    assert ("invisible" in fight["Brute"]["conditions"]) == stays


def test_deafened(deck):
    fight = deck("cond brute deafened")
    assert "immune" in fight.do("use demoralize brute")
    assert "deafened, flat check vs DC 5" in fight.until("Brute").prompt("use demoralize pia")
    assert "Perception +8" in sheet(fight, "brute")


def test_deafened_lowers_perception_for_initiative_only(battle):
    fight = battle(None, "cond pia deafened; cond eno deafened")
    fight.do("init pia perception n10 eno crafting n10")
    assert (fight["Pia"]["initiative"], fight["Eno"]["initiative"]) == (18, 20)


def test_stupefied(deck):
    fight = deck("cond brute stupefied 2")
    assert "Will DC 13" in fight.prompt("use demoralize brute")
    fight.until("Brute")
    assert "flat check vs DC 7" in fight.prompt("use zap pia")
    assert "attack +7 " in fight.prompt("use zap pia", "7")
    assert "DC 17" in fight.prompt("use hex pia", "7")
    assert "Intimidation +7" in fight.prompt("use demoralize pia")
    assert "attack +10 " in fight.prompt("use claw pia")
    assert "lost" in fight.do("use zap pia 6")


def test_confused(deck):
    fight = deck("cond brute confused; next")
    assert fight["Brute"]["ac"] == 16
    assert "is confused, and attacks" in fight.do("next")
    assert "confused" in fight.refusal("delay")
    fight.ask("damage brute 1", "10")
    assert "confused" in fight["Brute"]["conditions"]
    fight.ask("damage brute 1", "11")
    assert fight["Brute"]["conditions"] == {}


def test_the_confused_take_no_reactions(battle):
    parry = {"name": "Parry", "cost": "reaction", "effect": {"bonus": {"ac": 1}, "rounds": 1}}
    fight = battle("Hulk", "cond hulk confused", hulk={"actions": [parry]})
    assert "confused" in fight.refusal("use parry")


def test_fascinated_lowers_skills_and_bars_concentrating_until_an_ally_is_attacked(deck):
    fight = deck("cond pia fascinated; cond eno fascinated")
    assert "Intimidation +8" in fight.prompt("use demoralize brute")
    assert "fascinated" in fight.refusal("use evade")
    fight.until("Brute").do("use claw pia 5")
    assert fight["Pia"]["conditions"] == fight["Eno"]["conditions"] == {}


def test_the_fleeing_only_get_away(deck):
    fight = deck("cond brute fleeing", "Brute")
    assert "fleeing" in fight.refusal("use claw pia")
    assert "fleeing" in fight.refusal("delay")
    fight.do("move G4")
    assert fight["Brute"]["square"] == "G4"


def test_the_prone_take_no_other_move_action(deck):
    leap = {"name": "Leap", "traits": ["move"]}
    assert "prone" in deck("cond brute prone", "Brute", {"actions": [leap]}).refusal("use leap")


def test_the_paralyzed_can_only_think(deck):
    fight = deck("cond brute paralyzed", "Brute", {"actions": [{"name": "Recall Knowledge"}]})
    assert "paralyzed" in fight.refusal("use claw pia")
    fight.do("use recall-knowledge")
    assert (fight["Brute"]["actions"], fight["Brute"]["ac"]) == (2, 16)


def test_petrified_is_an_object_with_ac_9_and_hardness_8(deck):
    fight = deck("cond brute petrified; damage brute 10", "Brute")
    assert (fight["Brute"]["ac"], fight["Brute"]["hp"]) == (9, 28)
    assert "petrified" in fight.refusal("use claw pia")


def test_encumbered_is_clumsy_1(deck):
    assert deck("cond brute encumbered")["Brute"]["ac"] == 17


def test_broken_armor_and_weapons(deck):
    fight = deck("cond brute broken 3; cond brute broken on claw", "Brute")
    assert fight["Brute"]["ac"] == 15
    assert "broken" in fight.refusal("use claw pia")
    assert "light, medium or heavy" in fight.refusal("cond pia broken")
    assert "use break" in fight.refusal("cond hulk broken")


@pytest.mark.parametrize(
    ("script", "hp", "most"),
    [
        ("cond brute drained 2", 24, 24),
        ("damage brute 10; cond brute drained 1; cond brute drained 2", 14, 24),
        ("cond brute drained 2; heal brute 9", 24, 24),
        ("cond brute drained 2; clear brute drained", 24, 30),
        ("cond brute drained 1 rounds 1" + "; next" * 8, 27, 30),
    ],
)
def test_drained_costs_hit_points_for_each_level(deck, script, hp, most):
    brute = deck(script)["Brute"]
    assert (brute["hp"], brute["max_hp"]) == (hp, most)


def test_drained_takes_the_ships_level_for_crew_and_asks_for_any_other(deck):
    fight = deck("cond pia drained 1", brute={"level": None})
    assert fight.players["combatants"]["Pia"]["max_hp"] == 35
    fight.ask("cond brute drained 1", "4")
    assert fight["Brute"]["max_hp"] == 26


def test_a_nights_rest(battle):
    crew = {"Pia": {"doomed": 1, "drained": 2, "fatigued": 1}}
    fight = battle(crew=crew)
    assert (fight["Pia"]["hp"], fight["Pia"]["ac"]) == (30, 19)
    fight.do("pia: use rest")
    assert [fight["Pia"][key] for key in ("hp", "max_hp", "conditions")] == [30, 35, {"drained": 1}]


@pytest.mark.parametrize(("total", "left"), [(18, 3), (19, 2), (29, 1)])
def test_retching_meets_the_dc_of_the_cause(deck, total, left):
    fight = deck(active="Brute")
    fight.do("use stench pia f")
    assert "+7 vs 19" in listed(fight.until("Pia"), "Retch")
    fight.do(f"use retch {total}")
    assert (fight["Pia"]["conditions"], fight["Pia"]["actions"]) == ({"sickened": left}, 2)


def test_retching_asks_once_for_a_dc_that_is_not_known(deck):
    fight = deck("cond pia sickened 1")
    assert "dc N" in fight.refusal("use retch 20")
    fight.ask("use retch", "17", "16")
    fight.do("use retch 17")
    assert fight["Pia"]["conditions"] == {}


@pytest.mark.parametrize("patient", ["Pia", "Eno"])
@pytest.mark.parametrize(("face", "ends"), [(14, False), (15, True)])
def test_two_actions_of_help_give_an_extra_flat_check(deck, patient, face, ends):
    fight = deck(f"cond {patient} persistent 1d6 fire")
    assert "Assist Recovery" in fight.actions()
    fight.do(f"use assist-recovery {face}")
    assert (not fight[patient]["conditions"], fight["Pia"]["actions"]) == (ends, 1)


@pytest.mark.parametrize("line", ["use haste", "cond brute quickened only strike, stride"])
def test_quickeneds_extra_action_can_be_limited(deck, line):
    fight = deck(active="Brute")
    fight.do(line)
    fight.until("Brute").do("use ward; use ward; use ward")
    assert "only for strike or stride" in fight.refusal("use ward")
    fight.do("move C3")
    fight.until("Brute").do("use claw pia 5; use ward; use ward; use ward")
    assert fight["Brute"]["actions"] == 0


def test_an_outcome_gives_temporary_hit_points(deck):
    fight = deck(active="Brute")
    fight.do("use ward")
    assert fight["Brute"]["temp_hp"] == 6
    assert "temp_hp" not in fight.until("Brute")["Brute"]


@pytest.mark.parametrize("condition", ["confused", "controlled", "fascinated", "fleeing"])
def test_immunity_to_mental_effects_covers_their_conditions(deck, condition):
    fight = deck(f"cond brute {condition}", brute={"immunities": ["mental"]})
    assert fight["Brute"]["conditions"] == {}


def test_immunity_holds_against_an_implied_condition(deck):
    assert deck("cond brute grabbed", brute={"immunities": ["off-guard"]})["Brute"]["ac"] == 18


@pytest.mark.parametrize(
    ("defences", "starfinder", "pathfinder"),
    [
        ({"resistances": {"all": 5}}, 4, 7),
        ({"resistances": {"all": 5, "piercing": 4}}, 4, 5),
        ({"weaknesses": {"piercing": 2, "physical": 3}}, 15, 17),
        ({"weaknesses": {"all": 2}}, 16, 14),
    ],
)
def test_a_table_can_take_pathfinders_rule_for_defences(deck, defences, starfinder, pathfinder):
    blow = "damage brute 9 piercing 3 fire"
    assert 30 - deck(blow, brute=defences)["Brute"]["hp"] == starfinder
    revised = deck(f"set table defences pathfinder; {blow}", brute=defences)
    assert 30 - revised["Brute"]["hp"] == pathfinder


def test_the_copilot_runs_when_fleeing(deck):
    fight = deck("cond brute fleeing", "Brute")
    # The far end is in column O.
    assert suggest(fight.session)[0].startswith("move O")


@pytest.mark.parametrize("condition", ["confused", "fleeing"])
def test_neither_the_confused_nor_the_fleeing_can_ready(deck, condition):
    assert condition in deck(f"cond brute {condition}", "Brute").refusal("use ready claw")


def test_the_restrained_can_escape(deck):
    fight = deck("cond pia restrained")
    fight.do("use escape dc 15 s")
    assert fight["Pia"]["conditions"] == {}


def test_the_roster_says_which_part_is_glitching(battle):
    fight = battle("Gus", "cond us glitching 1 on gunnery")
    assert "gunnery glitching 1" in str(fight.session.view().roster)
