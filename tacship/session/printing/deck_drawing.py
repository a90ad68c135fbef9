"""A deck plan as SVG, in black and grey for any printer."""

from collections.abc import Iterator
from html import escape

from tacship.kits.decks.plan import DOOR, ROUGH, WALL, Deck, column_name, deck_of
from tacship.kits.decks.views import PLACE, DeckMap, Token

#: On a plan wider than this, only every fifth column and row is labelled.
_FULLY_LABELLED = 45


def drawing(deck_map: DeckMap) -> str:
    deck = deck_of(deck_map.plan)
    width, height = deck.width, len(deck.rows)
    shapes = [*_squares(deck), *_rulers(width, height)]
    for fixture in deck_map.fixtures:
        shapes += _fixture(fixture)
    # A small deck is not blown up to fill the page.
    return (
        f'<svg viewBox="-1 -1 {width + 1.3} {height + 1.3}" role="img" '
        f'style="max-width: {(width + 1) * 11}mm" aria-label="{escape(deck_map.title)}">'
        f"{''.join(shapes)}</svg>"
    )


def _squares(deck: Deck) -> Iterator[str]:
    """One path for each kind of square, so that no seams show between walls."""
    kinds: dict[str, list[str]] = {"floor": [], "rough": [], "door": [], "wall": []}
    lifts = []
    for y, row in enumerate(deck.rows):
        for x, mark in enumerate(row):
            floor = deck.floor.get((x, y))
            if mark == WALL or floor:
                kind = {None: "wall", DOOR: "door", ROUGH: "rough"}.get(floor, "floor")
                kinds[kind].append(f"M{x} {y}h1v1h-1z")
            if mark.isdigit():
                lifts.append(_text(x + 0.5, y + 0.5, f"⇅{mark}", "place-sign"))
    yield from (f'<path class="{kind}" d="{"".join(path)}"/>' for kind, path in kinds.items())
    yield from lifts


def _rulers(width: int, height: int) -> Iterator[str]:
    every = 1 if max(width, height) <= _FULLY_LABELLED else 5
    style = "ruler" if every == 1 else "ruler sparse"
    yield from (_text(x + 0.5, -0.45, column_name(x), style) for x in range(0, width, every))
    yield from (_text(-0.5, y + 0.5, str(y + 1), style) for y in range(0, height, every))


def _fixture(fixture: Token) -> Iterator[str]:
    x, y = (part + 0.5 for part in fixture.square)
    if fixture.sign == PLACE:
        yield f'<circle class="place" cx="{x}" cy="{y}" r=".13"/>'
    else:
        yield f'<circle class="station" cx="{x}" cy="{y}" r=".38"/>'
        yield _text(x, y, fixture.sign, "mark")
    yield _text(x, y + 0.66, fixture.name.lower(), "name")


def _text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:g}" y="{y:g}">{escape(words)}</text>'
