"""Exhaustion, concentration, opportunity attacks and the causes of advantage.

Every expected value here is recalled from SRD 5.1, and has not been checked against its text.
"""

import pytest

from tacship.core.commands.answers import Mode

ENCOUNTER = """
rules = "void"
[ship]
name = "Lark"
stations = ["helm", "life-support"]
deck = '''
############
#H........L#
#..........#
#..........#
############
'''
[[crew]]
name = "Di"
at = "d3"
hp = 21
ac = 12
attack = 4
con = 2
dex = 0
int = 0
strength = 10
init = 30
weapons = [{ name = "Bow", damage = "1d8", range = [80, 320] }]

[[creatures]]
name = "Imp"
at = "c3"
hp = 30
ac = 15
attack = 5
con = 0
init = -20
weapons = [
  { name = "Sling", damage = "1d4", range = [30, 120] },
  { name = "Claw", damage = "1d6" },
]
"""


@pytest.fixture
def deck(play):
    """Di's turn, with the Imp beside her."""
    return lambda script="", more="": play(ENCOUNTER + more, f"next; {script}")


def preview(fight, line):
    return fight.session.run(line, mode=Mode.PREVIEW)


@pytest.mark.parametrize(
    ("script", "odds"),
    [
        ("", "25% hit on Imp, dis: foe within 5 ft"),
        ("set imp at h3", "50% hit on Imp"),
        ("set imp at h3; cond di poisoned; cond imp prone", "Imp, dis: poisoned, target prone"),
        ("set imp at h3; cond imp restrained", "75% hit on Imp, adv: target restrained"),
        ("set imp at h3; cond imp blinded", "adv: target blinded"),
        ("set imp at h3; cond di invisible", "adv: invisible"),
        ("set imp at h3; cond imp invisible", "dis: target invisible"),
        ("set imp at h3; cond imp paralyzed", "75% hit on Imp, adv: target paralyzed"),
        ("cond imp prone", "50% hit on Imp, adv and dis cancel: target prone; foe within 5 ft"),
        ("cond imp paralyzed", "any hit is critical: paralyzed, adv: target paralyzed"),
        ("cond imp petrified", "75% hit on Imp, adv: target petrified"),
    ],
)
def test_the_odds_name_their_causes(deck, script, odds):
    assert deck(script).actions()["Attack Bow"].detail.endswith(odds)


def test_so_does_the_preview(deck):
    assert "25% hit, dis: foe within 5 ft" in preview(deck(), "use attack").question.hint


def test_a_hit_on_the_helpless_is_critical(deck):
    log = deck("cond imp unconscious").do("use attack 15 9")
    assert "on Imp (unconscious), 15 (adv) vs AC 15: critical hit" in log


def test_the_charmed_cannot_attack_their_charmer(deck):
    fight = deck("add Rat at h3 side enemy; cond di charmed vs imp")
    assert "charmed by Imp" in fight.refusal("use attack imp f")
    assert "miss" in fight.do("use attack rat f")


@pytest.mark.parametrize(
    ("damage", "hp"), [("9 fire", 26), ("9 poison", 30), ("8 fire save dex 5", 26)]
)
def test_petrified(deck, damage, hp):
    assert deck(f"cond imp petrified; damage imp {damage}")["Imp"]["hp"] == hp


@pytest.mark.parametrize(
    ("level", "speed", "most", "attacks_and_saves"),
    [
        (1, 30, 21, False),
        (2, 15, 21, False),
        (3, 15, 21, True),
        (4, 15, 10, True),
        (5, 0, 10, True),
    ],
)
def test_the_levels_of_exhaustion_add_up(deck, level, speed, most, attacks_and_saves):
    fight = deck(f"set imp at h3; damage us 1; cond di exhaustion {level}")
    di = fight["Di"]
    assert (di["speed"], di["hp"], di["max_hp"]) == (speed, most, most)
    assert "dis: exhaustion 1" in fight.ask("use repair").question.hint
    for line in ("use attack", "damage di 2 fire save wis 10"):
        assert ("dis: exhaustion 3" in fight.ask(line).question.hint) == attacks_and_saves


def test_a_sixth_level_kills(deck):
    fight = deck("cond di exhaustion 5; cond di exhaustion")
    assert fight["Di"]["out"]
    assert "up to level 6" in fight.refusal("cond imp exhaustion 7")
    assert "not a creature" in fight.refusal("cond us exhaustion")


def test_the_maximum_comes_back_but_not_the_hit_points(deck):
    fight = deck("cond di exhaustion 4; heal di 9; cond di exhaustion 3")
    assert (fight["Di"]["hp"], fight["Di"]["max_hp"]) == (10, 21)


def test_the_halved_maximum_counts_for_instant_death(deck):
    assert deck("cond di exhaustion 4; damage di 20")["Di"]["out"]


