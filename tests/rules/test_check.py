"""The `check` command, under each rule set."""

import re

import pytest

CLOCKS = """
[[clocks]]
name = "Jump Drive"
size = 8
start = 2

[[clocks]]
name = "Alarm"
size = 4
hidden = true
"""
TACTICAL = """
[ship]
name = "Lark"
level = 5
reflex = 9

[[crew]]
name = "Ada"
hp = 30
will = 8
skills = { computers = 10, "pirate lore" = 7 }

[[crew]]
name = "Bo"
hp = 30
will = 5
skills = { computers = 4 }

[[enemies]]
name = "Shrike"
zone = 3
ac = 21
will = 12
"""
NARRATIVE = """
rules = "narrative"

[ship]
name = "Lark"
tier = 4
skills = { piloting = 1 }

[[crew]]
name = "Ada"
role = "captain"
skills = { computers = 10, piloting = 6 }

[[crew]]
name = "Bo"
role = "pilot"
skills = { computers = 4 }

[[enemies]]
name = "Shrike"
tier = 6
"""
VOID = """
rules = "void"

[ship]
name = "Lark"
size = "medium"

[[crew]]
name = "Ada"
hp = 30
dex = 3
wis = 1
saves = { dex = 5 }
skills = { stealth = 7 }

[[crew]]
name = "Bo"
hp = 30
dex = 0

[[creatures]]
name = "Shrike"
ac = 13
wisdom = 14
"""
CINEMATIC = """
rules = "cinematic"

[ship]
name = "Lark"
level = 5

[[crew]]
name = "Ada"

[[crew]]
name = "Bo"

[[enemies]]
name = "Shrike"
"""
BEGIN = "init ada 20 bo 15 shrike 10; next"


@pytest.fixture(
    params=[TACTICAL, NARRATIVE, VOID, CINEMATIC],
    ids=["tactical", "narrative", "void", "cinematic"],
)
def fight(play, request):
    return play(request.param + CLOCKS)


@pytest.fixture
def tactical(play):
    return play(TACTICAL + CLOCKS)


@pytest.fixture
def narrative(play):
    return play(NARRATIVE + CLOCKS)


@pytest.fixture
def void(play):
    return play(VOID + CLOCKS)


def drive(fight):
    return fight.report["clocks"]["Jump Drive"]


# Every rule set.


@pytest.mark.parametrize(("total", "result"), [(15, "success"), (14, "failure")])
def test_a_total_needs_no_modifier_and_succeeds_by_meeting_the_dc(fight, total, result):
    log = fight.do(f"check bo medicine dc 15 {total}")
    assert log == f"Bo: Medicine {total} vs DC 15: {result}"


def test_a_bare_result_needs_no_dc(fight):
    assert fight.ask("check bo medicine s").lines[0].gm == "Bo: Medicine: success"


def test_a_missing_modifier_is_asked_for_once_and_only_to_roll(fight):
    assert "is not known" in fight.refusal("check bo medicine dc 15")
    assert fight.ask("check bo medicine dc 15", "n9").question.prompt.startswith("Bo's ")
    assert "15 (die" not in fight.ask("check bo medicine dc 15", "n9", "6").lines[0].players
    assert "16 vs DC 15 (die 10, +6): success" in fight.do("check bo medicine dc 15 n10")


def test_with_no_dc_it_asks_and_a_script_is_refused(fight):
    assert "give dc N" in fight.refusal("check bo medicine 18")
    assert fight.ask("check bo medicine 18", "19").lines[0].gm.endswith("18 vs DC 19: failure")
    assert fight.ask("check bo medicine", "17 18").lines[0].gm.endswith("18 vs DC 17: success")
    assert fight.ask("check bo medicine", "f").lines[0].gm == "Bo: Medicine: failure"


def test_the_crew_roll_in_order_and_move_the_clock_together(fight):
    log = fight.do("check crew medicine dc 15 tick jump drive 16 17")
    assert re.findall(r"(\w+): Medicine (\d+)", log) == [("Ada", "16"), ("Bo", "17")]
    assert drive(fight) == 4
    fight.session.run("undo")
    assert drive(fight) == 2


def test_the_helpless_take_no_part_in_the_crews_skill_check(fight):
    fight.do("cond ada unconscious")
    assert fight.do("check crew medicine dc 15 16") == "Bo: Medicine 16 vs DC 15: success"


@pytest.mark.parametrize("rest", ["16", "14", "14 tick jump", "16 tick alarm"])
def test_a_secret_check_tells_the_players_nothing(fight, rest):
    before = fight.players
    assert "Medicine" in fight.do(f"check bo medicine dc 15 secret {rest}")
    assert fight.players == before


def test_a_secret_check_shows_only_how_a_public_clock_moved(fight):
    lines = fight.ask("check bo medicine dc 15 secret tick jump 16").lines
    assert [line.players for line in lines if line.players] == ["Jump Drive: 2 → 3 of 8"]


def test_the_players_get_a_foes_result_without_its_numbers(fight):
    told = fight.ask("check shrike perception dc 15 17").lines[0].players
    assert told == "" or told.endswith(": Perception: success")
    assert "17" not in str(fight.players["log"])


