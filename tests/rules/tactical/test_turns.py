"""Initiative, rounds, actions, Delay and the exploration activities."""

import pytest

from tests.rules.tactical.fights import BRUTE


def test_everyone_but_the_ship_and_simple_hazards_rolls_initiative(battle):
    hazards = [{"name": "Mine", "zone": 9}, {"name": "Storm", "complex": True, "stealth": 7}]
    fight = battle(None, "next", hazards=hazards)
    assert set(fight.report["order"]) == {"Pia", "Eno", "Gus", "Sam", "Mo", "Dee", "Hulk", "Storm"}
    assert 8 <= fight["Storm"]["initiative"] <= 27
    assert "does not roll initiative" in fight.refusal("init us 20")


def test_initiative_may_use_the_helmed_stations_skill(battle):
    fight = battle(None, crew={"Pia": {"skills": {"piloting": 14, "perception": 3}}})
    for line, total in [("pia n10", 24), ("pia perception n10", 13), ("pia piloting 17", 17)]:
        fight.do(f"init {line}")
        assert fight["Pia"]["initiative"] == total
    assert "not helming" in fight.refusal("init gus piloting 20")


def test_init_alone_asks_down_the_roster(battle):
    fight = battle()
    fight.ask("init", "6", "5", "4", "3", "2", "1", "9")
    assert fight.report["order"] == ["Hulk", "Pia", "Eno", "Gus", "Sam", "Mo", "Dee"]


def test_a_turn_has_three_actions(battle):
    fight = battle("Pia", "use evade actions 2; turn")
    assert "has 0 left" in fight.refusal("turn")
    assert fight.until("Pia")["Pia"]["actions"] == 3


def test_only_the_active_combatant_acts(battle):
    assert "not Gus's turn" in battle("Pia").refusal("gus: use lock-on")


def test_moves_before_the_fight_cost_nothing(battle):
    fight = battle(None, "pia: turn; pia: turn; pia: turn; pia: turn; move gus O4")
    assert (fight["Pia"]["actions"], fight["Gus"]["square"]) == (3, "O4")
    assert "say who" in fight.refusal("turn")


@pytest.mark.parametrize(
    ("weapon", "bonuses"), [("light laser cannon", (11, 6, 1)), ("coilgun", (11, 7, 3))]
)
def test_multiple_attack_penalty(battle, weapon, bonuses):
    fight = battle("Gus", weapon=weapon)
    for bonus in bonuses:
        assert f"attack +{bonus} " in fight.prompt("use strike")
        fight.do("use strike f")
    assert "attack +11 " in fight.until("Gus").prompt("use strike")


def test_the_penalty_follows_the_crew_member_between_stations(battle):
    fight = battle("Gus", "use strike f; set mo at K3; set gus at conduit")
    assert "attack +5 " in fight.prompt("use cosmic-cannon")


def test_a_delayer_rejoins_after_the_current_turn_for_good(battle):
    fight = battle("Pia", "delay; next; resume pia")
    assert fight.active == "Eno"
    fight.do("next")
    assert (fight.active, fight["Pia"]["actions"]) == ("Pia", 3)
    assert fight.until("Hulk").report["order"][:4] == ["Hulk", "Eno", "Pia", "Gus"]


def test_a_whole_rounds_delay_loses_the_turn(battle):
    fight = battle("Pia", "delay").until("Pia")
    assert fight.report["round"] == 2
    assert "No one is delaying" in fight.refusal("resume pia")


def test_delay_must_come_first_and_allows_no_reactions(battle):
    assert "already acted" in battle("Pia", "turn").refusal("delay")
    assert battle("Eno", "delay", ship={"level": 2}).ask("use cannon 25 5").question is None


def test_harm_at_the_end_of_a_delayed_turn_happens_once(battle):
    fight = battle("Pia", "cond pia persistent 3 fire; delay 2; resume pia; next; next")
    assert (fight.active, fight["Pia"]["hp"]) == ("Eno", 37)


def test_removing_the_active_combatant_passes_the_turn(battle):
    assert battle("Pia", "remove pia").active == "Hulk"