def test_exhaustion_hampers_a_death_save(deck):
    fight = deck("cond di exhaustion 3; damage di 21; next")
    assert "dis: exhaustion 3" in fight.ask("next").question.hint
    assert len([t for t in fight.ask("next", "").throws if "death" in t.label]) == 2


def test_exhaustion_in_a_file(deck):
    imp = deck(more="exhaustion = 4")["Imp"]
    assert (imp["conditions"], imp["hp"]) == ({"exhaustion": 4}, 15)


def test_temporary_hit_points_go_first_and_do_not_wake_anyone(deck):
    fight = deck("temp di 5; temp di 3; damage di 7")
    assert fight["Di"]["hp"] == 19
    fight.do("damage di 19; temp di 5")
    assert "unconscious" in fight["Di"]["conditions"]


@pytest.mark.parametrize("line", ['cast "Bless" concentration', 'cond di concentration "Bless"'])
def test_concentration_is_on_one_spell_at_a_time(deck, line):
    fight = deck('cond di concentration "Haste"')
    assert "Di stops concentrating on Haste\nDi concentrates on Bless" in fight.do(line)
    headline = "".join(span.text for span in fight.session.view("di").sheet.headline)
    assert "concentrating on Bless" in headline
    assert "Haste" not in headline


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (45, 22)])
def test_damage_calls_for_a_constitution_save(deck, damage, dc):
    fight = deck("cond di concentration; temp di 50")
    assert f"Con save +2 vs DC {dc}" in fight.ask(f"damage di {damage}").question.prompt
    fight.ask(f"damage di {damage}", str(dc))
    assert "concentration" in fight["Di"]["conditions"]
    fight.do("temp di 50")
    fight.ask(f"damage di {damage}", str(dc - 1))
    assert "concentration" not in fight["Di"]["conditions"]


def test_the_saves_against_a_spell_are_typed_before_those_for_concentration(deck):
    fight = deck("cond di concentration; damage di imp 8 fire save dex 15 f s f")
    assert (fight["Di"]["hp"], fight["Imp"]["hp"], fight["Di"]["conditions"]) == (13, 26, {})


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("cond di stunned", False),
        ("cond di incapacitated", False),
        ("damage di 21", False),
        ("damage di 0", True),
        ("cond di surprised", True),
        ('cast "Light"', True),
    ],
)
def test_what_ends_concentration_with_no_save(deck, line, kept):
    fight = deck("cond di concentration")
    assert fight.ask(line).question is None
    assert ("concentration" in fight["Di"]["conditions"]) == kept


def test_concentration_runs_out(deck):
    fight = deck('cast "Bless" bonus concentration rounds 1; next')
    assert "stops concentrating on Bless" in fight.do("next")


def test_the_players_do_not_learn_a_foes_spell(deck):
    fight = deck()
    lines = fight.ask('cond imp concentration "Hex"').lines
    assert [line.players for line in lines] == ["Imp concentrates"]
    assert "Hex" not in fight.session.rules.as_players_know(fight.session.fight).model_dump_json()


def test_leaving_a_foes_reach_offers_its_melee_attack(deck):
    fight = deck()
    question = fight.ask("move g3").question
    assert question.prompt == "Di leaves Imp's reach. Opportunity Attack Claw? y/N"
    assert "70% hit" in question.hint
    fight.ask("move g3", "y", "12", "4")
    assert (fight["Di"]["hp"], fight["Di"]["square"], fight["Imp"]["reaction"]) == (17, "G3", False)


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("", "move c2"),
        ("", "set di at g3"),
        ("use disengage", "move g3"),
        ("cond di invisible", "move g3"),
        ("cond imp blinded", "move g3"),
        ("cond imp stunned", "move g3"),
        ("set imp reaction off", "move g3"),
        ("set table reactions off", "move g3"),
        ("set imp at g2; break life-support; push east 10; next", "next"),
    ],
)
def test_what_provokes_nothing(deck, script, line):
    result = deck(script).ask(line)
    assert result.fight, result


def test_disengage_lasts_one_turn_and_is_listed_only_beside_a_foe(deck):
    assert deck("use disengage; next; next").ask("move g3").question
    assert "Disengage" in deck().actions()
    assert "Disengage" not in deck("set imp at h3").actions()


def test_pushing_off_provokes(deck):
    assert "Opportunity" in deck("break life-support").ask("push east").question.prompt


def test_a_longer_reach_is_left_later(deck):
    pike = '[[creatures]]\nname = "Orc"\nat = "e2"\nweapons = [{ name = "Pike", range = 10 }]'
    fight = deck("remove imp", pike)
    assert fight.ask("move g3").fight
    assert "Opportunity Attack Pike" in fight.ask("move h3").question.prompt


def test_a_creature_that_is_felled_gets_no_farther(deck):
    fight = deck("set di hp 3; move g3 react imp opportunity-attack 12 4")
    assert (fight["Di"]["hp"], fight["Di"]["square"]) == (0, "D3")
