"""The reader of ability text, on the ways in which bestiaries word a creature's abilities."""

import pytest

from tacship.kits.sf2e.ability_text import Context, Span, plain_words, read_ability, with_later_part
from tacship.kits.sf2e.ability_text.accounting import unaccounted
from tacship.rules.tactical.content.actions import Action

ACTION = Context(owner="Marsh Lurk", strikes=("Horn",), name="Reek", cost=2)
PASSIVE = ACTION._replace(cost="passive")
REACTION = ACTION._replace(cost="reaction")

# fmt: off
READ_WHOLE = [
    (PASSIVE, "15 feet. Swimming creatures that start their turn in the aura must succeed at a DC "
     "20 Reflex save or take a -1 status penalty to attack rolls against the lurk for 1 round.",
     "Passive; when anyone starts its turn within 15 feet | Only if the target fits this: swimming "
     "creatures (you are asked); DC 20 Reflex save | Failure or worse: -1 status to Attack against "
     "the user for 1 round"),
    (ACTION, "The target must succeed at a DC 20 Will save or be clumsy 1 for 2 rounds. On a "
     "critical failure, it's also slowed 1 for the same duration.",
     "2 actions | DC 20 Will save | Failure: clumsy 1 for 2 rounds | Critical failure: clumsy 1 for"
     " 2 rounds; slowed 1 for 2 rounds"),
    (PASSIVE, "(aura 10 feet) A creature entering the aura or starting its turn there takes 2d6 "
     "cold damage (DC 20 basic Fortitude save).",
     "Passive; when anyone comes, or starts its turn, within 10 feet | 2d6 cold; DC 20 basic "
     "Fortitude save"),
    (PASSIVE, "15 feet. A creature that ends it turn in the fog must succeed at a DC 20 Reflex save"
     " or be pulled 5 feet closer to the lurk.",
     "Passive; when anyone ends its turn within 15 feet | DC 20 Reflex save | Failure or worse: "
     "pulled 5 feet"),
    (ACTION, "The target must succeed at a DC 20 Will save or take 2d8 mental damage and be slowed "
     "1 (or double damage and slowed 2 on a critical failure).",
     "2 actions | 2d8 mental; DC 20 Will save; damage as for a basic save, but none on a success | "
     "Failure: slowed 1 | Critical failure: slowed 2"),
    (ACTION, "The target must attempt a DC 20 Will save to avoid becoming dazzled for 1 round.",
     "2 actions | DC 20 Will save | Failure or worse: dazzled for 1 round"),
    (ACTION, "The target takes 2d6 cold damage. A creature that fails a DC 20 Fortitude save is "
     "also slowed 1 for 1 round.",
     "2 actions | DC 20 Fortitude save | First: 2d6 cold | Failure or worse: slowed 1 for 1 round"),
    (ACTION, "The lurk smears mud on an adjacent ally, restoring 2d8 Hit Points.",
     "2 actions | An ally within 5 feet | Effect: heals 2d8"),
    (PASSIVE, "Upon dying, the lurk bursts, dealing 3d6 acid damage in a 10-foot emanation (DC 20 "
     "basic Reflex save).",
     "Passive; when it dies or is destroyed | 10-foot emanation; 3d6 acid; DC 20 basic Reflex "
     "save"),
    (PASSIVE, "The lurk bursts when it's destroyed, dealing 3d6 acid damage in a 10-foot emanation."
     " Other marsh lurks are immune to this damage.",
     "Passive; when it dies or is destroyed | 10-foot emanation, foes only; 3d6 acid, with no "
     "roll"),
    (ACTION, "The target must attempt a DC 20 Will save, taking 4d6 mental damage on a failure, or "
     "half as much on a success.",
     "2 actions | 4d6 mental; DC 20 Will save; damage as for a basic save, but full on a critical "
     "failure"),
    (ACTION, "The target must succeed at a DC 20 Will save or take a -1 status penalty to skill "
     "checks for 1 round. Undead are unaffected.",
     "2 actions | Only if the target is not: undead (you are asked); DC 20 Will save | Failure or "
     "worse: -1 status to Skills for 1 round"),
    (PASSIVE, "Pouring salt on the lurk deals 2d6 acid damage to it.",
     "Passive; when you or another ability use it | Effect: itself: 2d6 acid"),
    (PASSIVE, "10 feet. While the lurk is wet, a creature that ends its turn in the aura takes 1d6 "
     "cold damage. Its allies are unaffected.",
     "Passive; when a foe ends its turn within 10 feet | Only if the lurk is wet (you are asked); "
     "1d6 cold, with no roll"),
    (ACTION, "The lurk gains a +1 status bonus to AC and 2d6 temporary Hit Points for 1 round.",
     "2 actions | Effect: itself: +1 status to AC for 1 round; itself: 2d6 temporary HP for 1 "
     "round"),
    (ACTION, "The target must attempt a DC 20 Will save. Failure The target is slowed 1 for 1 round"
     ". If it was already slowed, it is paralyzed for 1 round instead.",
     "2 actions | DC 20 Will save | Failure or worse: unless it was already slowed, slowed 1 for 1 "
     "round; if it was already slowed (you are asked), paralyzed for 1 round"),
]
READ_IN_PART = [
    (PASSIVE, "The lurk takes 3d6 mental damage each time it hears a lullaby.",
     "Passive; when you or another ability use it | Then: itself: 3d6 mental"),
    (ACTION, "The target must succeed at a DC 20 Will save or take 1d6 persistent mental damage. A "
     "creature taking this persistent damage is off-guard.",
     "2 actions | DC 20 Will save | Failure or worse: 1d6 persistent mental; off-guard; the rest as"
     " the text says"),
    (ACTION, "The lurk Strides. Each creature it passes adjacent to takes 2d6 slashing damage. It "
     "can't Reek again for 1d4 rounds.",
     "2 actions; recharges in 1d4 rounds | Each target that you name; 2d6 slashing, with no roll | "
     "First: itself: moves up to its Speed"),
    (PASSIVE, "If the lurk takes fire damage, it ignites, taking 1d6 persistent fire damage.",
     "Passive; when you or another ability use it | Then: itself: 1d6 persistent fire"),
    (PASSIVE, "A creature can attempt a DC 20 Nature check to soothe it. On a success, the lurk is "
     "stunned 2.",
     "Passive; when you or another ability use it | DC 20 Nature check | Critical success: itself: "
     "stunned 2 | Success: itself: stunned 2"),
    (REACTION, "Trigger The lurk takes cold damage; Effect Slush sprays in a 15-foot cone at the "
     "attacker, dealing 2d6 cold damage (DC 20 basic Reflex save).",
     "Reaction; when it is about to take damage | 15-foot cone; 2d6 cold; DC 20 basic Reflex save"),
    (REACTION, "Trigger The lurk is hit; Effect The lurk melts and attempts a DC 16 flat check. On "
     "a success, the attack passes through it.",
     "Reaction; when a Strike hits it | On itself; DC 16 flat check | Critical success: as the "
     "text says | Success: as the text says"),
    (PASSIVE, "10 feet. A creature that enters the aura hears bells and must succeed at a DC 20 "
     "Will save or be frightened 1.",
     "Passive; when anyone comes within 10 feet | DC 20 Will save | Failure or worse: frightened "
     "1"),
    (PASSIVE, "At the start of each of its turns, roll 1d4. On a 1, the lurk is stunned 1.",
     "Passive | It shows its text, for you to apply"),
    (PASSIVE, "A creature can calm the lurk with a successful DC 20 Nature check.",
     "Passive; when you or another ability use it | DC 20 Nature check | Critical success: as the "
     "text says | Success: as the text says"),
    (PASSIVE, "If the lurk starts its turn on dry land, it takes 2d6 fire damage.",
     "Passive; when you or another ability use it | Then: itself: 2d6 fire"),
    (PASSIVE, "20 feet. Allies in the aura have cover. An enemy that enters the aura must "
     "succeed at a DC 20 Will save or be frightened 1.",
     "Passive; when a foe comes within 20 feet | DC 20 Will save | Failure or worse: frightened 1"),
    (PASSIVE, "Whenever a creature hits the lurk with a melee weapon, the weapon takes 2d6 acid "
     "damage.",
     "Passive | It shows its text, for you to apply"),
]
# fmt: on


