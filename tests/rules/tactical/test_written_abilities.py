"""Abilities written as `text`, and the rules that play what text commonly says."""

import pytest

from tacship.cli import main
from tests.rules.tactical.fights import BRUTE, CANNON, encounter, foe

STORM = "2-zone cone, 6d6 electricity, DC 25 basic Fortitude, failure: off-kilter for 1 round"


def able(text, **keys):
    return {"actions": [{"name": "Trick", "text": text} | keys]}


@pytest.fixture
def brute(battle):
    """It is the turn of Brute, in B3, with Pia beside it in B2."""

    def start(text=None, script="", claw=None, first="Brute", **keys):
        sheet = BRUTE | {"init": None, "skills": {"athletics": 10}}
        if text:
            sheet |= able(text, **keys)
        if claw:
            sheet |= {"strikes": [{"name": "Claw", "attack": 10, "text": claw}]}
        fight = battle(creatures=[sheet])
        order = "Brute 30 Pia 29" if first == "Brute" else "Pia 30 Brute 29"
        fight.do(f"init {order} Hulk 9 Eno 8 Gus 7 Sam 6 Mo 5 Dee 4; next; {script}")
        return fight

    return start


def test_text_gives_the_ability(battle):
    fight = battle("Hulk", "use trick f 40", hulk=able(STORM))
    assert (fight.us["sp"], fight.us["hp"]) == (0, 73)
    assert "off-kilter" in fight.us["conditions"]


def test_a_key_beside_the_text_wins(battle):
    assert "DC 30" in battle("Hulk", hulk=able(STORM, dc=30)).prompt("use trick")


def test_a_fight_holds_the_keys_and_not_the_text(battle):
    (action,) = battle(hulk=able(STORM)).session.fight["hulk"].sheet.actions
    assert (action.text, action.dc, action.summary) == ("", 25, STORM)


