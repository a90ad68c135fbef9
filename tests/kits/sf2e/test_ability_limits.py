"""The reader of ability text: who is affected, who rolls, and what it must not pass over."""

import pytest

from tacship.kits.sf2e.ability_text import read_ability, with_later_part
from tacship.kits.sf2e.ability_text.accounting import unaccounted
from tests.kits.sf2e.readings import BEAST, BURN, SHIP, TRAIT, TRAP, sure_rule

# fmt: off
RULES = [
    (BEAST, f"Non-aquatic creatures within 10 feet {BURN}",
     "10-foot emanation; only if the target fits this: non-aquatic creatures (you are asked);"),
    (BEAST, f"Non-gremlin creatures within 10 feet {BURN}", "10-foot emanation, foes only;"),
    (SHIP, f"Smaller starships within 1 zone {BURN}", "fits this: smaller starships"),
    (SHIP, f"Starships within 1 zone {BURN} Tiny and Small starships take a -2 circumstance "
     "penalty to this save.", "Small starships (you are asked), -2 to the save"),
    (TRAIT, "When the beast damages a living creature with its horn, the creature must succeed at "
     "a DC 20 Will save or be drained 1.", "Only the living"),
    (BEAST, "The beast glares at up to three creatures within 30 feet. Each target must succeed at "
     "a DC 20 Will save or be frightened 1.", "within 30 feet, up to 3"),
    (TRAIT, "When the robot is critically hit, it must succeed at a DC 18 Fortitude save or become "
     "glitching 1.", "On itself; DC 18 Fortitude save | Failure or worse: itself: glitching 1"),
    (TRAIT, "A ridge beast that's soaked or frozen takes 2d6 damage.", "itself: 2d6"),
    (SHIP._replace(cost="passive"), "Whenever the Corsair is critically hit, roll a DC 6 flat "
     "check. On a failure, a random battle station malfunctions.",
     "On itself; DC 6 flat check | Failure or worse: itself: a random station malfunctions"),
    (SHIP, "The Corsair's crew attempts a DC 16 Crafting check. On a success, the Corsair regains "
     "1d8 Hull Points.", "Its Crafting check against DC 16 | Success: itself: heals 1d8"),
    (TRAP, f"The mine explodes. Creatures in a 15-foot burst {BURN}", "15-foot emanation"),
    (TRAP, f"The mine lobs a shell that explodes. Creatures in a 15-foot burst {BURN}",
     "15-foot burst"),
    (TRAP._replace(scale="ship"), f"The mine explodes. Starships in a 1-zone burst {BURN}",
     "1-zone burst within its zone"),
    (TRAP._replace(abilities={"Tin Cough": "passive"}),
     "Every creature in the room is exposed to tin cough.", "in the room | Effect: uses Tin Cough"),
    (BEAST, "The target must succeed at a DC 20 Will save or take a -1 status penalty to ranged "
     "attack rolls for 1 round.", "-1 status to Ranged for 1 round"),
    (BEAST, "The target must succeed at a DC 20 Reflex save or be grabbed until it Escapes.",
     "Failure or worse: grabbed"),
    (BEAST, f"All creatures on the ground within 20 feet {BURN}", "on the ground (you are asked)"),
    (BEAST, f"All creatures dazzled by the beast {BURN}", "dazzled by the beast (you are asked)"),
    (SHIP, "The Corsair's captain taunts a starship within 2 zones, which must succeed at a DC 20 "
     "Will save or be off-guard for 1 round.", "A target within 2 zones; DC 20 Will save"),
    (SHIP, f"The Corsair fills its zone and all adjacent zones with sparks. Starships in the area "
     f"{BURN}", "1-zone emanation"),
    (SHIP, "The Corsair fires in a 4-zone line. The first starship in the line takes 2d6 fire "
     "damage (DC 20 basic Reflex save).", "4-zone line; only if the target fits this: the first"),
    (SHIP, "The Corsair haunts the creature helming the pilot's console of a starship within 3 "
     "zones. That creature must succeed at a DC 20 Will save or be stunned 1.", "the pilot makes"),
    (TRAP, "Each creature within 30 feet must attempt a DC 20 Reflex save to hang on. Failure The "
     "creature is knocked prone.", "30-foot emanation; DC 20 Reflex save | Failure: prone"),
    (BEAST, "The target takes 2d6 void damage (DC 20 basic Will save). The beast regains an equal "
     "number of Hit Points.", "itself: gains the damage dealt as HP"),
    (TRAIT, "Saving Throw DC 20 Fortitude; Stage 1 drained 1 (1 round); Stage 2 as stage 1, plus "
     "1d6 acid damage (1 round)", "Stage 2: drained 1; 1d6 acid"),
    (BEAST, f"The beast howls, audible within 100 feet. Creatures within 10 feet {BURN}",
     "10-foot emanation"),
    (BEAST, "The beast attempts a DC 15 Medicine check on an adjacent ally. On a success, the "
     "target regains 2d8 Hit Points.", "An ally within 5 feet"),
    (BEAST, "Each robot within 30 feet takes 2d6 fire damage (DC 20 basic Reflex save).",
     "30-foot emanation; only if the target fits this: each robot"),
    (TRAIT, "30 feet. Moths in the aura glow for 1 round. Any other creature that starts its turn "
     "in the aura takes 1d6 fire damage.", "any other creature (you are asked)"),
    (TRAIT, "When a creature spurns it, the imp takes 4d6 mental damage. The imp can take this "
     "damage only once a day.", "itself: 4d6 mental"),
    (SHIP, "The Corsair saps a starship within 2 zones, dealing 4d8 cold damage to its Shield "
     "Points (DC 20 basic Fortitude save).", "4d8 cold; only to Shield Points"),
    (SHIP, "The target must attempt a DC 20 Will save. On a failure, its gunners take 1d6 fire "
     "damage and the starship can't use reactions for 1 round.", "gunnery station: 1d6 fire"),
]
FLAGS = [
    (BEAST, f"Creatures within 10 feet {BURN} On a failure, a creature is moved 10 feet sideways.",
     "forced movement"),
    (BEAST, f"Creatures within 10 feet {BURN} On a failure, a creature takes a -2 penalty to "
     "checks made to sing.", "a penalty"),
    (BEAST, "The target must succeed at a DC 20 Will save or be dazzled while it can see the "
     "beast.", "clear it yourself"),
    (BEAST, "The target must attempt a Will save against the beast's stare. If it was already "
     "slowed, the beast also makes it paralyzed for 1 round.", "a save"),
    (BEAST, "The target takes 2d6 fire damage (DC 20 basic Reflex save), and creatures adjacent to "
     "the target take 2 fire splash damage.", "damage"),
    (TRAP, "Steam fills a 20-foot emanation. Creatures in the area are dazzled.", "no end"),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "expected"), RULES)
def test_the_rule_says_what_the_text_does(context, text, expected):
    assert expected in sure_rule(text, context)


@pytest.mark.parametrize(("context", "text", "expected"), FLAGS)
def test_what_is_left_out_is_flagged(context, text, expected):
    assert expected in " | ".join(read_ability(text, context).doubts)


def test_a_cloud_left_by_its_death_is_no_aura_while_it_lives():
    text = f"When the beast dies, smoke fills a 20-foot emanation. Creatures that enter it {BURN}"
    reading, _ = with_later_part(read_ability(text, TRAIT), TRAIT, "Rush Later")
    assert "trigger" not in reading.keys
    assert reading.keys["damage"] == "2d6 fire"


@pytest.mark.parametrize("words", ["30 feet", "2 rounds", "a -2 penalty", "living creatures"])
def test_a_number_or_limit_is_in_the_rule_or_else_reported(words):
    assert unaccounted(f"It has {words}.", (), {"damage": "1d6 fire"})
