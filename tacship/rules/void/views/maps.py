"""The deck and the void."""

from tacship.core.state.fight import PARTY
from tacship.core.views.wording import side_tone
from tacship.kits.decks.views import DeckMap, Token, creature_token, draw_deck
from tacship.kits.grid.views import GridMap, Marker
from tacship.rules.void.mechanics.conditions import WRECKED, down, has_lost
from tacship.rules.void.mechanics.fires_and_breaches import breaches, fires_aboard
from tacship.rules.void.mechanics.flight import distances
from tacship.rules.void.mechanics.geometry import VOID_FEET
from tacship.rules.void.state.fight import Unit, VoidFight


def deck_map(fight: VoidFight, ship: Unit, shown: Unit) -> DeckMap:
    # Whoever is standing is drawn over whoever lies in the same square.
    creatures = sorted((u for u in fight.aboard(ship) if u.is_creature), key=lambda u: u.hp != 0)
    tokens = (creature_token(u, u.square, u.hp == 0) for u in creatures if u.square)
    deck = draw_deck(ship, down(ship), tokens, shown)
    holes = (Token(at, f"◌{n}"[:2], f"◌{n}", "danger") for at, n in breaches(ship).items())
    fires = (Token(at, "▲▲", "▲▲▲", "danger") for at in fires_aboard(ship))
    title = f"{deck.title}, weightless" if has_lost(ship, "life-support") else deck.title
    return deck._replace(title=title, fixtures=(*deck.fixtures, *holes, *fires))


def void_map(fight: VoidFight, viewpoint: Unit) -> GridMap:
    markers = tuple(map(_marker, sorted(fight.afloat(), key=lambda unit: not unit.is_ship)))
    return GridMap("Void", markers, VOID_FEET, ", ".join(distances(fight, viewpoint)))


def _marker(unit: Unit) -> Marker:
    """The party's ships are solid and others hollow. A question mark means undetected."""
    name = f"{unit.name}?" if unit.hidden else unit.name
    if unit.kind == "object":
        return Marker(unit.id, unit.block, "▒", "▒", name, "dim")
    glyph = "✕" if unit.out or unit.has(WRECKED) else "◆" if unit.side == PARTY else "◇"
    return Marker(unit.id, unit.block, glyph, "▓", name, side_tone(unit))
