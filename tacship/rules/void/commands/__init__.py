"""The table of void commands."""

from tacship.core.commands.verbs import Verb
from tacship.rules.void.commands import cast, check, damage, measuring, movement, turns, use
from tacship.rules.void.commands.fires_and_breaches import breach, douse, ignite, seal
from tacship.rules.void.commands.standard import VoidCommands
from tacship.rules.void.mechanics.initiative import CREATURES

_GM = VoidCommands()
VERBS = _GM.table(
    "next",
    CREATURES.verb("[NAME TOTAL ...]"),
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
        '["SPELL"] [TARGET] [rank N] [bonus|reaction] [concentration [rounds N]] [chance N] [D100]',
        "Cast a spell. One at another ship needs the GM's leave.",
        cast.cast,
        move=True,
    ),
    check.VoidChecks().verb(),
    Verb(
        "damage",
        "TARGET... [half|double] AMOUNT [TYPE] ... [crit] [save ABILITY DC] [ANSWER...] [EFFECT]",
        "Deal damage, to a matching shield first.",
        damage.damage,
        "d",
    ),
    "heal",
    "shields",
    Verb(
        "critical", "SHIP [EFFECT] [ANSWER...]", "Give a ship a critical effect.", damage.critical
    ),
    Verb(
        "crash",
        "SHIP [OTHER] [feet N] [ANSWER...]",
        "Crash a ship, after its last straight run.",
        damage.crash,
    ),
    Verb("ignite", "[SHIP] PLACE...", "Start a fire, or spread one.", ignite, "b"),
    Verb("douse", "[SHIP] PLACE...|all", "Put out a fire, at no cost.", douse, "w"),
    Verb("breach", "[SHIP] PLACE...", "Hole the hull.", breach),
    Verb("seal", "[SHIP] PLACE...|all", "Close a breach at no cost, as mending does.", seal),
    "cond",
    "clear",
    "break",
    "fix",
    "add",
    "board",
    "door",
    Verb(
        "range",
        "[WHO] WHO|PLACE",
        "Measure in feet, on a deck or across the void.",
        measuring.range_,
        only_reports=True,
    ),
)
