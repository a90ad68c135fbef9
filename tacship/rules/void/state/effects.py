"""The names and payloads of the effects that the rules keep track of."""

from tacship.core.state.effects import Payload

#: The effects that are on one station or square of a ship.
DISABLED, FIRE, BREACH, VENTING = "disabled", "fire", "breach", "venting"
#: The effect of a Helm action. Its value is the percentage of its speed that the ship may fly.
COURSE = "course"
BOOSTED, DYING, WRECKED = "boosted", "dying", "wrecked"
DISENGAGED, EXHAUSTION = "disengaged", "exhaustion"
#: Its `sustained` holds the name of the spell, if one was given.
CONCENTRATION = "concentration"


class Course(Payload):
    PUBLIC = ("rams",)

    rams: bool
