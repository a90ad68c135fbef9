"""Simple tactics for a cinematic scene, for suggested turns and the forecast."""

from collections.abc import Iterator

from tacship.core.commands.options import Pick
from tacship.core.commands.ticks import read_tick
from tacship.core.copilot import Copilot, FightStatus
from tacship.core.state.fight import ENEMY
from tacship.kits.sf2e.checks import Degree, chances
from tacship.rules.cinematic.actions import attempt as attempts
from tacship.rules.cinematic.actions.options import ActionOption, RoutineOption
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.state.fight import CinematicFight, Unit


def _is_low(ship: Unit) -> bool:
    return 2 * (ship.hp or 0) <= (ship.max_hp or 0)


def _would_move(fight: CinematicFight, tick: str) -> bool:
    key, amount = read_tick(tick, fight.clocks)
    clock = fight.clocks.get(key or "")
    return clock is not None and (clock.value > 0 if amount < 0 else not clock.is_full)


def _worth(fight: CinematicFight, action: Action) -> int:
    """How much the crew wants an action's success."""
    if any(outcome.heal for outcome in action.success):
        return 4 if _is_low(fight.ship) else 0
    if any(_would_move(fight, tick) for outcome in action.success for tick in outcome.tick):
        return 3
    return 2 if action.is_attack or action.only_clears else 1


def _crew_moves(fight: CinematicFight, actor: Unit) -> Iterator[Pick]:
    valued = []
    for action in fight.ship.sheet.own_actions.values():
        option = ActionOption(fight, actor.id, action)
        if action.cost and not option.why_not:
            target = min(option.targets, key=lambda who: fight[who].hp or 0, default=None)
            attempt = attempts.Attempt(actor.id, action, target)
            odds = chances(attempts.modifier_for(fight, attempt), attempts.dc_for(fight, attempt))
            worth = _worth(fight, action) * sum((odds or ())[Degree.SUCCESS :])
            valued.append((worth, option.pick(target)))
    return (pick for worth, pick in sorted(valued, key=lambda each: -each[0]) if worth)


def moves(fight: CinematicFight) -> Iterator[Pick]:
    active = fight.active
    if active and active.is_threat:
        yield RoutineOption(fight, active.id).pick()
    elif active:
        yield from _crew_moves(fight, active)


def no_enemy_up(fight: CinematicFight) -> str | None:
    return None if fight.active and fight.active.is_threat else "It is not a threat's turn"


def standing(fight: CinematicFight) -> FightStatus:
    lost = fight.party_is_out
    return FightStatus(fight.decided and not lost, lost, nearly_lost=_is_low(fight.ship))


def _threats(fight: CinematicFight) -> list[Unit]:
    return [unit for unit in fight.combatants.values() if unit.is_threat and unit.side == ENEMY]


def gaps(fight: CinematicFight) -> Iterator[str]:
    if not fight.crew():
        yield "a crew member"
    yield from (f"{unit.name}'s skills" for unit in fight.crew() if not unit.sheet.skills)
    ships = (unit for unit in fight.present() if unit.is_ship)
    yield from (f"{unit.name}'s HP" for unit in ships if unit.hp is None)


COPILOT = Copilot[CinematicFight](
    moves=moves,
    no_enemy_up=no_enemy_up,
    standing=standing,
    opponents=_threats,
    gaps=gaps,
    left_out=lambda _: (),
    nearly_lost_label="At half HP",
    destroyed_label="Disabled",
    tactics=(
        "Threats run their routines. The crew repair at half HP, and otherwise go for Victory "
        "Points and then for Strikes, by their odds. No one aids, or spends a Hero Point."
    ),
)
