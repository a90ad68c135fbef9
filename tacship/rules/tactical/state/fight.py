"""The saved state of a tactical fight: its combatants, their drones and the current turn."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal

from tacship.core.models import Frozen, reads
from tacship.core.state.effects import Effect, Payload
from tacship.core.state.fight import PARTY, Combatant, Reserve
from tacship.kits.decks.drifting import Drift
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.content import SIZES, ExtraAction, PersistentDamage, Sickness
from tacship.kits.sf2e.creatures import DYING, SPACES, DyingTrack, Sf2eCombatant
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.state.sheet import STATION_WORDS, Sheet, Station, TacticalTable

#: A "ship" is run by its crew. An "npc" is a ship run from a stat block, on either side.
Kind = Literal["ship", "npc", "hazard", "feature", "mine", "crew", "creature"]

MALFUNCTIONING = "malfunctioning"
AID = "aid"
SMOKE = "smoke cloud"
MINE, TURRET = "deployed mine", "deployed turret"
STARSHIP_IMMUNITIES = frozenset(
    {"bleed", "death", "disease", "poison", "spirit", "vitality", "void"}
    | {"drained", "fatigued", "paralyzed", "sickened"}
)
#: Even a living ship is immune to these.
_NEVER_ON_A_SHIP = frozenset({"doomed", "unconscious"})
COMPROMISED = DyingTrack("compromised", "inoperable", "wrecked", 10, "destroyed", "Hull Integrity")


class Drone(Frozen):
    station: str
    kind: str
    deployed: bool = False
    #: The first round in which it can be deployed again.
    ready: int = 0
    blocks: int = 0
    intercepted: bool = False


class Shelter(Payload):
    """Stick to Cover: the direction covered ("here", "up" or "down"), and what gives the cover."""

    PUBLIC = ("side",)

    side: str
    behind: str | None = None


class Tether(Payload):
    to: str


class Snare(Payload):
    PUBLIC = ("centre",)

    centre: Square


class Smoke(Payload):
    """The squares of a ship's deck that a cloud fills."""

    PUBLIC = ("squares",)

    squares: tuple[Square, ...]


class Device(Payload):
    """Where a mechanic's mine or turret stands on a ship's deck."""

    PUBLIC = ("square",)

    square: Square


class QuantumField(Payload):
    """A witchwarper's field: the corner on a deck at which it is centred, or else its zones."""

    PUBLIC = ("corner", "zones", "since")

    corner: Square | None
    zones: tuple[int, ...]
    #: The round in which it was made, and the ship that its maker was aboard.
    since: int
    ship: str | None = None


class Prepared(Payload):
    """An action that waits for its moment: a readied one, or Aid."""

    #: AID, or the readied action's `Attempt.key`.
    action: str
    name: str = ""
    target: str | None = None
    #: The attacks made in the turn before it, for the multiple attack penalty.
    attacks: int = 0
    #: The choices given with it.
    numbers: dict[str, int] = {}
    words: dict[str, str] = {}