def test_a_newcomer_above_the_turn_waits_for_the_next_round(battle):
    fight = battle("Pia", "next; add Dart zone 8 init 25")
    assert fight.until("Dart").report["round"] == 2


def test_lowering_an_initiative_gives_no_second_turn(battle):
    fight = battle("Pia", "next; init pia 2")
    assert fight.until("Pia").report["round"] == 2


@pytest.mark.parametrize(
    ("activity", "station"),
    [
        ("fly the ship", "pilot"),
        ("power up", "generator"),
        ("lock and load", "gunnery"),
        ("scan surroundings", "scanners"),
        ("scan for magic", "conduit"),
        ("operate drone", "drones"),
    ],
)
def test_an_exploration_activity_places_its_crew_member(play, activity, station):
    fight = play(f'crew = [{{ name = "Ana", activity = "{activity}" }}]')
    assert fight["Ana"]["helming"] == station


def test_flying_the_ship_improves_only_the_first_turns_evade(battle):
    fight = battle(None, "pia: use evade", crew={"Pia": {"activity": "fly the ship"}})
    assert fight.us["ac"] == 22
    fight.do("init pia 99; next; use evade actions 2")
    assert fight.us["ac"] == 24
    fight.until("Pia").do("use evade")
    assert fight.us["ac"] == 22


def test_lock_and_load_lasts_through_the_first_turn(battle):
    fight = battle(None, "gus: use lock-on; init pia 99 gus 98; next; next")
    assert "vs AC 19" in fight.prompt("use strike")
    fight.do("next")
    assert fight.hulk["conditions"] == {}


@pytest.mark.parametrize(
    ("switch", "script"),
    [("actions", "turn; turn; turn; turn; gus: use lock-on"), ("strides", "move O4; move pilot")],
)
def test_a_table_can_switch_bookkeeping_off(battle, switch, script):
    assert battle("Pia", f"set table {switch} off; {script}")["Pia"]["actions"] == 3
    assert battle("Pia", script, table={switch: False})["Pia"]["actions"] == 3


def test_reactions_switched_off_are_not_offered(battle):
    fight = battle("Hulk", "set table reactions off")
    assert fight.ask("use cannon 25 5").question is None
    assert fight.us["sp"] == 31


@pytest.mark.parametrize(
    ("script", "outcome", "xp"),
    [
        ("damage hulk 100; out brute; end", "destroyed", 60),
        ("out hulk fled; out brute; end", "fled", 60),
        ("end surrendered", "surrendered", 60),
        ("out brute; out us destroyed; end", "defeated", 20),
        ("end escaped", "escaped", 0),
    ],
)
def test_end_records_the_outcome_and_xp(battle, script, outcome, xp):
    fight = battle("Pia", script, creatures=[BRUTE])
    assert (fight.report["outcome"], fight.report["xp"]) == (outcome, xp)
    assert "has ended" in fight.refusal("next")


def test_hazards_met_give_xp_and_simple_ones_a_fifth(battle):
    hazards = [
        {"name": "Mine", "level": 5},
        {"name": "Storm", "level": 6, "complex": True},
        {"name": "Unmet", "level": 5, "hidden": True},
    ]
    assert battle(None, "end escaped", hazards=hazards).report["xp"] == 8 + 60


@pytest.mark.parametrize(
    ("crew", "level", "threat"),
    [
        (4, 5, "trivial, 40 XP"),
        (4, 6, "low, 60 XP"),
        (4, 7, "moderate, 80 XP"),
        (4, 8, "severe, 120 XP"),
        (4, 9, "extreme, 160 XP"),
        (6, 8, "moderate, 120 XP"),
        (3, 7, "severe, 80 XP"),
        (4, 0, None),
    ],
)
def test_threat_shows_before_the_fight(play, crew, level, threat):
    fight = play(f"""
        ship = {{ name = "Kestrel", level = 5 }}
        crew = [{{ name = "Hand", count = {crew} }}]
        enemies = [{{ name = "Hulk", level = {level} }}]
    """)
    assert fight.report["threat"] == threat
