"""The reader of ability text, on one ability of each kind that the books have many of."""

import pytest

from tacship.kits.sf2e.ability_text import Context, plain_words, read_ability, with_later_part
from tacship.rules.tactical.content.actions import Action

BEAST = Context(owner="Ridge Beast", strikes=("Horn",), name="Rush", cost=2)
TRAIT = BEAST._replace(cost="passive")
SHIP = Context("ship", owner="Cinder Corsair", strikes=("Lance",), name="Rush", cost=2)

# fmt: off
KINDS = [
    (SHIP, "Each vane glows in turn before releasing a blast in a 2-zone burst within sensor range."
     " Enemies in the area take 6d6 void damage (DC 24 basic Will save); enemies with starship "
     "immunities aren’t immune to this damage.",
     "2-zone burst within sensor range, foes only; 6d6 void; ignores starship immunities; "
     "DC 24 basic Will save"),
    (SHIP, "It fires a 4-zone line in the direction of its heading, dealing 7d6 mental damage (DC "
     "26 basic Will save). On a failure, each member of the starship’s crew becomes frightened 1 "
     "(frightened 2 on a critical failure).",
     "4-zone line; 7d6 mental; only ahead; DC 26 basic Will save | Failure: its crew: frightened "
     "1 | Critical failure: its crew: frightened 2"),
    (SHIP, "The Corsair fires on a starship within 1 zone. A random crew member aboard the target "
     "takes 3d6 piercing damage (DC 19 basic Reflex save).",
     "A target within 1 zone; 3d6 piercing; one crew member makes a DC 19 basic Reflex save"),
    (SHIP, "The target’s pilot must attempt a DC 24 Will save. On a failure, the pilot is stunned "
     "1 and the starship is off-guard for 1 round.",
     "The pilot makes a DC 24 Will save | Failure or worse: stunned 1; their ship: off-guard for 1 "
     "round"),
    (SHIP, "The target must succeed at a DC 22 Will save or its gunnery malfunctions. If the battle"
     " station is helmed, the creature helming it takes 3d8 fire damage.",
     "DC 22 Will save | Failure or worse: the gunnery station malfunctions | "
     "Then: whoever helms that station: 3d8 fire"),
    (SHIP, "The Corsair Boosts Thrusters, then attempts a Piloting check against the Reflex DC of a"
     " starship in its zone. On a success, the target takes 4d10 bludgeoning damage (double on a "
     "critical success).",
     "A target within its zone once it has moved; its Piloting check against Reflex DC | "
     "First: itself: moves up to its Speed | "
     "Critical success: 8d10 bludgeoning | Success: 4d10 bludgeoning"),
    (SHIP, "The Corsair makes a lance Strike. On a hit, the target is pushed 1 zone away (2 zones "
     "on a critical hit).",
     "Effect: uses Lance; if that hits, but not critically, pushed 1 zone; on a critical hit, "
     "pushed 2 zones"),
    (SHIP, "The Corsair attempts a DC 24 Stealth check. On a success, it becomes concealed for 1 "
     "round and moves 1 zone.",
     "Its Stealth check against DC 24 | Success: itself: concealed for 1 round; itself: moves up to"
     " 1 zone"),
    (SHIP, "The Corsair gains 1d6+4 Shield Points, but its generator becomes malfunctioning.",
     "Effect: itself: regains 1d6+4 SP; itself: the generator station malfunctions"),
    (SHIP, "The Corsair restores 2d6 HP to a starship within 2 zones.",
     "An ally within 2 zones | Effect: heals 2d6"),
    (SHIP, "The Corsair and its allies within 1 zone gain a +1 status bonus to AC for 1 round.",
     "1-zone emanation, allies only | Effect: +1 status to AC for 1 round"),
    (SHIP, "The triggering starship and all starships in its zone take 6d10 fire damage (DC 32 "
     "basic Reflex save).",
     "All in one zone; 6d10 fire; DC 32 basic Reflex save"),
    (SHIP, "It must succeed at a DC 11 flat check or take 4d6 force damage.",
     "On itself; DC 11 flat check | Failure or worse: itself: 4d6 force"),
    (BEAST, "The beast Strides twice, then makes a horn Strike. As long as it moved at least 20 "
     "feet, the Strike’s damage increases to 3d10+8.",
     "Effect: itself: moves up to twice its Speed; if it moved at least 20 feet (you are asked), "
     "uses Horn, for 3d10+8; if that is not so, uses Horn"),
    (BEAST, "The beast makes a horn Strike that deals an additional 2d6 sonic damage. A creature "
     "damaged by this Strike must succeed at a DC 19 Fortitude save or be stunned 1.",
     "Effect: uses Horn, with 2d6 sonic more; if that hits, stunned 1 on a failure of a DC 19 "
     "Fortitude save"),
    (BEAST, "The beast feeds. If the creature is frightened, it takes 3d6 mental damage (DC 22 "
     "basic Will save).",
     "Only if the creature is frightened (you are asked); 3d6 mental; DC 22 basic Will save"),
    (BEAST, "Each creature in a 30-foot cone takes 2d8 fire damage (DC 21 basic Reflex save) and is"
     " suppressed for 1d4 rounds unless it critically succeeds.",
     "30-foot cone; 2d8 fire; DC 21 basic Reflex save | Success: suppressed for 1d4 rounds | "
     "Failure or worse: suppressed for 1d4 rounds"),
    (BEAST, "The target must succeed at a DC 20 Will save or be dazzled for 1 round (blinded on a "
     "critical failure).",
     "DC 20 Will save | Failure: dazzled for 1 round | Critical failure: blinded for 1 round"),
    (BEAST, "The beast bites, dealing 2d6 acid damage (DC 17 basic Fortitude save) and gaining "
     "temporary Hit Points equal to half the damage dealt.",
     "2d6 acid; DC 17 basic Fortitude save | Then: itself: gains half the damage dealt as temporary"
     " HP"),
    (BEAST, "The beast licks an adjacent ally, who regains 2d6 Hit Points and is quickened for 1 "
     "round.",
     "An ally within 5 feet | Effect: heals 2d6; quickened for 1 round"),
    (BEAST, "All creatures in the room take 3d6 sonic damage (DC 20 basic Fortitude save).",
     "Every foe and ally in the room; 3d6 sonic; DC 20 basic Fortitude save"),
    (TRAIT, "On a critical hit with its horn, the beast also deals 2d6 persistent bleed damage.",
     "2d6 persistent bleed, with no roll"),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "expected"), KINDS)
def test_it_plays_whole(context, text, expected):
    reading = read_ability(text, context)
    assert (reading.unread, reading.doubts) == ((), ())
    assert " | ".join(plain_words(reading.keys, context.scale, text)[1:]) == expected
    Action.model_validate(reading.keys | {"name": "Rush"})


def test_a_rider_may_be_named_after_its_owner():
    context = BEAST._replace(abilities={"Beast Venom": "passive"})
    text = "The target must succeed at a DC 20 Reflex save or be exposed to Beast Venom."
    assert read_ability(text, context).keys["failure"] == [{"use": ["beast-venom"]}]


def test_what_comes_later_is_an_action_of_its_own():
    text = (
        "The Corsair seeds its zone with mines. The next starship to enter that zone takes 4d8 "
        "piercing damage (DC 24 basic Reflex save)."
    )
    reading, later = with_later_part(read_ability(text, SHIP), SHIP, "Rush Later")
    assert not reading.plays
    assert reading.keys["effect"][-1]["note"] == "When that happens: use rush-later"
    assert (later["cost"], later["damage"], later["dc"]) == ("passive", "4d8 piercing", 24)
