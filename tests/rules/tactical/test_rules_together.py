"""Where two rules for creatures meet. Pia, level 5, is at H3, beside a door at I3."""

import pytest

from tests.rules.tactical.fights import BRUTE

DECK = """
################
#PEGSMDX#......#
#.......+......#
#.......#......#
################
"""
KNIFE = {"name": "Knife", "attack": 10, "damage": "1d4+2 piercing"}
PISTOL = {"name": "Pistol", "attack": 10, "damage": "1d6 fire", "increment": 30}
SKILLS = {"athletics": 10, "acrobatics": 10}


def brute(at="G3", **fields):
    return BRUTE | {"at": at, "hp": 100, "reflex": 5, "fortitude": 5} | fields


GUARD = brute(traits=["reactive strike"])


@pytest.fixture
def deck(battle):
    def start(script="", foe=None, first="Pia", eno=None, **pia):
        armed = {"strikes": [KNIFE, PISTOL], "skills": SKILLS}
        crew = {"Pia": armed | {"at": "H3", "slots": [3]} | pia, "Eno": armed | (eno or {})}
        return battle(first, script, crew=crew, creatures=[foe or brute()], ship={"deck": DECK})

    return start


def test_working_a_door_is_a_manipulate_action(deck):
    assert "restrained" in deck("cond pia restrained").refusal("door I3 closed by pia")
    held = deck("cond pia grabbed")
    assert "closes the door" not in held.do("door I3 closed by pia 4")
    assert "closes the door" in held.do("door I3 closed by pia 5")
    assert held["Pia"]["actions"] == 1


@pytest.mark.parametrize(("degree", "closes"), [("s", True), ("cs", False)])
def test_a_critical_reactive_strike_disrupts_working_a_door(deck, degree, closes):
    log = deck(foe=GUARD).do(f"door I3 closed by pia react brute reactive-strike {degree} 5")
    assert ("closes the door" in log) == closes


@pytest.mark.parametrize("aim", ["brute", "at C3"])
def test_a_readied_grenade_that_is_not_on_the_sheet_goes_off(deck, aim):
    fight = deck(f"use ready frag {aim}; next", brute("C3"))
    assert "Brute: Reflex" in fight.do("release")


def test_a_readied_spell_from_the_library_spends_its_slot_on_release(deck):
    fight = deck("damage pia 10; use ready heal pia")
    assert fight["Pia"]["slots"] == [3]
    fight.do("next; release 5")
    assert (fight["Pia"]["hp"], fight["Pia"]["slots"]) == (35, [2])
    assert "not a single action" in deck().refusal("use ready fear brute")


def test_ready_takes_a_reaction_and_offers_only_what_can_be_held(deck):
    assert "move" not in deck("cond pia prone").ask("use ready").question.choices
    fight = deck("cast shield; damage pia 8 react pia block")
    assert (
        "reaction is spent"
        in fight.session.rules.options(fight.session.fight, "pia")["ready"].why_not
    )


def test_a_readied_aim_lasts_until_the_next_turn_starts(deck):
    fight = deck("use ready aim brute; next; release", **{"class": "operative"})
    assert fight.dice("pia: use pistol brute s !") == "1d6+2d4"
    assert fight.until("Pia").dice("use pistol brute s") == "1d6"


def test_shield_blocks_typed_damage(deck):
    # Cast at rank 3, it blocks 10.
    fight = deck("cast shield")
    fight.ask("damage pia 14", "y")
    assert (fight["Pia"]["hp"], fight["Pia"]["conditions"]) == (36, {})
    assert deck("cast shield; damage pia 14")["Pia"]["hp"] == 26


@pytest.mark.parametrize(
    ("condition", "attack"), [("clumsy 2", 10), ("stupefied 2", 8), ("suppressed", 9)]
)
def test_what_lowers_a_spell_attack(deck, condition, attack):
    flat_check = ["20"] if "stupefied" in condition else []
    prompt = deck(f"cond pia {condition}").prompt("cast eldritch brute", *flat_check)
    assert f"attack +{attack} " in prompt


def test_a_grabbed_caster_loses_the_slot_with_the_spell(deck):
    fight = deck("cond pia grabbed; cast fear brute 4")
    assert (fight["Pia"]["slots"], fight["Brute"]["conditions"]) == ([2], {})


def test_anyone_refocuses_between_fights(deck):
    fight = deck("set pia focus 0; pia: use refocus", first=None, focus=2)
    assert fight["Pia"]["focus"] == 2
    assert "no Focus Points" in fight.refusal("pia: use refocus")
    assert deck("set pia focus 0", focus=2).refusal("use refocus")


