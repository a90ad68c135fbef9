"""Actions, walking and flight as a player is offered them."""

from collections.abc import Mapping, Sequence

from tacship.core.commands.options import Option
from tacship.core.commands.player_options import Choices, PlayerChoice, RulesOption
from tacship.kits.decks.player_options import PlayerWalk, direction_choice, square_choice
from tacship.kits.grid.geometry import Square, squares_between
from tacship.rules.void.actions.options import ActionOption, Flight, Walking
from tacship.rules.void.mechanics import flight, movement
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import VOID_FEET, VoidFight


class PlayerAction(RulesOption[ActionOption]):
    def detail(self, target: str | None = None) -> str:
        odds, weapon = super().detail(target), self.option.attempt.weapon
        is_attack = self.option.action.rule in ("fire", "attack")
        if not (odds and is_attack and weapon) or weapon.focusing:
            return odds
        # The list of targets names them.
        for who in self.option.candidates:
            odds = odds.replace(f" on {self.option.fight[who].name}", "")
        return ", ".join(filter(None, (odds, weapon.damage)))

    def where(self, target: str) -> str:
        fight = self.option.fight
        feet = fight.feet_apart(fight[self.who], fight[target])
        return f"{feet:,} ft away" if feet else ""

    @property
    def range(self) -> str:
        weapon = self.option.attempt.weapon
        if weapon is None or not weapon.range or self.option.action.rule == "load":
            return ""
        return "/".join(f"{feet:,}" for feet in weapon.range) + " ft"


class PlayerWalking(PlayerWalk):
    def __init__(self, option: Walking) -> None:
        super().__init__(option)
        self._fight, self.cost = option.fight, ""
        self.summary = "Walk across the deck. To work a station, stand on it."

    def costs(self) -> Mapping[Square, str]:
        feet = movement.feet_to_squares_in_reach(self._fight, self._fight[self.who])
        return {at: f"{feet[at]} ft" for at in sorted(feet, key=feet.__getitem__)}


class PlayerPush(RulesOption[Option[VoidFight, VoidPlay]]):
    group = "move"

    def detail(self, target: str | None = None) -> str:
        feet = movement.push_reach(self.option.fight[self.who])
        return "" if feet is None else f"up to {feet} ft"

    def find_choices(self) -> Sequence[PlayerChoice]:
        fight, unit = self.option.fight, self.option.fight[self.who]
        bodies = movement.bodies_around(fight, unit)
        return [direction_choice("direction", fight.vessel(unit), unit, bodies)]


class PlayerFlight(RulesOption[Flight]):
    group = "move"

    def __init__(self, option: Flight) -> None:
        super().__init__(option)
        # The helm's action, which earns this move, is the one called Fly.
        self.name, self.cost = "Move the ship", ""
        self.summary = "Fly in a straight line. What is left of the distance can be flown after."

    def detail(self, target: str | None = None) -> str:
        return ""

    def find_choices(self) -> Sequence[PlayerChoice]:
        fight, ship = self.option.fight, self.option.fight[self.who]
        start = ship.position or (0, 0)
        away = {at: squares_between(start, at) for at in flight.squares_in_reach(fight, ship)}
        costs = {at: f"{away[at] * VOID_FEET:,} ft" for at in sorted(away, key=away.__getitem__)}
        verb = "Ram" if flight.means_to_ram(ship) else "Close on"
        goals = {
            flight.approach(fight, ship, start, foe, ram=False): f"{verb} {foe.name}"
            for foe in fight.hostile_ships(ship)
        }
        buttons = {at: label for at, label in goals.items() if at in costs}
        return [square_choice("place", "Where to", costs, buttons, kind="grid")]

    def line(self, target: str | None, choices: Choices) -> str:
        return f"{self.option.opening} {choices['place']}"
