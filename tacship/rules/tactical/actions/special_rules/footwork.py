"""Step, Crawl, Tumble Through, Hide, Sneak, Take Cover and Raise a Shield."""

from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.kits.decks.plan import FEET, square_name
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics import hiding, short_moves
from tacship.rules.tactical.mechanics.movement import forbid_closed_doors
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import speed


def _destination(attempt: Attempt) -> str:
    if "to" not in attempt.words:
        raise Refusal(f"{attempt.action.name} to which square? Name it, or use the arrows")
    return attempt.words["to"]


def _need_speed_10(play: TacticalPlay, attempt: Attempt) -> None:
    if (speed(play.fight, play[attempt.actor]) or 0) < 2 * FEET:
        play.forbid(f"{attempt.action.name} takes a Speed of 10 feet")


def step(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    _need_speed_10(play, attempt)
    way = short_moves.way_to(play, who, _destination(attempt), FEET)
    short_moves.step(play, who, way)


def crawl(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    _need_speed_10(play, attempt)
    short_moves.stride(play, who, short_moves.way_to(play, who, _destination(attempt), FEET))


def plan_tumble(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Before the roll, show the way through, and refuse it if it is too long."""
    way = short_moves.way_through(play, attempt.actor, who, attempt.words.get("to"))
    forbid_closed_doors(play, attempt.actor, way)
    most = speed(play.fight, play[attempt.actor]) or 0
    if way.feet > most:
        end = square_name(way.squares[-1])
        play.forbid(f"Through {play[who].name} to {end} is {way.feet} ft, and its Speed is {most}")


def tumble(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    way = short_moves.way_through(play, attempt.actor, who, attempt.words.get("to"))
    short_moves.stride(play, attempt.actor, way)


def stumble(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    way = short_moves.way_through(play, attempt.actor, who, attempt.words.get("to"))
    short_moves.stop_before(play, attempt.actor, way, who)


def hide(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Make it hidden, unless it is undetected already."""
    if not play[who].hidden:
        stay_hidden(play, attempt, outcome, who)


def stay_hidden(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    play.change(who, hidden=False)
    play.detach(who, lambda effect: effect.name == "hidden")
    play.give(who, Effect(name="hidden"))
    hiding.start_hiding(play, who)


def sneak(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Move up to half Speed, to a square with cover. The players are not told where a foe went."""
    half = (speed(play.fight, play[who]) or 0) // 2 // FEET * FEET
    way = short_moves.way_to(play, who, _destination(attempt), half)
    was_undetected = play[who].hidden
    play.change(who, hidden=True)
    short_moves.stride(play, who, way)
    play.change(who, hidden=was_undetected)
    if foe := hiding.seen_by(play.fight, play[who]):
        end = square_name(way.squares[-1])
        play.forbid(f"Sneak: at {end} there is no cover or concealment from {foe.name}")


def go_undetected(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    play.hide(who)
    hiding.start_hiding(play, who)


def be_seen(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if play[who].has("invisible"):
        stay_hidden(play, attempt, outcome, who)
    else:
        play.reveal(who)


def raise_shield(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    bonus = {"ac": play.number(who, "shield-bonus")}
    ends = play.after_rounds(1, who)
    raised = Effect(name="shield raised", source=who, ends=ends)
    play.give(who, raised.but(bonus=bonus, bonus_type="circumstance"))