def test_a_mystic_refocuses_both_its_pools(deck):
    script = "set pia focus 0; set pia vitality 1; pia: use refocus"
    pia = deck(script, first=None, focus=1, **{"class": "mystic"})["Pia"]
    assert (pia["focus"], pia["vitality"]) == (1, 26)


@pytest.mark.parametrize("line", ["use tumble brute s", "use tumble brute f", "move H4"])
def test_a_tumble_provokes_whether_or_not_it_gets_through(deck, line):
    assert "Reactive Strike" in deck(foe=GUARD).prompt(line)


def test_push_off_provokes_and_a_drift_does_not(deck):
    fight = deck("set us gravity off", GUARD)
    assert "Reactive Strike" in fight.prompt("push east")
    drifting = deck("set us gravity off; push east", brute("K2", traits=["reactive strike"]))
    assert drifting.ask("next").question is None
    assert drifting["Pia"]["square"] == "K3"


def test_a_shoved_foe_provokes_nothing(deck):
    fight = deck(eno={"at": "G4", "traits": ["reactive strike"]})
    assert fight.ask("use shove brute cs").question is None
    assert fight["Brute"]["square"] == "E3"


def test_a_foe_with_no_room_beyond_is_no_target_for_a_tumble(deck):
    fight = deck(foe=brute("H4"))
    assert fight.session.rules.options(fight.session.fight, "pia")["tumble-through"].why_not
    assert "no free square beyond" in fight.refusal("use tumble brute s")
    fight.do("use tumble brute to G4 s")
    assert fight["Pia"]["square"] == "G4"


@pytest.mark.parametrize(
    ("condition", "ac"),
    [("stunned 1", 18), ("paralyzed", 18), ("petrified", 18), ("grabbed", 16), ("prone", 16)],
)
def test_only_an_ally_who_can_act_flanks(deck, condition, ac):
    assert f"AC {ac}" in deck(f"cond eno {condition}", eno={"at": "F3"}).prompt("use knife brute")


def test_a_reroll_keeps_aid_and_get_em_and_bless_adds_nothing(deck):
    script = "eno: use aid pia !; cast bless; use get-em brute"
    fight = deck(script, eno={"at": "H4"}, **{"class": "envoy"})
    fight.ask("use knife brute !", "y", "20", "12")
    assert "reroll +12 " in fight.prompt("hero")


@pytest.mark.parametrize(("door", "caught"), [("open", True), ("closed", False)])
def test_a_closed_door_stops_a_cone(deck, door, caught):
    log = deck(f"door I3 {door}", brute("J3")).do("cast sonic at L3")
    assert ("Brute: Fortitude" in log) == caught


def test_massive_damage_goes_by_the_drained_maximum_and_the_whole_blow(deck):
    script = "temp pia 10; cond pia drained 2; damage pia"
    assert not deck(f"{script} 59")["Pia"]["out"]
    assert deck(f"{script} 60")["Pia"]["out"]


def test_suppressed_shortens_a_push_off(deck):
    assert deck("cond pia suppressed; set us gravity off; push east")["Pia"]["square"] == "I3"


def test_undo_gives_back_slots_and_items(deck):
    fight = deck("cast fear brute f; use frag at L3; undo; undo", items={"frag grenade": 2})
    assert (fight["Pia"]["slots"], fight["Pia"]["items"]) == ([3], {"frag grenade": 2})


def test_amending_replays_a_scripts_turns_in_vacuum_with_no_con_on_file(deck):
    fight = deck("set us air off")
    for _ in range(4):
        fight.until("Pia")
    steps = list(fight.session.save.history())[:-2]
    assert not fight.session.amendment(len(steps), steps[-1].command).refusal


def test_one_who_is_held_escapes_from_an_undetected_foe(deck):
    fight = deck("hide brute; use grapple pia s", first="Brute").until("Pia")
    fight.do("use escape s")
    assert fight["Pia"]["conditions"] == {}
    assert "Brute: Grapple" not in "\n".join(fight.players["log"])


def test_the_players_see_that_a_foe_is_healed_but_not_by_how_much(deck):
    fight = deck("damage brute 9; heal brute 5")
    assert fight.players["log"][-1] == "Brute is healed"


def test_a_spell_dc_is_spelled_out_only_when_something_changes_it(deck):
    assert "DC" not in deck().ask("cast daze brute").question.hint
    assert "(DC 20 -2 frightened)" in deck("cond pia frightened 2").dice("cast daze brute")


def test_only_the_hurt_are_targets_for_transfer_vitality(deck):
    session = deck("damage eno 3", **{"class": "mystic"}).session
    assert list(session.rules.options(session.fight, "pia")["transfer-vitality"].targets) == ["eno"]