def test_an_event_can_call_for_a_check(fight):
    fight.do("event when jump drive full do check crew medicine dc 15 tick alarm")
    fight.ask("tick jump 6", "16", "17")
    assert fight.report["clocks"]["Alarm"] == 2


def test_the_options_come_in_any_order(fight):
    fight.do("check Bo Medicine 16 tick jump DC15")
    assert drive(fight) == 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("check", "Give the combatant"),
        ("check bo", "Give the statistic"),
        ("check zed medicine", "No combatant called 'zed'"),
        ("check bo medisine dc 5", "did you mean 'medicine'"),
        ("check bo medicine dc", "Give the DC"),
        ("check bo medicine dc 5 vs shrike perception", "one DC"),
        ("check bo medicine dc 5 tick bomb", "No clock called 'bomb'"),
        ("check bo medicine dc 5 actions 4", "The limit for the actions"),
        ("check bo medicine dc 5 16 17", "Nothing asks for '17'"),
    ],
)
def test_a_bad_line_is_refused_with_the_reason(fight, line, reason):
    assert reason in fight.refusal(line)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("check cr", "crew"),
        ("check bo med", "medicine"),
        ("check bo medicine ", "secret"),
        ("check bo medicine dc ha", "hard"),
        ("check bo medicine vs sh", "shrike"),
        ("check bo medicine vs shrike perc", "perception"),
        ("check bo medicine dc 5 tick j", "jump-drive"),
    ],
)
def test_each_word_completes(fight, line, word):
    assert word in fight.session.preview(line).completions


# Tactical.


@pytest.mark.parametrize(
    ("roll", "result", "ticks"),
    [
        ("30", "critical success", 2),
        ("29", "success", 1),
        ("11", "failure", 0),
        ("10", "critical failure", -1),
        ("25n20", "critical success", 2),
        ("20n1", "failure", 0),
    ],
)
def test_each_degree_moves_the_clock(tactical, roll, result, ticks):
    assert f": {result}\n" in tactical.do(f"check ada computers dc 20 tick jump {roll}")
    assert drive(tactical) == 2 + ticks


def test_the_dc_on_offer_is_the_one_for_the_partys_level(tactical):
    assert tactical.ask("check ada computers").question.hint.startswith("Enter takes 20")
    assert "20 vs DC 20" in tactical.ask("check ada computers", "", "20").lines[0].gm
    assert "20 vs DC 25" in tactical.do("check ada computers dc very hard 20")


def test_conditions_change_both_numbers_and_are_named(tactical):
    tactical.do("cond ada frightened 2; cond shrike frightened 1")
    question = tactical.session.preview("check ada computers vs shrike will").question
    assert question.prompt == "Ada, Computers +8 vs Will DC 21"
    assert question.hint == "40% success, 5% crit (10 -2 frightened)"
    (line,) = tactical.ask("check ada computers vs shrike will n13").lines
    assert line.gm.endswith("(die 13, +10 -2 frightened, DC 22 -1 frightened): success")
    assert line.players == "Ada: Computers (Contact 1) 21: success"


def test_the_preview_gives_the_odds_of_each_of_the_crew_and_the_stakes(tactical):
    shown = tactical.session.preview("check crew computers dc 20 tick jump").affected
    assert "".join(span.text for span in shown) == (
        "Ada +10 55% · Bo +4 25% · Jump Drive: +2 critical success, +1 success, -1 critical failure"
    )


@pytest.mark.parametrize("lore", ["pirate lore", "pirate-lore", '"Pirate Lore"', "lore", "pira"])
def test_a_lore_on_file_is_named_in_any_way(tactical, lore):
    assert "Pirate Lore 17 vs DC 15" in tactical.do(f"check ada {lore} dc 15 n10")


def test_a_new_lore_is_asked_for_and_kept(tactical):
    tactical.ask("check bo old mining lore dc 15 n10", "3")
    assert "Old Mining Lore 14 vs" in tactical.do("check bo old mining lore dc 15 n11")


def test_saves_flat_checks_and_ac(tactical):
    assert "19 vs DC 19" in tactical.do("check us reflex save dc 19 n10")
    assert tactical.do("check ada flat dc 5 20").endswith(": success")
    assert tactical.do("check ada attack vs shrike ac 20").endswith("20 vs AC 21: failure")


def test_actions_are_spent_only_when_given(tactical):
    tactical.do(f"{BEGIN}; check bo computers s; check computers actions 2 s")
    assert tactical["Ada"]["actions"] == 1
    assert "Ada has 1 left" in tactical.refusal("check ada computers actions 2 s")
    assert "not Bo's turn" in tactical.refusal("check bo computers actions 1 s")
    tactical.do("check ada computers actions 2 s !")
    assert tactical["Ada"]["actions"] == 0


@pytest.mark.parametrize("script", ["11 hero 30", "5; hero 30"])
def test_a_hero_point_rerolls_it_and_only_the_reroll_moves_the_clock(tactical, script):
    assert "spends a Hero Point" in tactical.do(f"check ada computers dc 20 tick jump {script}")
    assert drive(tactical) == 4


