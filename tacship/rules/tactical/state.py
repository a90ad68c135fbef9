"""A tactical fight as it is saved."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from tacship.core.deck import Square
from tacship.core.model import Frozen
from tacship.core.state import Combatant, Fight
from tacship.rules.tactical.forms.sheet import SIZES, Sheet, Station

#: A "ship" is run by its crew. An "npc" is a ship run from a stat block, on either side.
Kind = Literal["ship", "npc", "hazard", "feature", "mine", "crew", "creature"]


class Drone(Frozen):
    station: str
    kind: str
    deployed: bool = False
    #: The first round in which it can be deployed again.
    ready: int = 0
    blocks: int = 0
    intercepted: bool = False


class Unit(Combatant):
    STORED_APART: ClassVar[tuple[str, ...]] = ("sheet",)

    kind: Kind
    sheet: Sheet
    actions: int = 3
    reaction: bool = True
    #: For each limited action: the uses so far, and the round in which they lapse.
    uses: dict[str, tuple[int, int]] = {}

    zone: int | None = None
    heading: Literal["up", "down"] = "up"
    sp: int = 0
    drones: tuple[Drone, ...] = ()
    #: What the crew knows of it: its number as a contact, its model and its stations.
    contact: int = 0
    scanned: bool = False
    identified: tuple[str, ...] = ()
    #: Only in the players' copy of a fight: the word that stands for its numbers.
    looks: str = ""

    #: The ship that it is on, or for a mine the ship that laid it.
    aboard: str | None = None
    square: Square | None = None
    #: Of two in a station's square, the lower number keeps the helm.
    arrival: int = 0
    hero_points: int = 0

    @property
    def is_ship(self) -> bool:
        return self.kind in ("ship", "npc")

    @property
    def is_creature(self) -> bool:
        return self.kind in ("crew", "creature")

    @property
    def in_space(self) -> bool:
        return self.zone is not None

    @property
    def forward(self) -> int:
        return 1 if self.heading == "up" else -1

    @property
    def size(self) -> int:
        return SIZES.index(self.sheet.size or ("huge" if self.kind == "feature" else "medium"))

    @property
    def stations(self) -> tuple[Station, ...]:
        return self.sheet.stations or ()

    def station(self, key: str | None) -> Station | None:
        return next((station for station in self.stations if station.id == key), None)


class Turn(Frozen):
    """What the active combatant has done so far."""

    attacks: int = 0
    diagonals: int = 0
    #: Each action taken, with its station.
    taken: tuple[str, ...] = ()
    #: The zones of this turn's Area Fire or Auto-Fire.
    area: tuple[int, ...] = ()
    #: A hull integrity or recovery check is still to be made.
    check_owed: bool = False
    #: It is the rest of a turn that was delayed earlier this round.
    resumed: bool = False


class Reserve(Frozen):
    table: str
    sheet: Sheet


class Battle(Fight):
    STORED_APART: ClassVar[tuple[str, ...]] = ("combatants", "order", "reserves", "notes")

    combatants: Mapping[str, Unit]
    #: The party's first ship.
    us: str = ""
    reserves: dict[str, Reserve] = {}
    notes: str = ""
    turn: Turn = Turn.model_construct()
    #: Whom each side last aimed at.
    aimed: dict[str, str] = {}
    #: The ids of those removed, so that none is given out twice.
    retired: tuple[str, ...] = ()
    #: The round in which each combatant last began a Delay.
    delays: dict[str, int] = {}
    contacts: int = 0
    xp: int | None = None

    def __getitem__(self, who: str) -> Unit:
        return self.combatants[who]

    def present(self) -> Iterator[Unit]:
        return (unit for unit in self.combatants.values() if not unit.out)

    def vessel(self, unit: Unit) -> Unit:
        """The ship that a creature is aboard. Anything in space is its own vessel."""
        return unit if unit.in_space or unit.aboard is None else self[unit.aboard]

    def aboard(self, ship: Unit) -> list[Unit]:
        return [unit for unit in self.present() if unit.aboard == ship.id and not unit.in_space]

    @property
    def active(self) -> Unit | None:
        return self.combatants.get(self.order.active or "") if self.underway else None
