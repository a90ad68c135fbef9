"""The reader of ability text, on sentences in the styles of bestiaries, hazards and ships."""

import pytest

from tacship.kits.sf2e.ability_text import (
    Context,
    plain_words,
    read_ability,
    read_riders,
    with_later_part,
)

DRAKE = Context(owner="Ash Drake", strikes=("Claw", "Tail"), abilities={"Venom": "passive"})
PASSIVE = DRAKE._replace(cost="passive")
GULL = Context("ship", owner="Iron Gull", strikes=("Laser",))
STORM = GULL._replace(owner="Ion Storm", hazard=True, cost="reaction")


def rule(reading):
    """Its rule in plain words, on one line."""
    scale = "ship" if "zone" in reading.text or "starship" in reading.text else "creature"
    return " | ".join(plain_words(reading.keys, scale, reading.text))


# fmt: off
UNDERSTOOD = [
    (GULL, "2-zone cone, 6d6 electricity, DC 25 basic Fortitude, failure: off-kilter for 1 round",
     "1 action | 2-zone cone; 6d6 electricity; DC 25 basic Fortitude save | "
     "Failure or worse: off-kilter for 1 round"),
    (GULL, "2 actions, once per day, range 3 zones, DC 22 Will, failure: a random station "
     "malfunctions, critical failure: stunned 1 and pushed 2 zones",
     "2 actions; 1 per day | A target within 3 zones; DC 22 Will save | Failure: a random station "
     "malfunctions | Critical failure: stunned 1; pushed 2 zones"),
    (GULL, "range 2 zones, attack +14, 2d8+4 fire, hit: 1d6 persistent fire, recharge 1d4",
     "1 action; recharges in 1d4 rounds | A target within 2 zones; 2d8+4 fire; attack +14 | "
     "Hit: 1d6 persistent fire"),
    (DRAKE, "[two-actions] (fire) The drake breathes flame that deals 11d6 fire damage in a "
     "40-foot cone (DC 30 basic Reflex save). It can’t use it again for 1d4 rounds.",
     "2 actions; recharges in 1d4 rounds | 40-foot cone; 11d6 fire; DC 30 basic Reflex save"),
    (DRAKE, "The drake hurls a rock at a point within 120 feet. Creatures within 10 feet of that "
     "point take 4d8 bludgeoning damage with a DC 24 basic Reflex save.",
     "1 action | 10-foot burst within 120 feet; 4d8 bludgeoning; DC 24 basic Reflex save"),
    (DRAKE, "Each enemy within 30 feet must succeed at a DC 24 Will save or become frightened 1 "
     "(frightened 2 on a critical failure). Regardless of the result, a creature is then "
     "temporarily immune for 1 minute.",
     "1 action | 30-foot emanation, foes only; DC 24 Will save | Failure: frightened 1 | "
     "Critical failure: frightened 2 | Then: immune to this for 1 minute"),
    (DRAKE, "The target must attempt a DC 21 Reflex save. On a failure, it takes 2d6 acid damage "
     "and is dazzled for 1 round; on a critical failure, it takes 4d6 acid damage and is blinded "
     "for 1 round.",
     "1 action | DC 21 Reflex save | Failure: 2d6 acid; dazzled for 1 round | "
     "Critical failure: 4d6 acid; blinded for 1 round"),
    (DRAKE, "Creatures in a 15-foot cone take 4d6 sonic damage (DC 22 basic Fortitude save) and "
     "are deafened for 1 round on a failed save (1 minute on a critical failure).",
     "1 action | 15-foot cone; 4d6 sonic; DC 22 basic Fortitude save | Failure: deafened for 1 "
     "round | Critical failure: deafened for 1 minute"),
    (DRAKE, "The target takes 6d6 mental damage and must attempt a DC 27 Will save. Critical "
     "Success The target is unaffected. Success The target takes half damage. Failure The target "
     "takes full damage and is stupefied 1 for 1 minute. Critical Failure As failure, but it takes "
     "double damage and is stupefied 2.",
     "1 action | 6d6 mental; DC 27 basic Will save | Failure: stupefied 1 for 1 minute | "
     "Critical failure: stupefied 2 for 1 minute"),
    (DRAKE, "Requirements The drake has a creature grabbed; Effect The creature takes 2d6 piercing "
     "damage and must succeed at a DC 20 Fortitude save or become drained 1.",
     "1 action; needs grabbed | DC 20 Fortitude save | First: 2d6 piercing | "
     "Failure or worse: drained 1"),
    (DRAKE, "The drake howls, forcing all creatures within 30 feet to attempt a DC 22 Will save. "
     "Those that fail are frightened 2 and fleeing for 1 round.",
     "1 action | 30-foot emanation; DC 22 Will save | "
     "Failure or worse: frightened 2; fleeing for 1 round"),
    (DRAKE, "The target must succeed at a DC 20 Will save or become clumsy 2 and enfeebled 2, and "
     "is slowed 1 until the end of the drake's next turn.",
     "1 action | DC 20 Will save | Failure or worse: clumsy 2; enfeebled 2; slowed 1 until the end "
     "of the user's next turn"),
    (DRAKE, "The drake makes two claw Strikes and one tail Strike in any order.",
     "1 action | Effect: uses Claw twice; uses Tail"),
    (DRAKE, "The drake touches an adjacent ally, restoring 3d8 Hit Points to it.",
     "1 action | An ally within 5 feet | Effect: heals 3d8"),
    (DRAKE, "Each creature in a 15-foot cone is exposed to venom.",
     "1 action | 15-foot cone | Effect: uses Venom"),
    (DRAKE, "Trigger The drake is targeted with an attack; Effect It gains a +2 circumstance bonus "
     "to AC against the triggering attack.",
     "Reaction; when it is targeted by a Strike | "
     "Effect: itself: +2 circumstance to AC, once for 1 round"),
    (PASSIVE, "(aura, fire) 10 feet, 2d6 fire damage (DC 22 basic Reflex save)",
     "Passive; when anyone comes, or starts its turn, within 10 feet | "
     "2d6 fire; DC 22 basic Reflex save"),
    (PASSIVE, "(aura) 30 feet. When an enemy ends its turn in the aura, it must attempt a DC 25 "
     "Fortitude save. If it fails, it becomes slowed 1 for 1 minute.",
     "Passive; when a foe ends its turn within 30 feet | DC 25 Fortitude save | "
     "Failure or worse: slowed 1 for 1 minute"),
    (PASSIVE, "When killed, a drake explodes, dealing 6d6 fire damage (DC 24 basic Reflex save) to "
     "all creatures in a 20-foot radius.",
     "Passive; when it dies or is destroyed | "
     "20-foot emanation; 6d6 fire; DC 24 basic Reflex save"),
    (PASSIVE, "When the drake critically hits with its claw, the target takes an additional 1d6 "
     "persistent bleed damage.",
     "Passive; after a critical hit with Claw | 1d6 persistent bleed, with no roll"),
    (DRAKE, "<p>It deals @Damage[(2d6+4)[fire],1d6[bleed]] damage in a @Template[type:line|"
     "distance:30] (@Check[type:reflex|dc:18|basic:true]). Creatures that fail are knocked "
     "@UUID[Compendium.x.Item.j91X7x0XSomq8d60]{Prone}. It can't use it again for "
     "[[/gmr 1d4 #Again]]{1d4 rounds}.</p>",
     "1 action; recharges in 1d4 rounds | 30-foot line; 2d6+4 fire plus 1d6 persistent bleed; "
     "DC 18 basic Reflex save | Failure or worse: prone"),
    (GULL, "The gull becomes invisible to other starships until the end of its next turn.",
     "1 action | Effect: itself: invisible until the end of the user's next turn"),
    (GULL, "The gull aims at a starship within sensor range. The target takes 4d6 fire damage "
     "(DC basic 22 Reflex save).",
     "1 action | A target within sensor range; 4d6 fire; DC 22 basic Reflex save"),
    (GULL, "The gull wails at a starship within 3 zones. Each creature aboard the target takes 4d6 "
     "mental damage (DC 22 basic Will save).",
     "1 action | A target within 3 zones; 4d6 mental; each creature aboard makes a DC 22 basic "
     "Will save"),
    (GULL, "Each other starship within 3 zones must succeed at a DC 25 Fortitude save or be pulled "
     "1 zone toward the gull (2 zones on a critical failure).",
     "1 action | 3-zone emanation; DC 25 Fortitude save | Failure: pulled 1 zone | "
     "Critical failure: pulled 2 zones"),
    (GULL, "The gull attempts a Computers check against the Will DC of a starship in its zone. On "
     "a success, its generator malfunctions (repair DC 20).",
     "1 action | A target within its zone; its Computers check against Will DC | "
     "Success: the generator station malfunctions (repair DC 20)"),
    (GULL, "The gull rams a starship within 0 zones, dealing 4d10 bludgeoning damage to the target "
     "(DC 24 basic Reflex save) and 2d10 bludgeoning damage to itself.",
     "1 action | A target within its zone; 4d10 bludgeoning; DC 24 basic Reflex save | "
     "Then: itself: 2d10 bludgeoning"),
    (STORM, "The starship must attempt a DC 25 Fortitude save. Failure The starship moves 1 zone "
     "toward the storm.",
     "Reaction; you say when | DC 25 Fortitude save | "
     "Failure or worse: pulled 1 zone"),
    (PASSIVE, "(aura) 15 feet. At the end of the drake's turn, each creature in the aura takes 2d6 "
     "cold damage.",
     "Passive; when its turn ends | 15-foot emanation; 2d6 cold, with no roll"),
    (STORM, "Trigger A starship moves into the hazard’s zone; Effect The storm pops, dealing 2d4+1 "
     "slashing and 2d4+1 acid damage to all starships in its zone (DC 17 basic Reflex save).",
     "Reaction; when a foe comes within its zone | All in its zone; 2d4+1 slashing plus 2d4+1 "
     "acid; DC 17 basic Reflex save"),
    (STORM, "Trigger A starship moves into the hazard’s zone; Effect The storm makes a laser "
     "Strike against the triggering starship. If it hits, creatures aboard are dazzled unless they "
     "succeed at a DC 17 Fortitude save.",
     "Reaction; when a foe comes within its zone | Effect: uses Laser; if that hits, all aboard: "
     "dazzled on a failure of a DC 17 Fortitude save"),
]
NOT_ATTACKS = [
    (DRAKE, "The drake waits. If the creature moves before its next turn, it takes 3d6 mental "
     "damage (DC 22 basic Will save)."),
    (DRAKE, "The drake exhales a cloud in a 20-foot burst. A creature that enters the cloud takes "
     "2d6 poison damage (DC 22 basic Fortitude save)."),
    (DRAKE, "The drake latches on until the target succeeds at a DC 17 Athletics check."),
    (DRAKE, "Until its next turn, the drake's Strikes deal an extra 2d6 fire damage."),
    (DRAKE, "The drake becomes off-guard to the target."),
    (DRAKE, "The target is blinded or deafened for 1 round."),
    (DRAKE, "It does one of the following. Flare It deals 2d6 fire damage. Fade It is concealed."),
    (PASSIVE, "The drake uses its host's AC, Fortitude save, and Speed."),
    (PASSIVE, "When the drake dies, it reforms after 2d4 days."),
    (PASSIVE, "A creature can disable its graft with a DC 22 Religion check."),
    (GULL, "The gull drops a mine. The first starship to enter that zone takes 4d6 fire damage "
     "(DC 22 basic Reflex save)."),
    (GULL, "It deals 2d104 fire damage."),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "expected"), UNDERSTOOD)
