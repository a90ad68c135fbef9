"""View models for the deck map, and the tokens on it."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from string import capwords
from typing import NamedTuple

from tacship.core.state.fight import PARTY
from tacship.core.views.models import Tone
from tacship.core.views.wording import side_tone
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight, places
from tacship.kits.grid.geometry import Block, Square

#: The signs of a named place, a hazard, someone who is down, and someone undetected.
PLACE, HAZARD, FALLEN, UNDETECTED = "◦", "✱", "†", "?"


class Token(NamedTuple):
    """Something on a square.

    A fixture is drawn as its sign, with its name where there is room. A combatant is drawn as a
    few letters of its name, and then any sign.
    """

    square: Square
    sign: str
    name: str
    tone: Tone
    who: str | None = None
    #: The other squares that a large creature takes up.
    body: tuple[Square, ...] = ()


class DeckMap(NamedTuple):
    title: str
    plan: str
    #: Of two fixtures on one square, the later is drawn.
    fixtures: tuple[Token, ...]
    #: The combatants, in the order that they joined the fight.
    tokens: tuple[Token, ...]
    #: The square that scrolling keeps in view.
    focus: Square
    #: The plan of every deck that may come up as the turns pass.
    plans_in_play: tuple[str, ...] = ()
    smoke: tuple[Square, ...] = ()
    #: The squares under a lasting area that hides nothing, such as a quantum field.
    marked: tuple[Square, ...] = ()
    kind: str = "deck"


class LitSquare(NamedTuple):
    square: Square
    map_kind: str = "deck"


class LitAim(NamedTuple):
    """The square that a cone or line points at."""

    square: Square
    map_kind: str = "deck"
    #: Keeps it from being equal to the LitSquare of the same square.
    is_aim: bool = True


class LitReach(NamedTuple):
    """How far a walker can get: the squares of its first move, of its second, and so on."""

    bands: tuple[frozenset[Square], ...]
    map_kind: str = "deck"

    @classmethod
    def in_bands(
        cls, feet: Mapping[Square, int], limits: Sequence[int], taken: Iterable[Square]
    ) -> "LitReach":
        """Sort squares by the first of `limits` that their feet are within."""
        bands: list[set[Square]] = [set() for _ in limits]
        for square, away in feet.items():
            if away:
                bands[bisect_left(limits, away)].add(square)
        return cls(tuple(frozenset(band.difference(taken)) for band in bands))


def creature_token(unit: DeckCombatant, space: Block, fallen: bool) -> Token:
    """Foes are in lower case and the fallen end in a cross, so that neither needs colour."""
    name = capwords(unit.name) if unit.side == PARTY else unit.name.lower()
    sign = FALLEN if fallen else UNDETECTED if unit.hidden else ""
    square = unit.square or (0, 0)
    body = tuple(at for at in space.squares() if at != square)
    return Token(square, sign, name, side_tone(unit), unit.id, body)


def draw_deck(
    fight: DeckFight,
    ship: DeckCombatant,
    down: Container[str],
    standing: Iterable[Token],
    shown: DeckCombatant,
) -> DeckMap:
    """Build a deck's map, scrolled to `shown`. `down` holds the stations that do not work."""
    named = places(ship).items()
    fixtures = {at: Token(at, PLACE, place.replace("-", " "), "dim") for place, at in named}
    for station in ship.stations:
        at, mark, name = station.square, station.mark or "?", station.id.replace("-", " ").upper()
        if at and station.id in down:
            fixtures[at] = Token(at, f"{mark}✕", f"✕{name}", "danger")
        elif at:
            fixtures[at] = Token(at, mark, name, "accent")
    if fight.goals:
        _mark_goals(fight, ship, fixtures)
    tokens = tuple(standing)
    here = shown.square if shown.aboard == ship.id else None
    focus = here or (tokens[0].square if tokens else ship.deck.middle)
    return DeckMap(f"Deck: {ship.name}", ship.plan, tuple(fixtures.values()), tokens, focus)


def _mark_goals(fight: DeckFight, ship: DeckCombatant, fixtures: dict[Square, Token]) -> None:
    """A station keeps its letter, and a broken one is left as it is."""
    # Imported here to keep launch short, since many fights have no goal.
    from tacship.core.views.goal_marks import GOAL_SIGN, mark_tone, marked_goals
    from tacship.kits.decks.when import PLACE_TESTS, place_marks

    for goal, place in marked_goals(fight, ship.id, PLACE_TESTS, place_marks):
        at = read_square(place) or (0, 0)
        fixture = fixtures.get(at) or Token(at, PLACE, goal.name, "dim")
        if fixture.tone != "danger":
            letter = fixture.sign.strip(PLACE + GOAL_SIGN)
            fixtures[at] = fixture._replace(sign=GOAL_SIGN + letter, tone=mark_tone(goal))


def plans_in_play(fight: DeckFight) -> tuple[str, ...]:
    """Return the plans of our deck, and of each other that anyone is on."""
    ships = {fight.us, *(unit.aboard for unit in fight.combatants.values() if unit.aboard)}
    return tuple(sorted({fight.combatants[ship].plan for ship in ships} - {""}))


def has_boarders(fight: DeckFight) -> bool:
    """Say whether any creature that is still in the fight is aboard a ship of the other side."""
    units = fight.combatants
    return any(
        (unit.side == PARTY) != (units[unit.aboard].side == PARTY)
        for unit in units.values()
        if unit.aboard and unit.square and not unit.out and unit.is_creature
    )


def door_facts(ship: DeckCombatant) -> dict[str, dict[str, str]]:
    """For JSON: the state of each door that is not automatic, if there are any."""
    doors = sorted(ship.deck.doors.items()) if ship.plan else []
    return {"doors": {square_name(at): state for at, state in doors}} if doors else {}


def stations_down(down: Sequence[str], fitted: int) -> list[str]:
    """Return notes that name the broken stations. `fitted` is how many the ship has in all."""
    return ["✕ all stations"] if len(down) == fitted > 1 else [f"✕ {key}" for key in down]
