"""Fight and Combatant: the state that every rule set has, and adds its own fields to."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Protocol, TypeVar

from tacship.core.models import ANY_CASE, Form, Frozen, reads
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Edge, Effect
from tacship.core.state.goals import Clock, Event, Goal
from tacship.core.state.stat_block import StatBlock
from tacship.core.state.turn_order import Order

PARTY, ENEMY = "party", "enemy"
#: The fates that a combatant does not survive.
DEATHS = ("destroyed", "dead")
#: The effect whose value is a combatant's temporary Hit Points.
TEMP_HP = "temp HP"
#: Whether the app makes some rolls by itself, or asks for them.
WhoRolls = Annotated[Literal["app", "ask"], ANY_CASE]


class Table(Form, defer_build=True):
    """The gaming table's settings: which bookkeeping is switched on, and who rolls."""

    #: The settings that go with a party from one fight to the next.
    CARRIED: ClassVar[tuple[str, ...]] = ("rolls", "players")

    actions: bool = True
    reactions: bool = True
    #: For everyone outside the party.
    rolls: WhoRolls = "ask"
    #: Whether a move from a player's device waits for the GM, or goes straight through.
    players: Annotated[Literal["ask", "direct"], ANY_CASE] = "ask"

    def app_rolls_for(self, side: str) -> bool:
        return self.rolls == "app" and side != PARTY

    @property
    def switches(self) -> dict[str, bool]:
        """The settings that are only on or off."""
        return {name: value for name, value in self if isinstance(value, bool)}

    def ruling(self, setting: str) -> str:
        """Return a sentence for the log that gives one setting's value."""
        if setting == "rolls":
            verb = "makes" if self.rolls == "app" else "asks for"
            return f"{GM_ONLY}The app {verb} the rolls of the GM's side"
        if setting == "players":
            how = "go straight through" if self.players == "direct" else "wait for the GM"
            return f"The players' moves {how}"
        return f"Tracking of {setting} is {'on' if getattr(self, setting) else 'off'}"


class Combatant(Frozen, defer_build=True):
    STORED_APART: ClassVar[tuple[str, ...]] = ("sheet",)

    id: str
    name: str
    sheet: StatBlock
    side: str = ENEMY
    #: The ship that it is on.
    aboard: str | None = None
    #: None when no maximum is known. Then `taken` counts the damage.
    hp: int | None = None
    taken: int = 0
    #: How far its conditions have lowered its maximum Hit Points.
    max_hp_lost: int = 0
    #: The other side does not know that it is there.
    hidden: bool = False
    #: Why it has left the fight: destroyed, fled and so on.
    out: str | None = None
    effects: tuple[Effect, ...] = ()
    #: Its number as a contact, given when the party first notices it.
    contact: int = 0
    #: Only in the players' copy of a fight: a word for its health, in place of the numbers.
    looks: str = ""
    #: Likewise, the keys of the numbers that a hazard has and an action needs of its target.
    defences: tuple[str, ...] = ()

    @cached_property
    @reads("max_hp_lost", "sheet")
    def max_hp(self) -> int | None:
        most = self.sheet.on_file("hp")
        return None if most is None else max(most - self.max_hp_lost, 1)

    @property
    def temp_hp(self) -> int:
        return self.value(TEMP_HP)

    @cached_property
    @reads("effects")
    def effect_names(self) -> frozenset[str]:
        return frozenset([effect.name for effect in self.effects])

    @cached_property
    @reads("effects")
    def effect_values(self) -> tuple[tuple[str, str | None, int | None], ...]:
        """The name, part and value of each effect, for the key of a cache."""
        return tuple([(effect.name, effect.part, effect.value) for effect in self.effects])

    @cached_property
    @reads("effects")
    def secret_makers(self) -> frozenset[str]:
        """The ids of those whose effects on it have names that the players do not know."""
        return frozenset([effect.secret_of for effect in self.effects if effect.secret_of])

    @cached_property
    @reads("effects")
    def timers(self) -> frozenset[tuple[str | None, Edge]]:
        """The edges of turns and rounds at which any of its effects counts down."""
        return frozenset([(each.ends.who, each.ends.edge) for each in self.effects if each.ends])

    @property
    def is_ship(self) -> bool:
        return False

    @property
    def is_creature(self) -> bool:
        return not self.is_ship

    @property
    def takes_turns(self) -> bool:
        """It has a place in the initiative order."""
        return False

    @property
    def has_turns(self) -> bool:
        """It takes turns and is still in the fight."""
        return not self.out and self.takes_turns

    @property
    def unidentified(self) -> bool:
        """The party knows it only as a numbered contact."""
        return False

    @property
    def contact_name(self) -> str:
        """What the party calls it."""
        return f"Contact {self.contact}" if self.unidentified else self.name

    @property
    def can_be_revealed(self) -> bool:
        return self.hidden

    @property
    def pool_name(self) -> str:
        return "HP"

    @property
    def fate(self) -> str | None:
        """What has put it out of the fight, if anything has."""
        return self.out

    @property
    def secret(self) -> bool:
        """The players must not learn of it."""
        return self.hidden and self.side != PARTY

    def has(self, name: str, part: str | None = None) -> bool:
        if name not in self.effect_names:
            return False
        return (name, part) in [(effect.name, effect.part) for effect in self.effects]

    def value(self, name: str) -> int:
        """The highest value that it has of a condition, or 0."""
        if name not in self.effect_names:
            return 0
        return max([effect.value or 0 for effect in self.effects if effect.name == name])