def test_understood_in_full(context, text, expected):
    reading = read_ability(text, context)
    assert rule(reading) == expected
    assert (reading.unread, reading.doubts) == ((), ())


@pytest.mark.parametrize(("context", "text"), NOT_ATTACKS)
def test_what_the_rules_cannot_be_sure_of_stays_text(context, text):
    reading = read_ability(text, context)
    assert not reading.plays
    assert reading.unread


BLAST = "Creatures within 10 feet take 2d6 fire damage (DC 20 basic Reflex save)"


@pytest.mark.parametrize(
    ("rest", "key"),
    [
        (". On a failure, a creature drops what it holds", "failure"),
        (". On a failure, a creature can't use reactions for 1 round", "failure"),
        (". The smoke worsens the degree of success of the unwary", "first"),
        (" and the floor becomes hazardous terrain (1d4 fire damage)", "effect"),
    ],
)
def test_the_rest_is_a_note_at_its_moment(rest, key):
    keys = read_ability(BLAST + rest, DRAKE).keys
    assert keys["damage"] == "2d6 fire"
    assert [outcome.keys() - {"on"} for outcome in keys[key]] == [{"note"}]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("2d6 fire, DC 35 basic Reflex", "DC 35 is far from the 18"),
        ("20d6 fire, DC 18 basic Reflex", "a great deal of damage"),
        ("2d6 fire, basic Reflex", "no DC"),
        ("2d6 fire, DC 18 Reflex", "not called basic"),
        ("2-zone cone, 2d6 fire", "a distance in zones"),
        (f"{BLAST} if they end their turn there", "cannot test"),
        (f"{BLAST}. Flare [two-actions] It deals 9d6 cold damage.", "another ability"),
        ("It can be calmed with a DC 18 Nature check.", "play none of it"),
        ("It Strides, then deals 2d6 fire damage in a 15-foot cone.", "where it starts"),
    ],
)
def test_what_is_doubtful_is_flagged(text, doubt):
    assert doubt in " ".join(read_ability(text, DRAKE._replace(level=3)).doubts)


