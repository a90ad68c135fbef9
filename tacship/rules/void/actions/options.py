"""What a combatant can do now: its actions, walking, pushing off, and a ship's flight."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial

from tacship.core.commands.options import Choice, Option, Pick, by_key
from tacship.core.names import counted, slug
from tacship.core.state.statistics import shown
from tacship.kits.d20.rolls import D20Option
from tacship.kits.decks.destinations import WalkOption
from tacship.kits.grid.compass import COMPASS, DIRECTIONS
from tacship.kits.grid.geometry import Square
from tacship.rules.void.actions import opportunity_attacks, perform
from tacship.rules.void.actions.attempt import (
    Attempt,
    granted,
    granted_by_key,
    likely_targets,
    targets,
)
from tacship.rules.void.actions.legality import unmet_requirement, why_not
from tacship.rules.void.actions.odds import describe_odds
from tacship.rules.void.actions.repairs import EASED_BY_MINUTES
from tacship.rules.void.content.notation import read_position
from tacship.rules.void.mechanics import flight, movement
from tacship.rules.void.mechanics.action_costs import out_of_turn, unaffordable
from tacship.rules.void.mechanics.conditions import is_weightless
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import BREACH, DISABLED, FIRE
from tacship.rules.void.state.fight import Unit, VoidFight

COST_GLYPHS = {"action": "A", "bonus": "B", "reaction": "R", "free": "·"}
#: These special rules are listed only while the ship has the effect that they end.
REMEDIES = {"reactivate": DISABLED, "extinguish": FIRE, "patch": BREACH}
_COMPASS_POINTS = tuple(names[0] for names in COMPASS.values())


def options(fight: VoidFight, who: str) -> Mapping[str, Option[VoidFight, VoidPlay]]:
    unit = fight[who]
    return {} if unit.out or unit.looks else _Options(fight, unit)


class _Options(Mapping[str, Option[VoidFight, VoidPlay]]):
    """A combatant's options. Looking up an action makes only that one."""

    def __init__(self, fight: VoidFight, unit: Unit) -> None:
        self._fight, self._unit = fight, unit
        self._every: dict[str, Option[VoidFight, VoidPlay]] | None = None

    def _made(self) -> dict[str, Option[VoidFight, VoidPlay]]:
        if self._every is None:
            self._every = by_key(_options(self._fight, self._unit))
        return self._every

    def __getitem__(self, key: str) -> Option[VoidFight, VoidPlay]:
        fight, unit = self._fight, self._unit
        if self._every is None and not (unit.is_ship and fight.in_phase):
            attempt = granted_by_key(fight, unit).get(key)
            if attempt:
                return ActionOption(fight, attempt.aimed_at(None))
        return self._made()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._made())

    def __len__(self) -> int:
        return len(self._made())


def _options(fight: VoidFight, unit: Unit) -> Iterator[Option[VoidFight, VoidPlay]]:
    if unit.is_ship and fight.in_phase:
        yield Flight(fight, unit.id)
        foes = fight.hostile_ships(unit)
        yield from (Approach(fight, unit.id, foe) for foe in foes if not foe.hidden)
        return
    yield from (ActionOption(fight, attempt) for attempt in granted(fight, unit))
    if unit.is_creature:
        yield Walking(fight, unit.id)
        if is_weightless(fight, unit):
            yield PushOff(fight, unit.id)


class ActionOption(D20Option[VoidFight, VoidPlay]):
    def __init__(self, fight: VoidFight, attempt: Attempt) -> None:
        super().__init__(fight, attempt.actor)
        self.attempt, self.action, self.name = attempt, attempt.action, attempt.name
        self.key = attempt.option_key
        self.summary, self.cost = self.action.summary, COST_GLYPHS[self.action.cost]

    @property
    def why_unavailable(self) -> str | None:
        actor = self.fight[self.who]
        untimely = None if self.action.cost == "reaction" else out_of_turn(self.fight, actor)
        return untimely or why_not(self.fight, self.attempt.aimed_at(None))

    @property
    def needs_target(self) -> bool:
        return self.action.target != "self"

    @property
    def candidates(self) -> list[str]:
        if not self.needs_target:
            return []
        side, friendly = self.fight[self.who].side, self.action.target == "ally"
        present = (unit for unit in targets(self.fight, self.attempt) if not unit.out)
        return [u.id for u in present if (u.side == side) == friendly if friendly or not u.hidden]

    def out_of_reach(self, target: str) -> str | None:
        return unmet_requirement(self.fight, self.attempt.aimed_at(target))

    @property
    def default_target(self) -> str | None:
        return perform.default_target(self.fight, self.attempt) if self.needs_target else None

    @cached_property
    def _likeliest(self) -> Attempt:
        """The attempt as it is aimed for the list: at the default target, or else the nearest."""
        target = self.default_target
        if target is None and self.needs_target:
            away = partial(self.fight.feet_apart, self.fight[self.attempt.source])
            nearest = min(likely_targets(self.fight, self.attempt), key=away, default=None)
            target = nearest.id if nearest else None
        return self.attempt.aimed_at(target)

    @property
    def choices(self) -> Mapping[str, Choice]:
        timed = self.action.rule in ("repair", "patch")
        return {"minutes": Choice(tuple(EASED_BY_MINUTES))} if timed else {}

    def step_label(self, name: str, value: int | str | None) -> str:
        return "1 action" if value is None else counted(int(value), "minute")

    def odds(self, target: str | None = None) -> str:
        return describe_odds(self.fight, self.attempt.aimed_at(target or self._likeliest.target))

    @property
    def is_listed(self) -> bool:
        fight, attempt, rule = self.fight, self.attempt, self.action.rule
        ship, actor = fight[attempt.ship], fight[attempt.actor]
        if rule in ("attack", "stabilize"):
            return bool(likely_targets(fight, attempt))
        if rule in REMEDIES:
            return any(effect.name == REMEDIES[rule] for effect in ship.effects)
        if rule == "repair":
            return ship.hp != ship.sheet.hp or ship.taken > 0
        if rule == "load":
            return attempt.station is not None and attempt.station.id in ship.wanting
        if rule == "stand":
            return actor.has("prone")
        if rule == "disengage":
            return opportunity_attacks.is_in_reach_of_foe(fight, actor)
        return rule != "dash" or not is_weightless(fight, actor)

    @property
    def why_not_on_turn(self) -> str | None:
        return why_not(self.fight, self._likeliest)

    @property
    def opening(self) -> str:
        return f"{self.prefix}use {self.attempt.key}"

    def line(self, pick: Pick) -> str:
        """Name the station only if the line would otherwise pick another of its kind."""
        line, station = super().line(pick), self.attempt.station
        twins = (a for a in granted(self.fight, self.fight[self.who]) if a.key == self.attempt.key)
        meant = next((each for each in twins if not why_not(self.fight, each)), None)
        if station and meant and meant.station is not station:
            return line.replace(self.opening, f"{self.opening} {station.id}", 1)
        return line

    def choice_words(self, name: str, value: int | str) -> str:
        return f"{name} {value}"

    def perform(self, play: VoidPlay, pick: Pick) -> None:
        attempt = self.attempt.aimed_at(pick.target)
        attempt.minutes = int(pick.choices.get("minutes", 0))
        perform.perform(play, attempt)


