"""Owners of an ability for the reader's tests, and what those tests ask of a reading."""

from tacship.kits.sf2e.ability_text import Context, plain_words, read_ability
from tacship.rules.tactical.content.actions import Action

BEAST = Context(owner="Ridge Beast", kinds=("gremlin",), strikes=("Horn",), name="Rush", cost=2)
TRAIT = BEAST._replace(cost="passive")
SHIP = Context("ship", owner="Cinder Corsair", strikes=("Lance",), name="Rush", cost=2)
TRAP = Context(owner="Tin Mine", hazard=True, name="Rush", cost="reaction")
BURN = "take 2d6 fire damage (DC 20 basic Reflex save)."


def sure_rule(text, context):
    """The rule in plain words. It has to be a valid action, with no doubt about it."""
    reading = read_ability(text, context)
    assert reading.doubts == ()
    Action.model_validate(reading.keys | {"name": "Rush"})
    return " | ".join(plain_words(reading.keys, context.scale, text))
