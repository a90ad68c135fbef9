"""The maps of the deck and of the void."""

from tacship.core.state.fight import PARTY
from tacship.core.views.wording import side_tone
from tacship.kits.decks.views import DeckMap, Token, creature_token, draw_deck
from tacship.kits.grid.views import GridMap, Marker
from tacship.rules.void.mechanics.flight import distances
from tacship.rules.void.state.effects import WRECKED
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight


def deck_map(fight: VoidFight, ship: Unit, shown: Unit) -> DeckMap:
    # Whoever is standing is drawn over whoever lies in the same square.
    creatures = sorted(fight.creatures_aboard(ship), key=lambda u: u.hp != 0)
    tokens = (creature_token(u, u.square, u.hp == 0) for u in creatures if u.square)
    deck = draw_deck(ship, ship.down_stations, tokens, shown)
    holes = (Token(at, f"◌{n}"[:2], f"◌{n}", "danger") for at, n in ship.breaches.items())
    fires = (Token(at, "▲▲", "▲▲▲", "danger") for at in ship.fires)
    title = f"{deck.title}, weightless" if ship.has_lost("life-support") else deck.title
    return deck._replace(title=title, fixtures=(*deck.fixtures, *holes, *fires))


def void_map(fight: VoidFight, viewpoint: Unit) -> GridMap:
    markers = tuple(map(_marker, sorted(fight.in_void(), key=lambda unit: not unit.is_ship)))
    return GridMap("Void", markers, VOID_FEET, ", ".join(distances(fight, viewpoint)))


def _marker(unit: Unit) -> Marker:
    """The party's ships are solid and others hollow. A question mark means undetected."""
    name = f"{unit.name}?" if unit.hidden else unit.name
    if unit.kind == "object":
        return Marker(unit.id, unit.block, "▒", "▒", name, "dim")
    glyph = "✕" if unit.out or unit.has(WRECKED) else "◆" if unit.side == PARTY else "◇"
    return Marker(unit.id, unit.block, glyph, "▓", name, side_tone(unit))
