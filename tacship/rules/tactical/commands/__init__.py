"""The table of tactical commands."""

from tacship.core import gm_commands
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.roster import VERBS as ROSTER_VERBS
from tacship.rules.tactical.commands import movement, roster, set_fields, status, turns, use
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay

_VERBS: tuple[Verb[TacticalPlay], ...] = (
    Verb(
        "next", "[ANSWER...]", "Begin the fight, or end this turn.", turns.next_, "n", instant=True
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
        movement.move,
        "m",
        move=True,
        steer=movement.steer,
    ),
    Verb("turn", "", "Change Heading.", movement.turn, "t", instant=True, move=True),
    Verb("delay", "", "Put off this turn.", turns.delay, move=True),
    Verb("resume", "WHO", "Return from a Delay, to act after this turn.", turns.resume),
    Verb(
        "damage",
        "TARGET... [half|double] AMOUNT [TYPE] ... [crit] [nonlethal] [bypassing]",
        "Deal damage, to shields first.",
        status.damage,
        "d",
    ),
    Verb("heal", "[TARGET] AMOUNT", "Restore Hull or Hit Points.", status.heal, "h"),
    Verb("shields", "[TARGET] AMOUNT", "Restore Shield Points.", status.shields, "s"),
    Verb(
        "cond",
        "TARGET NAME [VALUE] [STATISTIC +N] [rounds N] [vs WHO]",
        "Add a condition. A quoted name is your own.",
        status.cond,
        "c",
    ),
    Verb("clear", "TARGET NAME", "End a condition or effect.", status.clear),
    Verb(
        "break",
        "[SHIP] STATION [dc N] [rounds N]",
        "Make a station, or all, malfunction.",
        status.break_,
        "x",
    ),
    Verb("fix", "[SHIP] STATION", "End a station's malfunction, or all.", status.fix, "f"),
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
        set_fields.set_,
    ),
    Verb(
        "end",
        "[destroyed|fled|surrendered|defeated|escaped]",
        "End the fight, record how, and give XP.",
        turns.end,
    ),
    *gm_commands.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