class Reserve(Frozen, defer_build=True):
    """An entry of the encounter that waits for `add`. Each rule set narrows `sheet`."""

    table: str
    sheet: StatBlock


C = TypeVar("C", bound=Combatant)
C_co = TypeVar("C_co", bound=Combatant, covariant=True)


class HasCombatants(Protocol[C_co]):
    """Lets a Fight's methods return the kind of combatant that its rule set holds."""

    @property
    def combatants(self) -> Mapping[str, C_co]: ...

    @property
    def order(self) -> Order: ...

    @property
    def underway(self) -> bool: ...


class Fight(Frozen, defer_build=True):
    STORED_APART: ClassVar[tuple[str, ...]] = ("combatants", "order", "reserves", "notes")

    title: str
    #: What the players see in place of the title. With none they see their ship's name.
    public_title: str = ""
    seed: int
    #: How many rolls the app has made. With the seed it fixes the next one, even after an undo.
    draws: int = 0
    table: Table = Table.model_construct()
    order: Order = Order.model_construct()
    combatants: Mapping[str, Combatant]
    #: How the fight ended, once it has.
    outcome: str | None = None
    xp: int | None = None
    #: The party's first ship.
    us: str = ""
    reserves: Mapping[str, Reserve] = {}
    notes: str = ""
    #: Whom each side last aimed at.
    aimed: dict[str, str] = {}
    #: The ids of those removed, so that none is given out twice.
    retired: tuple[str, ...] = ()
    contacts: int = 0
    #: These two are keyed by the slugs of their names.
    clocks: Mapping[str, Clock] = {}
    goals: Mapping[str, Goal] = {}
    events: tuple[Event, ...] = ()

    def __getitem__(self: HasCombatants[C], who: str) -> C:
        return self.combatants[who]

    def present(self: HasCombatants[C]) -> Iterator[C]:
        return (each for each in self.combatants.values() if not each.out)

    def opposition(self) -> list[Combatant]:
        """Return the enemy ships and creatures, leaving out hazards and scenery."""
        foes = (each for each in self.combatants.values() if each.side != PARTY)
        return [foe for foe in foes if foe.is_ship or foe.is_creature]

    def survivors(self) -> list[Combatant]:
        """Return the enemy ships and creatures that could come back in a later fight."""
        return [foe for foe in self.opposition() if foe.fate not in DEATHS]

    def counts_against(self, effect: Effect, other: Combatant | None) -> bool:
        """Say whether an effect applies to a roll that involves `other`."""
        return effect.vs is None or effect.vs in versus(other)

    @property
    def round(self) -> int:
        return self.order.round

    @property
    def underway(self) -> bool:
        return self.order.round > 0 and self.outcome is None

    @property
    def decided(self) -> bool:
        """One side is out, so all that is left is to end the fight."""
        foes = self.opposition()
        return self.party_is_out or bool(foes and all(foe.fate for foe in foes))

    def has_met(self, result: str) -> bool:
        """Say whether a goal with this result has been met."""
        if not self.goals:
            return False
        return any(goal.met and goal.result == result for goal in self.goals.values())

    @property
    def last_round(self) -> int | None:
        """The round after which the rules end the fight, if there is one."""
        return None

    def party_creatures(self) -> list[Combatant]:
        return [u for u in self.combatants.values() if u.side == PARTY and u.is_creature]

    @property
    def party_is_out(self) -> bool:
        """The party's ship is out, or else every one of its creatures is."""
        ours = self.party_creatures()
        return bool(self[self.us].out or (ours and all(unit.out for unit in ours)))

    @property
    def has_begun(self) -> bool:
        """The GM is no longer only setting it up."""
        return self.order.round > 0

    @property
    def active(self: HasCombatants[C]) -> C | None:
        return self.combatants.get(self.order.active or "") if self.underway else None


F = TypeVar("F", bound=Fight)


def side_of(unit: Combatant) -> str:
    """What an effect's `vs` holds when it counts against a whole side. No id has a colon."""
    return f"side:{unit.side}"


def versus(other: Combatant | None) -> tuple[str | None, ...]:
    """The values of an effect's `vs` that let it count against `other`."""
    return (None, other.id, side_of(other)) if other else (None,)
