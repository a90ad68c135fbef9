"""The co-pilot's turn for a creature, a gunner, or a crew that rolls as one."""

from collections.abc import Callable, Iterator
from functools import partial

from tacship.core.commands.options import Pick
from tacship.kits.decks.copilot import walks
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.walking import cheapest_walk
from tacship.kits.grid.geometry import Square, squares_between
from tacship.rules.void.actions.attempt import Attempt, granted
from tacship.rules.void.actions.options import ActionOption, options
from tacship.rules.void.actions.weapons import ranges
from tacship.rules.void.content.actions import Action
from tacship.rules.void.content.notation import read_damage
from tacship.rules.void.copilot.ships import foes, squares_short
from tacship.rules.void.mechanics.conditions import feet_left, incapacity, operator, station_under
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Station

#: The special rules of the actions to take, most urgent first. "helm" is any action that flies.
_DUTIES = [
    "stand",
    "attack",
    "fire",
    "helm",
    "load",
    "reactivate",
    "extinguish",
    "reinforce",
    "patch",
]


def _duty(action: Action) -> str | None:
    return "helm" if action.fly and not action.rams else action.rule


def is_taken(action: Action) -> bool:
    """Say whether the co-pilot uses an action. It might take a GM's free one without end."""
    bounded = action.cost in ("action", "bonus") or action.rule == "stand"
    return bounded and _duty(action) in _DUTIES


def moves(fight: VoidFight, unit: Unit) -> Iterator[Pick]:
    if incapacity(fight, unit):
        return
    intruders = _intruders(fight, unit) if unit.is_creature and unit.sheet.weapons else []
    if unit.is_creature and not intruders:
        yield from _go_to_station(fight, unit)
    yield from _actions(fight, unit, intruders)
    if intruders and "action" not in unit.spent:
        yield from _approach(fight, unit, intruders[0])


def _intruders(fight: VoidFight, unit: Unit) -> list[Unit]:
    seen = (foe for foe in fight.foes_aboard(unit) if foe.hp != 0)
    return sorted(seen, key=lambda other: fight.feet_apart(unit, other))


def _actions(fight: VoidFight, unit: Unit, intruders: list[Unit]) -> Iterator[Pick]:
    ship = fight.vessel(unit)
    known = options(fight, unit.id).values()
    actions = [each for each in known if isinstance(each, ActionOption) and is_taken(each.action)]
    if unit.side != ship.side:
        actions = [each for each in actions if each.action.rule in ("stand", "attack")]
    targets = foes(fight, ship)
    far = bool(targets) and squares_short(ship, ship.position or (0, 0), targets[0]) > 0

    def rank(option: ActionOption) -> tuple[int, float]:
        action = option.action
        # Out of range the fastest Helm action is best, and in range the one that guards.
        merit = action.fly * (1 if far else -1) if action.fly else _damage(option.attempt)
        return _DUTIES.index(_duty(action) or ""), -merit

    for option in sorted(actions, key=rank):
        if option.why_unavailable:
            continue
        if option.action.target != "foe":
            yield option.pick()
        else:
            aims = targets if option.attempt.station else intruders
            yield from (option.pick(foe.id) for foe in aims if not option.out_of_reach(foe.id))


def _damage(attempt: Attempt) -> float:
    weapon = attempt.weapon
    if weapon is None or weapon.damage is None:
        return 0
    return weapon.swarm * sum(part.dice.mean for part in read_damage(weapon.damage))


def _priority(station: Station) -> int | None:
    """A station's rank for a free crew member, lowest first, or None if it needs no one."""
    if station.armament:
        return 1
    return {"helm": 0, "shields": 2}.get(station.kind)


def _go_to_station(fight: VoidFight, unit: Unit) -> Iterator[Pick]:
    ship, here = fight.vessel(unit), station_under(fight, unit)
    if unit.side != ship.side or (here and _priority(here) is not None):
        return
    free = [s for s in ship.stations if _priority(s) is not None and not operator(fight, ship, s)]
    if free:
        wanted = min(free, key=lambda station: _priority(station) or 0)
        yield from _walk(fight, unit, lambda at: at == wanted.square)


def _approach(fight: VoidFight, unit: Unit, target: Unit) -> Iterator[Pick]:
    attacks = (each for each in granted(fight, unit) if each.action.rule == "attack")
    reach = max((feet for each in attacks for feet in ranges(each)[:1]), default=FEET)
    plan, there = fight.vessel(unit).deck, target.square or (0, 0)

    def in_reach(square: Square) -> bool:
        feet = squares_between(square, there) * FEET
        return feet <= reach and plan.has_line_of_effect(square, there)

    return _walk(fight, unit, in_reach)


def _walk(fight: VoidFight, unit: Unit, suits: Callable[[Square], bool]) -> Iterator[Pick]:
    ship, feet = fight.vessel(unit), feet_left(fight, unit)
    if not feet or unit.square is None:
        return
    others = [o for o in fight.creatures_aboard(ship) if o.id != unit.id and o.hp != 0]
    taken = {other.square for other in others if other.square}
    blocked = {foe.square for foe in _intruders(fight, unit) if foe.square}.union(ship.fires)
    route = partial(cheapest_walk, ship.deck, unit.square, blocked=blocked, even=True)
    yield from walks(unit.id, route, suits, feet, taken)
