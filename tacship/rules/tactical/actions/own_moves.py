"""The move that an action gives its user, as in a charge."""

from collections.abc import Callable

from tacship.core import limits
from tacship.core.commands.answers import Expected
from tacship.core.commands.words import find, read_number
from tacship.core.names import counted
from tacship.core.secrets import GM_ONLY
from tacship.kits.decks.destinations import goals
from tacship.kits.decks.plan import FEET, read_square
from tacship.kits.decks.spaces import feet_apart, space_on
from tacship.kits.decks.walking import Walk
from tacship.kits.grid.geometry import Square
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import SPEEDS
from tacship.rules.tactical.mechanics import short_moves
from tacship.rules.tactical.mechanics.events import Boosted
from tacship.rules.tactical.mechanics.grid import on_one_deck
from tacship.rules.tactical.mechanics.hiding import stop_hiding
from tacship.rules.tactical.mechanics.movement import fly, stuck
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import zones_to
from tacship.rules.tactical.mechanics.routes import no_room, route
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import Unit

_STAY = "stay"


def move_user(play: TacticalPlay, attempt: Attempt, how_far: int | str) -> None:
    """Ask where the user goes. With no answer it closes on its target, if it has yet to attack."""
    mover = attempt.source(play.fight)
    most = _allowance(play, attempt, mover, how_far)
    attempt.movement_left = 0
    cause = stuck(play.fight, mover)
    if mover.in_space and mover.has("inoperable"):
        cause = "inoperable"
    if cause and not play.anyway:
        play.log(f"{play.called(mover.id)} is {cause}, and stays where it is", "dim")
        return
    closes = attempt.targets and not attempt.has_struck and not attempt.action.area
    target = play[attempt.targets[0]] if closes else None
    if most is None:
        play.log(f"{GM_ONLY}{mover.name} has no Speed on file: move it yourself", "accent")
    elif most and mover.in_space:
        attempt.movement_left = most - _fly(play, attempt, most, target)
        if how_far in SPEEDS:
            play.announce(Boosted(mover.id))
    elif most and mover.square:
        attempt.movement_left = most - _walk(play, attempt, most, target, how_far == "step")


def _allowance(play: TacticalPlay, attempt: Attempt, mover: Unit, how_far: int | str) -> int | None:
    if isinstance(how_far, int):
        return how_far
    if how_far == "rest":
        return attempt.movement_left
    if how_far == "step":
        return 1 if mover.in_space else FEET
    whole = speed(play.fight, mover)
    return None if whole is None else int(whole * SPEEDS[how_far])


def _ask(
    play: TacticalPlay, prompt: str, hint: str, is_answer: Callable[[str], object]
) -> str | None:
    """Take the next word of the line if it says where, and otherwise ask."""
    typed = play.answers.typed
    if typed and (typed[0].keyword == _STAY or is_answer(typed[0].text)):
        return typed.popleft().text
    # The rest of the line is for the rolls, so whoever typed it means the usual move.
    if typed:
        return None
    expected = Expected("choice", (("enter", hint), (_STAY, "does not move")), "")
    return (play.answers.reply(expected, prompt, lambda: f"Enter: {hint}") or "").strip() or None


def _fly(play: TacticalPlay, attempt: Attempt, most: int, target: Unit | None) -> int:
    """Fly along its heading, or for a hazard either way. Return how many zones it went."""
    ship = attempt.source(play.fight)
    forward, least = (1, -most) if ship.kind == "hazard" else (ship.forward, 0)
    usual = 0
    if target and target.in_space:
        usual = max(least, min(zones_to(play.fight, ship, target) * forward, most))
    way = "up" if forward > 0 else "down"
    prompt = f"{attempt.action.name}: how many zones {way}, up to {most}"
    answer = _ask(play, prompt, counted(usual, "zone"), lambda _: False)
    zones = usual
    if answer is not None and answer.lower() == _STAY:
        zones = 0
    elif answer is not None:
        zones = read_number(answer, "a move", -limits.DISTANCE, limits.DISTANCE)
    if not least <= zones <= most:
        play.forbid(f"{ship.name} can move {counted(most, 'zone')} {way}")
    fly(play, ship.id, zones * forward)
    return min(abs(zones), most)


def _walk(
    play: TacticalPlay, attempt: Attempt, most: int, target: Unit | None, is_step: bool
) -> int:
    """Stride or Step to a square, or beside someone. Return how many feet it went."""
    fight, mover = play.fight, play[attempt.actor]
    if target and not on_one_deck(mover, target):
        target = None
    prompt = f"{attempt.action.name}: where to, up to {most} ft"
    answer = _ask(play, prompt, f"toward {target.name}" if target else "stays", read_square)
    if answer is None:
        way = _toward(play, mover, target, most) if target else None
    elif answer.lower() == _STAY:
        way = None
    else:
        names = play.names(lambda unit: unit.id != mover.id and on_one_deck(mover, unit))
        name = None if read_square(answer) else find(answer, goals(fight, mover))
        if name in names:
            way = _toward(play, mover, play[names[name]], most)
        else:
            way = short_moves.way_to(play, mover.id, answer, most)
    if way is None:
        return 0
    stop_hiding(play, mover.id)
    (short_moves.step if is_step else short_moves.stride)(play, mover.id, way)
    return min(way.feet, most)


def _toward(play: TacticalPlay, mover: Unit, other: Unit, most: int) -> Walk | None:
    """Return as much of the walk to the other's side as it can make."""
    fight = play.fight
    deck, taken, theirs = fight.vessel(mover).deck, no_room(fight, mover), fight.space(other)

    def is_beside(at: Square) -> bool:
        return at not in taken and feet_apart(space_on(deck, at, mover.across), theirs) <= FEET

    way = route(fight, mover, is_beside)
    end = None
    for at, feet in zip(way.squares, way.feet_so_far, strict=False) if way else ():
        if feet > most or at in deck.shut:
            break
        if at not in taken:
            end = at
    return route(fight, mover, end.__eq__) if end else None
