"""A cinematic scene as it is saved."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from tacship.core.names import slug
from tacship.core.state.effects import Effect, Payload
from tacship.core.state.fight import PARTY, Fight, Reserve
from tacship.core.state.goals import VICTORY
from tacship.kits.sf2e.content import Condition, ExtraAction, PersistentDamage
from tacship.kits.sf2e.creatures import DYING, DyingTrack, Sf2eCombatant
from tacship.rules.cinematic import content
from tacship.rules.cinematic.state.sheet import Sheet

#: Each is also the table of an encounter that holds its kind.
Kind = Literal["ship", "crew", "enemies", "hazards"]
#: The effect on a threat that will lose its next routine.
SKIPPING = "loses its next routine"
_DISABLED = DYING._replace(helpless="disabled", fate="disabled")
_DESTROYED = _DISABLED._replace(fate="destroyed")


class Complication(Payload):
    PUBLIC = ("flat_check",)

    flat_check: int


class Aiding(Payload):
    """Aid that has been prepared. With no skill named, the helper rolls what the ally does."""

    ally: str
    skill: str = ""
    extra: int = 0


class Unit(Sf2eCombatant):
    CONDITIONS: ClassVar[Mapping[str, Condition]] = content.CONDITIONS

    sheet: Sheet
    kind: Kind
    effects: tuple[Effect[Aiding | Complication | ExtraAction | PersistentDamage], ...] = ()
    #: The seat that a PC or the ship's AI holds this round. Before round 1, the opening role.
    role: str | None = None
    #: How many Strikes it has made this turn.
    attacks: int = 0

    @property
    def is_ship(self) -> bool:
        return self.kind in ("ship", "enemies")

    @property
    def is_creature(self) -> bool:
        return self.kind == "crew"

    @property
    def is_threat(self) -> bool:
        """The GM runs it by a routine, on whichever side it is."""
        return self.kind in ("enemies", "hazards")

    @property
    def takes_turns(self) -> bool:
        """A ship that the party is only protecting has no turn to wait through."""
        is_passive = self.is_threat and self.side == PARTY and not self.sheet.own_actions
        return self.kind != "ship" and not is_passive

    @property
    def dying_track(self) -> DyingTrack:
        if self.is_threat:
            return _DESTROYED
        return DYING if self.is_creature else _DISABLED


class CinematicReserve(Reserve):
    sheet: Sheet


class CinematicFight(Fight):
    combatants: Mapping[str, Unit]
    reserves: Mapping[str, CinematicReserve] = {}
    #: The role of each action that the crew has taken this round.
    roles_used: tuple[str, ...] = ()
    #: The ship's AI has had its say this round.
    ai_used: bool = False

    @property
    def ship(self) -> Unit:
        return self[self.us]

    def crew(self) -> list[Unit]:
        return [unit for unit in self.present() if unit.is_creature]

    def vessel(self, unit: Unit) -> Unit:
        """The party's ship for one of its crew, and otherwise the combatant itself."""
        return self.ship if unit.is_creature else unit

    def ships_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.combatants.values() if unit.is_ship and unit.side == side]

    def foes_of(self, unit: Unit) -> list[Unit]:
        """The ships and hazards that it knows of on the other side."""
        others = (each for each in self.present() if each.side != unit.side)
        return [each for each in others if not (each.is_creature or each.hidden)]

    def threats_called(self, name: str | None) -> list[Unit]:
        """The threats in the scene that have this slug, numbered copies included."""
        return [u for u in self.present() if u.is_threat and name in (u.id, slug(u.sheet.name))]

    @property
    def decided(self) -> bool:
        """A scene with a victory of its own goes on when the enemies are gone."""
        if any(goal.result == VICTORY for goal in self.goals.values()):
            return self.party_is_out
        return super().decided