class Unit(DeckCombatant, Sf2eCombatant):
    CONDITIONS = CONDITIONS
    QUIET = frozenset(
        {
            "exerted",
            "grappling",
            "recoil",
            "hiding",
            "hiding in the open",
            "treated",
            "unshaken",
            "Lock On (areas)",
            "disabling",
            "jump-started",
            "can overclock",
            "used to the field",
            MINE,
            TURRET,
        }
    )

    kind: Kind
    sheet: Sheet
    effects: tuple[
        Effect[
            Drift
            | Device
            | ExtraAction
            | PersistentDamage
            | Sickness
            | Prepared
            | QuantumField
            | Shelter
            | Smoke
            | Snare
            | Tether
        ],
        ...,
    ] = ()

    zone: int | None = None
    heading: Literal["up", "down"] = "up"
    drones: tuple[Drone, ...] = ()
    #: Whether the crew knows its model and its stations.
    scanned: bool = False
    #: The stations that the crew has identified.
    identified: tuple[str, ...] = ()
    #: How many true answers Recall Knowledge has given the party about it.
    recalled: int = 0
    #: The types of damage that its foes have seen it to be immune to.
    shown_immunities: tuple[str, ...] = ()
    #: For a ship run from a stat block: the most zones across which it has fired on another,
    #: since its last melee Strike.
    fired_from: int = 0
    #: For such a ship: the zone of the nearest foe, when it last ended a turn with one in sight.
    last_contact: int | None = None

    #: When two creatures share a station's square, the one with the lower number helms it.
    arrival: int = 0

    @cached_property
    @reads("kind")
    def is_ship(self) -> bool:
        return self.kind in ("ship", "npc")

    @cached_property
    @reads("kind")
    def is_creature(self) -> bool:
        return self.kind in ("crew", "creature")

    @cached_property
    @reads("kind", "sheet")
    def takes_turns(self) -> bool:
        """Whether it rolls initiative, which the party's ship does not."""
        if self.kind == "hazard":
            return self.sheet.complex and not self.sheet.dormant
        return self.kind in ("npc", "crew", "creature")

    @property
    def has_turns(self) -> bool:
        """Whether it is in the order now. A compromised party ship is, for its check."""
        return not self.out and (self.takes_turns or self.value("compromised") > 0)

    def immunities_of_its_kind(self) -> frozenset[str]:
        traits, immune = self.sheet.traits, frozenset[str]()
        if self.is_ship:
            immune |= _NEVER_ON_A_SHIP
        if self.is_ship and "living" not in traits:
            immune |= STARSHIP_IMMUNITIES.difference(self.sheet.not_immune)
        return immune | {"mental"} if "autonomous" in traits else immune

    def immunities_against(self, traits: Collection[str]) -> frozenset[str]:
        if "ignores-starship-immunities" in traits and self.is_ship:
            return self.immunities - STARSHIP_IMMUNITIES
        return self.immunities

    @cached_property
    @reads("effects")
    def prepared(self) -> list[Prepared]:
        payloads = [effect.payload for effect in self.effects if effect.payload]
        return [payload for payload in payloads if isinstance(payload, Prepared)]

    @property
    def quantum_field(self) -> QuantumField | None:
        for effect in self.effects:
            if effect.payload and isinstance(effect.payload, QuantumField):
                return effect.payload
        return None

    @property
    def readied(self) -> Prepared | None:
        return next((held for held in self.prepared if held.action != AID), None)

    @cached_property
    @reads("sheet")
    def is_tech(self) -> bool:
        traits = set(self.sheet.traits)
        return bool(traits & {"tech", "autonomous"}) or not traits & {"living", "analog", "magical"}

    @cached_property
    @reads("kind")
    def dying_track(self) -> DyingTrack:
        return DYING if self.is_creature else COMPROMISED

    @property
    def can_be_dying(self) -> bool:
        return self.kind in ("ship", "crew") or (self.sheet.important and self.kind != "hazard")

    def tie_rank(self) -> int:
        """A hull integrity check wins every tie."""
        return 0 if self.kind == "ship" else super().tie_rank()

    @cached_property
    @reads("kind", "scanned", "side")
    def unidentified(self) -> bool:
        return self.kind == "npc" and self.side != PARTY and not self.scanned

    @property
    def can_be_revealed(self) -> bool:
        return self.hidden or self.has("hidden")

    @property
    def pool_name(self) -> str:
        return "Hull" if self.is_ship else "HP"

    @property
    def smoke(self) -> set[Square]:
        """The squares of its deck that have smoke in them."""
        clouds = (e.payload for e in self.effects if isinstance(e.payload, Smoke))
        return {square for cloud in clouds for square in cloud.squares}

    @cached_property
    @reads("zone")
    def in_space(self) -> bool:
        return self.zone is not None

    @property
    def forward(self) -> int:
        return 1 if self.heading == "up" else -1

    @property
    def size(self) -> int:
        return SIZES.index(self.sheet.size or ("huge" if self.kind == "feature" else "medium"))

    @cached_property
    @reads("kind", "sheet")
    def across(self) -> int:
        size = self.sheet.size
        return SPACES[size][0] if size and self.is_creature else 1

    @property
    def shares_square(self) -> bool:
        return self.sheet.size == "tiny"

    @cached_property
    @reads("sheet")
    def stations(self) -> tuple[Station, ...]:
        return self.sheet.stations or ()

    @cached_property
    @reads("effects", "sheet")
    def down_stations(self) -> list[str]:
        down = {effect.part for effect in self.effects if effect.name == MALFUNCTIONING}
        return [station.id for station in self.stations if station.id in down] if down else []

    @property
    def other_station_names(self) -> Mapping[str, str]:
        return STATION_WORDS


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


NEW_TURN = Turn.model_construct()


class TacticalReserve(Reserve):
    sheet: Sheet


class TacticalFight(DeckFight):
    table: TacticalTable = TacticalTable.model_construct()
    combatants: Mapping[str, Unit]
    reserves: Mapping[str, TacticalReserve] = {}
    turn: Turn = NEW_TURN
    #: The round in which each combatant last began a Delay.
    delays: dict[str, int] = {}

    def counts_against(self, effect: Effect, other: Combatant | None) -> bool:
        """An effect that applies against a ship applies against its crew too."""
        if effect.vs is None:
            return True
        if isinstance(other, Unit):
            ship = self.vessel(other)
            if effect.vs == ship.id and ship.side == other.side:
                return True
        return super().counts_against(effect, other)

    @property
    def decided(self) -> bool:
        """Whether the party or every foe is out. Hazards count only if there is no other foe."""
        foes = [unit for unit in self.combatants.values() if unit.side != PARTY]
        fighting = [foe for foe in foes if foe.kind in ("npc", "creature")]
        fighting = fighting or [foe for foe in foes if foe.kind == "hazard"]
        return self.party_is_out or bool(fighting and all(foe.out for foe in fighting))