def rule_of(context, text):
    reading, _ = with_later_part(read_ability(text, context), context, "Reek Later")
    Action(name="Reek", **reading.keys)
    return reading, " | ".join(plain_words(reading.keys, "creature", reading.text))


@pytest.mark.parametrize(("context", "text", "rule"), READ_WHOLE)
def test_what_is_read_whole(context, text, rule):
    reading, words = rule_of(context, text)
    assert (words, reading.unread_text, reading.doubts) == (rule, (), ())


@pytest.mark.parametrize(("context", "text", "rule"), READ_IN_PART)
def test_what_is_read_in_part(context, text, rule):
    reading, words = rule_of(context, text)
    assert words == rule
    assert reading.unread


def test_dice_for_a_time_between_fights_are_not_flagged():
    assert read_ability("The lurk grows back in 2d4 days.", PASSIVE).doubts == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "A deafened creature automatically succeeds.",
        "The smell only affects those who have noses.",
    ],
)
def test_unread_words_that_bear_on_the_save_are_flagged(sentence):
    text = f"The target must succeed at a DC 20 Will save or be frightened 1. {sentence}"
    assert "may change what the rules do" in read_ability(text, ACTION).doubts[0]


def test_what_a_rule_lacks_is_found_unless_it_is_marked():
    text, keys = "It takes 2d6 fire (DC 20) and is slowed 1.", {"damage": "2d6 fire"}
    assert unaccounted(text, (), keys) == ["DC 20", "slowed"]
    assert unaccounted(text, (Span(18, 25),), keys | {"effect": [{"condition": "slowed"}]}) == []


def test_damage_that_a_reaction_stores_lasts_until_its_own_turn():
    text = "Trigger The lurk is hit; Effect Its next Strike deals an additional 1d6 force damage."
    assert read_ability(text, REACTION).keys["effect"][0]["until"] == "next-turn-end"


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("@Damage[2d6[fire]] fire damage", "2d6 fire damage"),
        ("@Damage[1d6[persistent,acid]] persistent acid damage", "1d6 persistent acid damage"),
        ("@Damage[1d6[precision]] extra precision damage", "1d6 extra precision damage"),
        ("@Damage[{2d6[fire],1d6[cold]}] damage", "2d6 fire plus 1d6 cold damage"),
        ("@Damage[2d8[healing]]{2d8 HP}", "2d8 Hit Points"),
        ("a DC 22 @Check[will|dc:22] save", "a DC 22 Will save"),
        ("a @Check[flat|dc:5] flat check", "a DC 5 flat check"),
    ],
)
def test_markup_and_the_words_beside_it_say_a_thing_once(marked, words):
    assert read_ability(marked, ACTION).text == words


@pytest.mark.parametrize(
    "text",
    [
        "The target takes 1d8 fire damage (2d8 if it was hit last round).",
        "The target takes 1d8 fire damage. Even creatures immune to fire take half damage.",
        "The source of the noise and each creature within 5 feet of it take 2d8 sonic damage.",
    ],
)
def test_other_dice_or_another_centre_are_flagged(text):
    assert read_ability(text, ACTION).doubts