class Walking(WalkOption[VoidFight, VoidPlay]):
    @property
    def why_unavailable(self) -> str | None:
        return movement.cannot_walk(self.fight, self.fight[self.who])

    def walk(self, play: VoidPlay, goal: Square) -> None:
        movement.walk(play, self.who, (goal, False), opportunity_attacks.offer)


class PushOff(D20Option[VoidFight, VoidPlay]):
    key, name, cost = "push", "Push Off", COST_GLYPHS["bonus"]

    def odds(self, target: str | None = None) -> str:
        return f"up to {shown(movement.push_reach(self.fight[self.who]))} ft; arrows aim it"

    @property
    def why_unavailable(self) -> str | None:
        unit = self.fight[self.who]
        reason = out_of_turn(self.fight, unit) or self.why_not_on_turn
        return reason or movement.cannot_push(self.fight, unit)

    @property
    def why_not_on_turn(self) -> str | None:
        return unaffordable(self.fight, self.fight[self.who], "bonus")

    @property
    def choices(self) -> Mapping[str, Choice]:
        return {"direction": Choice(_COMPASS_POINTS, required=True)}

    @property
    def opening(self) -> str:
        return f"{self.prefix}push"

    def perform(self, play: VoidPlay, pick: Pick) -> None:
        toward = DIRECTIONS[str(pick.choices["direction"])]
        movement.push_off(play, self.who, toward, None, opportunity_attacks.offer, exact=False)


class Flight(D20Option[VoidFight, VoidPlay]):
    """A ship's move in the Starship Phase."""

    key, name, summary = "flight", "Fly", "arrows pick the square"

    @property
    def why_unavailable(self) -> str | None:
        return flight.cannot_fly(self.fight, self.fight[self.who], 1)

    @property
    def why_not_on_turn(self) -> str | None:
        return flight.grounded(self.fight, self.fight[self.who])

    @property
    def choices(self) -> Mapping[str, Choice]:
        return {"place": Choice(None, required=True)}

    @property
    def opening(self) -> str:
        return f"{self.prefix}move"

    def line(self, pick: Pick) -> str:
        return f"move {slug(self.fight[self.who].name)} {pick.choices['place']}"

    def perform(self, play: VoidPlay, pick: Pick) -> None:
        flight.fly(play, self.who, [read_position(str(pick.choices["place"]))])


class Approach(D20Option[VoidFight, VoidPlay]):
    """A flight straight at a foe: into it for a ram, or else as near as can be."""

    def __init__(self, fight: VoidFight, who: str, foe: Unit) -> None:
        super().__init__(fight, who)
        self._ship, self._foe = fight[who], foe
        self.key = self.key_for(foe.id)
        self.name = f"{'Ram' if flight.means_to_ram(self._ship) else 'Close on'} {foe.name}"

    @staticmethod
    def key_for(foe: str) -> str:
        return f"flight/{foe}"

    @property
    def _goal(self) -> Square:
        start = self._ship.position or (0, 0)
        return flight.approach(self.fight, self._ship, start, self._foe, ram=False)

    def odds(self, target: str | None = None) -> str:
        return f"{self.fight.feet_apart(self._ship, self._foe):,} ft away"

    @property
    def why_unavailable(self) -> str | None:
        return flight.cannot_reach(self.fight, self._ship, self._goal)

    @property
    def why_not_on_turn(self) -> str | None:
        return None

    @property
    def is_listed(self) -> bool:
        return not flight.grounded(self.fight, self._ship)

    @property
    def opening(self) -> str:
        return f"{self.prefix}move {self._foe.id}"

    def perform(self, play: VoidPlay, pick: Pick) -> None:
        flight.fly(play, self.who, [self._goal])
