"""What a player may do from their own device, and the cards of the printed sheet."""

from collections.abc import Iterator
from functools import partial

from tacship.core.commands.player_options import Choices, EndTurn, PlayerOption
from tacship.core.player_rules import PlayerRules, PrintedCard
from tacship.core.state.fight import PARTY, Combatant
from tacship.core.views.models import Panel, SheetView
from tacship.kits.decks.player_options import doors_beside
from tacship.kits.sf2e.action_costs import action_glyphs
from tacship.kits.sf2e.player_options import COSTS, HeroPoint, left_to_spend
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import at_station
from tacship.rules.tactical.actions.legality import beyond_grade, why_not
from tacship.rules.tactical.actions.options import ActionOption, Stride, useful_options
from tacship.rules.tactical.actions.player_options import PlayerAction, PlayerSeek, PlayerStride
from tacship.rules.tactical.actions.requirements import suits_its_weapon
from tacship.rules.tactical.content import BASIC_ACTIONS, station_actions
from tacship.rules.tactical.mechanics.position import known_to_party
from tacship.rules.tactical.mechanics.turns import cannot_delay
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station
from tacship.rules.tactical.views.cards import equipment, sheet_of
from tacship.rules.tactical.views.screen import TacticalView


class Delay(PlayerOption):
    key, name = "delay", "Delay"
    summary = "Put off your turn, and come back after someone else's."

    def __init__(self, fight: TacticalFight, who: str) -> None:
        super().__init__(fight, who)
        self._fight = fight

    @property
    def is_listed(self) -> bool:
        # It keeps its place when it cannot be taken, or the buttons below it would move.
        return not Resume(self._fight, self.who).is_listed

    @property
    def why_not(self) -> str | None:
        return EndTurn(self._fight, self.who).why_not or cannot_delay(self._fight, self.who)

    def line(self, target: str | None, choices: Choices) -> str:
        return f"{self.typed_name}: delay"


class Resume(PlayerOption):
    key, name = "resume", "Stop delaying"
    summary = "Take your turn after this one."

    @property
    def is_listed(self) -> bool:
        slot = self.fight.order.slot(self.who)
        return self.fight.active is not None and slot is not None and slot.delayed_in is not None

    def line(self, target: str | None, choices: Choices) -> str:
        return f"resume {self.typed_name}"


class TacticalPlayers(PlayerRules[TacticalFight]):
    CARDS_TITLE = "Stations"
    COSTS = COSTS

    def known(self, fight: TacticalFight) -> list[Combatant]:
        return [unit for unit in fight.combatants.values() if known_to_party(fight, unit)]

    def options(self, fight: TacticalFight, who: str) -> Iterator[PlayerOption]:
        for option in useful_options(fight, fight[who]).values():
            if isinstance(option, Stride):
                yield PlayerStride(option)
            elif isinstance(option, ActionOption):
                yield PlayerSeek(option) if option.key == "seek" else PlayerAction(option)
        interact = Attempt(who, BASIC_ACTIONS["interact"])
        yield from doors_beside(fight, who, action_glyphs(1), partial(why_not, fight, interact))
        if fight[who].kind == "crew":
            yield HeroPoint(fight, fight[who])
        yield from (Delay(fight, who), Resume(fight, who), EndTurn(fight, who))

    def sheet(self, fight: TacticalFight, who: str) -> SheetView:
        return sheet_of(fight, fight[who], with_actions=False)

    def maps(self, fight: TacticalFight, who: str) -> Iterator[Panel]:
        return TacticalView(fight, who).stage()

    def left(self, fight: TacticalFight, who: str) -> Iterator[str]:
        return left_to_spend(fight, fight[who], fight.turn.attacks)

    def printed_cards(self, fight: TacticalFight) -> Iterator[PrintedCard]:
        ship, anywhere = fight[fight.us], {action.key for action in station_actions("any")}
        if ship.stations:
            shared = [e for e in _at(fight, ship.stations[0]) if e.option.action.key in anywhere]
            yield PrintedCard("Any station", (), shared)
        for station in ship.stations:
            own = [each for each in _at(fight, station) if each.option.action.key not in anywhere]
            notes = [f"{station.mark} on the deck", *equipment(ship, station)]
            yield PrintedCard(station.id.replace("-", " ").capitalize(), notes, own)


def _at(fight: TacticalFight, station: Station) -> list[PlayerAction]:
    """The actions that a station could give to anyone, whatever their class."""
    anyone = Unit(id="", name="", kind="crew", side=PARTY, sheet=Sheet(name="Anyone"))
    anyone = anyone.but(aboard=fight.us, square=station.square)
    fight = fight.but(combatants={**fight.combatants, anyone.id: anyone})

    def is_offered(attempt: Attempt) -> bool:
        return suits_its_weapon(fight, attempt) and not beyond_grade(fight, attempt)

    attempts = filter(is_offered, at_station(fight, anyone, station))
    return [PlayerAction(ActionOption(fight, attempt)) for attempt in attempts]
