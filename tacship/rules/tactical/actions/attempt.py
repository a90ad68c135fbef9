"""One use of an action, while it is being worked out, and the events of an attack."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tacship.core.commands.words import Word
from tacship.core.state.effects import Modifier
from tacship.kits.decks.areas import Template
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.damage import DamageEvent
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Station


@dataclass
class Shot:
    """An incoming attack, which reactions may change before it lands."""

    attempt: "Attempt"
    target: str
    deflected: int = 0
    resisted: int = 0
    cancelled: int = 0
    bypassing: bool = False
    ignores_resistances: bool = False
    misses: bool = False
    damage_type: str = ""
    #: The reactions that have outcomes waiting for it to miss.
    awaiting_miss: list["Attempt"] = field(default_factory=list)
    #: Words left over from a `react` clause, for the damage if the degree changes.
    spare: list[Word] = field(default_factory=list)


class Targeted(NamedTuple):
    """A Strike or a burst is coming, and nothing has been rolled yet."""

    shot: Shot
    by_burst: bool = False


class Hit(NamedTuple):
    shot: Shot
    #: Says whether the roll is a hit even after the reactions so far.
    still_hits: Callable[[], bool]
    is_critical: bool


class Missed(NamedTuple):
    shot: Shot
    #: Whom it was aimed at, even if another has since intercepted it.
    who: str


class AboutToBeDamaged(NamedTuple):
    shot: Shot
    amount: int


class FailedSave(NamedTuple):
    who: str
    is_critical: bool
    #: Reactions add to this the degrees by which they improve it.
    steps: list[int]


@dataclass
class Provoking:
    """A creature takes an action that lays it open to the foes that have it in reach."""

    attempt: "Attempt"
    #: It is a move action, and has ended where it began.
    in_place: bool = False
    disrupted: bool = False


class SpellCast(NamedTuple):
    """A spell has been cast from a slot, counted or not, and has had its effect."""

    attempt: "Attempt"


class Performer(NamedTuple):
    """`perform` and `resolve` for the special rules, which cannot import them without a cycle."""

    perform: Callable[["Attempt"], None]
    resolve: Callable[["Attempt"], None]


@dataclass(slots=True)
class Attempt:
    """One use of an action: who takes it, at whom, with what choices, and its results so far."""

    actor: str
    action: Action
    #: The station that grants it, on a crewed ship.
    station: Station | None = None
    targets: list[str] = field(default_factory=list)
    #: The choices given with it, such as `rank 3` and `skill piloting`.
    numbers: dict[str, int] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    zones: range = range(0)
    #: Its area on a deck, once that has been aimed.
    template: Template | None = None
    #: For a reaction, the id of whoever triggered it.
    provoker: str | None = None
    shot: Shot | None = None
    #: For a reaction, the action that it may disrupt.
    cause: Provoking | None = None
    #: For Ready, the action to hold.
    to_ready: "Attempt | None" = None
    #: For a readied action, how many attacks came before it in its user's turn.
    readied_after: int | None = None
    #: How many attacks count toward its multiple attack penalty, if that has been fixed.
    attacks_before: int | None = None
    #: It is part of another action, which has paid for it.
    free: bool = False
    #: It is one of the basic actions that every creature has.
    is_basic: bool = False
    #: It was not disrupted, or lost to a flat check.
    went_ahead: bool = False
    #: Those for whom it is critical: by the user's critical success or their own critical failure.
    critical_for: set[str] = field(default_factory=set)
    #: Those who were off-guard to its attack roll.
    caught_off_guard: set[str] = field(default_factory=set)
    #: Those whom it has hit, or the Strikes that it has made, and whether any hit was critical.
    hits: dict[str, bool] = field(default_factory=dict)
    #: Its damage so far, by victim.
    damage: dict[str, DamageEvent] = field(default_factory=dict)
    #: Those whose shields the Strikes that it has made got past.
    breached: tuple[str, ...] = ()
    #: The Shield Points that it has drained.
    drained: int = 0
    #: What its outcomes have added to saves against it, and whose.
    save_bonuses: tuple[tuple[str, Modifier], ...] = ()
    #: By how many degrees they have shifted those saves.
    save_shifts: tuple[tuple[str, int], ...] = ()
    #: The outcomes that have changed its damage, and for whom.
    damage_changes: tuple[tuple[str, Outcome], ...] = ()
    #: The GM's answers to its provisos, by the words and whom they were asked about.
    provisos: dict[tuple[str, str], bool] = field(default_factory=dict)
    #: By ship: the one creature aboard that it picks, and those at the stations that it broke.
    picked: dict[str, list[str]] = field(default_factory=dict)
    unseated: dict[str, list[str]] = field(default_factory=dict)
    #: The zones or feet that its user's last move did not use.
    movement_left: int = 0
    #: It has made a Strike as one of its steps.
    has_struck: bool = False
    #: Set by `resolve`, so that an outcome can start another action.
    performer: Performer = field(init=False, repr=False, compare=False)

    @property
    def origin(self) -> Square | None:
        """For a burst on a deck: the square at whose top left corner it is centred."""
        return self.template.aim if self.template and self.template.shape == "burst" else None

    @property
    def station_id(self) -> str | None:
        return self.station.id if self.station else None

    @property
    def key(self) -> str:
        """The key under which its uses are counted. Each station has limits of its own."""
        return f"{self.station.id if self.station else ''}/{self.action.key}"

    @property
    def cost(self) -> int:
        cost = self.action.cost
        return self.numbers.get("actions", cost) if isinstance(cost, int) else 0

    @property
    def spends_reaction(self) -> bool:
        return self.action.cost == "reaction" or self.readied_after is not None

    @property
    def is_reaction(self) -> bool:
        return self.spends_reaction or self.provoker is not None

    @property
    def is_attack(self) -> bool:
        return self.action.attack is not None or "attack" in self.action.traits

    @property
    def is_manipulate(self) -> bool:
        return self.station is not None or "manipulate" in self.action.traits

    @property
    def is_at_port(self) -> bool:
        return self.words.get("where") == "port"

    @property
    def damage_traits(self) -> tuple[str, ...]:
        action = self.action
        return (*action.traits, "area") if action.area or action.fires_area else action.traits

    def got_past_shields(self, who: str) -> bool:
        return who in self.breached or (who in self.damage and self.damage[who].through > 0)

    def is_starship_scale(self, fight: TacticalFight) -> bool:
        if self.station is not None:
            return True
        return fight.combatants[self.actor].in_space or "starship" in self.action.traits

    def source(self, fight: TacticalFight) -> Unit:
        """Return the actor's ship for a starship-scale action, and otherwise the actor."""
        actor = fight.combatants[self.actor]
        return fight.vessel(actor) if actor.aboard and self.is_starship_scale(fight) else actor


def is_melee(attempt: Attempt) -> bool:
    action = attempt.action
    return "melee" in action.traits or not (action.range or action.increment or attempt.station)


def is_strike(attempt: Attempt) -> bool:
    action = attempt.action
    return action.attack not in (None, "spell-attack") and "spell" not in action.traits


def is_ranged_strike(attempt: Attempt, target: Unit) -> bool:
    if not is_strike(attempt) or "melee" in attempt.action.traits:
        return False
    return target.in_space or not is_melee(attempt)
