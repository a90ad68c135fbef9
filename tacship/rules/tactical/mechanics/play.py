"""TacticalPlay, which changes a fight during one command: malfunctions, cover and destruction."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY
from tacship.core.views.condition_wording import duration
from tacship.core.views.models import Tone
from tacship.kits.decks.sight import DeckPlay, known_plan
from tacship.kits.sf2e.conditions import conditions
from tacship.kits.sf2e.lasting_conditions import settle_drained
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.rules.tactical.mechanics.environment import (
    NO_AIR,
    SHIP_STATES,
    ZERO_GRAVITY,
    lose,
    settle_environment,
)
from tacship.rules.tactical.mechanics.events import Event
from tacship.rules.tactical.mechanics.hiding import (
    HIDING,
    HIDING_IN_THE_OPEN,
    TAKING_COVER,
    check_hiding,
)
from tacship.rules.tactical.mechanics.holds import GRAPPLING, check_holds
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER, known_stations, known_to_party
from tacship.rules.tactical.mechanics.quantum_field import settle_fields
from tacship.rules.tactical.mechanics.stations import REPAIR_DC, broken, has_upgrade
from tacship.rules.tactical.mechanics.statistics import known_level
from tacship.rules.tactical.state.fight import MALFUNCTIONING, Shelter, TacticalFight, Unit

if TYPE_CHECKING:
    from tacship.core.state.when import WhenTest


class LitZone(NamedTuple):
    zone: int
    map_kind: str = "zones"


_NOVA_SHIELD = "Nova Shield"
#: The effects that `_check_effects` may end.
_UNSTABLE = frozenset(
    (GRAPPLING, HIDING, HIDING_IN_THE_OPEN, TAKING_COVER, STICK_TO_COVER, _NOVA_SHIELD)
)
#: Effects that only record that an action was taken, which the action's own line has said.
_MARKERS = ("aimed at", "primary target", "rotated")
#: Effects that are made and run out round after round, so that their expiry is not news.
_ROUTINE = (
    *_MARKERS,
    "avoided",
    "Boosted",
    "Evade",
    "Lock On",
    "may Step",
    "may Stride",
    "proofed",
    "targeted",
    "weapon boosted",
)


class TacticalPlay(DeckPlay[TacticalFight, Unit], Sf2ePlay[TacticalFight, Unit]):
    #: How many actions are under way, one inside another.
    depth = 0

    @abstractmethod
    def announce(self, event: Event) -> None:
        """Run the reactions that an event triggers. They may change anything in the fight."""

    @property
    def revised_defences(self) -> bool:
        return self.fight.table.defences == "pathfinder"

    def known_to_party(self, who: str) -> bool:
        return known_to_party(self.fight, self[who])

    @classmethod
    def when_tests(cls) -> "tuple[WhenTest, ...]":
        from tacship.rules.tactical.mechanics.when import ZONE_TESTS  # Many fights need none.

        return (*super().when_tests(), *ZONE_TESTS)

    def light(self, *zones: int) -> None:
        self.lit.extend(map(LitZone, zones))

    def hero_points_for(self, roller: str) -> dict[str, int]:
        """Return the Hero Points of each who may reroll: for a ship, all who are aboard."""
        unit = self[roller]
        crew = self.fight.aboard(unit) if unit.kind == "ship" else [unit]
        return {each.id: each.hero_points for each in crew}

    def known_stations(self, ship: str) -> list[str]:
        return known_stations(self[ship], known_plan(self.fight, self[ship]))

    def station_called(self, ship: str, station: str) -> str:
        """Return a station's name for the log, hidden from players who do not know it."""
        return station if station in self.known_stations(ship) else redact(station, "a station")

    def take_out(self, who: str, reason: str = "") -> None:
        unit = self[who]
        usual = "disabled" if unit.kind == "hazard" else "dead" if unit.is_creature else "destroyed"
        super().take_out(who, reason or usual)
        if self[who].out != "destroyed" or not unit.is_ship or not self.fight.aboard(unit):
            return
        self.lose_life_support(who)
        if unit.kind == "ship":
            self.log(f"{GM_ONLY}The fight stays open for escape pods or boarders", "dim")

    def lose_life_support(self, ship: str) -> None:
        self.attach(ship, Effect(name=ZERO_GRAVITY))
        airless = not has_upgrade(self[ship], "primal-shielding")
        if airless:
            self.attach(ship, Effect(name=NO_AIR))
        lost = "gravity or air" if airless else "gravity"
        self.log(f"Aboard {self.called(ship)} there is no {lost}", "danger")

    def bring_back(self, who: str) -> None:
        super().bring_back(who)
        self.detach(who, lambda effect: effect.name in (ZERO_GRAVITY, NO_AIR))

    def reveal(self, who: str, where: str = "") -> None:
        zone = self[who].zone
        super().reveal(who, where if zone is None else f" in zone {zone}")

    def level(self, who: str) -> int:
        """Return a creature's level, asking for it if need be. For the crew it is the ship's."""
        unit = self[who]
        level = known_level(self.fight, unit)
        if level is not None:
            return level
        return self.number(self.fight.vessel(unit).id if unit.kind == "crew" else who, "level")

    def settle(self) -> None:
        super().settle()
        for unit in self.everyone():
            names = unit.effect_names
            if names and not names.isdisjoint(_UNSTABLE):
                self._check_effects(unit)
            if unit.max_hp_lost or ("drained" in names and unit.has("drained")):
                settle_drained(self, unit.id, known_level(self.fight, unit))
        settle_environment(self)
        settle_fields(self)

    def _check_effects(self, unit: Unit) -> None:
        """End those of its effects that can no longer hold."""
        if unit.is_creature:
            check_holds(self, unit)
            check_hiding(self, unit)
        names = unit.effect_names
        if STICK_TO_COVER in names:
            self._check_cover(unit)
        if _NOVA_SHIELD in names and unit.is_ship and not unit.sp:
            self.end_effects(unit.id, lambda effect: effect.name == _NOVA_SHIELD)

    def _check_cover(self, ship: Unit) -> None:
        def lost(effect: Effect) -> bool:
            behind = effect.payload.behind if isinstance(effect.payload, Shelter) else None
            shelter = self.fight.combatants.get(behind or "")
            inoperable = ship.kind == "npc" and "inoperable" in conditions(self.fight, ship)
            return inoperable or shelter is None or shelter.zone != ship.zone

        if self.detach(ship.id, lambda effect: effect.name == STICK_TO_COVER and lost(effect)):
            self.log(f"{self.called(ship.id)} has left its cover", "dim")

    def give(self, who: str, effect: Effect) -> None:
        if self[who].is_ship and effect.name in SHIP_STATES:
            lose(self, who, SHIP_STATES[effect.name], effect.ends)
            return
        super().give(who, effect)
        unit = self[who]
        costs_hp = effect.name == "drained" and unit.has("drained") and unit.hp is not None
        if costs_hp and known_level(self.fight, unit) is None:
            # It is asked for now, so that `settle` can take the Hit Points.
            self.number(who, "level")
        if effect.name == "inoperable" and effect.name not in self[who].immunities:
            self.break_stations(who, (each.id for each in self[who].stations), ends=effect.ends)

    def announce_given(self, who: str, effect: Effect) -> None:
        if effect.name in _MARKERS:
            return
        part = effect.part
        if part and any(station.id == part for station in self[who].stations):
            part = self.station_called(who, part)
        elif part and self[who].side != PARTY:
            part = redact(part, "an item")
        super().announce_given(who, effect.but(part=part))

    def announce_end(self, who: str, effect: Effect) -> None:
        if effect.name != MALFUNCTIONING:
            super().announce_end(who, effect)
        elif effect.part not in broken(self[who]):
            station = self.station_called(who, effect.part or "")
            self.log(f"{self.called(who)}: {station} works again", "good")

    def announce_expiry(self, who: str, effect: Effect) -> None:
        if effect.name not in _ROUTINE:
            self.announce_end(who, effect)

    def collapse(self, who: str) -> None:
        unit = self[who]
        if unit.is_ship:
            self.break_stations(who, (station.id for station in unit.stations))
        else:
            # Whoever steps in to take the helm keeps it when this one comes round.
            self.change(who, arrival=unit.arrival + len(self.fight.combatants))

    def break_stations(
        self,
        ship: str,
        stations: Iterable[str],
        repair_dc: int | None = None,
        ends: Ending | None = None,
        bonus: dict[str, int] | None = None,
        *,
        regardless: bool = False,
    ) -> None:
        """Make stations malfunction. `regardless` breaks even those that are proof against it."""
        hit = []
        effects: tuple[Effect, ...] = self[ship].effects
        for station in stations:
            if self[ship].has("proofed", station) and not regardless:
                named = self.station_called(ship, station)
                self.log(f"{self.called(ship)}: {named} is proof against malfunction")
                continue
            hit.append(station)
            # A timed malfunction is a separate effect, so that it does not end a lasting one.
            effect = Effect(
                name=MALFUNCTIONING,
                part=station,
                value=REPAIR_DC if repair_dc is None else repair_dc,
                ends=ends,
                source=ends.who if ends else None,
                bonus=bonus or {},
                bonus_type="circumstance",
            )
            # Breaking it again leaves it as hard to repair, unless a new DC is named.
            for old in filter(effect.replaces, effects):
                dc = old.value if repair_dc is None else repair_dc
                effect = effect.but(value=dc, bonus=old.bonus | effect.bonus)
            effects = (*filterfalse(effect.replaces, effects), effect)
        if hit:
            self.change(ship, effects=effects)
        if hit and self.answers.keeps_log:
            lasting = f" ({duration(self.fight, ends, self.called)})" if ends else ""
            self._log_stations(ship, hit, f"malfunctioning{lasting}", "danger")

    def fix_stations(self, ship: str, stations: Iterable[str]) -> None:
        fixed = [station for station in stations if station in broken(self[ship])]
        gone = (MALFUNCTIONING, "jury-rigged")
        self.detach(ship, lambda effect: effect.name in gone and effect.part in fixed)
        if fixed and self.answers.keeps_log:
            self._log_stations(ship, fixed, "working again", "good")

    def _log_stations(self, ship: str, stations: list[str], state: str, tone: Tone) -> None:
        subject = f"{listing(stations, 'and')} {'is' if len(stations) == 1 else 'are'}"
        if len(stations) == len(self[ship].stations) > 1:
            subject = "every station is"
        elif not set(stations).issubset(self.known_stations(ship)):
            subject = redact(subject, "a station is")
        self.log(f"{self.called(ship)}: {subject} {state}", tone)
