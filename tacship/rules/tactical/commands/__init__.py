"""Every tactical command, with its usage, summary and key."""

from tacship.core.commands.verbs import Verb
from tacship.kits.sf2e.checks import HERO_VERB
from tacship.rules.tactical.commands import (
    ability,
    cast,
    check,
    environment,
    measuring,
    movement,
    release,
    turns,
    update,
    use,
)
from tacship.rules.tactical.commands.standard import TacticalCommands
from tacship.rules.tactical.mechanics.initiative import INITIATIVE

_GM = TacticalCommands()
VERBS = _GM.table(
    "next",
    INITIATIVE.verb(),
    Verb(
        "use",
        "ACTION [TARGET...] [OPTION VALUE...] [ANSWER...]",
        "Take an action.",
        use.use,
        "e",
        move=True,
    ),
    Verb(
        "cast",
        "SPELL [TARGET...|at SQUARE] [rank N] [actions N] [ANSWER...]",
        "Cast a spell. Put the name of one that the app lacks in quotes.",
        cast.cast,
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
    Verb(
        "push",
        "DIRECTION|PLACE [FEET] [ANSWER...]",
        "Push Off while untethered.",
        environment.push,
        "y",
        move=True,
        steer=environment.steer_push,
    ),
    Verb("turn", "", "Change Heading.", movement.turn, "t", instant=True, move=True),
    Verb(
        "release",
        "[WHO] [TARGET] [ANSWER...]",
        "Take a readied action, as a reaction.",
        release.release,
        "l",
        move=True,
        steer=release.steer,
    ),
    check.TacticalChecks().verb(),
    HERO_VERB,
    Verb("delay", "", "Put off this turn.", turns.delay, move=True),
    Verb("resume", "WHO", "Return from a Delay, to act after this turn.", turns.resume),
    "damage",
    "heal",
    "shields",
    "cond",
    "clear",
    "break",
    "fix",
    "add",
    Verb(
        "ability",
        "WHO [NAME:] TEXT",
        "Give an ability in words: 2-zone cone, 6d6 fire, DC 25 basic Reflex.",
        ability.ability,
        verbatim=True,
        itemized=True,
    ),
    Verb(
        "update",
        "WHO",
        "Give a PC the numbers of their newer export in your library. Damage stays.",
        update.update,
    ),
    "board",
    "door",
    Verb(
        "breach",
        "[SHIP] PLACE [ANSWER...]",
        "Hole the hull, and vent that room.",
        environment.breach,
    ),
    Verb("seal", "[SHIP] PLACE...|all", "Close a breach, at no cost.", environment.seal),
    Verb(
        "range",
        "[WHO] WHO|PLACE|zone N",
        "Measure: feet, cover and line of effect on a deck, or zones in space.",
        measuring.range_,
        only_reports=True,
    ),
)