def test_an_affliction_has_its_stages():
    text = (
        "Saving Throw DC 22 Fortitude; Maximum Duration 6 rounds; Stage 1 1d6 poison damage "
        "(1 round); Stage 2 1d10 poison damage and clumsy 1 (1 round); Stage 3 dead"
    )
    keys = read_ability(text, PASSIVE).keys
    assert (keys["save"], keys["dc"]) == ("fortitude", 22)
    clumsy = {"condition": "clumsy", "value": 1, "until": "target-turn-end"}
    assert keys["stages"] == [
        {"stage": 1, "damage": "1d6 poison"},
        {"stage": 2, "damage": "1d10 poison"},
        {"stage": 2} | clumsy,
        {"stage": 3, "note": "Dead"},
    ]
    assert (keys["each_round"], keys["max_rounds"]) == ([1, 2], 6)


def test_a_note_is_a_whole_sentence_with_the_unread_words_marked():
    sentence = "The target must succeed at a DC 20 Will save or «drop what it holds» and fall prone"
    reading = read_ability(sentence.replace("«", "").replace("»", ""), DRAKE)
    assert {"note": sentence} in reading.keys["failure"]
    assert rule(reading).endswith("Failure or worse: prone; the rest as the text says")


def test_an_affliction_has_its_onset():
    text = "Saving Throw DC 22 Fortitude; Onset 1 day; Stage 1 1d6 poison damage (1 day)"
    assert read_ability(text, PASSIVE).keys["onset"] == "1 day"


