"""A mechanic's mines and turret. Each is an effect on the ship whose deck it stands on."""

from tacship.kits.grid.geometry import Square
from tacship.rules.tactical.state.fight import MINE, TURRET, Device, TacticalFight, Unit

MINES = "mines"


def deployed(fight: TacticalFight, owner: Unit, name: str) -> list[Square]:
    """Return the squares of a mechanic's mines or turret, on the deck that it is on."""
    return [
        effect.payload.square
        for effect in fight.vessel(owner).effects
        if isinstance(effect.payload, Device) and (effect.name, effect.source) == (name, owner.id)
    ]


def devices_aboard(ship: Unit) -> list[tuple[Square, str]]:
    """Return the square of each device on a deck, and whether it is a "mine" or a "turret"."""
    return [
        (effect.payload.square, {MINE: "mine", TURRET: "turret"}[effect.name])
        for effect in ship.effects
        if isinstance(effect.payload, Device)
    ]


def mines_left(unit: Unit) -> tuple[int, int] | None:
    """Return how many mines it has yet to deploy and how many it has in all, if that is known."""
    sheet = unit.sheet
    intelligence = sheet.on_file("intelligence")
    if (sheet.character_class, sheet.subclass) != ("mechanic", MINES) or intelligence is None:
        return None
    most = max(4 + intelligence, 0)
    return min(unit.remaining.get(MINES, most), most), most


def next_mine(fight: TacticalFight, owner: Unit, square: Square, step: int) -> Square:
    """Return the square of the mine that comes `step` places on from the one at `square`."""
    mines = sorted(deployed(fight, owner, MINE)) or [square]
    index = mines.index(square) + step if square in mines else 0
    return mines[index % len(mines)]
