"""Where a `move` on deck is to: reading it, checking it, and picking a square by arrows."""

from abc import abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence

from tacship.core.commands.line_edits import forbid_too_far
from tacship.core.commands.options import Choice, Option, Pick
from tacship.core.commands.words import Words, joined, name_length, split
from tacship.core.errors import Refusal
from tacship.core.names import listing, matching, slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import PARTY, F
from tacship.kits.decks.plan import Deck, feet_between, read_square, square_name
from tacship.kits.decks.positions import (
    AnyDeckPlay,
    DeckCombatant,
    DeckFight,
    P,
    find_place,
    places,
    resolve_station_name,
)
from tacship.kits.decks.spaces import space_on
from tacship.kits.decks.views import LitSquare
from tacship.kits.decks.walking import Walk
from tacship.kits.grid.geometry import Block, Square

#: The key of the option to walk.
WALK = "walk"

#: A square, and whether to stop beside it instead of in it.
Goal = tuple[Square, bool]
#: Finds the cheapest walk that ends on a square which passes a test.
Router = Callable[[Callable[[Square], bool]], Walk | None]


class WalkOption(Option[F, P]):
    """Walking, as one of a creature's options. A rule set says what stops it and what it costs."""

    key, name = WALK, "Move"

    @property
    def choices(self) -> Mapping[str, Choice]:
        return {"place": Choice(None, required=True)}

    @property
    def is_listed(self) -> bool:
        return False

    @property
    def opening(self) -> str:
        return f"{self.prefix}move"

    def perform(self, play: P, pick: Pick) -> None:
        self.walk(play, find_place(play.fight.vessel(play[self.who]), str(pick.choices["place"])))

    @abstractmethod
    def walk(self, play: P, goal: Square) -> None: ...


def goals(fight: DeckFight, walker: DeckCombatant) -> dict[str, Goal]:
    """Map the name of each place and combatant on the walker's deck to where it is."""
    ship = fight.vessel(walker)
    others = (other for other in fight.aboard(ship) if other.id != walker.id)
    named = {slug(other.name): (other.square, True) for other in others if other.square}
    return named | {place: (square, False) for place, square in places(ship).items()}


def read_goal(words: Words, ship: DeckCombatant, options: Mapping[str, Goal]) -> Goal:
    """Read the rest of the line as the name of one of the options, or as a square."""
    words.offer(options)
    typed = " ".join(word.text for word in [words.take("the place"), *words.rest()])
    if read_square(typed) is None and (
        found := matching(slug(resolve_station_name(ship, typed, options)), options)
    ):
        if len(found) > 1:
            raise Refusal(f"'{typed}' could be {' or '.join(found)}")
        return options[found[0]]
    return find_place(ship, typed), False


def find_way(
    play: AnyDeckPlay,
    walker: DeckCombatant,
    goal: Goal,
    others: Mapping[Square, DeckCombatant],
    route: Router,
) -> Walk:
    """Return the walk to a goal, and highlight it. It cannot end in the squares of `others`."""
    (square, beside), ship = goal, play.fight.vessel(walker)
    deck = ship.deck
    play.lit.append(LitSquare(square))
    if beside:
        way = route(_beside(play.fight, walker, square, others))
    else:
        play.forbid(f"{others[square].name} is in that square" if square in others else None)
        way = _way_to(deck, walker, square, route) if square in deck.floor else None
    if way is None:
        if square not in deck.floor:
            raise Refusal(f"{square_name(square)} is a wall, or outside the ship")
        play.forbid(f"There is no way through to {square_name(square)}{_locks(deck)}")
        way = Walk((square,), feet_between(walker.square or square, square), 0)
    if not way.squares:
        raise Refusal(f"{walker.name} is there already")
    end = space_on(deck, way.squares[-1], walker.across)
    play.lit.extend(map(LitSquare, (*way.squares, *end.squares())))
    if walker.side == PARTY:
        _warn_of_undetected(play, walker, {*way.squares, *end.squares()})
    return way


def _warn_of_undetected(play: AnyDeckPlay, walker: DeckCombatant, squares: set[Square]) -> None:
    """What comes of walking into someone unseen is for the GM to say."""
    fight = play.fight
    for unit in fight.aboard(fight.vessel(walker)):
        is_lurking = unit.hidden and unit.is_creature and unit.side != PARTY
        if is_lurking and (met := squares.intersection(fight.space(unit).squares())):
            where = f"{square_name(min(met))}, in {walker.name}'s way"
            play.log(f"{GM_ONLY}{unit.name} is undetected at {where}", "warning")
            play.needs_gm = True


def _beside(
    fight: DeckFight, walker: DeckCombatant, square: Square, taken: Container[Square]
) -> Callable[[Square], bool]:
    """Return a test for the free squares next to whatever is on `square`."""
    ship = fight.vessel(walker)
    there = (other for other in fight.aboard(ship) if other.square == square)
    goal = Block.holding([Block.at(square), *(fight.space(u) for u in there if u is not walker)])
    deck, across = ship.deck, walker.across
    near = set(goal.grown(across).squares())
    return lambda at: at in near and at not in taken and space_on(deck, at, across).gap(goal) == 1


def _way_to(deck: Deck, walker: DeckCombatant, goal: Square, route: Router) -> Walk | None:
    """A large creature has arrived as soon as it fills the space that it would have on `goal`."""
    if walker.across == 1:
        return route(goal.__eq__)
    space = space_on(deck, goal, walker.across)
    squares = set(space.squares())
    way = route(lambda at: at in squares and space_on(deck, at, walker.across) == space)
    if way is None or walker.square == goal:
        return way
    return way._replace(squares=(*way.squares[:-1], goal), feet_so_far=way.feet_so_far or (0,))


def _locks(deck: Deck) -> str:
    names = [square_name(square) for square in sorted(deck.locked)]
    return f". Locked: {listing(names)}" if names else ""


def forbid_long_walk(
    play: AnyDeckPlay, reason: str, who: str, in_reach: Sequence[Square], taken: Container[Square]
) -> None:
    """Forbid a walk for its length. Offer to stop at the last square in reach that is not taken."""
    stop = next((square_name(at) for at in reversed(in_reach) if at not in taken), None)
    if stop is None:
        play.forbid(reason)
    else:
        forbid_too_far(play, reason, who, stop, f"move {stop}")


def arrival_words(ship: DeckCombatant, square: Square) -> str:
    station = ship.station_at(square)
    return f"the {station.id}" if station else square_name(square)


def named_before(fight: DeckFight, head: str) -> str | None:
    """Return the id of the combatant that a line starts with, as in `vex: `, if any."""
    names = {slug(unit.name): unit.id for unit in fight.combatants.values()}
    words = split(head)
    if not words:
        return None
    found = matching(slug(joined(words[: name_length(words, names)]).text), names)
    return names[found[0]] if found else None


def square_after_arrow(start: Square, dx: int, dy: int, size: tuple[int, int]) -> str:
    """The name of the square that an arrow leads to, on a map of this size."""
    x, y = min(max(start[0] + dx, 0), size[0] - 1), min(max(start[1] + dy, 0), size[1] - 1)
    return square_name((x, y))


def steer_on_deck(fight: DeckFight, walker: DeckCombatant, typed: str, dx: int, dy: int) -> str:
    """Name the square that an arrow key leads to from the typed one, or from the walker's."""
    plan = fight.vessel(walker).deck
    start = read_square(typed) or walker.square or (0, 0)
    return square_after_arrow(start, dx, dy, (plan.width, len(plan.rows)))
