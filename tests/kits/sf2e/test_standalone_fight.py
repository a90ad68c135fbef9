"""The Starfinder 2e kit in a fight of its own, with no rule set."""

import pytest

from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.words import split
from tacship.core.dice.expressions import read_dice
from tacship.core.library import Library
from tacship.core.state.effects import Effect
from tacship.core.state.fight import ENEMY, PARTY, Fight
from tacship.kits.sf2e.conditions import conditions, helpless
from tacship.kits.sf2e.content import PersistentDamage
from tacship.kits.sf2e.creatures import Sf2eCombatant, Sf2eStatBlock
from tacship.kits.sf2e.damage import DamageEvent, harm, heal
from tacship.kits.sf2e.dying import recovery_check
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.kits.sf2e.statistics import armor_class, check_modifier
from tacship.kits.sf2e.turns import end_of_turn


@pytest.fixture
def play():
    sheet = Sf2eStatBlock(
        name="Ada", hp=20, ac=18, will=7, resistances={"fire": 5}, weaknesses={"cold": 3}
    )
    combatants = {
        who: Sf2eCombatant(id=who, name=who.title(), sheet=sheet, side=side, hp=20, hero_points=1)
        for who, side in (("ada", PARTY), ("thug", ENEMY))
    }
    fight = Fight(title="A brawl", seed=1, combatants=combatants)
    return Sf2ePlay(fight, Answers(Mode.SCRIPT, {}), Library(list))


def test_frightened_lowers_checks_and_dcs_and_fades(play):
    play.give("ada", Effect(name="frightened", value=2))
    assert check_modifier(play.fight, play["ada"], "will").total == 5
    assert armor_class(play.fight, play["ada"]).total == 16
    end_of_turn(play, "ada")
    assert conditions(play.fight, play["ada"]) == {"frightened": 1}


def test_each_type_of_damage_meets_its_own_defences(play):
    harm(play, DamageEvent("ada"), [(8, "fire"), (2, "cold")])
    assert play["ada"].hp == 20 - (8 - 5) - (2 + 3)


def test_wounded_adds_to_dying(play):
    harm(play, DamageEvent("ada"), [(20, "slashing")])
    assert (play["ada"].dying_value, helpless(play.fight, play["ada"])) == (1, "unconscious")
    heal(play, "ada", 5)
    assert conditions(play.fight, play["ada"]) == {"wounded": 1, "prone": 1, "off-guard": 1}
    harm(play, DamageEvent("ada"), [(5, "slashing")])
    assert play["ada"].dying_value == 2


def test_a_foe_dies_at_0_and_a_pc_of_massive_damage(play):
    harm(play, DamageEvent("thug"), [(20, "slashing")])
    harm(play, DamageEvent("ada"), [(40, "slashing")])
    assert (play["thug"].out, play["ada"].out) == ("dead", "dead")


def test_a_hero_point_rerolls_a_recovery_check(play):
    harm(play, DamageEvent("ada"), [(20, "slashing")])
    play.answers.typed.extend(split("4 hero 11"))
    recovery_check(play, "ada")
    assert (play["ada"].dying_value, play["ada"].hero_points) == (0, 0)


def test_persistent_damage_lasts_until_a_flat_check_of_15(play):
    burning = PersistentDamage(dice=read_dice("7"), type="fire")
    play.give("ada", Effect(name="persistent", payload=burning))
    play.answers.typed.extend(split("14 15"))
    for _ in range(3):
        end_of_turn(play, "ada")
    assert play["ada"].hp == 20 - 2 * (7 - 5)
