"""A command being carried out under the tactical rules."""

from abc import abstractmethod
from typing import NamedTuple

from tacship.core.secrets import GM_ONLY, veil
from tacship.core.state.effects import Effect
from tacship.kits.decks.sight import DeckPlay, known_plan
from tacship.kits.sf2e.checks import HeroPlay
from tacship.rules.tactical.mechanics.conditions import conditions
from tacship.rules.tactical.mechanics.events import (
    Event,
)
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER, known_stations, known_to_party
from tacship.rules.tactical.mechanics.stations import has_upgrade
from tacship.rules.tactical.state.fight import Shelter, TacticalFight, Unit


class LitZone(NamedTuple):
    zone: int
    map_kind: str = "zones"


class TacticalPlay(DeckPlay[TacticalFight, Unit], HeroPlay[TacticalFight, Unit]):
    #: How many actions are under way, one inside another.
    depth = 0

    @abstractmethod
    def announce(self, event: Event) -> None:
        """Give reactions their chance. Anything may have changed by the time that it returns."""

    def known_to_party(self, who: str) -> bool:
        return known_to_party(self.fight, self[who])

    def light(self, *zones: int) -> None:
        self.lit.extend(map(LitZone, zones))

    def hero_points_for(self, roller: str) -> dict[str, int]:
        """Any of the crew may roll for their ship."""
        unit = self[roller]
        crew = self.fight.aboard(unit) if unit.kind == "ship" else [unit]
        return {each.id: each.hero_points for each in crew}

    def known_stations(self, ship: str) -> list[str]:
        return known_stations(self[ship], known_plan(self.fight, self[ship]))

    def station_called(self, ship: str, station: str) -> str:
        """A station's name, for the log."""
        return station if station in self.known_stations(ship) else veil(station, "a station")

    def take_out(self, who: str, reason: str = "") -> None:
        unit = self[who]
        usual = "disabled" if unit.kind == "hazard" else "dead" if unit.is_creature else "destroyed"
        super().take_out(who, reason or usual)
        if self[who].out != "destroyed" or not unit.is_ship or not self.fight.aboard(unit):
            return
        self.attach(who, Effect(name="zero gravity"))
        airless = not has_upgrade(unit, "primal-shielding")
        if airless:
            self.attach(who, Effect(name="no air"))
        self.log(f"Aboard {self.called(who)} there is no gravity{' or air' * airless}", "danger")
        if unit.kind == "ship":
            self.log(f"{GM_ONLY}The fight stays open for escape pods or boarders", "dim")

    def bring_back(self, who: str) -> None:
        super().bring_back(who)
        self.detach(who, lambda effect: effect.name in ("zero gravity", "no air"))

    def reveal(self, who: str, where: str = "") -> None:
        self.detach(who, lambda effect: effect.name in ("hidden", "invisible"))
        zone = self[who].zone
        super().reveal(who, where if zone is None else f" in zone {zone}")

    def hide(self, who: str) -> None:
        self.detach(who, lambda effect: effect.name == "hidden")
        super().hide(who)

    def settle(self) -> None:
        super().settle()
        for unit in self.everyone():
            if unit.effects:
                self._check_cover(unit)

    def _check_cover(self, ship: Unit) -> None:
        def lost(effect: Effect) -> bool:
            behind = effect.payload.behind if isinstance(effect.payload, Shelter) else None
            shelter = self.fight.combatants.get(behind or "")
            adrift = ship.kind == "npc" and "inoperable" in conditions(self.fight, ship)
            return adrift or shelter is None or shelter.zone != ship.zone

        if self.detach(ship.id, lambda effect: effect.name == STICK_TO_COVER and lost(effect)):
            self.log(f"{self.called(ship.id)} has left its cover", "dim")
