"""The table of narrative commands."""

from tacship.core import gm_commands
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.roster import VERBS as ROSTER_VERBS
from tacship.rules.narrative.commands import damage, roles, use
from tacship.rules.narrative.commands.standard import NarrativeCommands
from tacship.rules.narrative.mechanics.play import NarrativePlay

_GM = NarrativeCommands().verbs()
_VERBS: tuple[Verb[NarrativePlay], ...] = (
    _GM["next"]._replace(summary="End the round, or resume after a boarding."),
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
    Verb("role", "WHO ROLE", "Change a PC's role, as the round begins.", roles.role, "m"),
    Verb("damage", "[SHIP...] HITS", "Deal hits directly.", damage.damage, "d"),
    _GM["heal"]._replace(arguments="[SHIP] HP", summary="Restore HP."),
    Verb("score", "[ENEMY] SUCCESSES", "Add successes against an enemy.", damage.score, "s"),
    _GM["cond"],
    _GM["clear"]._replace(summary="End a condition, or what a tactic or action did."),
    _GM["add"]._replace(
        summary="Bring in a reserve, a library entry or someone new: add Hulk tier 4."
    ),
    *ROSTER_VERBS,
    _GM["remove"],
    _GM["set"],
    _GM["end"],
    *gm_commands.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
