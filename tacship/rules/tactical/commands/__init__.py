"""The table of tactical commands."""

from tacship.core import gm_commands
from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.roster import VERBS as ROSTER_VERBS
from tacship.rules.tactical.commands import damage, movement, turns, use
from tacship.rules.tactical.commands.standard import TacticalCommands
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay

_GM = TacticalCommands().verbs()
_VERBS: tuple[Verb[TacticalPlay], ...] = (
    _GM["next"]._replace(summary="Begin the fight, or end this turn."),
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
        damage.damage,
        "d",
    ),
    _GM["heal"]._replace(summary="Restore Hull or Hit Points."),
    _GM["shields"],
    _GM["cond"],
    _GM["clear"],
    _GM["break"]._replace(summary="Make a station, or all, malfunction."),
    _GM["fix"]._replace(summary="End a station's malfunction, or all."),
    _GM["add"]._replace(
        summary="Bring in a reserve, a library entry, a typical ship (add ship level 5) "
        "or someone new."
    ),
    _GM["board"],
    *ROSTER_VERBS,
    _GM["remove"],
    _GM["set"],
    _GM["end"],
    *gm_commands.VERBS,
)

VERBS = {verb.name: verb for verb in _VERBS}
