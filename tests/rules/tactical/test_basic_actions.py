"""The basic and skill actions. Dee stands at J3 and Brute at K3, and every DC of theirs is 20."""

import pytest

from tacship.copilot.suggestions import suggest
from tests.rules.tactical.fights import BRUTE
from tests.session.players.proposing import actions, squares

#: There is a pillar at M4.
DECK = """
##################
#PEGSMDX.........#
#................#
#...........#....#
#................#
##################
"""
SKILLS = dict.fromkeys(("athletics", "acrobatics", "deception", "stealth", "medicine"), 10)
PISTOL = {"name": "Pistol", "attack": 10, "damage": "1d6 piercing", "increment": 60}
KNIFE = {"name": "Knife", "attack": 10, "damage": "1d4 slashing"}
NUMBERS = {"ac": 20, "fortitude": 10, "reflex": 10, "perception": 10, "skills": SKILLS}
SWIPE = {"name": "Swipe", "cost": "reaction", "trigger": "leaves", "target": "foe", "range": 5}


@pytest.fixture
def melee(battle):
    def start(script="", first="Dee", dee=None, brute=None, others=()):
        ours = NUMBERS | {"at": "J3", "strikes": [KNIFE, PISTOL]} | (dee or {})
        theirs = BRUTE | NUMBERS | {"at": "K3", "init": None} | (brute or {})
        fight = battle(ship={"deck": DECK}, crew={"Dee": ours}, creatures=[theirs, *others])
        second = "Brute" if first == "Dee" else "Dee"
        fight.do(f"init {first} 30 {second} 25 hulk 9 pia 8 eno 7 gus 6 sam 5 mo 4; next")
        fight.do(script)
        return fight

    return start


def has(fight, who, name):
    return any(effect.name == name for effect in fight.session.fight[who].effects)


def square(fight, who):
    x, y = fight.session.fight[who].square
    return f"{chr(65 + x)}{y + 1}"


def test_the_list_has_only_what_is_useful_here(melee):
    fight = melee()
    assert {"Grapple", "Trip", "Shove", "Feint"} <= set(fight.actions())
    assert not {"Escape", "First Aid", "Hide", "Step", "Disarm"} & set(fight.actions())
    keys = {name: row.key for name, row in fight.actions().items()}
    fight.do("cond dee grabbed")
    assert "Escape" in fight.actions()
    assert keys.items() <= {name: row.key for name, row in fight.actions().items()}.items()
    for who in ("dee", "brute"):
        assert [fight.actions(who)[name].key for name in ("Grapple", "Trip", "Shove")] == [*"LTV"]
    fight.do("clear dee grabbed; set dee at H3")
    assert "Trip" not in fight.actions()
    assert "Trip" not in melee(dee={"skills": {}}).actions()


def test_a_pilot_with_no_boarders_has_none_listed(battle):
    fight = battle("Pia", "damage eno 5", crew={"Pia": {"skills": SKILLS, "shield_bonus": 2}})
    assert not {"Battle Medicine", "Hide", "Raise a Shield", "Take Cover"} & set(fight.actions())


def test_the_dying_have_none_listed_so_that_no_key_is_used_twice(melee):
    keys = [row.key for row in melee("cond dee dying 1").actions("dee").values()]
    assert len(keys) == len(set(keys))
    assert "T" not in keys


def test_the_menu_has_every_action_and_narrows(melee):
    def menu(line):
        shown = melee().session.preview(line).menu
        return shown and " ".join(span.text for row in shown.lines for span in row)

    assert all(name in menu("use ") for name in ("disarm", "tumble-through", "step", "knife"))
    assert "Tumble Through" in menu("use tu")
    assert "disarm" not in menu("use tu").lower()
    assert menu("use trip ") is None


def test_the_start_of_a_name_still_means_a_listed_action_of_its_own(battle):
    fight = battle("Gus")
    assert "Strike" in fight.do("use str hulk 5")
    fight.do("damage kestrel 200 bypassing; set kestrel compromised 1")
    assert "Escape Pod" in fight.do("use escape")


def test_odds_and_the_multiple_attack_penalty(melee):
    fight = melee()
    assert "+10 vs 20 55% pass 5% crit" in fight.actions()["Trip"].detail
    fight.do("use trip f")
    assert "Athletics +5 vs Fortitude DC 20" in fight.prompt("use shove")
    fight.do("use shove f")
    assert "+0 vs AC 20" in fight.prompt("use knife")


