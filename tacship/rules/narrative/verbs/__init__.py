"""The table of narrative commands."""

from tacship.core import pencil
from tacship.core.language.verbs import Verb
from tacship.core.pencil.roster import VERBS as ROSTER_VERBS
from tacship.rules.narrative.verbs import fields, marks, moves, roles, roster

_VERBS = (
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
        moves.tactic,
        "t",
    ),
    Verb(
        "use",
        "ACTION [TARGET] [SKILL] [with UPGRADE] [ANSWER...] [resolve]",
        "Take a crew action.",
        moves.use,
        "e",
        move=True,
    ),
    Verb("role", "WHO ROLE", "Change a PC's role, as the round begins.", roles.role, "m"),
    Verb("damage", "[SHIP...] HITS", "Deal hits directly.", marks.damage, "d"),
    Verb("heal", "[SHIP] HP", "Restore HP.", marks.heal, "h"),
    Verb("score", "[ENEMY] SUCCESSES", "Add successes against an enemy.", marks.score, "s"),
    Verb(
        "cond",
        "TARGET NAME [STATISTIC +N] [rounds N] [vs WHO]",
        "Add a condition. A quoted name is your own.",
        marks.cond,
        "c",
    ),
    Verb("clear", "TARGET NAME", "End a condition, or what a tactic or action did.", marks.clear),
    Verb(
        "add",
        "[COUNT] NAME [FIELD VALUE...]",
        "Bring in a reserve, a library entry or someone new: add Hulk tier 4.",
        roster.add,
        "a",
    ),
    *ROSTER_VERBS,
    Verb("remove", "WHO", "Take out someone who was never there.", roster.remove),
    Verb("set", "WHO FIELD VALUE", "Change any number, or set table actions off.", fields.set_),
    Verb(
        "end",
        '[destroyed|fled|surrendered|defeated|escaped|"VICTORY"]',
        "End the fight, record how, and give XP. Quoted words are a victory of your own.",
        roster.end,
    ),
    *pencil.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
