"""Wordings that look like a plain rule but are not: each is read rightly, left or flagged."""

import pytest

from tacship.kits.sf2e.ability_text import Context, read_ability, with_later_part

DRAKE = Context(owner="Ash Drake", name="Gust", cost=2, strikes=("Claw", "Tail"))
GULL = Context("ship", owner="Iron Gull", name="Lance", cost=2)
BLAST = "Each creature within 30 feet takes 4d6 fire damage (DC 22 basic Reflex save)."
SAVE_OR = "A creature within 30 feet must succeed at a DC 22 Will save or"
LANCE = "A starship within 3 zones takes 4d6 fire damage (DC 22 basic Reflex save)."


def read(text, context=DRAKE):
    return with_later_part(read_ability(text, context), context, "Later")[0]


def played(reading, key):
    return [each for each in reading.keys.get(key, ()) if "note" not in each]


@pytest.mark.parametrize(
    "text",
    [
        f"{BLAST} Creatures in adjacent squares take half damage.",
        f"{BLAST} The smoke leaves anyone who failed coughing and sickened 1.",
        f"{BLAST} The drake can't use Gust on its next turn.",
        f"{BLAST} The drake regains 10 Hit Points if at least one creature fails.",
        f"Frequency once per encounter; Effect {BLAST}",
        f"{SAVE_OR} be frightened 1, after which it is temporarily immune for 1 minute.",
        f"{SAVE_OR} be dazzled for 1 minute. On a critical failure, it is blinded for 1 round.",
        f"{SAVE_OR} be grabbed. A creature that Escapes takes 1d8 slashing damage.",
        "The drake conjures a blade, which has a +12 attack modifier and deals 2d6 fire damage.",
        "The drake touches an adjacent kobold, which regains 4d8 Hit Points.",
        "The drake makes a claw Strike. On a hit, the target must succeed at a DC 22 Fortitude "
        "save or be sickened 1. On a critical hit, it gets no save.",
        f"{SAVE_OR} be enfeebled 1. This is cumulative with other enfeebled conditions.",
        f"{SAVE_OR} be dazzled for 1 round; on a critical failure, the condition lasts for 1 hour.",
        "The drake makes a claw Strike. On a hit, the target must succeed at a DC 22 Will save or "
        "be stunned 1. If the Strike was a critical hit, the result is one degree worse.",
        f"{BLAST} The drake then can't Strike or use Gust until it lands.",
        f"{SAVE_OR} be stunned 1. The spark then arcs to another creature.",
        "The drake repairs one construct within 10 feet, restoring 3d8 Hit Points.",
        BLAST.replace("creature", "creature of the drake's choice"),
        "The drake lays its snout on a wounded companion. It regains 2d8 Hit Points.",
        "The drake fires three darts at creatures within 60 feet. Each dart deals 1d4 fire damage.",
        "The drake makes a claw Strike. If it hits and draws blood, the target is sickened 1.",
        "Acid sprays the nearest creature and anyone adjacent to it, dealing 3d6 acid damage.",
        f"{SAVE_OR} be confused for 1 round and permanently blinded.",
        "The drake touches a living creature, dealing 4d8 void damage (DC 22 basic Fortitude "
        "save), or touches a ghoul, restoring 4d8 Hit Points.",
        "The drake throws a grabbed creature at another creature. Both take 3d10 fire damage.",
        f"{BLAST} This has no effect on robots.",
        f"{BLAST} While the drake is wounded, the range is 60 feet.",
        f"{BLAST} For each head that is destroyed, reduce the damage by 1d6.",
        f"{BLAST} Creatures adjacent to the drake also take 2d6 acid damage.",
        f"{BLAST} On a success, the drake can't use Gust again for 1d4 rounds.",
        f"The drake drops a mine. It detonates when stepped on. {BLAST}",
        f"{SAVE_OR} be stunned 1 (robots only).",
        f"{SAVE_OR} be slowed 1, but only if it is wet.",
        f"{SAVE_OR} be dazzled. If the drake is in darkness, the effect lasts for 1 hour.",
        f"{SAVE_OR} be cursed for 1 minute, becoming enfeebled 2.",
        f"{SAVE_OR} be frightened 1, and the drake Strides.",
        f"{SAVE_OR} be sickened 1. In a swamp, sickened 2 is the result.",
        "A creature within 30 feet must attempt a DC 22 Will save (DC 24 if it's frightened). "
        "On a failure, it takes 4d6 void damage.",
        "One creature in a 30-foot cone takes 4d6 fire damage (DC 22 basic Reflex save).",
        "The drake and each creature within 10 feet take 4d6 fire damage (DC 22 basic Reflex).",
        "Each creature within 10 feet of the altar takes 4d6 fire damage (DC 22 basic Reflex).",
        "The drake Flies. Creatures within 10 feet of it at any point during this movement take "
        "3d6 fire damage (DC 22 basic Reflex save).",
        "The drake makes a claw Strike and a tail Strike, each against a different creature.",
        "The drake makes a claw Strike. This Strike deals no damage.",
        "The drake makes a claw Strike. If it hits, both creatures take 2d6 sonic damage.",
        "The drake fills a 30-foot line with flame. Crossing the flame deals 4d6 fire damage.",
    ],
)
def test_what_would_play_wrongly_is_flagged(text):
    assert read(text).doubts


