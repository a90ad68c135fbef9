"""Changing a combatant's sheet or place from outside the rules: an edit, a reload, the builder."""

from tacship.core.aboard import DeckFight, Figure, free_square, place_at
from tacship.core.deck import square_name
from tacship.core.errors import Refusal
from tacship.core.fittings import Fitted
from tacship.core.library import Document
from tacship.core.play import AnyPlay
from tacship.core.statblock import StatBlock
from tacship.core.state import Combatant


def resheet(play: AnyPlay, who: str, sheet: StatBlock) -> None:
    """Give a combatant a new sheet, keeping the damage that it has taken."""
    unit, most = play[who], sheet.on_file("hp")
    if most is None or unit.hp == 0:
        play.change(who, sheet=sheet)
        return
    lost = unit.taken if unit.hp is None else (unit.sheet.on_file("hp") or unit.hp) - unit.hp
    # A smaller maximum alone takes no one out of the fight.
    play.change(who, sheet=sheet, hp=min(max(most - lost, 1), most), taken=0)


def refit_figure(play: AnyPlay, who: str, sheet: Fitted) -> None:
    """As `resheet`, and for a ship its shields, its stations and whoever is aboard as well."""
    before: Figure = play[who]
    resheet(play, who, sheet)
    if not before.is_ship:
        return
    if shields := sheet.on_file("sp"):
        lost = (before.sheet.on_file("sp") or before.sp) - before.sp
        play.change(who, sp=min(max(shields - lost, 0), shields))
    gone = {s.id for s in before.stations} - {s.id for s in sheet.stations or ()}
    play.detach(who, lambda effect: effect.part in gone)
    _reseat(play, before)


def _reseat(play: AnyPlay, before: Figure) -> None:
    """On a redrawn deck, those at stations follow them and no one is left in a wall."""
    ship: Figure = play[before.id]
    squares = {station.id: station.square for station in ship.stations}
    moved = {station.square: squares.get(station.id) for station in before.stations}
    for unit in (each for each in play.everyone() if each.aboard == ship.id and each.square):
        if ship.sheet.deck is None:
            raise Refusal(f"{ship.name} needs its deck while {unit.name} is aboard")
        if square := moved.get(unit.square):
            play.change(unit.id, square=square)
        elif unit.square not in ship.deck.floor:
            play.change(unit.id, square=free_square(play.fight, ship, None, unit.id))


def step_on_deck(fight: DeckFight, unit: Figure, dx: int, dy: int) -> Document:
    """The `at` of the next free square in one direction, past any wall."""
    ship, (x, y) = fight.vessel(unit), unit.square or (0, 0)
    plan = ship.deck
    taken = {other.square for other in fight.aboard(ship) if other.is_creature}
    ahead = ((x + dx * n, y + dy * n) for n in range(1, max(plan.width, len(plan.rows))))
    square = next((at for at in ahead if at in plan.floor and at not in taken), (x, y))
    return {"at": place_at(ship, square) or square_name(square)}


def damage_carried(unit: Combatant) -> Document:
    hurt = unit.hp is not None and unit.hp != unit.sheet.on_file("hp")
    return {"hp_now": unit.hp if hurt else None}
