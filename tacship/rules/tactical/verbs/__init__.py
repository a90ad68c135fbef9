"""The table of tactical commands."""

from tacship.core import pencil
from tacship.core.language.verbs import Verb
from tacship.core.pencil.roster import VERBS as ROSTER_VERBS
from tacship.rules.tactical.initiative import INITIATIVE
from tacship.rules.tactical.verbs import fields, flow, marks, moves, roster, use

_VERBS = (
    Verb(
        "next", "[ANSWER...]", "Begin the fight, or end this turn.", flow.next_, "n", instant=True
    ),
    Verb(
        "init",
        "[NAME [SKILL] TOTAL ...]",
        "Set initiative. Alone, it asks for everyone who has none.",
        INITIATIVE.init,
        "i",
        instant=True,
    ),
    Verb(
        "use",
        "ACTION [TARGET...] [OPTION VALUE...] [ANSWER...]",
        "Take an action.",
        use.use,
        "e",
        move=True,
    ),
    Verb(
        "move",
        "[WHO] PLACE | N",
        "Walk to a station, place, creature or square; or fly N zones.",
        moves.move,
        "m",
        move=True,
        steer=moves.steer,
    ),
    Verb("turn", "", "Change Heading.", moves.turn, "t", instant=True, move=True),
    Verb("delay", "", "Put off this turn.", flow.delay, move=True),
    Verb("resume", "WHO", "Return from a Delay, to act after this turn.", flow.resume),
    Verb(
        "damage",
        "TARGET... [half|double] AMOUNT [TYPE] ... [crit] [nonlethal] [bypassing]",
        "Deal damage, to shields first.",
        marks.damage,
        "d",
    ),
    Verb("heal", "[TARGET] AMOUNT", "Restore Hull or Hit Points.", marks.heal, "h"),
    Verb("shields", "[TARGET] AMOUNT", "Restore Shield Points.", marks.shields, "s"),
    Verb(
        "cond",
        "TARGET NAME [VALUE] [STATISTIC +N] [rounds N] [vs WHO]",
        "Add a condition. A quoted name is your own.",
        marks.cond,
        "c",
    ),
    Verb("clear", "TARGET NAME", "End a condition or effect.", marks.clear),
    Verb(
        "break",
        "[SHIP] STATION [dc N] [rounds N]",
        "Make a station, or all, malfunction.",
        marks.break_,
        "x",
    ),
    Verb("fix", "[SHIP] STATION", "End a station's malfunction, or all.", marks.fix, "f"),
    Verb(
        "add",
        "[COUNT] NAME [FIELD VALUE...]",
        "Bring in a reserve, a library entry, a typical ship (add ship level 5) or someone new.",
        roster.add,
        "a",
    ),
    Verb("board", "[WHO] SHIP [PLACE]", "Put a creature on another ship's deck.", roster.board),
    *ROSTER_VERBS,
    Verb("remove", "WHO", "Take out someone who was never there.", roster.remove),
    Verb(
        "set",
        "WHO FIELD VALUE",
        "Change any number, or a switch: set table actions off.",
        fields.set_,
    ),
    Verb(
        "end",
        "[destroyed|fled|surrendered|defeated|escaped]",
        "End the fight, record how, and give XP.",
        flow.end,
    ),
    *pencil.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
