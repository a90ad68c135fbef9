"""Special rules that mend a ship: its stations, fires, breaches, hull and shields."""

from collections.abc import Iterable

from tacship.core.dice.expressions import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.kits.decks.plan import FEET, square_name
from tacship.kits.grid.geometry import Square, squares_between
from tacship.kits.shields import restore_hp, restore_shields
from tacship.rules.void.actions.attempt import Attempt, SpecialRule
from tacship.rules.void.mechanics import damage, fires_and_breaches
from tacship.rules.void.mechanics.checks import ability_modifier
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import DISABLED, WRECKED
from tacship.rules.void.state.fight import VOID_FEET, VoidFight

#: How much easier a repair is for the minutes given to it.
EASED_BY_MINUTES = {0: 0, 1: 5, 10: 10, 60: 15}
_HOUR_ROUNDS = 600


def _aim_at_square(
    fight: VoidFight, attempt: Attempt, squares: Iterable[Square], what: str, reach: int
) -> str | None:
    """Aim at the nearest square, unless one was named. Return why it is out of reach, if so."""
    actor, squares = fight[attempt.actor], list(squares)

    def away(square: Square) -> int:
        return squares_between(square, actor.square) if actor.is_creature and actor.square else 0

    if attempt.square and attempt.square not in squares:
        return f"There is no {what} at {square_name(attempt.square)}"
    if not squares:
        return f"There is no {what}"
    attempt.square = attempt.square or min(squares, key=lambda at: (away(at), at != actor.square))
    if (distance := away(attempt.square)) > reach:
        return f"The {what} at {square_name(attempt.square)} is {distance * FEET} ft away"
    return None


def _cannot_reactivate(fight: VoidFight, attempt: Attempt) -> str | None:
    ship = fight[attempt.ship]
    disabled = {s.square: s for s in ship.stations if s.square and ship.has(DISABLED, s.id)}
    reason = _aim_at_square(fight, attempt, disabled, "disabled station", 0)
    powered = attempt.square in disabled and disabled[attempt.square].emergency
    return "A wreck has no power" if ship.has(WRECKED) and not powered else reason


def _reactivate(play: VoidPlay, attempt: Attempt) -> None:
    stations = [s.id for s in play[attempt.ship].stations if s.square == attempt.square]
    fires_and_breaches.reactivate(play, attempt.ship, stations)


def _cannot_extinguish(fight: VoidFight, attempt: Attempt) -> str | None:
    return _aim_at_square(fight, attempt, fight[attempt.ship].fires, "fire", 1)


def _extinguish(play: VoidPlay, attempt: Attempt) -> None:
    if attempt.square not in play[attempt.ship].fires:
        raise Refusal("There is no fire to put out")
    fires_and_breaches.douse(play, attempt.ship, attempt.square)


def _too_slow(fight: VoidFight, attempt: Attempt) -> str | None:
    return "A minute is ten rounds" if attempt.minutes and fight.underway else None


def _cannot_patch(fight: VoidFight, attempt: Attempt) -> str | None:
    ship = fight[attempt.ship]
    reason = _aim_at_square(fight, attempt, ship.breaches, "breach", 1)
    feet, speed = ship.flown * VOID_FEET, ship.sheet.speed
    if not reason and fight.underway and speed is not None and feet * 2 > speed:
        return f"{ship.name} flew {feet} ft, which is more than half its speed"
    return reason or _too_slow(fight, attempt)


def _patch(play: VoidPlay, attempt: Attempt) -> None:
    if attempt.square not in play[attempt.ship].breaches:
        raise Refusal("There is no breach to patch")
    fires_and_breaches.seal(play, attempt.ship, attempt.square)


def _cannot_repair(fight: VoidFight, attempt: Attempt) -> str | None:
    ship = fight[attempt.ship]
    undamaged = ship.hp == ship.sheet.hp and not ship.taken
    reason = f"{ship.name} is not damaged" if undamaged else _too_slow(fight, attempt)
    return damage.cannot_heal(ship) or reason


def _repair(play: VoidPlay, attempt: Attempt) -> None:
    repair_hull(play, attempt.actor, attempt.ship)


def repair_hull(play: VoidPlay, who: str, ship: str) -> None:
    skill = ability_modifier(play.fight, play[who], "int")._replace(modifiers=())

    def dice() -> Dice:
        return read_dice("1d10").plus(play.known(skill, "type the amount, or "))

    amount, _ = play.amount(
        "HP repaired",
        dice if skill.total is None else dice(),
        "1d10 + Int",
        side=play[who].side,
        by=who,
    )
    restore_hp(play, ship, max(amount, 1))
    damage.check_hp(play, ship)


def _fail_repair(play: VoidPlay, attempt: Attempt) -> None:
    play.attach(attempt.ship, Effect(name="unrepairable", ends=play.after_rounds(_HOUR_ROUNDS)))
    square = play[attempt.actor].square
    play.log_aboard(attempt.ship, square, "no HP can be regained for an hour", "warning")


def _cannot_reinforce(fight: VoidFight, attempt: Attempt) -> str | None:
    ship = fight[attempt.ship]
    return damage.cannot_raise_shields(ship) or (
        "SP are full" if ship.sp == ship.sheet.sp else None
    )


def _reinforce(play: VoidPlay, attempt: Attempt) -> None:
    restore_shields(play, attempt.ship, play.number(attempt.ship, "regen"))


RULES = {
    "reactivate": SpecialRule(_reactivate, _cannot_reactivate),
    "extinguish": SpecialRule(_extinguish, _cannot_extinguish),
    "patch": SpecialRule(_patch, _cannot_patch),
    "repair": SpecialRule(_repair, _cannot_repair, _fail_repair),
    "reinforce": SpecialRule(_reinforce, _cannot_reinforce),
}
