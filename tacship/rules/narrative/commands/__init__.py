"""The table of narrative commands."""

from tacship.core.commands.verbs import Verb
from tacship.rules.narrative.commands import check, damage, roles, use
from tacship.rules.narrative.commands.standard import NarrativeCommands

_GM = NarrativeCommands()
VERBS = _GM.table(
    "next",
    Verb(
        "tactic",
        "[ENEMY] TACTIC [SHIP] [hard] [ANSWER...]",
        "Have an enemy take its tactic, or one of its special abilities.",
        use.tactic,
        "t",
    ),
    Verb(
        "use",
        "ACTION [TARGET] [SKILL] [with UPGRADE] [ANSWER...] [resolve]",
        "Take a crew action.",
        use.use,
        "e",
        move=True,
    ),
    check.NarrativeChecks().verb(),
    Verb("role", "WHO ROLE", "Change a PC's role, as the round begins.", roles.role, "m"),
    Verb("damage", "[SHIP...] HITS", "Deal hits directly.", damage.damage, "d"),
    Verb("heal", "[SHIP] HP", "Restore HP.", _GM.heal, "h"),
    Verb("score", "[ENEMY] SUCCESSES", "Add successes against an enemy.", damage.score, "s"),
)
