"""The mechanic. Eno is at the generator, C2, on a level 5 ship, with class DC 20."""

import pytest

from tests.rules.tactical.fights import BRUTE
from tests.rules.tactical.test_casters import HALL, PISTOL

#: The wall at F4 to F6 hides H5 from C5.
CORNER = """
################
#PEGSMDX.......#
#..............#
#....#.........#
#....#.........#
#....#.........#
################
"""


@pytest.fixture
def mechanic(battle):
    def start(script="", at="K8", deck=HALL, fit=None, **eno):
        crew = {"Eno": {"class": "mechanic", "intelligence": 3, "attack": 11} | eno}
        brute = BRUTE | {"at": at, "reflex": 5}
        return battle("Eno", script, ship={"deck": deck}, crew=crew, creatures=[brute], fit=fit)

    return start


def test_mines_are_four_plus_intelligence_which_is_asked_for_once(mechanic):
    fight = mechanic(intelligence=None)
    assert "Intelligence" in fight.prompt("use deploy-mine K8")
    fight.ask("use deploy-mine K8", "3")
    fight.do("use deploy-mine J9")
    assert (fight["Eno"]["mines"], fight["Eno"]["max_mines"], fight["Eno"]["actions"]) == (5, 7, 1)
    assert fight.us["devices"] == {"K8": "mine", "J9": "mine"}
    assert "Deploy Turret" not in fight.actions()
    assert "range is 60" in fight.refusal("use deploy-mine P2")
    fight.do("set eno mines 0")
    assert "no mines are left" in fight.refusal("use deploy-mine C4")


@pytest.mark.parametrize(
    ("level", "squares", "dice"), [(1, 12, "2d6"), (5, 12, "4d6"), (10, 24, "6d6"), (15, 44, "9d6")]
)
def test_a_mines_burst_and_damage_by_level(mechanic, level, squares, dice):
    fight = mechanic("use deploy-mine K8", level=level)
    assert len(fight.lit("use detonate")) == squares
    assert "DC 20" in fight.prompt("use detonate")
    assert fight.dice("use detonate", "15") == dice


def test_detonate_picks_the_mine_by_a_foe_and_spends_it(mechanic):
    fight = mechanic("use deploy-mine D10; use deploy-mine K8")
    assert "no mine of yours" in fight.refusal("use detonate at J8")
    assert all("at D10" in each.line for each in fight.session.preview("use detonate").arrows)
    assert "7 piercing" in fight.do("use detonate type piercing 20 14")
    assert (fight["Brute"]["hp"], fight["Eno"]["actions"]) == (23, 0)
    assert fight.us["devices"] == {"D10": "mine"}


def test_detonate_is_a_reaction_on_anothers_turn(mechanic):
    fight = mechanic("use deploy-mine K8; next; eno: use detonate 15 10")
    assert (fight["Brute"]["hp"], fight["Eno"]["reaction"]) == (20, False)


def test_a_foe_that_steps_on_a_mine_offers_it(mechanic):
    fight = mechanic("use deploy-mine J8").until("Brute")
    assert "Detonate Underfoot" in fight.prompt("move J8")
    assert not fight.ask("move K9").question
    fight.do("move J8 react eno detonate-underfoot 15 10")
    assert (fight["Brute"]["hp"], fight["Eno"]["reaction"]) == (20, False)
    assert "devices" not in fight.us


def test_a_foes_mine_is_secret(battle):
    sapper = BRUTE | {"class": "mechanic", "intelligence": 2}
    fight = battle("Pia", creatures=[sapper]).until("Brute")
    fight.do("use deploy-mine K4")
    assert fight.us["devices"] == {"K4": "mine"}
    assert "K4" not in str(fight.players)


def test_the_turret_strikes_from_its_square_with_its_owners_attack(mechanic):
    fight = mechanic("set eno at C5", at="H5", deck=CORNER, strikes=[PISTOL])
    assert "behind a wall" in fight.refusal("use pistol brute")
    assert "range is 30" in fight.refusal("use deploy-turret N3")
    fight.do("set eno at D3; use deploy-turret H3; set eno at C5")
    assert "+11" in fight.prompt("use turret-strike")
    assert fight.dice("use turret-strike", "18") == "1d8"
    fight.do("use turret-strike 18 5")
    assert fight["Brute"]["hp"] == 25
    assert "+6" in fight.prompt("use turret-strike")


def test_the_turrets_increment_is_60_feet_and_there_is_one_turret(mechanic):
    fight = mechanic("use deploy-turret C4", at="P4")
    assert "+9" in fight.prompt("use turret-strike")
    fight.do("use deploy-turret D4")
    assert "+11" in fight.prompt("use turret-strike")
    assert fight.us["devices"] == {"D4": "turret"}


def test_a_mounted_turret_has_its_own_dice(mechanic):
    mount = {"gunnery": {"upgrades": ["gunnery turret mount"]}}
    fight = mechanic("set gus at C4; set eno at gunnery", fit=mount, subclass="turret")
    assert fight.dice("use fire-turret hulk", "20") == "1d8"


def test_the_burst_mod_adds_5_feet_until_the_next_turn_ends(mechanic):
    fight = mechanic("use deploy-mine K8; use modify burst")
    assert len(fight.until("Eno").lit("use detonate")) == 24
    assert len(fight.until("Eno").lit("use detonate")) == 12


def test_the_range_mod_adds_30_feet(mechanic):
    fight = mechanic(at="Q4", strikes=[PISTOL], subclass="drone")
    assert "+10" not in fight.prompt("use pistol")
    fight.do("set brute at P4; use modify range")
    assert "+10" in fight.prompt("use pistol")


def test_the_glitching_mod_lowers_a_weapons_or_a_gunnerys_value(mechanic):
    fight = mechanic("cond eno glitching 2 on pistol; use modify glitching", strikes=[PISTOL])
    assert "DC 6" in fight.prompt("use pistol")
    fight = mechanic("set gus at C4; set eno at gunnery; cond us glitching 1 on gunnery")
    fight.do("use modify glitching")
    assert "glitching" not in fight.prompt("use strike hulk")


def test_with_no_foe_aboard_only_modify_is_listed(battle):
    listed = battle("Eno", crew={"Eno": {"class": "mechanic"}}).actions()
    assert "Modify" in listed
    assert not {"Deploy Mine", "Deploy Turret", "Detonate", "Turret Strike"} & set(listed)


def test_mines_take_digits_and_leave_the_letters_to_basic_actions(mechanic):
    listed = mechanic("set eno at C4; use deploy-mine K8", strikes=[PISTOL]).actions()
    keys = [listed[name].key for name in ("Pistol", "Modify", "Deploy Mine", "Detonate")]
    assert keys == ["1", "2", "3", "4"]
