"""Grapple, Escape, Shove, Disarm and Feint, and the Interact that undoes a Disarm."""

from tacship.core.commands.answers import Expected
from tacship.core.commands.words import find
from tacship.core.errors import unknown
from tacship.core.names import slug
from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.plan import FEET
from tacship.kits.grid.geometry import squares_between
from tacship.kits.sf2e.dying import afflict
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics import holds, short_moves
from tacship.rules.tactical.mechanics.environment import UNTETHERED, note_recoil
from tacship.rules.tactical.mechanics.events import Grabbed
from tacship.rules.tactical.mechanics.floating import float_along
from tacship.rules.tactical.mechanics.play import TacticalPlay

_GRAB_OR_FALL = Expected(
    "choice", (("g", "grabbed"), ("p enter", "prone")), shortcuts=(("g", "grabbed"), ("p", "prone"))
)
_SQUARE_OR_STAY = Expected("choice", (("C7", "square"), ("enter", "alone stays")))


def _next_turn_end(play: TacticalPlay, who: str) -> Ending:
    return Ending(who=who, edge="end", left=2 if play.fight.order.active == who else 1)


def _hold(play: TacticalPlay, holder: str, held: str, condition: str) -> None:
    ends = _next_turn_end(play, holder)
    play.detach(held, lambda effect: effect.name in holds.HOLDS and effect.source == holder)
    afflict(play, held, Effect(name=condition, source=holder, ends=ends))
    if play[held].has(condition):
        play.attach(holder, Effect(name=holds.GRAPPLING, vs=held, ends=ends, secret=True))


def grapple(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    _hold(play, attempt.actor, who, outcome.condition or "grabbed")
    play.announce(Grabbed(who, attempt.actor))


def let_go(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    holds.let_go(play, attempt.actor, who)
    play.end_effects(who, lambda each: each.name in holds.HOLDS and each.source == attempt.actor)


def grapple_reversed(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """The target chooses between grabbing the grappler and throwing it down."""
    fates = {"grabbed": "grabbed", "prone": "prone"}
    prompt = f"{play[who].name} chooses: {play[attempt.actor].name} is grabbed or prone"
    word = play.answers.next(_GRAB_OR_FALL, prompt, choices=tuple(fates))
    fate = find(word.text, fates) if word else "prone"
    if word and fate is None:
        raise unknown(word.text, "choice", fates)
    if fate == "grabbed":
        _hold(play, who, attempt.actor, "grabbed")
    else:
        afflict(play, attempt.actor, Effect(name="prone"))


def escape(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """End the holds of the one escaped from or, if it has none on record, those of no creature."""
    actor = play[attempt.actor]
    held = holds.holds_on(actor)
    makers = {unit.id for unit in play.everyone() if unit.is_creature and unit is not actor}
    ended = [effect for effect in held if effect.source == who]
    ended = ended or [effect for effect in held if effect.source not in makers] or held
    play.end_effects(actor.id, ended.__contains__)
    holds.let_go(play, who, actor.id)


def slip_away(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Offer the 5-foot Stride of a critical Escape."""
    actor, place = play[attempt.actor], attempt.words.get("to")
    if holds.holds_on(actor) or actor.has("prone"):
        return
    if place is None:
        word = play.answers.next(_SQUARE_OR_STAY, f"{actor.name} may Stride 5 feet, to")
        place = word.text if word else None
    if place:
        short_moves.stride(play, actor.id, short_moves.way_to(play, actor.id, place, FEET))


def shove(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Push the target `value` feet. With `then follow`, the shover goes as far after it."""
    direction = short_moves.away_from(play.fight, play[attempt.actor], play[who])
    feet, start = outcome.value or FEET, play[who].square or (0, 0)
    if play[who].has(UNTETHERED) and direction != (0, 0):
        float_along(play, who, direction, 2 * feet, "is pushed", forced=True)
        squares = squares_between(start, play[who].square or start)
    else:
        squares = short_moves.push(play, who, direction, feet // FEET)
    note_recoil(play, attempt.actor)
    if squares and "then" in attempt.words:
        short_moves.follow(play, attempt.actor, direction, squares)


def _weapon_to_disarm(play: TacticalPlay, who: str) -> str:
    names = holds.loosened(play[who]) or holds.weapons(play[who])
    return play.choose("Disarm: which weapon", "weapon", {slug(name): name for name in names})


def loosen_grip(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    name = _weapon_to_disarm(play, who)
    play.give(who, Effect(name=holds.LOOSE_GRIP + name, source=attempt.actor))


def knock_away(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    name = _weapon_to_disarm(play, who)
    play.detach(who, lambda effect: effect.name == holds.LOOSE_GRIP + name)
    play.give(who, Effect(name=holds.DROPPED + name, source=attempt.actor))


def regrip(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Pick up or regrip one weapon, if a Disarm has left any to."""
    if fumbled := {slug(effect.name): effect for effect in holds.fumbled(play[who])}:
        play.end_effects(
            who, play.choose("Interact: which weapon", "weapon", fumbled, by=who).__eq__
        )


def feint_backfires(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ends = _next_turn_end(play, attempt.actor)
    play.give(attempt.actor, Effect(name=holds.FEINTED, source=attempt.actor, vs=who, ends=ends))
