"""The table of void commands."""

from tacship.core import gm_commands
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.roster import VERBS as ROSTER_VERBS
from tacship.rules.void.commands import movement, roster, set_fields, status, turns, use
from tacship.rules.void.mechanics.initiative import CREATURES
from tacship.rules.void.mechanics.play import VoidPlay

_VERBS: tuple[Verb[VoidPlay], ...] = (
    Verb(
        "next", "[ANSWER...]", "Go on to the next ship or creature.", turns.next_, "n", instant=True
    ),
    Verb(
        "init",
        "[NAME TOTAL ...]",
        "Set initiative. Alone, it asks for everyone who has none.",
        CREATURES.init,
        "i",
        instant=True,
    ),
    Verb(
        "ships",
        "[SHIP TOTAL ...]",
        "Type ship initiative for this phase, or else the next. The first named wins a tie.",
        turns.ships,
        "t",
        instant=True,
    ),
    Verb(
        "use",
        "ACTION [TARGET] [adv|dis] [ANSWER...] [EFFECT]",
        "Take an action. A quoted name is your own, and may be a bonus or a reaction.",
        use.use,
        "e",
        move=True,
    ),
    Verb(
        "move",
        "[WHO] PLACE | [SHIP] WAYPOINT... [feet N] [ANSWER...]",
        "Walk to a place; or fly by squares, names and legs such as ne 3.",
        movement.move,
        "m",
        move=True,
        steer=movement.steer,
    ),
    Verb(
        "push",
        "DIRECTION|PLACE [FEET] [ANSWER...]",
        "Push off while weightless, as a bonus action.",
        movement.push,
        "y",
        move=True,
        steer=movement.steer,
    ),
    Verb(
        "cast",
        '["SPELL"] [TARGET] [bonus|reaction] [chance N] [D100]',
        "Cast a spell. One at another ship needs the GM's leave.",
        use.cast,
        move=True,
    ),
    Verb(
        "damage",
        "TARGET... [half|double] AMOUNT [TYPE] ... [crit] [save ABILITY DC] [ANSWER...] [EFFECT]",
        "Deal damage, to a matching shield first.",
        status.damage,
        "d",
    ),
    Verb("heal", "[TARGET] AMOUNT", "Restore Hit Points.", status.heal, "h"),
    Verb("shields", "[SHIP] AMOUNT", "Restore Shield Points.", status.shields, "s"),
    Verb(
        "critical", "SHIP [EFFECT] [ANSWER...]", "Give a ship a critical effect.", status.critical
    ),
    Verb(
        "crash",
        "SHIP [OTHER] [feet N] [ANSWER...]",
        "Crash a ship, after its last straight run.",
        status.crash,
    ),
    Verb("ignite", "[SHIP] PLACE...", "Start a fire, or spread one.", status.ignite, "b"),
    Verb("douse", "[SHIP] PLACE...|all", "Put out a fire, at no cost.", status.douse, "w"),
    Verb("breach", "[SHIP] PLACE...", "Hole the hull.", status.breach),
    Verb("seal", "[SHIP] PLACE...|all", "Close a breach at no cost, as mending does.", status.seal),
    Verb(
        "cond",
        "TARGET NAME [STATISTIC +N] [rounds N] [vs WHO]",
        "Add a condition. A quoted name is your own.",
        status.cond,
        "c",
    ),
    Verb("clear", "TARGET NAME", "End a condition, or a drift.", status.clear),
    Verb("break", "[SHIP] STATION [rounds N]", "Disable a station, or all.", status.break_, "x"),
    Verb("fix", "[SHIP] STATION", "Reactivate a station, or all, at no cost.", status.fix, "f"),
    Verb(
        "add",
        "[COUNT] NAME [FIELD VALUE...]",
        "Bring in a reserve, a library entry or someone new: add Hulk size large.",
        roster.add,
        "a",
    ),
    Verb("board", "[WHO] SHIP [PLACE]", "Put a creature on another ship's deck.", roster.board),
    *ROSTER_VERBS,
    Verb("remove", "WHO", "Take out someone who was never there.", roster.remove),
    Verb(
        "set",
        "WHO FIELD VALUE",
        "Change any number, or a switch: set table spells 50.",
        set_fields.set_,
    ),
    Verb(
        "end",
        "[destroyed|fled|surrendered|defeated|escaped]",
        "End the fight, and record how.",
        turns.end,
    ),
    *gm_commands.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