def test_rerolling_a_bare_degree_asks_for_the_dc(tactical):
    tactical.ask("check ada computers f")
    assert tactical.ask("hero 25", "20").lines[-1].gm.endswith("25 vs DC 20: success")


def test_aid_helps_a_skill_and_not_a_save(tactical):
    tactical.do("init bo 20 ada 15 shrike 10; next; use aid ada; next")
    assert tactical.ask("check ada will dc 20").question.kind == "roll"
    log = tactical.do("check ada computers dc 20 n9 react bo aid 15")
    assert "20 vs DC 20" in log
    assert tactical["Bo"]["reaction"] is False


def test_the_app_rolls_for_a_foe_when_the_table_says_so(tactical):
    tactical.do("set table rolls app")
    assert tactical.ask("check shrike will dc 20").fight
    assert tactical.ask("check ada will dc 20").question


# Narrative.


def test_two_degrees_move_a_clock_by_one_or_not_at_all(narrative, void):
    for each in (narrative, void):
        each.do("check ada medicine dc 15 tick jump 40; check ada medicine dc 15 tick jump 1")
        assert drive(each) == 3


def test_a_ships_dcs_follow_from_its_tier(narrative):
    assert "vs DC 16" in narrative.ask("check ada computers", "", "20").lines[0].gm
    assert "vs DC 21" in narrative.do("check ada computers dc hard 20")
    assert "vs Average DC 19" in narrative.do("check ada computers vs shrike average 20")
    assert "vs Hard DC 24" in narrative.do("check ada computers vs shrike hard 20")


def test_the_ships_bonus_counts_and_an_enemy_rolls_its_skill_bonus(narrative):
    assert "(die 10, +6 +1 Lark)" in narrative.do("check ada piloting dc 15 n10")
    assert "24 vs Hard DC 21" in narrative.do("check shrike piloting vs us hard n10")


def test_provided_aid_counts_for_one_check(narrative):
    narrative.do("bo: use provide-aid ada computers s")
    assert " 22 vs" in narrative.do("check ada computers dc 15 n10")
    assert " 20 vs" in narrative.do("check ada computers dc 15 n10")


def test_a_check_can_be_a_pcs_action_for_the_round(narrative):
    narrative.do("check ada computers actions 1 s")
    assert "has acted" in narrative.refusal("check ada piloting actions 1 s")
    narrative.do("next !")
    assert "used Computers last round" in narrative.refusal("check ada computers actions 1 s")


def test_a_pcs_save_is_kept_apart_from_the_skills(narrative):
    assert "set ada reflex N" in narrative.refusal("check ada reflex dc 15")
    assert " 14 vs" in narrative.do("set ada reflex 4; check ada reflex dc 15 n10")
    assert "reflex" not in narrative.session.fight["ada"].sheet.skills


# Void.


@pytest.mark.parametrize(
    ("statistic", "total"),
    [("dex", 13), ("dexterity", 13), ("dex save", 15), ("stealth", 17), ("acrobatics", 13)],
)
def test_abilities_saves_and_skills(void, statistic, total):
    assert f" {total} vs DC 15" in void.do(f"check ada {statistic} dc 15 n10")


def test_a_natural_20_is_not_special_and_a_foes_dc_is_passive(void):
    assert void.do("check ada dex dc 30 n20").endswith(": failure")
    assert "vs Perception DC 12" in void.do("check ada stealth vs shrike perception 12")


def test_advantage_shows_in_the_odds_and_conditions_cancel_it(void):
    assert void.session.preview("check ada dex dc 14 adv").question.hint.startswith("75% success")
    void.do("cond ada poisoned")
    hint = void.session.preview("check ada dex dc 14 adv").question.hint
    assert hint == "50% success, adv and dis cancel: poisoned"


def test_the_stunned_fail_a_dexterity_save_without_a_roll(void):
    log = void.do("cond ada stunned; check crew dex save dc 10 12")
    assert "Ada: Dex save, while stunned: failure\nBo: Dex save 12 vs DC 10: success" in log


def test_a_check_can_take_a_creatures_action(void):
    void.do(f"{BEGIN}; check ada dex actions 1 s")
    assert "action is spent" in void.refusal("check ada dex actions 1 s")


@pytest.mark.parametrize("rules", ["tactical", "cinematic", "narrative", "void"])
def test_a_total_that_no_die_could_give_is_queried(play, rules):
    fight = play(f"rules = '{rules}'\nship = {{ name = 'Kite' }}\ncrew = [{{ name = 'Vex' }}]")
    line = "check vex athletics dc 15"
    assert "No d20 roll comes to 525" in fight.refusal(f"{line} 525")
    assert "525 vs DC 15" in fight.do(f"{line} 525 !")
    assert "99 vs DC 15" in fight.do(f"{line} 99")
    key = fight.session.run(line).question.key
    assert "525" in fight.session.run(line, {key: "525"}).refusal
    assert fight.session.run(line, {key: "525!"}).fight
    assert fight.session.run(line, {key: "525 !"}).fight
