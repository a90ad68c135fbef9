"""The reader of ability text: the books' usual turns of phrase."""

import pytest

from tacship.kits.sf2e.ability_text import read_ability, with_later_part
from tests.kits.sf2e.readings import BEAST, BURN, SHIP, TRAIT, TRAP, sure_rule

SAVE = "The target must succeed at a DC 20 Will save or"

# fmt: off
RULES = [
    (SHIP, "one ship within 3 zones, attack +13, 2d6 fire", "3 zones; 2d6 fire; attack +13"),
    (SHIP, "one ship within 3 zones, 2d6 fire, DC 20 basic Reflex", "3 zones; 2d6 fire; DC 20"),
    (BEAST, "each enemy within 10 feet, 3d6 sonic, DC 20 basic Will", "foes only; 3d6 sonic"),
    (BEAST, "2d6 fire +9 to hit", "2d6 fire; attack +9"),
    (BEAST, "Each creature within 15 feet takes 2d6 fire damage and is pushed 10 feet. A creature "
     "that succeeds at a DC 20 Reflex save takes half damage and isn't pushed.",
     "DC 20 Reflex save; damage as for a basic save, but full on a critical failure | Failure or "
     "worse: pushed 10 feet"),
    (BEAST, "It deals 2d6 fire damage to all creatures within 10 feet. Each creature can attempt a "
     "DC 20 Reflex save to take half damage.", "2d6 fire; DC 20 Reflex save"),
    (BEAST, "The target takes 2d6 fire damage and is dazzled for 1 round (DC 20 Reflex save "
     "negates the dazzled condition and halves the damage).", "Failure or worse: dazzled"),
    (TRAP, "The mine deals 2d6 fire damage to the triggering creature. A creature that succeeds at "
     "a DC 20 Reflex save takes no damage.", "DC 20 Reflex save | Failure or worse: 2d6 fire"),
    (BEAST, f"{SAVE} be blinded for 1 round, then dazzled for 2 rounds.", "dazzled for 3 rounds"),
    (BEAST, f"Fire falls in a 10-foot-radius, 40-foot-tall cylinder within 60 feet. Creatures in "
     f"the area {BURN}", "10-foot burst within 60 feet"),
    (BEAST, f"The beast shrieks. Creatures within a 60-foot burst {BURN}", "60-foot emanation"),
    (BEAST, f"Creatures in a 30-foot cone {BURN} The beast can use this ability once every 1d4 "
     "rounds.", "recharges in 1d4 rounds"),
    (BEAST, f"Creatures in a 30-foot cone {BURN} Those that fail are prone, and those that "
     "critically fail are stunned 1 as well.", "Critical failure: prone; stunned 1"),
    (BEAST, f"Creatures in a 30-foot cone {BURN} A creature that's wet takes a -2 circumstance "
     "penalty to its save.", "that's wet (you are asked), -2 to the save"),
    (BEAST, "The beast Strides. It deals 2d6 fire damage to each creature it moves adjacent to (DC "
     "20 basic Reflex save). This movement doesn't trigger reactions.", "that you name; 2d6 fire"),
    (BEAST, "The beast scorches all living creatures within 15 feet. Each takes 2d6 fire damage "
     "(DC 20 basic Reflex save).", "only the living"),
    (BEAST, "The beast tries to gut the creature with a horn Strike.", "uses Horn"),
    (BEAST, "The beast makes a Strike once against each creature in its reach.", "uses Strike"),
    (BEAST, f"Requirements The beast must have a creature grabbed; Effect {SAVE} be prone.",
     "needs grabbed"),
    (BEAST, f"{SAVE} become grabbed by the beast.", "Failure or worse: grabbed"),
    (BEAST, f"{SAVE} be off-guard against the beast's next Strike this turn.",
     "off-guard to the user until the end of the user's turn"),
    (BEAST, "Each ally within 30 feet gains a +1 status bonus to attack and damage rolls for 1 "
     "round.", "+1 status to Attack and +1 status to Damage"),
    (TRAIT, "A creature hit by the beast's horn must succeed at a DC 20 Will save or be drained 1. "
     "Each additional failed save increases the drained value by 1, to a maximum of 4.", "up to 4"),
    (SHIP, "A starship within 3 zones loses 3d6 Shield Points (DC 20 basic Fortitude save).",
     "3d6; only to Shield Points; DC 20 basic"),
    (SHIP, f"{SAVE} lose 10 Shield Points, and the Corsair gains the same amount.",
     "itself: gains the damage dealt as SP"),
    (SHIP, f"Starships in a 2-zone cone {BURN} A starship that takes damage to its Hull Points "
     "also takes 1d6 persistent fire damage.", "if it gets past the shields, 1d6 persistent"),
    (SHIP, "The target takes 1d6 fire damage, and its generator malfunctions unless it succeeds at "
     "a DC 20 Fortitude save.", "First: 1d6 fire | Failure or worse: the generator"),
    (BEAST, "The beast bites the target, dealing 2d6 void damage (DC 20 basic Will save). If the "
     "creature takes any damage, it's also clumsy 1 for 1 round.", "(you are asked), clumsy 1"),
    (SHIP, f"Starships in a 2-zone cone {BURN} Enemies with starship immunities aren't immune to "
     "this damage.", "2-zone cone; 2d6 fire; ignores starship immunities"),
    (TRAIT, "10 feet. Creatures in the aura can't regain Hit Points. A creature that starts its "
     "turn in the aura takes 1d8 void damage.", "when anyone starts its turn within 10 feet"),
    (BEAST._replace(abilities={"Dire Gaze": "passive"}), "The target must immediately attempt a "
     "Will save against the beast's dire gaze.", "uses Dire Gaze"),
    (BEAST._replace(name="Constrict", abilities={"Sap": "passive"}),
     "1d10 bludgeoning plus sap, DC 20", "Failure or worse: uses Sap"),
    (SHIP._replace(cost="passive"), "A starship whose Hull Points are damaged by the Corsair's "
     "lance takes 1d6 persistent fire damage.", "only if the Strike got past the shields"),
    (SHIP, f"Starships in a 2-zone cone {BURN} The Corsair takes 1d4 damage to its Hull Points.",
     "itself: 1d4, past Shield Points"),
    (SHIP, f"Starships within 1 zone {BURN} Starships in the Corsair's zone take a -2 circumstance "
     "penalty to their save.", "in the Corsair's zone (you are asked), -2 to the save"),
    (BEAST, "Each creature in a 10-foot emanation that isn't a fungus must succeed at a DC 20 Will "
     "save or be sickened 1.", "that isn't a fungus (you are asked)"),
    (BEAST, f"Creatures within 30 feet are pulled 10 feet and {BURN} A creature that succeeds "
     "isn't pulled.", "Failure or worse: pulled 10 feet"),
    (BEAST, f"Creatures within 30 feet {BURN} Creatures that failed are prone.",
     "Failure or worse: prone"),
    (BEAST, f"{SAVE} be dazzled for 1 round. If it critically fails, the duration is 1 minute.",
     "Critical failure: dazzled for 1 minute"),
    (BEAST, "The beast Strikes a creature with its horn.", "uses Horn"),
    (TRAP, "The mine fires at a creature, making a ranged attack with a +15 modifier and dealing "
     "2d8 fire damage on a hit.", "2d8 fire; attack +15"),
    (BEAST, "The beast deals 2d6 nonlethal electricity damage to the target (DC 20 basic Will "
     "save).", "2d6 electricity; "),
    (TRAIT, f"Each time the beast takes slashing damage, lava sprays out, and all adjacent "
     f"creatures {BURN}", "5-foot emanation; 2d6 fire"),
    (TRAP, "All creatures in the room take 2d6 fire damage. Each can attempt a DC 20 basic Reflex "
     "save.", "2d6 fire; DC 20 basic Reflex save"),
    (SHIP, "The target loses 2d6 Shield Points, and the Corsair regains Hull Points equal to the "
     "Shield Points lost.", "itself: gains the damage dealt as HP"),
    (BEAST, "The beast makes two horn Strikes. If both hit, it deals an extra 1d6 bleed damage, "
     "and it gains a +1 circumstance bonus to AC for 1 round.", "itself: +1 circumstance to AC"),
    (BEAST, "The target takes 2d6 void damage (DC 20 basic Will save), and it regains that many "
     "Hit Points.", "itself: gains the damage dealt"),
    (BEAST, "The beast flashes, blinding all creatures within 10 feet for 1 round (DC 20 Will save "
     "negates).", "10-foot emanation; DC 20 Will save | Failure or worse: blinded for 1 round"),
    (BEAST, "The target must attempt a DC 20 Will save. On a failure, it can't use reactions and "
     "is slowed 1 for 1 round.", "Failure or worse: slowed 1 for 1 round"),
    (SHIP, "The crews of enemy starships within 1 zone must succeed at a DC 20 Will save or become "
     "frightened 2.", "each crew member makes"),
    (SHIP, "The target must attempt a DC 20 Reflex save. On a failure, it takes 4d6 fire damage "
     "and its crew take 1d6 fire damage. On a success, it takes half damage and its crew is "
     "unaffected.",
     "4d6 fire; DC 20 Reflex save; damage as for a basic save, but full on a critical failure"),
    (BEAST, "The beast spits at a creature within 30 feet, which is dazzled for 1 round.",
     "within 30 feet | Effect: dazzled for 1 round"),
    (BEAST, f"{SAVE} be prone. The beast takes 1d6 mental damage if it succeeds.",
     "Critical success: itself: 1d6 mental"),
    (BEAST, "The beast makes a horn Strike. If the horn Strike hits, the target is grabbed.",
     "if that hits, grabbed"),
    (TRAIT, "When the beast is hit by a melee Strike, it deals 1d6 fire damage to the attacker.",
     "when a Strike hits it | A target within 5 feet"),
    (SHIP, "The target must attempt a DC 20 Will save. On a failure, it and its crew take 2d6 fire "
     "damage.", "Failure or worse: 2d6 fire; its crew: 2d6 fire"),
    (SHIP, "The Corsair attempts a Piloting check against the Piloting DC of a starship in its "
     "zone. On a success, the target is off-kilter.", "against Piloting DC | Success: off-kilter"),
    (SHIP, f"{SAVE} be off-guard to the Corsair and its allies for 1 round.",
     "Failure or worse: off-guard for 1 round"),
    (SHIP, f"{SAVE} lose 1d8 Shield Points, or all its Shield Points on a critical failure.",
     "Critical failure: loses all SP"),
    (BEAST, "The beast makes a horn Strike. On a hit, the target takes an extra 1d6 fire damage, "
     "or an extra 2d6 fire damage on a critical hit.",
     "uses Horn; if that hits, but not critically, 1d6 fire; on a critical hit, 2d6 fire"),
    (BEAST, f"{SAVE} be stunned for 1d4 rounds.", "stunned 12 for 1d4 rounds"),
    (SHIP, f"All starships on the sensor map {BURN}", "Every foe"),
    (SHIP, f"{SAVE} its Speed is reduced by 1 for 1 round.", "-1 untyped to Speed for 1 round"),
    (BEAST, f"{SAVE} be off-guard to its attacks for 1 round.", "off-guard to the user"),
    (BEAST, f"The beast Strides twice. All creatures whose space it enters {BURN}", "2d6 fire"),
    (BEAST, "Creatures within 10 feet take 3d6 fire damage (DC 20 basic Reflex) and 2d6 sonic "
     "damage (DC 20 basic Fortitude).",
     "3d6 fire; DC 20 basic Reflex save | Then: 2d6 sonic with a DC 20 basic Fortitude save"),
    (BEAST, f"Creatures within 10 feet {BURN} Those that fail are slowed 1, while those that "
     "critically fail are slowed 2.", "Failure: slowed 1 | Critical failure: slowed 2"),
    (SHIP, f"{SAVE} the targeted battle station becomes malfunctioning.", "of your choice"),
    (SHIP, "The Corsair makes a lance Strike against each enemy starship in a 3-zone cone. Each "
     "starship it hits is off-kilter.", "foes only | Effect: uses Lance; if that hits, off-kilter"),
    (TRAIT, f"30 feet. At the start of their turn, creatures in the aura {BURN}",
     "when anyone starts its turn within 30 feet"),
    (TRAIT, f"If the beast is slain, it explodes at the end of the round. Creatures within 20 feet "
     f"{BURN}", "when you or another ability use it"),
]
FLAGS = [
    (SHIP, f"{SAVE} become off-kilter, and each creature aboard must succeed at a DC 20 Reflex "
     "save or fall prone.", "second save"),
    (SHIP, "The target's pilot must succeed at a DC 20 Will save or the starship's crew becomes "
     "frightened 1.", "only that one"),
    (BEAST, f"{SAVE} attack its nearest ally with a Strike, dealing an extra 1d6 damage.",
     "it has damage"),
    (BEAST, "The beast's allies deal an extra 1d6 fire damage with their Strikes for 1 round.",
     "none of it"),
    (BEAST, "The beast makes a horn Strike that deals 3d10+8 piercing damage.", "in place of"),
    (BEAST, "The beast makes two horn Strikes. If the second Strike hits, the target is grabbed.",
     "a condition"),
    (SHIP, "The first starship in a 3-zone line takes 6d6 fire damage, and each other starship "
     "takes 3d6 fire damage (DC 20 basic Reflex save).", "it has damage"),
    (SHIP, "The target takes a -1 status penalty to AC for 1 round, and Strikes against it deal an "
     "extra 1d6 damage.", "it has damage"),
    (BEAST, "Fumes deal 4d6 poison damage and sicken those who fail a DC 20 basic Fortitude save.",
     "sicken"),
    (BEAST, "The beast makes a horn Strike but deals no damage on a hit.", "how much damage"),
    (SHIP, "The Corsair deals 2d6 fire damage to the target. Its pilot can attempt a DC 20 "
     "Piloting check to avoid the blast, halving the damage on a success.", "may change"),
    (BEAST, "The beast makes a horn Strike and compares the result to the ACs of up to two foes.",
     "one attack roll"),
    (BEAST, f"{SAVE} be clumsy 1 for 1 round; on a critical failure, the condition's value is 2.",
     "may change"),
    (BEAST, f"{SAVE} take 2d6 mental damage and be stunned 1. This is an incapacitation effect.",
     "incapacitation"),
    (SHIP, f"{SAVE} take 2d6 force damage and be moved 1d4 zones.", "forced movement"),
    (SHIP, "Ice pelts each starship in the Corsair's zone and the 2 zones behind it, dealing 2d6 "
     "cold damage (DC 20 basic Reflex save).", "where it reaches"),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "expected"), RULES)
