"""The rules that content cannot declare. An outcome names one with `rule`."""

from collections.abc import Callable

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.special_rules import (
    compound,
    drones,
    hazards,
    piloting,
    preparing,
    recovering,
    sensors,
    smoke,
    sustain,
    systems,
)
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay

#: Takes the outcome that named it, whose other keys are its settings, and the recipient's id.
Rule = Callable[[TacticalPlay, Attempt, Outcome, str], None]

RULES: dict[str, Rule] = {
    rule.__name__.replace("_", "-"): rule
    for module in (
        compound,
        drones,
        hazards,
        piloting,
        recovering,
        preparing,
        sensors,
        smoke,
        sustain,
        systems,
    )
    for rule in module.RULES
}
