"""The reader of ability text: how long, how many and how far its words reach."""

import pytest

from tacship.kits.sf2e.ability_text import read_ability
from tests.kits.sf2e.readings import BEAST, BURN, SHIP, TRAIT, TRAP, sure_rule

HORNED = BEAST._replace(melee_strikes=("Horn",), abilities={"Rush": 2, "Low Call": 1})
SAVE = "One creature within 30 feet must succeed at a DC 20 Will save or be"
HURT = "Each enemy within 10 feet takes 2d6 fire damage"

# fmt: off
RULES = [
    (BEAST, f"{SAVE} clumsy 1 and can't sing for 2 rounds.", "clumsy 1 for 2 rounds"),
    (SHIP, f"Starships within sensor range {BURN}", "Every foe and ally within sensor range"),
    (SHIP, f"Enemy starships within sensor range {BURN}", "Every foe within sensor range"),
    (HORNED, f"Creatures in a 30-foot line {BURN} The beast can then make a horn Strike.",
     "a foe of your choice within its reach: uses Horn"),
    (BEAST, "The beast makes three horn Strikes against different targets.", "name, up to 3"),
    (HORNED, f"Creatures within 10 feet {BURN} It can't use Rush or Low Call for 1d4 rounds.",
     "recharges in 1d4 rounds; no Low Call until then"),
    (TRAP, f"The casing splits, destroying the mine. Creatures within 10 feet {BURN}",
     "itself: is out (destroyed)"),
    (TRAP, f"Creatures within 10 feet {BURN} The trap is then destroyed.", "is out (destroyed)"),
    (TRAIT, "15 feet, DC 19. An enemy that ends its turn in the aura must succeed at a Will save "
     "or be frightened 1.", "DC 19 Will save"),
    (BEAST, "Each enemy within 10 feet must attempt a DC 20 Will save, taking 3d6 mental damage "
     "based on the outcome. Critical Success No effect. Success The target takes half damage. "
     "Failure The target takes full damage. Critical Failure The target takes double damage.",
     "3d6 mental; DC 20 basic Will save"),
    (TRAIT, "The beast deals 2d6 precision extra damage to off-guard targets.", "2d6 precision"),
    (BEAST, f"{SAVE} glued to the deck and immobilized for 1 round.", "immobilized for 1 round"),
    (BEAST, f"{HURT} (DC 20 basic Reflex save), or 3d6 if it is prone.", "3d6 fire instead"),
    (BEAST, "One ally within 10 feet regains 2d8 Hit Points and stops taking persistent fire "
     "damage.", "ends persistent fire"),
    (SHIP._replace(cost="reaction"), "Trigger An allied starship within 1 zone takes damage; "
     "Effect The ally gains resistance 5 to that damage.",
     "hits an ally within 1 zone | Then: resistance 5 to that damage"),
]
DOUBTS = [
    (BEAST, f"{SAVE} clumsy 1. Its ears ring for 2 rounds.", "how long it lasts"),
    (SHIP, f"Starships within 1 zone {BURN} The Corsair then makes a lance Strike.", "for one"),
    (BEAST, f"Creatures within 10 feet {BURN} It can't use Rush or its wings for 2 rounds.",
     "wait for its recharge"),
    (SHIP._replace(traits=("void",)), f"Starships within 1 zone {BURN}", "immune to void"),
]
# fmt: on


@pytest.mark.parametrize(("context", "text", "rule"), RULES)
def test_it_plays(context, text, rule):
    assert rule in sure_rule(text, context)


@pytest.mark.parametrize(("context", "text", "doubt"), DOUBTS)
def test_it_is_flagged(context, text, doubt):
    assert doubt in " ".join(read_ability(text, context).doubts)