def test_the_rule_says_what_the_text_does(context, text, expected):
    assert expected in sure_rule(text, context)


@pytest.mark.parametrize(("context", "text", "expected"), FLAGS)
def test_what_is_left_out_is_flagged(context, text, expected):
    assert expected in " | ".join(read_ability(text, context).doubts)


@pytest.mark.parametrize(
    "words",
    [
        "Upon a failure, it is",
        "If unsuccessful, it is",
        "Should it fail, it is",
        "On a failure or worse, it is",
        "A failure leaves the target",
        "Any creature failing this save is",
        "Creatures that don't succeed are",
        "A creature that fails its Will save against this effect is",
    ],
)
def test_ways_to_say_on_a_failure(words):
    reading = read_ability(f"The target must attempt a DC 20 Will save. {words} prone.", BEAST)
    assert (reading.keys["failure"], reading.unread) == ([{"condition": "prone"}], ())


def test_traits_may_be_given_in_a_last_sentence():
    text = f"{SAVE} be stunned 1. This is a fear and incapacitation effect."
    assert read_ability(text, BEAST).keys["traits"] == ["fear", "incapacitation"]


def test_a_cloud_conceals_no_one_for_good_and_its_save_comes_later():
    text = (
        "Smoke fills a 20-foot burst within 30 feet. Creatures in the smoke are concealed. A "
        "creature that starts its turn there must succeed at a DC 20 Fortitude save or be "
        "sickened 2."
    )
    reading, later = with_later_part(read_ability(text, BEAST), BEAST, "Rush Later")
    assert (reading.plays, reading.doubts) == (False, ())
    assert later["failure"] == [{"condition": "sickened", "value": 2}]


def test_the_damage_of_a_strike_that_is_not_played_is_not_dealt_later():
    text = "If it leaps far, it can make two horn Strikes, each dealing 2d8 piercing damage."
    assert with_later_part(read_ability(text, BEAST), BEAST, "Rush Later")[1] is None


def test_a_creature_that_a_ship_cannot_place_is_left_as_text():
    reading = read_ability("The triggering creature in the area takes 2d6 damage each turn.", SHIP)
    assert not reading.plays