@pytest.mark.parametrize(
    ("text", "area", "keys"),
    [
        (
            "2d6 P plus 1d6 fire and Grab",
            False,
            {"damage": "2d6 piercing plus 1d6 fire", "success": [{"allows": "grab"}]},
        ),
        (
            "2d6 slashing plus venom",
            False,
            {"damage": "2d6 slashing", "success": [{"use": ["venom"]}]},
        ),
        (
            "1d8 piercing plus 1d4 bleed on a critical hit",
            False,
            {"damage": "1d8 piercing", "critical_success": [{"damage": "1d4 persistent bleed"}]},
        ),
        (
            "2d6 fire plus mind rot",
            False,
            {"damage": "2d6 fire", "success": [{"note": "Mind rot"}]},
        ),
        (
            "<p>@Damage[1[bleed]] on critical failure</p>",
            True,
            {"critical_failure": [{"damage": "1 persistent bleed"}]},
        ),
    ],
)
def test_riders(text, area, keys):
    assert read_riders(text, DRAKE, area=area).keys == keys


def test_a_death_burst_that_asks_for_more_than_a_death_says_so():
    text = (
        "If a gasbag dies before it can burst, it leaves a puddle. All creatures in a 5-foot "
        "emanation take 1d6 fire damage (DC 16 basic Reflex save)."
    )
    reading = read_ability(text, Context(owner="Gasbag", cost="passive"))
    assert reading.keys["trigger_if"] == "a gasbag dies before it can burst"


def test_damage_under_a_degree_is_not_dealt_without_its_roll():
    text = (
        "Trigger A creature enters the den; Effect The den falls in on the creature, making a "
        "melee strike with the modifier of its maker. Critical Success The creature takes double "
        "damage. Success The creature takes 1d6 piercing damage."
    )
    context = Context(owner="Den", hazard=True, cost="reaction")
    reading, later = with_later_part(read_ability(text, context), context, "Fall Later")
    assert later is None and reading.doubts
