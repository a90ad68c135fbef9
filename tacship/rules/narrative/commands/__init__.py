"""The table of narrative commands."""

from tacship.core import gm_commands
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.roster import VERBS as ROSTER_VERBS
from tacship.rules.narrative.commands import roles, roster, set_fields, status, use
from tacship.rules.narrative.mechanics.play import NarrativePlay

_VERBS: tuple[Verb[NarrativePlay], ...] = (
    Verb(
        "next",
        "[ANSWER...]",
        "End the round, or resume after a boarding.",
        roster.next_,
        "n",
        instant=True,
    ),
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
    Verb("damage", "[SHIP...] HITS", "Deal hits directly.", status.damage, "d"),
    Verb("heal", "[SHIP] HP", "Restore HP.", status.heal, "h"),
    Verb("score", "[ENEMY] SUCCESSES", "Add successes against an enemy.", status.score, "s"),
    Verb(
        "cond",
        "TARGET NAME [STATISTIC +N] [rounds N] [vs WHO]",
        "Add a condition. A quoted name is your own.",
        status.cond,
        "c",
    ),
    Verb("clear", "TARGET NAME", "End a condition, or what a tactic or action did.", status.clear),
    Verb(
        "add",
        "[COUNT] NAME [FIELD VALUE...]",
        "Bring in a reserve, a library entry or someone new: add Hulk tier 4.",
        roster.add,
        "a",
    ),
    *ROSTER_VERBS,
    Verb("remove", "WHO", "Take out someone who was never there.", roster.remove),
    Verb("set", "WHO FIELD VALUE", "Change any number, or set table actions off.", set_fields.set_),
    Verb(
        "end",
        '[destroyed|fled|surrendered|defeated|escaped|"VICTORY"]',
        "End the fight, record how, and give XP. Quoted words are a victory of your own.",
        roster.end,
    ),
    *gm_commands.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
