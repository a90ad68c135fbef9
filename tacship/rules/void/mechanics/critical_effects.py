"""Critical effects: when a ship suffers one, and what each of the five does."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from typing import TypeVar

from tacship.core.commands.answers import Mode
from tacship.core.commands.player_questions import all_unseen, seen_as
from tacship.core.commands.words import Word, find
from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal, unknown
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import ENEMY, PARTY
from tacship.kits.d20.rolls import is_d20_result
from tacship.kits.decks.plan import FEET, FLOOR, read_square, square_name
from tacship.kits.decks.positions import find_place, resolve_station_name
from tacship.kits.decks.stations import MOUNT
from tacship.kits.grid.geometry import Square, squares_between
from tacship.rules.void.content import CRITICAL_EFFECTS
from tacship.rules.void.mechanics.checks import roll_save
from tacship.rules.void.mechanics.damage import deal_damage
from tacship.rules.void.mechanics.fires_and_breaches import breach, disable, ignite
from tacship.rules.void.mechanics.geometry import along_the_hull
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import WRECKED
from tacship.rules.void.state.fight import Unit

T = TypeVar("T")

_IMPACT_FEET, _IMPACT_DC = 30, 15
_MOST_FIRES = 100
#: Stands in for the next turn of someone whose crew rolls as one.
_A_ROUND = Ending(edge="end", left=2)


def _at_random(play: VoidPlay, label: str, options: Sequence[T]) -> T:
    if len(options) == 1:
        return options[0]
    return options[play.roll(Dice(((1, len(options)),)), label) - 1]


def _typed_name(play: VoidPlay, floor: Container[Square | None] = ()) -> str | None:
    """Take a name typed in place of a random pick. It is never asked for, to keep play moving."""
    typed = play.answers.typed
    if not typed or typed[0].text[:1].isdecimal():
        return None
    # Where a place is wanted, n3 is a square and not a die.
    if is_d20_result(typed[0]) and read_square(typed[0].text) not in floor:
        return None
    return typed.popleft().text


def _pick_square(play: VoidPlay, ship: Unit, label: str, squares: Sequence[Square]) -> Square:
    typed = _typed_name(play, {*ship.deck.floor})
    return find_place(ship, typed) if typed else _at_random(play, label, squares)


def _breach(play: VoidPlay, who: str, side: str) -> None:
    ship = play[who]
    if holes := play.rolled("How many breaches", "1d3", side):
        hull = along_the_hull(ship.deck) or list(ship.deck.floor)
        breach(play, who, _pick_square(play, ship, "Where the hull tears", hull), holes)


def disable_some(
    play: VoidPlay, who: str, side: str, dice: str, ends: Ending | None = None
) -> None:
    ship = play[who]
    working = [station.id for station in ship.stations if not ship.is_down(station)]
    chosen = []
    for _ in range(min(play.rolled("How many stations", dice, side), len(working))):
        if typed := _typed_name(play):
            station = find(resolve_station_name(ship, typed, working), working)
        else:
            station = _at_random(play, "Which station", working)
        if station is None:
            raise unknown(typed or "", "working station", working)
        working.remove(station)
        chosen.append(station)
    disable(play, who, chosen, ends)


def start_fires(play: VoidPlay, who: str, side: str, number: int | None = None) -> None:
    ship = play[who]
    number = number or play.rolled("How many fires", "1d3+1", side)
    equipment = {station.square for station in ship.stations}
    bare = [at for at, mark in ship.deck.floor.items() if mark in (FLOOR, MOUNT)]
    for _ in range(min(number, _MOST_FIRES)):
        taken = {*equipment, *play[who].fires}
        if clear := [square for square in bare if square not in taken]:
            square = _pick_square(play, ship, "Where a fire starts", clear)
            play.forbid(f"{square_name(square)} holds equipment" if square in equipment else None)
            ignite(play, who, square)


def _hinder(play: VoidPlay, who: str, _side: str) -> None:
    play.attach(who, Effect(name="hindered", ends=play.fight.after_next_phase))
    play.log(f"{play.called(who)} is at half speed through the next Starship Phase", "warning")


def _impact(play: VoidPlay, who: str, side: str) -> None:
    ship = play[who]
    point = _pick_square(play, ship, "Where the impact falls", list(ship.deck.floor))
    area = {at for at in ship.deck.floor if squares_between(at, point) * FEET <= _IMPACT_FEET}
    caught = [unit.id for unit in play.fight.creatures_aboard(ship) if unit.square in area]
    play.highlight(who, *area)
    missed = "" if caught else ", near no one"
    play.log_aboard(who, point, f"impact at {square_name(point)}{missed}", "danger")
    with play.answers.at_once():
        saves = {each: roll_save(play, each, "con", _IMPACT_DC) for each in caught}
    with play.answers.in_secret(all_unseen(play, caught)):
        amount = play.rolled("Impact damage", "3d6", side) if saves else 0
    for each, roll in saves.items():
        deal_damage(play, each, [(amount // 2 if roll.passed else amount, "thunder")])
        if not roll.passed and not play[each].out:
            _knock_down(play, each, stunned=roll.margin <= -10)


def _knock_down(play: VoidPlay, who: str, *, stunned: bool) -> None:
    play.attach(who, Effect(name="prone"))
    if stunned:
        # Its next turn is not the one that it may be in the middle of.
        turns = 2 if play.fight.order.active == who else 1
        own = Ending(who=who, edge="end", left=turns)
        play.attach(who, Effect(name="stunned", ends=own if play[who].takes_turns else _A_ROUND))
    play.log(f"{play.called(who)} is knocked prone{' and stunned' if stunned else ''}", "warning")


#: Each takes the ship that suffers it, and the side that rolls its dice.
EFFECTS: dict[str, Callable[[VoidPlay, str, str], None]] = {
    "breach": _breach,
    "disrupt": partial(disable_some, dice="1d3"),
    "fire": start_fires,
    "hinder": _hinder,
    "impact": _impact,
}
#: These harm only the creatures aboard.
_ON_THE_CREW = ("breach", "fire", "impact")
CHOICES = (*EFFECTS, "random", "none")


def take_answers(play: VoidPlay, words: Iterable[Word]) -> None:
    """Queue the last words of a line as answers, but keep each critical effect's own apart."""
    for word in words:
        if word.keyword in CHOICES:
            play.named_effects.append([word])
        elif play.named_effects:
            play.named_effects[-1].append(word)
        else:
            play.answers.typed.append(word)


