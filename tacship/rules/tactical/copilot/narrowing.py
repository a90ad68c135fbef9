"""Cutting a fight down to what bears on one combatant's turn, and a key for what is left."""

from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import Any, Literal

from tacship.core.caching import by_identity, keyed_by
from tacship.core.state.effects import Effect
from tacship.kits.knowledge import with_evident_effects
from tacship.rules.tactical.copilot.concerns import Concerns
from tacship.rules.tactical.copilot.knowledge import outward_sheet, without_numbers
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet

#: Who a combatant is to the one whose turn it is. "ship" is the friendly ship that it is aboard.
_Role = Literal["self", "ship", "friend", "foe"]
#: Only the checks that nobody chooses to make read the values of these.
_VALUE_UNUSED = ("compromised",)


class Narrowed:
    """The part of a fight that concerns a combatant, with nothing of anyone's health but who is
    hurt or down. The chooser knows how much healing would really do.

    With no `concerns` it keeps everything else that its side knows of these units.
    """

    def __init__(
        self, fight: TacticalFight, unit: Unit, units: Iterable[Unit], concerns: Concerns | None
    ) -> None:
        self._fight, self._unit, self._concerns = fight, unit, concerns
        self._parts = []
        side, now = unit.side, fight.order.round
        for other in units:
            role: _Role = "foe" if other.side != side else "friend"
            if other is unit:
                role = "self"
            elif other.id == unit.aboard and role == "friend":
                role = "ship"
            counts_rounds = role in ("self", "ship") and (other.uses or other.drones)
            self._parts.append(_part(other, role, concerns, now if counts_rounds else 0))

    @property
    def key(self) -> Hashable:
        """It is the same for any two fights that `fight` would cut down to the same thing."""
        fight, unit, turn = self._fight, self._unit, self._fight.turn
        has_points = unit.hero_points and (not self._concerns or self._concerns.spends_hero_points)
        own = unit.id, unit.actions, unit.quickened_for, *unit.remaining.items(), has_points
        order = fight.order
        timing = turn.attacks, turn.taken, turn.diagonals, turn.area, order.round == 1, order.active
        table = fight.table.grid, fight.us, *fight.clocks
        return own, timing, table, *[part.key for part in self._parts]

    def fight(self) -> TacticalFight:
        kept = {}
        for part in self._parts:
            unit = part.unit()
            if unit.effects:
                unit = with_evident_effects(self._fight, self._unit.side, unit)
            kept[unit.id] = unit
        return self._fight.but(combatants=kept, aimed={})


class _Part:
    """What is kept of one combatant."""

    def __init__(self, unit: Unit, role: _Role, concerns: Concerns | None, now: int) -> None:
        self._unit, self._role, self._cut = unit, role, None
        effects, marks = _effects(unit, role, concerns) if unit.effects else ((), ())
        changes: dict[str, Any] = {}
        if unit.zone is not None and concerns and not concerns.is_spacefaring:
            changes |= {"zone": 0, "heading": "up"}
        if role == "foe":
            if concerns and not concerns.identifies:
                changes |= {"scanned": False, "identified": ()}
            known = changes.get("scanned", unit.scanned), changes.get("identified", unit.identified)
            state: Hashable = _fingerprint(outward_sheet(unit.sheet)), known
        else:
            state = _fingerprint(unit.sheet), unit.hidden, unit.out, self._health(concerns, changes)
            state = state, self._limits(concerns, now, changes)
        zone, heading = changes.get("zone", unit.zone), changes.get("heading", unit.heading)
        place = zone, heading, unit.aboard, unit.square, *unit.doors.items()
        self._changes = changes | {"effects": effects}
        self.key = unit.id, unit.name, unit.kind, unit.side, unit.hp == 0, place, marks, state

    def _health(self, concerns: Concerns | None, changes: dict[str, Any]) -> Hashable:
        unit = self._unit
        is_whole = unit.is_creature and (unit.hp == unit.max_hp or not _gives_aid(concerns))
        if unit.hp:
            changes["hp"] = unit.max_hp if is_whole else max((unit.max_hp or 1) - 1, 1)
        # The bundled actions that ask about shields are all reactions.
        changes["sp"] = 0 if not unit.sp and _asks_about_shields(unit.sheet) else 1
        return is_whole, changes["sp"]

    def _limits(self, concerns: Concerns | None, now: int, changes: dict[str, Any]) -> Hashable:
        """Only its own uses count, and the uses and drones of the station that it stands at."""
        unit = self._unit
        if not now:
            changes |= {"uses": {}, "drones": ()}
            return (), ()
        uses, drones = {key: use for key, use in unit.uses.items() if use[1] > now}, unit.drones
        if concerns and self._role == "ship":
            uses = {key: use for key, use in uses.items() if key.startswith(f"{concerns.station}/")}
            drones = tuple([each for each in drones if each.station == concerns.station])
        changes |= {"uses": uses, "drones": drones}
        return (
            tuple([(key, used) for key, (used, _) in uses.items()]),
            tuple([(d.kind, d.deployed, d.ready > now, d.intercepted) for d in drones]),
        )

    def unit(self) -> Unit:
        if self._cut is None:
            unit = without_numbers(self._unit) if self._role == "foe" else self._unit
            self._cut = unit.but(**self._changes)
        return self._cut


_part = by_identity(_Part)


def _gives_aid(concerns: Concerns | None) -> bool:
    return concerns is None or concerns.gives_aid


@by_identity
def _fingerprint(sheet: Sheet) -> str:
    return sheet.model_dump_json(exclude_defaults=True)


@by_identity
def _asks_about_shields(sheet: Sheet) -> bool:
    return any("shields" in need for action in sheet.actions for need in action.needs)


def _what_settles_effects(unit: Unit, role: _Role, concerns: Concerns | None) -> Hashable:
    return id(unit.effects), unit.is_creature, role, concerns


@keyed_by(_what_settles_effects)
def _effects(
    unit: Unit, role: _Role, concerns: Concerns | None
) -> tuple[tuple[Effect[Any], ...], Hashable]:
    """Return those of its effects that are kept, and their key."""
    kept = sorted((e for e in unit.effects if _is_kept(e, unit, role, concerns)), key=_BY_NAME)
    kept = [each.but(value=1) if each.name in _VALUE_UNUSED else each for each in kept]
    return tuple(kept), tuple(
        (e.name, e.value, e.source, e.vs, e.part, e.secret, e.secret_of, *e.bonus.items())
        + ((repr(e.payload),) if e.payload else ())
        for e in kept
    )


_BY_NAME = attrgetter("name")


def _is_kept(effect: Effect[Any], unit: Unit, role: _Role, concerns: Concerns | None) -> bool:
    if role != "foe" and effect.bonus.keys() == {"ac"}:
        return False
    if concerns is None:
        return True
    if unit.is_creature:
        return role != "friend" or concerns.gives_aid or concerns.of_friend(effect)
    return concerns.of_foe(effect) if role == "foe" else concerns.of_friend(effect)
