"""View models for the deck map, and the tokens on it."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from tacship.core.state.fight import PARTY
from tacship.core.views.models import Tone
from tacship.core.views.wording import side_tone
from tacship.kits.decks.positions import DeckCombatant, DeckFight, places
from tacship.kits.grid.geometry import Square


class Token(NamedTuple):
    """Something on a square. Each label is used where the squares are drawn wide enough."""

    square: Square
    short: str
    long: str
    tone: Tone
    who: str | None = None


class DeckMap(NamedTuple):
    title: str
    plan: str
    #: Of two fixtures or two tokens on one square, the later is drawn.
    fixtures: tuple[Token, ...]
    tokens: tuple[Token, ...]
    #: The square that scrolling keeps in view.
    focus: Square
    kind: str = "deck"


class LitSquare(NamedTuple):
    square: Square
    map_kind: str = "deck"


def creature_token(unit: DeckCombatant, square: Square, fallen: bool) -> Token:
    """Foes are in lower case and the fallen end in a cross, so that neither needs colour."""
    name = unit.name.replace(" ", "")
    name = name.title() if unit.side == PARTY else name.lower()
    number = unit.name.rpartition(" ")[2]
    ending = number[-1] if number.isdecimal() else ""
    if fallen or unit.hidden:
        ending = "†" if fallen else "?"
    short, long = (name[: size - len(ending)] + ending for size in (2, 3))
    return Token(square, short, long, side_tone(unit), unit.id)


def draw_deck(
    ship: DeckCombatant, down: Container[str], standing: Iterable[Token], shown: DeckCombatant
) -> DeckMap:
    """Build a deck's map, scrolled to `shown`. `down` holds the stations that do not work."""
    fixtures = {at: Token(at, "", place, "dim") for place, at in places(ship).items()}
    for station in ship.stations:
        at, mark, name = station.square, station.mark or "?", station.id[:3].upper()
        if at and station.id in down:
            fixtures[at] = Token(at, f"{mark}✕", f"✕{name}", "danger")
        elif at:
            fixtures[at] = Token(at, mark, name, "accent")
    tokens = tuple(standing)
    here = shown.square if shown.aboard == ship.id else None
    focus = here or (tokens[0].square if tokens else ship.deck.middle)
    return DeckMap(f"Deck: {ship.name}", ship.plan, tuple(fixtures.values()), tokens, focus)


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
