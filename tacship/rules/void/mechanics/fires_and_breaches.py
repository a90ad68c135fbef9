"""What goes wrong inside a ship: disabled stations, fires and breaches."""

from collections.abc import Iterable

from tacship.core.names import counted, listing
from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.hull import room_of
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Square
from tacship.rules.void.mechanics.damage import deal_damage
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import BREACH, DISABLED, FIRE, VENTING, WRECKED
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
    lost = (kind for kind in _LOSSES if play[who].has_lost(kind) and not before.has_lost(kind))
    upshot = listing((_LOSSES[kind] for kind in lost), "and")
    news = f"{listing(stations, 'and')} disabled" + (f", so {upshot}" if upshot else "")
    play.log(f"{play.called(who)}: {news}", "danger")


def reactivate(play: VoidPlay, who: str, stations: list[str]) -> None:
    mended = play.detach(who, lambda effect: effect.name == DISABLED and effect.part in stations)
    names = listing(dict.fromkeys(effect.part or "" for effect in mended), "and")
    news = f"{names} reactivated" if mended else "nothing there is disabled"
    news += ", but a wreck has no power" if play[who].has(WRECKED) else ""
    play.log(f"{play.called(who)}: {news}", "good" if mended else "dim")


def ignite(play: VoidPlay, who: str, square: Square) -> None:
    place = square_name(square)
    play.attach(who, Effect(name=FIRE, part=place, ends=play.after_rounds(_FIRE_ROUNDS)))
    play.highlight(who, square)
    play.log_aboard(who, square, f"fire at {place}", "danger")


def douse(play: VoidPlay, who: str, square: Square) -> None:
    play.highlight(who, square)
    for fire in play.detach(who, lambda e: (e.name, e.part) == (FIRE, square_name(square))):
        play.announce_end(who, fire)


def burn(play: VoidPlay, who: str) -> None:
    amount = play.rolled(f"{play[who].name} is in a fire", "1d6", play[who].side, who)
    deal_damage(play, who, [(amount, "fire")])


def air_left(ship: Unit, square: Square) -> int | None:
    """Rounds of air in the room that a square is in, or None if it is not breached."""
    rooms = (room_of(ship.plan, at) for at in ship.breaches)
    room = next((room for room in rooms if square in room), None)
    if room is None:
        return None
    venting = (e.ends for at, e in ship.effects_by_square(VENTING).items() if at in room)
    return next((ends.left for ends in venting if ends), 0)


def breach(play: VoidPlay, who: str, square: Square, holes: int = 1) -> None:
    ship, place = play[who], square_name(square)
    if air_left(ship, square) is None:
        ends = play.after_rounds(len(room_of(ship.plan, square)))
        play.attach(who, Effect(name=VENTING, part=place, ends=ends))
    play.attach(who, Effect(name=BREACH, part=place, value=ship.breaches.get(square, 0) + holes))
    play.highlight(who, square)
    air = counted(air_left(play[who], square) or 0, "round")
    torn = "a breach" if holes == 1 else f"{holes} breaches"
    play.log_aboard(who, square, f"{torn} at {place}, with {air} of air in that room", "danger")


def seal(play: VoidPlay, who: str, square: Square, holes: int = 1) -> None:
    place, left = square_name(square), play[who].breaches[square] - holes
    play.detach(who, lambda effect: (effect.name, effect.part) == (BREACH, place))
    if left:
        play.attach(who, Effect(name=BREACH, part=place, value=left))
    ship = play[who]
    tight = [e for at, e in ship.effects_by_square(VENTING).items() if air_left(ship, at) is None]
    play.detach(who, lambda effect: effect in tight)
    play.highlight(who, square)
    others = f", {left} left" if left else ""
    play.log_aboard(who, square, f"a breach at {place} is closed{others}", "good")