def test_check_says_what_was_not_understood(tmp_path, capsys):
    path = tmp_path / "odd.toml"
    path.write_text(encounter(hulk=able("2d6 fire, DC 45 basic Will. Its paint peels.")))
    assert main(["check", str(path)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Hulk: Trick: not understood, and left to you: 'Its paint peels'",
        "Hulk: Trick: DC 45 is far from the 20 that is usual at level 5",
        f"{path}: ok",
    ]


@pytest.mark.parametrize(("degree", "is_shown"), [("f", True), ("s", False)])
def test_what_is_not_understood_is_shown_at_its_degree_to_the_gm_alone(battle, degree, is_shown):
    text = "The target must attempt a DC 20 Will save. Failure Its lights turn green."
    fight = battle("Hulk", hulk=able(text))
    assert ("Its lights turn green" in fight.do(f"use trick {degree}")) is is_shown
    assert "green" not in str(fight.players)


@pytest.mark.parametrize(("degree", "sp"), [("s", 36), ("f", 26), ("cf", 16)])
def test_a_save_that_is_not_basic(battle, degree, sp):
    text = (
        "It deals 3d6 fire damage to a starship (DC 20 Reflex save). Success The target is "
        "unaffected. Failure It takes full damage. Critical Failure It takes double damage."
    )
    assert battle("Hulk", f"use trick {degree} 10", hulk=able(text)).us["sp"] == sp


def test_an_area_for_enemies_spares_allies(battle):
    text = "Each enemy starship within 2 zones takes 2d6 fire damage (DC 20 basic Reflex save)."
    fight = battle("Hulk", "use trick f 7", hulk=able(text), enemies=[foe("Mate")])
    assert (fight.us["sp"], fight["Mate"]["hp"]) == (29, 100)


def test_the_pilot_rolls_a_ships_piloting_check(battle):
    text = "The target must succeed at a DC 22 Piloting check or be immobilized for 1 round."
    crew = {"Pia": {"skills": {"piloting": 7}}}
    assert (
        "immobilized"
        in battle("Hulk", "use trick n14", hulk=able(text), crew=crew).us["conditions"]
    )
    assert not battle("Hulk", "use trick n15", hulk=able(text), crew=crew).us["conditions"]


def test_a_save_that_follows_a_strike_comes_only_on_a_hit(battle):
    text = "It makes a cannon Strike. If it hits, "
    text += "the target must succeed at a DC 20 Will save or be stunned 1."
    assert not battle("Hulk", "use trick f", hulk=able(text)).us["conditions"]
    assert battle("Hulk", "use trick s 5 f", hulk=able(text)).us["conditions"] == {"stunned": 1}


def test_extra_damage_is_part_of_the_strike(battle):
    text = "It makes a ranged Strike. This Strike deals an additional 1d6 fire damage."
    assert battle("Hulk", "use trick s 5 4", hulk=able(text)).us["sp"] == 27


@pytest.mark.parametrize(("degree", "sp"), [("cs", 31), ("s", 27), ("f", 23), ("cf", 15)])
def test_a_rider_with_a_basic_save(battle, degree, sp):
    rider = {"save": "reflex", "dc": 20, "damage": "2d6 fire"}
    hulk = {"strikes": [CANNON | {"success": rider}]}
    assert battle("Hulk", f"use cannon s 5 {degree} 8", hulk=hulk).us["sp"] == sp


def test_a_passive_follows_a_hit_once_even_if_the_strike_lists_it(battle):
    hulk = able("A starship hit by the hulk's cannon takes 3 acid damage.", cost="passive")
    assert battle("Hulk", "use cannon s 5", hulk=hulk).us["sp"] == 28
    hulk["strikes"] = [CANNON | {"success": {"use": "trick"}}]
    assert battle("Hulk", "use cannon s 5", hulk=hulk).us["sp"] == 28
    assert battle("Hulk", "use cannon f", hulk=hulk).us["sp"] == 36


def test_a_ship_explodes_as_it_is_destroyed(battle):
    text = "When the hulk is destroyed, it deals 10 fire damage to each starship within 1 zone."
    fight = battle("Pia", "damage hulk 100", hulk=able(text))
    assert fight.us["sp"] == 26


def test_a_creature_bursts_as_it_dies(brute):
    text = "When it dies, it deals 6 acid damage to each creature in a 5-foot emanation."
    fight = brute(text, "damage brute 30")
    assert (fight["Pia"]["hp"], fight["Gus"]["hp"]) == (34, 40)


def test_an_aura_works_by_itself_and_takes_no_reaction(brute):
    text = "(aura) 5 feet. A creature that starts its turn in the aura takes 3 fire damage."
    fight = brute(text, "next; next; next; next", cost="passive")
    assert [fight[name]["hp"] for name in ("Pia", "Eno", "Gus")] == [37, 37, 40]


def test_frightful_presence_leaves_a_creature_immune(brute):
    fight = brute("5 feet, DC 99", "next", name="Frightful Presence", cost="passive")
    assert fight["Pia"]["conditions"]["frightened"] >= 2
    fight.until("Brute")
    assert "Will" not in fight.do("next")


def test_a_passive_with_no_trigger_is_set_off_by_hand(brute):
    text = "Any creature that touches the brute takes 1d6 piercing damage."
    assert brute(text, "brute: use trick pia 4", first="Pia", cost="passive")["Pia"]["hp"] == 36


def test_grab_follows_a_hit(brute):
    fight = brute(claw="1d8 slashing plus Grab")
    assert "a Strike that lists Grab" in fight.refusal("use grab pia s")
    assert "may follow with: use grab" in fight.do("use claw pia s 4")
    fight.do("use grab pia s")
    assert "grabbed" in fight["Pia"]["conditions"]
    assert fight["Brute"]["actions"] == 1


def test_improved_knockdown_is_free(brute):
    fight = brute(
        None, "use claw pia s 4; use improved-knockdown pia s", "1d8 plus Improved Knockdown"
    )
    assert "prone" in fight["Pia"]["conditions"]
    assert fight["Brute"]["actions"] == 2


def test_constrict_needs_a_hold(brute):
    fight = brute("2d6 bludgeoning, DC 20", name="Constrict")
    assert "is not grabbed" in fight.refusal("use constrict pia f 8")
    fight.do("cond pia restrained; use constrict pia s 8")
    assert fight["Pia"]["hp"] == 36


def test_trample_deals_a_strikes_damage(brute):
    fight = brute("Medium or smaller, claw, DC 20", name="Trample", cost=3)
    assert fight.dice("use trample pia", "f") == "1d8+4"


def test_sneak_attack_needs_an_off_guard_target(brute):
    fight = brute("1d6", "use claw pia s 5", name="Sneak Attack", cost="passive")
    fight.do("cond pia off-guard; use claw pia s 5 3")
    assert fight["Pia"]["hp"] == 27


def test_fast_healing(brute):
    fight = brute("Fast healing 5", "damage brute 12")
    assert fight.until("Brute")["Brute"]["hp"] == 23


@pytest.mark.parametrize(("words", "square"), [("pushed 10 feet", "G3"), ("pulled 30 feet", "C3")])
def test_forced_movement_on_a_deck(brute, words, square):
    fight = brute(f"DC 20 Fortitude, failure: {words}", "move gus E3 !; use trick gus f")
    assert fight["Gus"]["square"] == square