@pytest.mark.parametrize(
    "rest",
    [
        "If it fails by 5 or more, it also falls unconscious.",
        "Other creatures are blinded for 1 round.",
        "On a failure, it also forgets that it is grabbed, prone, and blinded.",
        "On a failure, it also becomes clumsy 1, enfeebled 1, or stupefied 1.",
        "On a failure, it is also concealed from the drake for 1 round.",
    ],
)
def test_a_condition_that_is_not_certain_is_left_to_the_gm(rest):
    reading = read(f"{SAVE_OR} be dazzled for 1 round. {rest}")
    assert played(reading, "failure") == [{"condition": "dazzled", "rounds": 1}]
    assert not played(reading, "effect")
    assert reading.unread


def test_words_that_only_add_to_a_rule_are_not_flagged():
    reading = read(f"{BLAST} The area is difficult terrain. A creature that fails drops its torch.")
    assert reading.unread
    assert not reading.doubts


def test_a_save_that_goes_on_from_extra_damage_needs_the_hit():
    reading = read(
        "The drake makes a claw Strike. If the target is prone, it takes an additional 2d6 damage "
        "and must succeed at a DC 22 Fortitude save or be stunned 1."
    )
    assert [each["when"] for each in played(reading, "effect") if "save" in each] == ["hit"]


def test_a_duration_is_shared_with_an_item_that_is_not_understood():
    reading = read(f"{SAVE_OR} be dazzled and unable to speak for 1d4 rounds.")
    assert played(reading, "failure") == [{"condition": "dazzled", "rounds_dice": "1d4"}]


def test_a_duration_after_brackets_is_for_both_degrees():
    reading = read(f"{SAVE_OR} be clumsy 1 (clumsy 2 on a critical failure) for 2 rounds.")
    assert played(reading, "failure") == [{"condition": "clumsy", "value": 1, "rounds": 2}]
    assert played(reading, "critical_failure") == [{"condition": "clumsy", "value": 2, "rounds": 2}]


def test_a_rider_for_only_some_hits_is_left_to_the_gm():
    reading = read("The drake makes a claw Strike. If it hits a creature by a wall, it is prone.")
    assert played(reading, "effect") == [{"use": ["claw"]}]


def test_only_the_damage_that_is_said_to_skips_shields():
    reading = read(f"{LANCE} On a failure, it also takes 1d6 acid damage that bypasses SP.", GULL)
    assert "bypassing" not in reading.keys.get("traits", ())
    assert played(reading, "failure") == [{"damage": "1d6 acid", "bypassing": True}]
    assert read(f"{LANCE} On a critical failure, the damage bypasses SP.", GULL).doubts


def test_what_follows_the_numbers_of_a_standard_ability_is_shown():
    more = "A creature that fails also takes 1d6 persistent bleed damage."
    reading = read(f"1d8+7 bludgeoning, DC 21. {more}", DRAKE._replace(name="Constrict"))
    assert reading.keys["damage"] == "1d8+7 bludgeoning"
    assert reading.unread_text == (more,)
    assert reading.doubts


def test_a_worse_form_of_a_condition_replaces_the_milder_one():
    worse = "On a critical failure, it is paralyzed for 1 round."
    reading = read(f"{SAVE_OR} be slowed 1 for 1 round. {worse}")
    assert played(reading, "critical_failure") == [{"condition": "paralyzed", "rounds": 1}]
    assert not reading.doubts


@pytest.mark.parametrize(
    "more",
    [
        "If the target is off-kilter, the damage bypasses Shield Points.",
        "This damage is doubled against Shield Points.",
        "On a critical failure, the antennas also malfunction.",
    ],
)
def test_what_a_ship_suffers_beyond_its_rule_is_flagged(more):
    assert read(f"{LANCE} {more}", GULL).doubts


@pytest.mark.parametrize("whom", ["small or smaller creatures", "living creatures", "enemies"])
def test_a_rider_for_only_some_of_the_targets_is_asked_about(whom):
    reading = read(f"{BLAST} {whom.capitalize()} are also knocked prone on a failure.")
    asked = {"condition": "prone", "if": f"the target fits this: {whom}"}
    assert played(reading, "failure") == [asked]


def test_a_move_along_its_heading_does_not_limit_its_targets():
    reading = read(f"The gull Flies up to its Speed along its heading. {LANCE}", GULL)
    assert reading.keys["damage"] == "4d6 fire"
    assert "ahead" not in reading.keys.get("traits", ())


def test_those_in_part_of_a_room_are_not_everyone_in_it():
    trap = Context(owner="Crusher", name="Crush", cost=1, hazard=True)
    text = "Each creature in the pit takes 2d10 bludgeoning damage (DC 22 basic Fortitude save)."
    assert "everyone" not in read(text, trap).keys["traits"]
    assert "everyone" in read(text.replace("pit", "galley"), trap).keys["traits"]


def test_damage_that_falls_to_the_owner_for_want_of_a_subject_is_flagged():
    text = "The drake makes an attack against the creature: +14 to hit, 2d6+6 piercing damage."
    assert read(text).doubts


def test_a_stage_that_takes_an_action_is_left_to_the_gm():
    text = "Saving Throw DC 20 Fortitude; Stage 1 1d6 poison damage plus Venom (1 round)"
    reading = read(text, DRAKE._replace(abilities={"Venom": "passive"}))
    assert not played(reading, "stages")
    assert reading.doubts
