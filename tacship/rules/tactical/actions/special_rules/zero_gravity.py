"""Push Off, and Trip, which zero gravity changes."""

from tacship.core.commands.answers import Expected
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal, unknown
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.destinations import goals
from tacship.kits.decks.drifting import DRIFTING, drifting, read_heading
from tacship.kits.decks.plan import FEET, feet_between
from tacship.kits.grid.compass import COMPASS, DIRECTIONS, direction_name
from tacship.kits.sf2e.dying import afflict
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.environment import ANCHORED, UNTETHERED, ZERO_GRAVITY
from tacship.rules.tactical.mechanics.floating import float_along, push_reach
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.short_moves import away_from

_DIRECTION = Expected("choice", (("ne", "direction"), ("enter", "alone: away")))


def push_off(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    unit = play[who]
    if "to" not in attempt.words:
        raise Refusal("Push Off which way? Name a direction or a square, or use the arrows")
    words = Words(attempt.words["to"])
    toward, is_place = read_heading(words, unit, goals(play.fight, unit))
    most, feet = push_reach(play.fight, unit), attempt.numbers.get("feet")
    if feet is None:
        feet = min(feet_between((0, 0), toward), most) if is_place else most
    elif feet > most:
        play.forbid(f"{unit.name} can push off {most} ft at most")
    if feet < FEET:
        raise Refusal(f"Half of {unit.name}'s Speed is less than a square")
    if not float_along(play, who, toward, feet, "pushes off", forced=False):
        raise Refusal(f"{unit.name} would not move: a wall or a body is in the way")


def trip(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Knock the target prone or, if it is untethered, turn its drift."""
    if play[who].out:
        return
    if not play[who].has(UNTETHERED):
        afflict(play, who, Effect(name="prone", source=attempt.actor))
        return
    typed = play.answers.typed
    if typed and typed[0].is_amount:
        play.log(f"{GM_ONLY}'{typed.popleft().text}' was not needed", "dim")
    names = tuple(names[0] for names in COMPASS.values())
    word = play.answers.next(_DIRECTION, f"{play[who].name} now drifts which way", choices=names)
    if word and word.keyword not in DIRECTIONS:
        raise unknown(word.text, "direction", names)
    away = away_from(play.fight, play[attempt.actor], play[who])
    toward = DIRECTIONS[word.keyword] if word else away
    if toward != (0, 0):
        play.detach(who, lambda effect: effect.name == DRIFTING)
        play.attach(who, drifting(toward, FEET))
        play.log(f"{play.called(who)} will drift {direction_name(toward)}", "warning")


def trip_critically(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """In zero gravity it also takes the footing of a target that has any."""
    unit = play[who]
    if play.fight.vessel(unit).has(ZERO_GRAVITY) and not (unit.out or unit.has(UNTETHERED)):
        ends = Ending(who=who, edge="end", left=2 if play.fight.order.active == who else 1)
        play.end_effects(who, lambda effect: effect.name == ANCHORED)
        play.give(who, Effect(name=UNTETHERED, source=attempt.actor, ends=ends))
    trip(play, attempt, outcome, who)
