"""What one run of a forecast counts: what dealt the damage, and who and what was used."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from tacship.core.commands.base_play import Cause
from tacship.core.runner import Result
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.kits.shields import ShieldedCombatant

#: Whether the party took it, who dealt it and with what. The last two are "" for no action.
DamageSource = tuple[bool, str, str]


def _hit_points(unit: Combatant) -> int:
    return -unit.taken if unit.hp is None else unit.hp


def _with_shields(unit: ShieldedCombatant) -> int:
    return _hit_points(unit) + unit.sp


def _dealer(fight: Fight, who: str) -> str:
    """Numbered copies count as one, and an enemy ship's own crew as their ship."""
    unit = fight[who]
    ship = fight.combatants.get(unit.aboard or "")
    is_its_crew = ship is not None and ship.side == unit.side != PARTY
    return ship.sheet.name if ship and is_its_crew else unit.sheet.name


class Ledger:
    def __init__(self, fight: Fight) -> None:
        #: Hit Points and shields lost.
        self.damage: Counter[DamageSource] = Counter()
        #: The ids of the stations of the party's ship that were used.
        self.stations: set[str] = set()
        #: By PC's name: the whole rounds that they were on their feet, and those with no action.
        self.rounds_up: Counter[str] = Counter()
        self.rounds_idle: Counter[str] = Counter()
        self._fight = fight
        has_shields = isinstance(fight[fight.us], ShieldedCombatant)
        self._pools: Callable[[Any], int] = _with_shields if has_shields else _hit_points
        # Some will have acted already in a round that is under way.
        self._acted = set(fight.combatants) if fight.active else set()

    def enter(self, result: Result) -> None:
        """Count one command, given that all those before it have been counted."""
        after, before, cause = result.fight, self._fight, None
        if after is None:
            return
        for following, then in (*result.causes, (None, after)):
            if before.combatants is not then.combatants:
                self._enter_damage(cause, before, then)
            cause, before = following, then
            if cause:
                self._enter_action(cause, then)
        if after.round > self._fight.round > 0:
            self._close_round(after)
        self._fight = after

    def _enter_action(self, cause: Cause, fight: Fight) -> None:
        who, _, station = cause
        self._acted.add(who)
        if station and fight.us in (who, fight[who].aboard):
            self.stations.add(station)

    def _enter_damage(self, cause: Cause | None, before: Fight, after: Fight) -> None:
        # Pairing them by place skips the unchanged quickly. It leaves out only newcomers.
        for old, unit in zip(before.combatants.values(), after.combatants.values(), strict=False):
            if old is unit:
                continue
            was = before.combatants.get(unit.id, unit)
            if (lost := self._pools(was) - self._pools(unit)) > 0:
                source = (_dealer(before, cause[0]), cause[1]) if cause else ("", "")
                self.damage[unit.side == PARTY, *source] += lost

    def _close_round(self, fight: Fight) -> None:
        for unit in fight.party_creatures():
            if not unit.out and unit.hp != 0:
                self.rounds_up[unit.name] += 1
                if unit.id not in self._acted:
                    self.rounds_idle[unit.name] += 1
        self._acted.clear()
