"""View models for the deck map, and the tokens on it."""

from collections.abc import Container, Iterable, Sequence
from string import capwords
from typing import NamedTuple

from tacship.core.state.fight import PARTY
from tacship.core.views.models import Tone
from tacship.core.views.wording import side_tone
from tacship.kits.decks.positions import DeckCombatant, DeckFight, places
from tacship.kits.grid.geometry import Square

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


def creature_token(unit: DeckCombatant, square: Square, fallen: bool) -> Token:
    """Foes are in lower case and the fallen end in a cross, so that neither needs colour."""
    name = capwords(unit.name) if unit.side == PARTY else unit.name.lower()
    sign = FALLEN if fallen else UNDETECTED if unit.hidden else ""
    return Token(square, sign, name, side_tone(unit), unit.id)


def draw_deck(
    ship: DeckCombatant, down: Container[str], standing: Iterable[Token], shown: DeckCombatant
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
    tokens = tuple(standing)
    here = shown.square if shown.aboard == ship.id else None
    focus = here or (tokens[0].square if tokens else ship.deck.middle)
    return DeckMap(f"Deck: {ship.name}", ship.plan, tuple(fixtures.values()), tokens, focus)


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


def stations_down(down: Sequence[str], fitted: int) -> list[str]:
    """Return notes that name the broken stations. `fitted` is how many the ship has in all."""
    return ["✕ all stations"] if len(down) == fitted > 1 else [f"✕ {key}" for key in down]
