"""What goes wrong inside a ship: disabled stations, fires and breaches."""

from collections.abc import Iterable

from tacship.core.dice.expressions import read_dice
from tacship.core.names import counted, listing
from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.grid.geometry import Square
from tacship.rules.void.mechanics.conditions import (
    BREACH,
    DISABLED,
    FIRE,
    VENTING,
    WRECKED,
    has_lost,
)
from tacship.rules.void.mechanics.damage import harm
from tacship.rules.void.mechanics.geometry import room_of
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit

_FIRE_ROUNDS = 10
_LOSSES = {
    "engines": "it is immobile",
    "shields": "its shields are down",
    "life-support": "everyone aboard is weightless",
}


def disable(play: VoidPlay, who: str, stations: Iterable[str], ends: Ending | None = None) -> None:
    before, stations = play[who], list(stations)
    if not stations:
        return
    for station in stations:
        play.attach(who, Effect(name=DISABLED, part=station, ends=ends))
    lost = (kind for kind in _LOSSES if has_lost(play[who], kind) and not has_lost(before, kind))
    upshot = listing((_LOSSES[kind] for kind in lost), "and")
    news = f"{listing(stations, 'and')} disabled" + f", so {upshot}" * bool(upshot)
    play.log(f"{play.called(who)}: {news}", "danger")


def reactivate(play: VoidPlay, who: str, stations: list[str]) -> None:
    mended = play.detach(who, lambda effect: effect.name == DISABLED and effect.part in stations)
    names = listing(dict.fromkeys(effect.part or "" for effect in mended), "and")
    news = f"{names} reactivated" if mended else "nothing there is disabled"
    news += ", but a wreck has no power" * play[who].has(WRECKED)
    play.log(f"{play.called(who)}: {news}", "good" if mended else "dim")


def _by_square(ship: Unit, name: str) -> dict[Square, Effect]:
    found = ((read_square(e.part or ""), e) for e in ship.effects if e.name == name)
    return {square: effect for square, effect in found if square}


def fires_aboard(ship: Unit) -> list[Square]:
    return list(_by_square(ship, FIRE))


def ignite(play: VoidPlay, who: str, square: Square) -> None:
    place = square_name(square)
    play.attach(who, Effect(name=FIRE, part=place, ends=play.after_rounds(_FIRE_ROUNDS)))
    play.light(who, square)
    play.log_aboard(who, square, f"fire at {place}", "danger")


def douse(play: VoidPlay, who: str, square: Square) -> None:
    play.light(who, square)
    for fire in play.detach(who, lambda e: (e.name, e.part) == (FIRE, square_name(square))):
        play.announce_end(who, fire)


def burn(play: VoidPlay, who: str) -> None:
    amount, _ = play.amount(f"{play[who].name} is in a fire", read_dice("1d6"), exact=True)
    harm(play, who, [(amount, "fire")])


def breaches(ship: Unit) -> dict[Square, int]:
    """How many holes there are at each square."""
    return {square: effect.value or 1 for square, effect in _by_square(ship, BREACH).items()}


def _room(ship: Unit, square: Square) -> frozenset[Square]:
    return room_of(ship.plan, square)


def air_left(ship: Unit, square: Square) -> int | None:
    """Rounds of air in the room that a square is in, or None if it is not breached."""
    holed = [at for at in breaches(ship) if square in _room(ship, at)]
    if not holed:
        return None
    venting = (e.ends for at, e in _by_square(ship, VENTING).items() if at in _room(ship, holed[0]))
    return next((ends.left for ends in venting if ends), 0)


def breach(play: VoidPlay, who: str, square: Square, holes: int = 1) -> None:
    ship, place = play[who], square_name(square)
    if air_left(ship, square) is None:
        ends = play.after_rounds(len(_room(ship, square)))
        play.attach(who, Effect(name=VENTING, part=place, ends=ends))
    play.attach(who, Effect(name=BREACH, part=place, value=breaches(ship).get(square, 0) + holes))
    play.light(who, square)
    air = counted(air_left(play[who], square) or 0, "round")
    torn = "a breach" if holes == 1 else f"{holes} breaches"
    play.log_aboard(who, square, f"{torn} at {place}, with {air} of air in that room", "danger")


def seal(play: VoidPlay, who: str, square: Square, holes: int = 1) -> None:
    place, left = square_name(square), breaches(play[who])[square] - holes
    play.detach(who, lambda effect: (effect.name, effect.part) == (BREACH, place))
    if left:
        play.attach(who, Effect(name=BREACH, part=place, value=left))
    ship = play[who]
    tight = [e for at, e in _by_square(ship, VENTING).items() if air_left(ship, at) is None]
    play.detach(who, tight.__contains__)
    play.light(who, square)
    others = f", {left} left" if left else ""
    play.log_aboard(who, square, f"a breach at {place} is closed{others}", "good")
