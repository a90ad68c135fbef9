"""The GM's pencil on a combatant: damage, conditions, stations, fires and breaches."""

from collections.abc import Callable, Collection

from tacship.core.commands.targets import maybe_who, refuse_name_or_total, who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.amounts import helped, read_amount, read_harm, read_victims
from tacship.core.gm_commands.conditions import give_condition, read_effect, read_held, read_terms
from tacship.kits.decks.commands import read_stations
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.decks.positions import find_place, places
from tacship.kits.grid.geometry import Square
from tacship.rules.void.content import CONDITIONS
from tacship.rules.void.content.notation import DAMAGE_TYPES
from tacship.rules.void.mechanics import critical_effects, fires_and_breaches, flight
from tacship.rules.void.mechanics import damage as harming
from tacship.rules.void.mechanics.checks import STATISTICS, save
from tacship.rules.void.mechanics.conditions import COURSE, DYING, RESERVED, WRECKED
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, is_tangible
from tacship.rules.void.state.sheet import ABILITIES

#: `fire` after an amount is its type. The effect comes after the type.
_AFTER_AMOUNT = ("save", *(word for word in critical_effects.CHOICES if word not in DAMAGE_TYPES))


def _is_ship(unit: Unit) -> bool:
    return unit.is_ship


def damage(play: VoidPlay, words: Words) -> None:
    shares = read_victims(play, words, is_tangible, (*DAMAGE_TYPES, "crit", *_AFTER_AMOUNT))
    parts, flags = read_harm(play, words, DAMAGE_TYPES, ("crit",), _AFTER_AMOUNT)
    ability = words.one_of("ability", ABILITIES) if words.keyword("save") else None
    dc = 0
    if ability:
        words.option("dc")
        dc = words.number("the DC")
    words.offer(critical_effects.EFFECTS)
    critical_effects.take_answers(play, words.rest())
    if not any(play[target].is_ship for target in shares):
        critical_effects.refuse_named_effect(play, "Only a ship suffers one")
    for target, share in shares.items():
        saved = ability and save(play, target, ability, dc).passed
        scaled = harming.scaled(parts, share / 2 if saved else share)
        critical_effects.strike(play, target, scaled, critical="crit" in flags)


def heal(play: VoidPlay, words: Words) -> None:
    harming.heal(play, helped(play, words, is_tangible), read_amount(play, words, "Healing"))


def shields(play: VoidPlay, words: Words) -> None:
    harming.raise_shields(play, helped(play, words, _is_ship), read_amount(play, words, "Shields"))


def critical(play: VoidPlay, words: Words) -> None:
    ship = who(play, words, "ship", _is_ship)
    words.offer(critical_effects.EFFECTS)
    play.answers.typed.extend(words.rest())
    critical_effects.suffer(play, ship)


def crash(play: VoidPlay, words: Words) -> None:
    ship, word = who(play, words, "ship", _is_ship), words.peek()
    named = word is None or word.keyword not in ("feet", *critical_effects.CHOICES)
    refuse_name_or_total(play, words, play.names(lambda unit: unit.position))
    other = maybe_who(play, words, lambda u: u.position and u.id != ship) if named else None
    feet = words.number("feet", 0) if words.option("feet") else None
    critical_effects.take_answers(play, words.rest())
    flight.crash(play, ship, other, feet)


def _read_ship(play: VoidPlay, words: Words) -> Unit:
    """Ours, unless a ship's name comes before the places."""
    word = words.peek()
    named = word is not None and words.peek(1) is not None and not read_square(word.text)
    return play[(named and maybe_who(play, words, _is_ship)) or play.fight.us]


def _start(play: VoidPlay, words: Words, begin: Callable[[VoidPlay, str, Square], None]) -> None:
    ship = _read_ship(play, words)
    words.offer(places(ship))
    for word in [words.take("the place"), *words.rest()]:
        begin(play, ship.id, find_place(ship, word.text))


def _read_marked(words: Words, ship: Unit, marked: Collection[Square], what: str) -> list[Square]:
    words.offer(square_name(square).lower() for square in marked)
    if not marked:
        raise Refusal(f"{ship.name} has no {what}")
    if words.keyword("all"):
        return list(marked)
    squares = [find_place(ship, word.text) for word in [words.take("the place"), *words.rest()]]
    for square in squares:
        if square not in marked:
            raise Refusal(f"There is no {what} at {square_name(square)}")
    return list(dict.fromkeys(squares))


def ignite(play: VoidPlay, words: Words) -> None:
    _start(play, words, fires_and_breaches.ignite)


def breach(play: VoidPlay, words: Words) -> None:
    _start(play, words, fires_and_breaches.breach)


def douse(play: VoidPlay, words: Words) -> None:
    ship = _read_ship(play, words)
    for square in _read_marked(words, ship, fires_and_breaches.fires_aboard(ship), "fire"):
        fires_and_breaches.douse(play, ship.id, square)


def seal(play: VoidPlay, words: Words) -> None:
    ship = _read_ship(play, words)
    holes = fires_and_breaches.breaches(ship)
    every = (word := words.peek()) is not None and word.keyword == "all"
    for square in _read_marked(words, ship, holes, "breach"):
        fires_and_breaches.seal(play, ship.id, square, holes[square] if every else 1)


def cond(play: VoidPlay, words: Words) -> None:
    target = play[who(play, words, "target")]
    effect = read_effect(play, words, target.id, CONDITIONS)
    name = effect.name
    if name in RESERVED:
        raise Refusal(f"The rules keep track of '{name}' themselves. Choose another name")
    if name == "stable" and target.has(DYING):
        harming.stabilize(play, target.id)
    else:
        give_condition(play, target.id, read_terms(play, words, effect, STATISTICS))


def clear(play: VoidPlay, words: Words) -> None:
    unit = play[who(play, words, "target")]
    kept = (COURSE, DYING, *[WRECKED] * (unit.hp == 0))
    name = read_held(
        words, unit, (e.name for e in unit.effects if not e.part and e.name not in kept)
    )
    ended = play.detach(unit.id, lambda effect: effect.name == name)
    play.announce_end(unit.id, ended[0])
    harming.check_hp(play, unit.id)


def break_(play: VoidPlay, words: Words) -> None:
    ship, stations = read_stations(play, words)
    ends = play.after_rounds(words.number("rounds", 1)) if words.option("rounds") else None
    fires_and_breaches.disable(play, ship, stations, ends)


def fix(play: VoidPlay, words: Words) -> None:
    fires_and_breaches.reactivate(play, *read_stations(play, words))
