"""Whose deed an ability is, whom its mark serves, and the occasions that the rules do not see."""

import pytest

from tacship.kits.sf2e.ability_text import read_ability
from tests.kits.sf2e.readings import BEAST, BURN, SHIP, TRAIT, sure_rule

SPOTS = "The Corsair spots a starship within 4 zones. "
# fmt: off
RULES = [
    (SHIP, f"{SPOTS}Its allies' Strikes against that ship deal an extra 1d6 damage for 1 round.",
     "its own hits do not count"),
    (BEAST, "A creature within 30 feet must attempt a DC 20 Will save. On a failure, the beast's "
     "Strikes against it deal an extra 1d6 damage for 1 minute.",
     "Failure or worse: Rush (a mark: 1d6 more from hits by the user) for 1 minute"),
    (SHIP, f"{SPOTS}Allied starships gain a +1 circumstance bonus to attack rolls against that "
     "starship for 1 round.", "+1 circumstance to Attacked"),
    (BEAST, "Its next Strike before the start of its next turn deals an extra 1d6 damage.",
     "Rush for 1 round"),
    (BEAST, "The target must succeed at a DC 20 Will save or be doomed 1, or increase its doomed "
     "value by 1 (maximum 3).", "doomed 1 more, up to 3"),
    (SHIP, "An allied starship within 1 zone regains 2d8 Hull Points, and one of its stations "
     "stops malfunctioning.", "a station of your choice is fixed"),
    (SHIP, "The Corsair attempts an Athletics check against the Fortitude DC of a Huge or smaller "
     "starship within 1 zone. On a success, the target is off-kilter.", "only if Huge or smaller"),
    (TRAIT._replace(strikes=("Horn", "Tail")), "When the beast hits with its horn or tail, the "
     "target takes 1d6 persistent acid damage.", "after a hit with Horn or Tail"),
    (BEAST, "The target takes 2d6 acid damage (DC 20 basic Reflex save). The beast regains 5 Hit "
     "Points, and the target is sickened 1 on a failure.", "Then: itself: heals 5"),
    (BEAST, "The target is quickened for 1 round and can use the extra action only to Step.",
     "quickened (only to Step)"),
    (BEAST, "The beast Strides, then makes a horn Strike against a foe in reach.",
     "2 actions | Effect: itself: moves"),
    (SHIP._replace(cost="reaction"), "Trigger The Corsair is targeted by a Strike; Effect The "
     "Corsair attempts a DC 15 flat check. On a success, the attack has no effect.",
     "Success: itself: the Strike misses"),
]
FLAGS = [
    (SHIP, f"{SPOTS}Strikes made by that ship deal an extra 1d6 damage.", "play none of it"),
    (SHIP, f"{SPOTS}Whenever the target hits with a Strike, it takes an extra 1d6 damage.",
     "play none of it"),
    (BEAST._replace(cost="reaction"), "Trigger The beast takes damage; Effect One ally within 30 "
     "feet takes 1d6 mental damage.", "played on the attacker"),
    (TRAIT, "The beast's rider deals an extra 1d6 damage to prone foes.", "play none of it"),
    (BEAST, "The beast picks an ally. Its next Strike deals an extra 1d6 damage.", "none of it"),
    (BEAST, "The beast's pet Strides and makes a horn Strike.", "someone else"),
    (TRAIT, f"When the beast dies or takes cold damage, creatures within 5 feet {BURN}",
     "'takes cold damage' does not set it off"),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "expected"), RULES)
def test_the_rule_says_what_the_text_does(context, text, expected):
    assert expected in sure_rule(text, context)


@pytest.mark.parametrize(("context", "text", "expected"), FLAGS)
def test_what_is_left_out_is_flagged(context, text, expected):
    assert expected in " | ".join(read_ability(text, context).doubts)


def test_a_touch_is_marked_where_only_a_hit_is_played():
    text = f"Creatures that touch the beast or hit it with a melee Strike {BURN}"
    reading = read_ability(text, TRAIT)
    assert "touch" in [reading.text[slice(*span)] for span in reading.unread]


def test_a_strike_that_the_target_is_made_to_make_is_not_the_owners():
    reading = read_ability("The target must succeed at a DC 20 Will save or make a Strike.", BEAST)
    assert not any("use" in outcome for outcome in reading.keys["failure"])
