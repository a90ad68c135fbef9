"""The maps of the deck and of the void."""

from tacship.core.state.fight import PARTY
from tacship.core.views.wording import side_tone
from tacship.kits.decks.views import DeckMap, Token, creature_token, draw_deck, plans_in_play
from tacship.kits.grid.views import GridMap, Marker
from tacship.rules.void.actions.attempt import stations_of
from tacship.rules.void.mechanics.flight import distances, range_blocks
from tacship.rules.void.state.effects import WRECKED
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight


def deck_map(fight: VoidFight, ship: Unit, shown: Unit) -> DeckMap:
    creatures = fight.creatures_aboard(ship)
    tokens = (creature_token(u, fight.space(u), u.hp == 0) for u in creatures if u.square)
    deck = draw_deck(fight, ship, ship.down_stations, tokens, shown)
    holes = (Token(at, f"◌{n}", "", "danger") for at, n in ship.breaches.items())
    fires = (Token(at, "▲▲", "", "danger") for at in ship.fires)
    title = f"{deck.title}, weightless" if ship.has_lost("life-support") else deck.title
    fixtures = (*deck.fixtures, *holes, *fires)
    return deck._replace(title=title, fixtures=fixtures, plans_in_play=plans_in_play(fight))


def void_map(fight: VoidFight, shown: Unit) -> GridMap:
    ship = fight.vessel(shown)
    markers = tuple(map(_marker, sorted(fight.in_void(), key=lambda unit: not unit.is_ship)))
    grid = GridMap("Void", markers, VOID_FEET, ", ".join(distances(fight, ship)))
    # The players know nothing of a foe's weapons.
    stations = [] if shown.looks or shown.out else stations_of(fight, shown)
    weapon = next((station.armament for station in stations if station.armament), None)
    if weapon is None or ship.position is None:
        return grid
    return grid._replace(ranges=tuple(range_blocks(ship.block, weapon)))


def _marker(unit: Unit) -> Marker:
    """The party's ships are solid and others hollow. A question mark means undetected."""
    sign = "?" if unit.hidden else ""
    if unit.kind == "object":
        return Marker(unit.id, unit.block, "▒", "▒", unit.name, "dim", sign)
    glyph = "✕" if unit.out or unit.has(WRECKED) else "◆" if unit.side == PARTY else "◇"
    return Marker(unit.id, unit.block, glyph, "▓", unit.name, side_tone(unit), sign)