@pytest.mark.parametrize("action", ["grapple", "trip", "shove", "disarm"])
def test_athletics_takes_a_hand_reach_and_at_most_one_size_more(melee, action):
    assert "free hand" in melee(dee={"hands": 0}).refusal(f"use {action} brute s")
    assert "too large" in melee(dee={"size": "small"}, brute={"size": "large"}).refusal(
        f"use {action} brute s"
    )
    assert "success" in melee(brute={"size": "large"}).do(f"use {action} brute s")
    assert "10 feet away" in melee(brute={"at": "L3"}).refusal(f"use {action} brute s")
    assert "success" in melee(dee={"reach": 10}, brute={"at": "L3"}).do(f"use {action} brute s")


@pytest.mark.parametrize(("total", "condition"), [(30, "restrained"), (20, "grabbed")])
def test_grapple_holds_to_the_end_of_the_next_turn(melee, total, condition):
    fight = melee(f"use grapple {total}").until("Dee")
    assert has(fight, "brute", condition)
    fight.do("next")
    assert not has(fight, "brute", condition)


@pytest.mark.parametrize("line", ["use grapple f", "use step I3", "move J2", "damage dee 40"])
def test_what_ends_a_grapple(melee, line):
    assert not has(melee(f"use grapple s; {line}"), "brute", "grabbed")


def test_a_critically_failed_grapple_is_the_targets_choice(melee):
    assert has(melee("use grapple cf"), "dee", "prone")
    fight = melee("use grapple cf grabbed")
    assert has(fight, "dee", "grabbed")
    assert not has(fight, "dee", "prone")


def test_escape(melee):
    def held():
        return melee("use grapple dee cs; next", first="Brute", brute={"skills": {"athletics": 13}})

    assert "+10 vs Athletics DC 23" in held().prompt("use escape")
    fight = held()
    fight.do("use escape 22")
    assert has(fight, "dee", "restrained")
    assert "+5 vs" in fight.prompt("use escape")
    fight.do("use escape 23")
    assert not has(fight, "dee", "restrained")
    fight = held()
    fight.do("use escape 33 I3")
    assert (square(fight, "dee"), fight.session.fight["dee"].actions) == ("I3", 2)
    fight = held()
    fight.do("use escape 13")
    assert "no more tries" in fight.refusal("use escape 30")


def test_escape_with_a_fist_or_from_no_one(melee):
    fist = KNIFE | {"attack": 14, "traits": ["unarmed"]}
    assert "Unarmed +14" in melee("cond dee grabbed", dee={"strikes": [fist]}).prompt("use escape")
    fight = melee("cond dee immobilized", brute={"at": "P3"})
    assert "dc N" in fight.refusal("use escape 20")
    fight.do("use escape dc 18 18")
    assert not has(fight, "dee", "immobilized")


@pytest.mark.parametrize(
    ("answers", "fallen", "hp"),
    [("30 4", ["brute"], 26), ("20", ["brute"], 30), ("19", [], 30), ("10", ["dee"], 30)],
)
def test_trip(melee, answers, fallen, hp):
    fight = melee(f"use trip {answers}")
    assert [who for who in ("dee", "brute") if has(fight, who, "prone")] == fallen
    assert fight.session.fight["brute"].hp == hp


@pytest.mark.parametrize(
    ("words", "brute", "dee"),
    [("cs", "M3", "J3"), ("s", "L3", "J3"), ("then follow cs", "M3", "L3"), ("f", "K3", "J3")],
)
def test_shove(melee, words, brute, dee):
    fight = melee(f"use shove {words}")
    assert (square(fight, "brute"), square(fight, "dee")) == (brute, dee)


def test_a_shove_stops_at_a_wall_and_can_floor_the_shover(melee):
    assert square(melee("use shove cs", dee={"at": "J4"}, brute={"at": "K4"}), "brute") == "L4"
    assert has(melee("use shove cf"), "dee", "prone")


def test_disarm(melee):
    fight = melee("use disarm s")
    assert "Athletics +7" in fight.prompt("use disarm")
    fight.do("next")
    assert "+8 vs" in fight.prompt("use claw dee")
    fight.do("use interact")
    assert "+10 vs" in fight.prompt("use claw dee")
    fight = melee("use disarm cs; next")
    assert "dropped" in fight.refusal("use claw dee 20 5")
    assert "hit" in fight.do("use interact; use claw dee 20 5")
    fight = melee("use disarm cf; next")
    assert "AC 18" in fight.prompt("use claw dee")
    assert not has(fight.until("Dee"), "dee", "off-guard")


