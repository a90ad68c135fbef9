"""The solarian's Attune, and what each attunement adds to a hit or a Nova Dash."""

from tacship.core.commands.answers import CHOICE
from tacship.core.state.effects import Effect, Ending
from tacship.kits.sf2e.checks import check
from tacship.kits.sf2e.dying import afflict
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.requirements import ships_in_zone
from tacship.rules.tactical.content import BASIC_ACTIONS
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.attunement import ATTUNED, set_attunement
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.routes import WEIGHED_DOWN
from tacship.rules.tactical.mechanics.statistics import check_modifier, own_dc
from tacship.rules.tactical.state.fight import Snare

_WHICH = CHOICE._replace(
    hints=tuple((mode[0], mode) for mode in ATTUNED),
    shortcuts=tuple((mode[0], mode) for mode in ATTUNED),
)


def attune(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    modes = {mode: mode for mode in ATTUNED}
    mode = play.choose("Attune to", "attunement", modes, expected=_WHICH, by=who)
    if mode == "photon":
        # Its fire goes by level, even in the middle of a reaction.
        play.level(who)
    set_attunement(play, who, mode)


def weigh_down(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Make the squares in and around its space difficult for it, to the end of its next turn."""
    if play[who].out or not play[who].is_creature:
        return
    space = play.fight.space(play[who])
    ends = Ending(who=who, edge="end", left=2 if play.fight.order.active == who else 1)
    where = Snare(centre=(space.left, space.top))
    effect = Effect(name=WEIGHED_DOWN, source=attempt.actor, ends=ends, payload=where)
    play.give(who, play.caused_by(attempt.actor, effect))


def free_trip(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Offer a Trip at any range. It shares the Strike's multiple attack penalty."""
    actor, target = play[attempt.actor], play[who]
    if target.out or not target.is_creature or target.has("prone") or target.size > actor.size + 1:
        return
    option = f"Trip {target.name}"
    by = [actor.id] if play.known_to_party(who) else []
    if play.offer("A critical hit", [option], expected=True, by=by) is not None:
        trip = BASIC_ACTIONS["trip"].but(
            range="any", adjust=None, needs=(), traits=("attack", "primary")
        )
        attempt.performer.perform(
            Attempt(actor.id, trip, targets=[who], provoker=attempt.provoker, free=True)
        )


def fortitude_or(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Give the outcome's condition unless it makes a Fortitude save against the class DC.

    "turn-end" means the end of the target's own turn.
    """
    fight, target = play.fight, play[who]
    if target.out:
        return
    label, dc = play.called(who), own_dc(fight, play[attempt.actor], "class-dc")
    roll = check(
        play, label, who, check_modifier(fight, target, "fortitude"), dc._replace(label="DC")
    )
    play.log(f"{label}: Fortitude{roll.worded(play, who, attempt.actor)}: {roll.degree}")
    if roll.passed:
        return
    if outcome.rounds:
        ends = play.after_rounds(outcome.rounds, attempt.actor)
    else:
        ends = Ending(who=who, edge="end" if outcome.until == "turn-end" else "start")
    name = outcome.condition or attempt.action.name
    afflict(play, who, Effect(name=name, value=outcome.value, source=attempt.actor, ends=ends))


def drag_zone(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    for ship in ships_in_zone(play.fight, attempt):
        if ship.side != play[attempt.actor].side:
            fortitude_or(play, attempt, outcome, ship.id)
