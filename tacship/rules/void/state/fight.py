"""A void battle as it is saved."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from tacship.core.caching import by_identity
from tacship.core.state.effects import Effect, Ending, Payload
from tacship.core.state.fight import Reserve
from tacship.core.state.turn_order import Order, Slot
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.grid.geometry import Block, Square
from tacship.rules.void.content.actions import Action, Cost
from tacship.rules.void.state.sheet import Crewing, Sheet, Station, VoidTable

#: A "gunner" stands for the crew of one weapon, on a ship that rolls initiative by weapon.
Kind = Literal["ship", "object", "creature", "gunner"]

#: The Starship Phase is the first place in the order, so effects can end on it. No id has a space.
PHASE = "starship phase"
PHASE_SLOT = Slot(who=PHASE, initiative=10**9)


class Drift(Payload):
    PUBLIC = ("toward",)

    toward: Square


class Course(Payload):
    PUBLIC = ("rams",)

    rams: bool


class Unit(DeckCombatant):
    kind: Kind
    sheet: Sheet
    effects: tuple[Effect[Drift | Course], ...] = ()
    #: It has no place of its own among the creatures' turns.
    idle: bool = True
    spent: tuple[Cost, ...] = ()

    position: Square | None = None
    #: Creatures of its side have been aboard, so no one is assumed to be at its stations.
    crewed: bool = False
    #: For each bay that has fired, the charges or loading successes that it still needs.
    wanting: dict[str, int] = {}
    #: The stations that have acted this round.
    used: tuple[str, ...] = ()
    #: Squares flown in the latest Starship Phase, and the straight run that they ended with.
    flown: int = 0
    toward: Square = (0, 0)
    run: int = 0

    #: Feet of movement used since its turn began, and how many times it has Dashed.
    walked: int = 0
    dashes: int = 0
    #: Death saves.
    successes: int = 0
    failures: int = 0

    @property
    def is_ship(self) -> bool:
        return self.kind == "ship"

    @property
    def is_creature(self) -> bool:
        return self.kind == "creature"

    @property
    def takes_turns(self) -> bool:
        return not self.idle

    @property
    def fate(self) -> str | None:
        return self.out or ("wrecked" if self.has("wrecked") else None)

    @property
    def crewing(self) -> Crewing:
        """With no one aboard to roll one by one, the crew rolls as a whole."""
        return "ship" if self.sheet.crew == "each" and not self.crewed else self.sheet.crew

    @property
    def stations(self) -> tuple[Station, ...]:
        return self.sheet.stations or ()

    @property
    def other_station_names(self) -> Mapping[str, str]:
        """A bay goes by its weapon too. Of two with the same one, the first does."""
        return {bay.weapon: bay.id for bay in reversed(self.stations) if bay.weapon}

    @property
    @by_identity
    def block(self) -> Block:
        return self.block_at(self.position or (0, 0))

    def block_at(self, position: Square) -> Block:
        return Block.at(position, self.sheet.span[0], self.sheet.span[-1])


class VoidReserve(Reserve):
    sheet: Sheet


class VoidFight(DeckFight):
    STORED_APART: ClassVar[tuple[str, ...]] = (*DeckFight.STORED_APART, "actions")

    combatants: Mapping[str, Unit]
    reserves: Mapping[str, VoidReserve] = {}
    table: VoidTable = VoidTable.model_construct()
    #: Every action in this fight, the GM's own among them.
    actions: dict[str, Action] = {}
    #: The order of this round's Starship Phase.
    ships: Order = Order.model_construct()
    #: Ship initiatives typed in for the coming phase, in the order that breaks their ties.
    called: tuple[tuple[str, int], ...] = ()
    #: This turn: the ships that have had a critical effect, and who has entered which fire.
    stricken: tuple[str, ...] = ()
    scorched: tuple[tuple[str, Square], ...] = ()

    @property
    def in_phase(self) -> bool:
        return self.underway and self.order.active == PHASE

    @property
    def active(self) -> Unit | None:
        order = self.ships if self.in_phase else self.order
        return self.combatants.get(order.active or "") if self.underway else None

    @property
    def after_next_phase(self) -> Ending:
        return Ending(who=PHASE, edge="end", left=1 + self.in_phase)

    def afloat(self) -> list[Unit]:
        """All that is in the void. A ship that has surrendered is still there to run into."""
        gone = ("destroyed", "fled", "escaped")
        return [u for u in self.combatants.values() if u.position and u.out not in gone]


def is_tangible(unit: Unit) -> bool:
    """A gunner only stands in for a weapon's crew, so it cannot be hurt, aimed at or removed."""
    return unit.kind != "gunner"