def test_feint(melee):
    fight = melee("set table actions off; use feint s")
    assert "AC 20" in fight.prompt("use pistol brute")
    fight.do("use pistol brute f")
    assert "AC 18" in fight.prompt("use knife")
    fight.do("use knife f")
    assert "AC 20" in fight.prompt("use knife")
    assert "AC 20" in melee("use feint s").until("Dee").prompt("use knife")
    assert "AC 18" in melee("use feint cs; use knife f").until("Dee").prompt("use knife")
    assert "AC 18" in melee("use feint cf; next").prompt("use claw dee")


def test_step_is_5_feet_and_sets_off_nothing(melee):
    brute = {"actions": [SWIPE | {"effect": {"use": "claw"}}]}
    assert "Swipe" in melee(brute=brute).ask("move I3").question.prompt
    fight = melee(brute=brute)
    assert fight.ask("use step I3").question is None
    assert square(fight, "dee") == "I3"
    assert "10 ft" in fight.refusal("use step G3")
    assert "which square" in fight.refusal("use step")
    assert "use step to I2 " in [edit.line for edit in fight.session.preview("use step ").arrows]


def test_drop_prone_and_crawl(melee):
    fight = melee("use drop prone")
    assert "prone" in fight.refusal("use step I3")
    fight.do("use crawl I3")
    assert square(fight, "dee") == "I3"
    assert has(fight, "dee", "prone")


def shooter(at):
    return {"at": at, "strikes": [PISTOL, KNIFE]}


def test_take_cover(melee):
    assert "nothing to get behind" in melee().refusal("use take cover")
    for at, ac in (("J2", 22), ("L4", 24)):
        fight = melee("use take cover; next", dee={"at": at}, brute=shooter("P4"))
        assert f"AC {ac}" in fight.prompt("use pistol dee")
    for line in ("use step K2", "use pistol brute f"):
        assert not has(melee(f"use take cover; {line}", dee={"at": "J2"}), "dee", "taking cover")


def test_cover_while_prone_is_4_against_ranged_attacks_only(melee):
    fight = melee("use drop prone; use take cover; next", brute=shooter("K3"))
    assert "AC 22" in fight.prompt("use pistol dee")
    assert "AC 18" in fight.prompt("use knife dee")


def test_raise_a_shield(melee):
    fight = melee("use raise a shield; next", dee={"shield_bonus": 2})
    assert "AC 22" in fight.prompt("use claw dee")
    assert not has(fight.until("Dee"), "dee", "shield raised")
    assert "Shield Bonus" in melee().prompt("use raise")


@pytest.fixture
def behind_pillar(melee):
    return lambda script="", **more: melee(script, dee={"at": "L4"}, brute={"at": "P4"}, **more)


def test_hide_takes_cover_and_beats_every_foe(melee, behind_pillar):
    assert "cover or concealment" in melee().refusal("use hide 30")
    assert has(melee("cond dee concealed; use hide 20"), "dee", "hidden")
    assert has(melee("use hide 20 !"), "dee", "hidden")
    assert "Hide" in behind_pillar().actions()
    assert "Stealth +12 vs Perception DC 20" in behind_pillar().prompt("use hide")
    assert not has(behind_pillar("use hide 19"), "dee", "hidden")
    fight = behind_pillar(others=[{"name": "Owl", "at": "Q4", "init": 1}])
    fight.ask("use hide 22", "13")
    assert not has(fight, "dee", "hidden")


@pytest.mark.parametrize("line", ["use interact", "move K4", "set brute at L2"])
def test_what_ends_hiding(behind_pillar, line):
    fight = behind_pillar("use hide 20")
    assert has(fight, "dee", "hidden")
    fight.do(line)
    assert not has(fight, "dee", "hidden")


@pytest.mark.parametrize(
    ("total", "undetected", "hidden"), [(20, True, False), (19, False, True), (10, False, False)]
)
def test_sneak(behind_pillar, total, undetected, hidden):
    fight = behind_pillar(f"use hide 20; use sneak J4 {total}")
    assert square(fight, "dee") == "J4"
    assert (fight.session.fight["dee"].hidden, has(fight, "dee", "hidden")) == (undetected, hidden)


def test_sneak_is_half_speed_from_hiding_to_cover(behind_pillar):
    assert "Hide first" in behind_pillar().refusal("use sneak K4 20")
    assert "15 ft" in behind_pillar("use hide 20").refusal("use sneak I4 20")
    assert "no cover" in behind_pillar("use hide 20").refusal("use sneak L2 20")


