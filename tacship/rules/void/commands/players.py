"""What a player may do from their own device, and the cards of the printed sheet."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from tacship.core.commands.player_options import EndTurn, PlayerOption
from tacship.core.player_rules import PlayerRules, PrintedCard
from tacship.core.state.fight import PARTY, Combatant
from tacship.core.turns import in_order
from tacship.core.views.models import Card, Panel, SheetView
from tacship.kits.decks.player_options import doors_beside
from tacship.rules.void.actions.attempt import REPAIRS, Attempt, station_attempts
from tacship.rules.void.actions.odds import weapon_terms
from tacship.rules.void.actions.options import COST_GLYPHS, ActionOption, Flight, Walking, options
from tacship.rules.void.actions.player_options import (
    PlayerAction,
    PlayerFlight,
    PlayerPush,
    PlayerWalking,
)
from tacship.rules.void.mechanics.action_costs import COST_NAMES, is_counted, out_of_turn
from tacship.rules.void.mechanics.conditions import feet_left, known_to_party, pilot
from tacship.rules.void.mechanics.flight import grounded, squares_left
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight
from tacship.rules.void.views.cards import sheet_of, ship_card
from tacship.rules.void.views.screen import VoidView


def _flown_by(fight: VoidFight, who: str) -> Unit | None:
    """The ship that a creature is the pilot of, during the Starship Phase."""
    ship = fight.vessel(fight[who])
    is_pilot = ship.side == PARTY and pilot(fight, ship) is fight[who]
    return ship if fight.in_phase and is_pilot else None


class VoidPlayers(PlayerRules[VoidFight]):
    CARDS_TITLE = "Stations"
    COSTS: ClassVar = {COST_GLYPHS[cost]: name for cost, name in COST_NAMES.items()}

    def known(self, fight: VoidFight) -> list[Combatant]:
        return [unit for unit in fight.combatants.values() if known_to_party(fight, unit)]

    def options(self, fight: VoidFight, who: str) -> Iterator[PlayerOption]:
        if ship := _flown_by(fight, who):
            yield from (PlayerFlight(Flight(fight, ship.id)), EndTurn(fight, ship.id))
            return
        for option in options(fight, who).values():
            if isinstance(option, ActionOption):
                yield PlayerAction(option)
            elif isinstance(option, Walking):
                yield PlayerWalking(option)
            else:
                yield PlayerPush(option)
        yield from doors_beside(fight, who, "", partial(out_of_turn, fight, fight[who]))
        yield EndTurn(fight, who)

    def player_on_turn(self, fight: VoidFight) -> str | None:
        active = fight.active
        if fight.in_phase and active and active.side == PARTY:
            active = pilot(fight, active)
        return active.id if active and active in self.characters(fight) else None

    def turns_to_come(self, fight: VoidFight) -> Iterator[Combatant]:
        if fight.in_phase:
            ships = in_order(fight, fight.ships.waiting(), lambda ship: not grounded(fight, ship))
            yield from (pilot(fight, ship) or ship for ship in ships)
        yield from super().turns_to_come(fight)

    def sheet(self, fight: VoidFight, who: str) -> SheetView:
        return sheet_of(fight, fight[who], with_actions=False)

    def ship_card(self, fight: VoidFight, card: Card) -> Card:
        return ship_card(fight, fight[card.who or fight.us], names_stations=True)

    def maps(self, fight: VoidFight, who: str) -> Iterator[Panel]:
        return VoidView(fight, who).stage()

    def left(self, fight: VoidFight, who: str) -> Iterator[str]:
        unit, ship = fight[who], _flown_by(fight, who)
        if ship and (squares := squares_left(fight, ship)) is not None:
            yield f"{squares * VOID_FEET:,} ft of flight"
        if not fight.underway:
            return
        for cost, name in COST_NAMES.items():
            if is_counted(fight, cost) and (fight.active is unit or cost == "reaction"):
                yield f"No {name}" if cost in unit.spent else f"{name.capitalize()} ready"
        if fight.active is unit and fight.table.strides:
            yield f"{feet_left(fight, unit)} ft of movement"

    def printed_cards(self, fight: VoidFight) -> Iterator[PrintedCard]:
        ship = fight[fight.us]
        for station in ship.stations:
            attempts = station_attempts(fight, ship, [station])
            found = [PlayerAction(ActionOption(fight, attempt)) for attempt in attempts]
            notes = [f"{station.mark} on the deck"]
            if weapon := station.armament:
                notes.append(f"{weapon.name}: {weapon_terms(weapon)}")
            if found:
                yield PrintedCard(station.id.replace("-", " ").capitalize(), notes, found)
        anywhere = (Attempt(ship.id, ship.id, action) for action in fight.actions.values())
        repairs = (a for a in anywhere if a.action.rule in REPAIRS and not a.action.station)
        yield PrintedCard("Repairs", (), [PlayerAction(ActionOption(fight, a)) for a in repairs])