def refuse_named_effect(play: VoidPlay, reason: str) -> None:
    """Refuse a line that names a critical effect, when nothing in it could bring one."""
    if play.named_effects:
        raise Refusal(f"'{play.named_effects[0][0].text}' is a critical effect. {reason}")


def suffer(play: VoidPlay, who: str, *, attacked: bool = True) -> None:
    """Give a ship a critical effect. With no attacker to choose it, a script rolls for one.

    So does the app, whenever it rolls for the side that would choose.
    """
    side = PARTY if attacked and play[who].side != PARTY else ENEMY
    if play.named_effects:
        with play.answers.given(play.named_effects.popleft()):
            _choose_effect(play, who, side)
        return
    unchosen = not attacked and play.answers.mode is Mode.SCRIPT
    if (unchosen or play.fight.table.app_rolls_for(side)) and not play.answers.typed:
        play.answers.typed.append(Word("random"))
    _choose_effect(play, who, side)


def _choose_effect(play: VoidPlay, who: str, side: str) -> None:
    prompt = f"Critical effect on {seen_as(play, who)}"
    deserted = not play.fight.creatures_aboard(play[who])
    hint = "Enter alone picks one at random"
    if deserted:
        hint += ". No crew is tracked aboard, so only disrupt and hinder will harm it"
    options = {choice: choice for choice in CHOICES}
    by = play.fight.us if side == PARTY else None
    about = {name: CRITICAL_EFFECTS[name].summary for name in EFFECTS}
    about |= {"random": "Roll for one of those.", "none": "Spare the ship."}
    name = play.choose(
        prompt, "critical effect", options, hint, default="random", by=by, about=about
    )
    name = _at_random(play, "Which effect", list(EFFECTS)) if name == "random" else name
    if name in EFFECTS:
        play.update(stricken=(*play.fight.stricken, who) if play.fight.underway else ())
        play.log(f"{play.called(who)} suffers a critical effect: {name.title()}", "danger")
        EFFECTS[name](play, who, side)
        if deserted and name in _ON_THE_CREW:
            news = f"{name.title()} does nothing to {play[who].name}: no crew is tracked aboard"
            play.log(f"{GM_ONLY}{news}", "warning")


def _why_no_effect(play: VoidPlay, ship: Unit, through: int, *, critical: bool) -> str | None:
    """Why a hit brings no critical effect. With a wreck or no threshold, the GM must name one."""
    threshold = ship.sheet.on_file("threshold")
    if ship.id in play.fight.stricken:
        return "it has had one this turn"
    if ship.has(WRECKED) or (threshold is None and not critical):
        return None if play.named_effects else "none is named"
    if critical or through > (threshold or 0):
        return None
    return f"{through} to HP is not above its threshold of {threshold}"


def check_for_effect(
    play: VoidPlay, who: str, through: int, *, critical: bool = False, attacked: bool = True
) -> None:
    """Give a ship any critical effect that a hit brings. `through` is the damage to its HP."""
    ship = play[who]
    if not ship.is_ship or ship.out:
        return
    reason = _why_no_effect(play, ship, through, critical=critical)
    if reason is None:
        suffer(play, who, attacked=attacked)
    elif play.named_effects:
        play.log(f"{GM_ONLY}No critical effect on {ship.name}: {reason}", "dim")
