"""Cutting a fight down to what bears on one combatant's turn, and keys for what is left."""

from collections.abc import Hashable, Sequence

from tacship.core.commands.prospects import Aim
from tacship.kits.knowledge import with_evident_effects
from tacship.rules.tactical.copilot.concerns import Concerns
from tacship.rules.tactical.copilot.outlines import Outline, Role, outline_of
from tacship.rules.tactical.copilot.scene import Scene, SceneKeys
from tacship.rules.tactical.state.fight import TacticalFight, Unit


class Narrowed:
    """The part of a fight that concerns a combatant.

    With no `concerns` it keeps all that its side knows of these units, but for their health.
    """

    def __init__(
        self, fight: TacticalFight, unit: Unit, units: Sequence[Unit], concerns: Concerns | None
    ) -> None:
        self._fight, self._unit = fight, unit
        self._outlines: dict[str, Outline] = {}
        side, aboard, order, turn = unit.side, unit.aboard, fight.order, fight.turn
        for other in units:
            role: Role = "foe" if other.side != side else "friend"
            if other is unit:
                role = "self"
            elif other.id == aboard and role == "friend":
                role = "ship"
            self._outlines[other.id] = outline_of(other, role, concerns, order.round)
        squares = [other.square for other in units if other.square]
        #: Who came first matters only where two share a square, since that one is at the helm.
        self._arrivals = [u for u in units if u.square] if len(set(squares)) < len(squares) else []
        #: What any of its actions may depend on, besides the combatants.
        self._setting: tuple[Hashable, ...] = (
            order.round == 1, order.active, fight.underway, fight.table.grid, fight.table.actions,
            fight.us, *fight.clocks,
        )  # fmt: skip
        has_points = unit.hero_points and (not concerns or concerns.spends_hero_points)
        left = unit.id, unit.actions, unit.quickened_for, has_points, *unit.remaining.items()
        #: It goes by its last contact only while it has no foe in sight.
        self._contact = unit.last_contact
        if self._contact is not None and any(u.side != side and u.is_ship for u in units):
            self._contact = None
        self._turn = left, turn.attacks, turn.taken, turn.diagonals, turn.area, self._contact
        if self._arrivals:
            self._setting += (tuple([other.arrival for other in self._arrivals]),)

    @property
    def key(self) -> Hashable:
        """It is the same for any two fights that are cut down to the same thing."""
        return self._setting, self._turn, *self._outlines.values()

    @property
    def _has_fields(self) -> bool:
        """Say whether something gives a place its own rules, such as smoke or a mine."""
        return any(outline.is_field for outline in self._outlines.values())

    def key_of_surroundings(self) -> Hashable:
        """A key for what settles which actions it can take: its deck, and its ship's zone."""
        if self._has_fields:
            return self.key
        ship = self._outlines[self._fight.vessel(self._unit).id]
        near: list[Hashable] = []
        for outline in self._outlines.values():
            if outline.unit.zone is None:
                near.append(outline)
            elif outline.unit.zone == ship.unit.zone:
                near.append(outline.identity)
        return self._setting, self._turn, ship.state, *near

    def scene(self, aims: Sequence[Aim] = ()) -> Scene:
        states = {who: outline.state for who, outline in self._outlines.items()}
        keys = None if self._has_fields else SceneKeys((self._setting, aims), states)
        return Scene(self._cut_down(), self._unit.id, aims, keys)

    def _cut_down(self) -> TacticalFight:
        fight, own, kept = self._fight, self._unit, {}
        for who, outline in self._outlines.items():
            unit = outline.unit
            kept[who] = with_evident_effects(fight, own.side, unit) if unit.effects else unit
        for other in self._arrivals:
            kept[other.id] = kept[other.id].but(arrival=other.arrival)
        kept[own.id] = kept[own.id].but(
            actions=own.actions,
            quickened_for=own.quickened_for,
            hero_points=own.hero_points,
            remaining=own.remaining,
            reaction=own.reaction,
            last_contact=self._contact,
        )
        return fight.but(combatants=kept, aimed={})