def test_a_phone_offers_to_sneak_only_to_cover(behind_pillar):
    offered = squares(actions(behind_pillar("use hide 20"), "dee")["Sneak"]["choices"][0])
    assert "J4" in offered
    assert "L2" not in offered


def test_the_players_do_not_learn_where_a_foe_sneaks(melee):
    fight = melee("cond brute concealed; use hide s", first="Brute", brute={"at": "O3"})
    result = fight.ask("use sneak Q3 25")
    assert "Q3" not in " ".join(line.players for line in result.lines)
    assert "Brute" not in fight.players["combatants"]


def test_tumble_through(melee):
    assert "(15 ft)" in melee().do("use tumble brute 20")
    assert square(melee("use tumble brute 20"), "dee") == "L3"
    assert square(melee("use tumble brute to N3 20"), "dee") == "N3"
    assert "30 ft" in melee().refusal("use tumble brute O3 20")
    assert square(melee("use tumble brute 19", dee={"at": "I3"}), "dee") == "J3"
    fight = melee(brute={"traits": ["reactive strike"]})
    assert "Reactive Strike" in fight.prompt("use tumble brute 19")


@pytest.mark.parametrize(
    ("total", "answer"), [(28, "something more"), (18, "true answer"), (8, "false answer")]
)
def test_recall_knowledge_is_secret(melee, total, answer):
    lines = melee().ask(f"use recall brute {total}").lines
    assert answer in lines[-1].gm
    assert not any(line.players for line in lines)


def test_recall_knowledge_of_tech_or_with_no_level(melee):
    assert "Crafting" in melee(brute={"traits": ["tech"]}).prompt("use recall brute")
    assert "Level" in melee(brute={"level": None}).prompt("use recall brute")
    assert "true answer" in melee(brute={"level": None}).do("use recall brute s")
    assert "true answer" in melee().do("use recall dc 15 15")


@pytest.mark.parametrize(("total", "dying", "wounded"), [(16, 0, 1), (15, 1, 0), (6, 2, 0)])
def test_first_aid_for_the_dying(melee, total, dying, wounded):
    fight = melee("set mo at I3; damage mo 40")
    assert "vs 16" in fight.actions()["First Aid"].detail
    fight.do(f"use first aid {total}")
    mo = fight.session.fight["mo"]
    assert (mo.dying_value, mo.value("wounded"), mo.hp) == (dying, wounded, 0)
    assert fight.session.fight["dee"].actions == 1


@pytest.mark.parametrize(
    ("answers", "bleeds", "hp"), [("15 10", False, 40), ("15 9", True, 40), ("5 4", True, 36)]
)
def test_first_aid_for_a_bleed(melee, answers, bleeds, hp):
    fight = melee(f"cond dee persistent 1d6 bleed; use first aid {answers}")
    assert (has(fight, "dee", "persistent"), fight.session.fight["dee"].hp) == (bleeds, hp)


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        *(("25", "4d8"), ("15", "2d8"), ("5", "1d8"), ("training expert 20", "2d8+10")),
        *(("training master 30", "2d8+30"), ("training legendary 50", "4d8+50")),
    ],
)
def test_battle_medicine(melee, words, dice):
    assert melee("damage dee 20").dice(f"use battle medicine {words}") == dice


def test_battle_medicine_is_once_a_day_for_each_patient(melee):
    fight = melee("set mo at I3; damage mo 20; damage dee 5; cond mo wounded 1")
    fight.do("use battle medicine 15 9")
    mo = fight.session.fight["mo"]
    assert (mo.hp, mo.value("wounded")) == (29, 1)
    assert "today" in fight.refusal("use battle medicine mo 15 9")
    assert "(Mo)" not in fight.do("use battle medicine 15 2")


def test_they_work_at_a_station(melee):
    fight = melee(dee={"at": "drones"}, brute={"at": "G3"})
    assert "Brute is prone" in fight.do("use trip 20")


def test_the_copilot_escapes_stands_and_picks_up_its_weapon(melee):
    def turn(script):
        return [line.split()[1] for line in suggest(melee(f"{script}; next").session)]

    assert "escape" in turn("use grapple cs")
    assert "claw" in turn("use grapple s")
    assert turn("use trip s")[0] == "stand"
    assert "interact" in turn("use disarm cs")
