"""The saved state of a void battle: the fight and its combatants."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Literal

from tacship.core.models import reads
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import Reserve
from tacship.core.state.turn_order import Order, Slot
from tacship.kits.decks.drifting import Drift
from tacship.kits.decks.plan import FEET, read_square
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.grid.geometry import Block, Square, squares_between
from tacship.rules.void.content.actions import Action, Cost, Weapon
from tacship.rules.void.state.effects import BREACH, DISABLED, FIRE, WRECKED, Course
from tacship.rules.void.state.sheet import Crewing, Sheet, Station, VoidTable

#: A "gunner" stands for the crew of one weapon, on a ship that rolls initiative by weapon.
Kind = Literal["ship", "object", "creature", "gunner"]

#: The Starship Phase is the first place in the order, so effects can end on it. No id has a space.
PHASE = "starship phase"
PHASE_SLOT = Slot(who=PHASE, initiative=10**9)
_AFTER_A_PHASE = Ending(who=PHASE, edge="end")
_AFTER_TWO_PHASES = _AFTER_A_PHASE.but(left=2)

#: The width of one square of the void.
VOID_FEET = 100


class Unit(DeckCombatant):
    kind: Kind
    sheet: Sheet
    effects: tuple[Effect[Drift | Course], ...] = ()
    #: True if it takes no turn of its own among the creatures.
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
    #: How many are left of each of its sheet's `resources`, once that has changed.
    remaining: dict[str, int] = {}
    #: Death saves.
    successes: int = 0
    failures: int = 0

    @cached_property
    @reads("kind")
    def is_ship(self) -> bool:
        return self.kind == "ship"

    @cached_property
    @reads("kind")
    def is_creature(self) -> bool:
        return self.kind == "creature"

    @property
    def takes_turns(self) -> bool:
        return not self.idle

    @property
    def fate(self) -> str | None:
        return self.out or (WRECKED if self.has(WRECKED) else None)

    @cached_property
    @reads("sheet", "crewed")
    def crewing(self) -> Crewing:
        """How its crew rolls initiative. A ship with no tracked creatures rolls as a whole."""
        return "ship" if self.sheet.crew == "each" and not self.crewed else self.sheet.crew

    @cached_property
    @reads("sheet")
    def stations(self) -> tuple[Station, ...]:
        return self.sheet.stations or ()

    @cached_property
    @reads("sheet")
    def bays(self) -> dict[str, Weapon]:
        """The weapon at each station that has one, by the station's id."""
        return {station.id: station.armament for station in self.stations if station.armament}

    @property
    def other_station_names(self) -> Mapping[str, str]:
        """Map each weapon's name to the first bay that holds one."""
        return {bay.weapon: bay.id for bay in reversed(self.stations) if bay.weapon}

    @cached_property
    @reads("sheet", "position")
    def block(self) -> Block:
        return self.block_at(self.position or (0, 0))

    def block_at(self, position: Square) -> Block:
        span = self.sheet.span
        return Block.at(position, span[0], span[-1])

    def is_down(self, station: Station) -> bool:
        return station.id in self.down_stations

    @cached_property
    @reads("effects", "sheet")
    def down_stations(self) -> list[str]:
        if self.effect_names.isdisjoint((DISABLED, WRECKED)):
            return []
        disabled = {effect.part for effect in self.effects if effect.name == DISABLED}
        wrecked = self.has(WRECKED)
        return [s.id for s in self.stations if s.id in disabled or (wrecked and not s.emergency)]

    def has_lost(self, kind: str) -> bool:
        """Say whether every station of a kind is down, or it is a wreck with none of that kind."""
        if DISABLED not in self.effect_names and WRECKED not in self.effect_names:
            return False
        down = self.down_stations
        fitted = [station.id in down for station in self.stations if station.kind == kind]
        return all(fitted) if fitted else self.has(WRECKED)

    @cached_property
    @reads("effects", "sheet", "out")
    def lacks_gravity(self) -> bool:
        return self.has("weightless") or self.out == "destroyed" or self.has_lost("life-support")

    @cached_property
    @reads("effects")
    def names_in_order(self) -> tuple[str, ...]:
        """The name of each of its effects."""
        return tuple([effect.name for effect in self.effects])

    def effects_by_square(self, name: str) -> dict[Square, Effect]:
        found = [(read_square(e.part or ""), e) for e in self.effects if e.name == name]
        return {square: effect for square, effect in found if square}

    @cached_property
    @reads("effects")
    def fires(self) -> list[Square]:
        return list(self.effects_by_square(FIRE)) if FIRE in self.effect_names else []

    @property
    def breaches(self) -> dict[Square, int]:
        """How many holes there are at each square."""
        return {at: effect.value or 1 for at, effect in self.effects_by_square(BREACH).items()}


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
    #: What `every_ship` gave before a ship was last removed.
    earlier_ships: tuple[str, ...] = ()

    @property
    def in_phase(self) -> bool:
        return self.order.active == PHASE and self.underway

    @property
    def active(self) -> Unit | None:
        if not self.underway:
            return None
        who = self.order.active
        return self.combatants.get((self.ships.active if who == PHASE else who) or "")

    @property
    def after_next_phase(self) -> Ending:
        return _AFTER_TWO_PHASES if self.in_phase else _AFTER_A_PHASE

    def in_void(self) -> list[Unit]:
        """The ships and objects on the map, including ships that have surrendered."""
        gone = ("destroyed", "fled", "escaped")
        return [u for u in self.combatants.values() if u.position and u.out not in gone]

    def every_ship(self) -> tuple[str, ...]:
        """The ids of the ships in the order that they joined, with any that have been removed."""
        ships = (unit.id for unit in self.combatants.values() if unit.is_ship)
        return tuple(dict.fromkeys((*self.earlier_ships, *ships)))

    def present_ships(self) -> list[Unit]:
        return [unit for unit in self.combatants.values() if unit.kind == "ship" and not unit.out]

    def hostile_ships(self, ship: Unit) -> list[Unit]:
        return [other for other in self.present_ships() if other.side != ship.side]

    def creatures_aboard(self, unit: Unit) -> list[Unit]:
        """The creatures on a ship, or on the ship that a creature is aboard."""
        return [other for other in self.aboard(self.vessel(unit)) if other.is_creature]

    def foes_aboard(self, unit: Unit) -> list[Unit]:
        """The hostile creatures on its deck, except those that are undetected."""
        return [u for u in self.creatures_aboard(unit) if u.side != unit.side and not u.hidden]

    def feet_apart(self, unit: Unit, other: Unit) -> int:
        """Measured across the deck for two on one ship, and otherwise across the void."""
        if unit.square and other.square and unit.aboard == other.aboard:
            return squares_between(unit.square, other.square) * FEET
        return self.vessel(unit).block.gap(self.vessel(other).block) * VOID_FEET


def is_tangible(unit: Unit) -> bool:
    """A gunner only stands in for a weapon's crew, so it cannot be hurt, aimed at or removed."""
    return unit.kind != "gunner"
