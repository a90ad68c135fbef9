"""Every cinematic command, with its usage, summary and key."""

from tacship.core.commands.verbs import Verb
from tacship.kits.sf2e.checks import HERO_VERB
from tacship.rules.cinematic.commands import use
from tacship.rules.cinematic.commands.standard import CinematicChecks, CinematicCommands
from tacship.rules.cinematic.mechanics.statistics import INITIATIVE

VERBS = CinematicCommands().table(
    "next",
    INITIATIVE.verb(),
    Verb(
        "use",
        "ACTION [TARGET] [SKILL] [ANSWER...]",
        "Take an action, and a seat in its role.",
        use.use,
        "e",
        move=True,
    ),
    Verb(
        "routine",
        "[TARGET] [ANSWER...]",
        "Run a threat's whole routine.",
        use.routine,
        "t",
        instant=True,
        move=True,
    ),
    Verb("role", "WHO ROLE ...", "Pick opening roles, or take a seat.", use.role, "m"),
    CinematicChecks().verb(),
    HERO_VERB,
    "damage",
    "heal",
    "shields",
)
