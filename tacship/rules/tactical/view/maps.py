"""The deck and the sensor map."""

from tacship.core.deck import Square
from tacship.core.state import PARTY
from tacship.core.view import Contact, DeckMap, Token, ZoneMap
from tacship.rules.tactical.arrivals import places
from tacship.rules.tactical.conditions import helpless
from tacship.rules.tactical.position import deck, is_behind
from tacship.rules.tactical.state import Battle, Unit
from tacship.rules.tactical.stations import broken
from tacship.rules.tactical.stats import sensor_range
from tacship.rules.tactical.view.wording import tone_of

_GLYPHS = {"hazard": "✱", "feature": "▒", "mine": "×"}


def deck_map(fight: Battle, ship: Unit, shown: Unit) -> DeckMap:
    down = broken(ship)
    fixtures = {square: Token("", place, "dim") for place, square in places(ship).items()}
    for station in ship.stations:
        if station.square:
            mark, hurt = station.mark or "?", station.id in down
            name = station.id[:3].upper()
            token = Token(f"{mark}✕", f"✕{name}", "danger") if hurt else Token(mark, name, "accent")
            fixtures[station.square] = token
    tokens: dict[Square, Token] = {}
    # Whoever is standing is drawn over whatever lies in the same square.
    for unit in sorted(fight.aboard(ship), key=lambda u: (u.is_creature, not helpless(fight, u))):
        if unit.square:
            tokens[unit.square] = _token(fight, unit)
    here = shown.square if shown.aboard == ship.id else None
    focus = here or next(iter(tokens), deck(ship).middle)
    return DeckMap(f"Deck: {ship.name}", ship.sheet.deck or "", fixtures, tokens, focus)


def _token(fight: Battle, unit: Unit) -> Token:
    """Foes are in lower case and the fallen end in a cross, so that neither needs colour."""
    if unit.kind == "hazard":
        return Token("✱", f"✱{unit.name}", "hazard", unit.id)
    name = unit.name.replace(" ", "")
    name = name.title() if unit.side == PARTY else name.lower()
    number = unit.name.rpartition(" ")[2]
    ending = (
        "†" if helpless(fight, unit) else "?" if unit.hidden else number[-1] * number.isdecimal()
    )
    short, long = (name[: size - len(ending)] + ending for size in (2, 3))
    return Token(short, long, tone_of(unit), unit.id)


def zone_map(fight: Battle, ours: Unit, shown: Unit) -> ZoneMap:
    reach = sensor_range(fight, ours)
    units = [u for u in fight.combatants.values() if u.zone is not None]
    # A destroyed ship drifts on as a wreck. All else that is out has left the map.
    units = [u for u in units if not u.out or (u.is_ship and u.out not in ("fled", "escaped"))]
    contacts = tuple(
        Contact(u.id, u.zone or 0, _glyph(u), u.name, tone_of(u), _note(fight, ours, u))
        for u in units
    )
    title = "Sensors" if reach is None else f"Sensors: range {reach}"
    return ZoneMap(title, contacts, ours.zone or 0, reach, fight.vessel(shown).zone or 0)


def _glyph(unit: Unit) -> str:
    """The party's ships are solid, and other ships hollow. A question mark means undetected."""
    if unit.out:
        return "✕"
    arrow = ("▲▼" if unit.side == PARTY else "△▽")[unit.heading == "down"]
    return _GLYPHS.get(unit.kind, arrow) + "?" * unit.hidden


def _note(fight: Battle, ours: Unit, unit: Unit) -> str:
    if unit.out or unit.hidden or unit.has("hidden"):
        return unit.out or ("unseen" if unit.hidden else "hidden")
    if unit.is_ship and unit.side != ours.side and is_behind(fight, ours, unit):
        return "behind"
    return "cover" if unit.sheet.cover else "conceals" if unit.sheet.conceals else ""
