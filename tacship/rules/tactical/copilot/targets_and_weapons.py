"""Picking a target and a weapon, from what the attacker can see and its own stat block."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from operator import itemgetter

from tacship.core.commands.options import Pick
from tacship.kits.sf2e.content import read_damage
from tacship.kits.sf2e.gear import GRENADE, grenade_names
from tacship.rules.tactical.actions import deck_areas, targeting
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import named
from tacship.rules.tactical.actions.classes import soldier
from tacship.rules.tactical.actions.classes.extra_damage import SOLAR
from tacship.rules.tactical.actions.gear import is_area_fire
from tacship.rules.tactical.actions.legality import why_not
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.actions.options import ActionOption
from tacship.rules.tactical.actions.requirements import unmet
from tacship.rules.tactical.actions.spells.casting import takes_slot
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.position import distance, in_sensor_range, is_behind
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The share of its damage that an attack tends to deal: a turn's first, second and third.
#: The target's real defences are not the attacker's to know.
_STRIKE_SHARES = (0.7, 0.4, 0.15)
_SAVE_SHARE = 0.7
_FIRING_STATIONS = ("gunnery", "conduit")

Actions = list[ActionOption]


def foes(fight: TacticalFight, unit: Unit, *, in_space: bool) -> list[Unit]:
    """The ships, or the creatures on its deck, that it knows of. The likeliest target is first."""
    ship = fight.vessel(unit)
    others = [other for other in fight.present() if other.side != unit.side and not other.hidden]
    if not in_space:
        near = [o for o in others if o.is_creature and o.aboard == unit.aboard and o.hp != 0]
        return sorted(near, key=lambda other: distance(fight, unit, other) or 0)

    def rank(other: Unit) -> tuple[bool, bool, int, bool]:
        # A crew that shot only at what a carrier launches would never be done.
        carrier = ship.kind == "ship" and any(map(_spawns, other.sheet.actions))
        away = distance(fight, ship, other) or 0
        return other.hp == 0, not carrier, away, is_behind(fight, ship, other)

    return sorted((o for o in others if o.is_ship and in_sensor_range(fight, ship, o)), key=rank)


def is_weapon(attempt: Attempt) -> bool:
    fires = attempt.station is None or attempt.station.kind in _FIRING_STATIONS
    return fires and _is_offensive(attempt.action)


def _is_offensive(action: Action) -> bool:
    """Say whether it deals damage or spawns allies, costs actions, and needs no setting up."""
    costs_actions = isinstance(action.cost, int) and action.cost > 0
    if action.trigger or action.requires or action.options or not costs_actions:
        return False
    if takes_slot(action) or "focus" in action.traits:
        return False
    if action.damage or action.attack is not None or action.fires_area:
        return action.aim != "ally"
    return _spawns(action) or any(outcome.use for outcome in action.effect)


def _spawns(action: Action) -> bool:
    """Say whether it spawns allies and has a limit. An unlimited one would fill the map."""
    limited = action.limit or action.recharge
    return bool(limited) and any(outcome.spawn for outcome in action.outcomes)


def arsenal(fight: TacticalFight, unit: Unit, actions: Actions, *, in_space: bool) -> Actions:
    """The weapons that it could use now, given a target."""
    return [
        option
        for option in actions
        if is_weapon(option.attempt) and option.attempt.is_starship_scale(fight) == in_space
        # These two cheap tests are repeated by the next, but coming first they speed up forecasts.
        if option.attempt.cost <= unit.actions and not unmet(fight, option.attempt)
        if not option.why_unavailable
        if not (is_grenade(option.action) and has_thrown_grenade(fight))
    ]


def _damage(fight: TacticalFight, attempt: Attempt) -> float:
    """Return its mean damage, or 1 if none is on file, so that it may still be used."""
    if attempt.action.damage is None:
        return 1
    first, *rest = (part.dice.mean for part in read_damage(attempt.action.damage))
    if SOLAR in attempt.action.traits:
        sheet = fight[attempt.actor].sheet
        first = first * sheet.solar_dice + (sheet.strength or 0)
    return (first + sum(rest)) * (multiplier(fight, attempt) or 1)


def _expected_damage(fight: TacticalFight, attempt: Attempt) -> float:
    """Return the damage to expect of it, given the attacks made so far this turn."""
    action, earlier = attempt.action, fight.turn.attacks
    if _spawns(action):
        return inf
    keys = [key for outcome in action.effect for key in outcome.use]
    if _has_primary_target(fight, attempt):
        return (_SAVE_SHARE + _STRIKE_SHARES[min(earlier, 2)]) * _damage(fight, attempt)
    if action.damage or not keys:
        return _share(attempt, earlier) * _damage(fight, attempt)
    steps = filter(None, (named(fight, fight[attempt.actor], key) for key in keys))
    working = (step for step in steps if not why_not(fight, replace(step, free=True)))
    return sum(_share(step, n) * _damage(fight, step) for n, step in enumerate(working, earlier))


def _has_primary_target(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether it is a soldier's area attack on a deck, which comes with a free Strike."""
    return is_area_fire(attempt.action) and soldier.is_soldier(fight[attempt.actor])


def _share(attempt: Attempt, earlier: int) -> float:
    if attempt.action.attack is not None:
        return _STRIKE_SHARES[min(earlier, 2)]
    return _SAVE_SHARE if attempt.action.save else 1


def best_range(fight: TacticalFight, weapons: Actions, *, in_space: bool) -> int | None:
    """Return how far the strongest weapon reaches with no penalty, or None for any distance."""
    direct = [each.adjusted for each in weapons if each.adjusted.action.damage]
    # An area that its friends are in the way of is no reason to hang back.
    direct = [each for each in direct if not _catches_allies(fight, _best_aimed(fight, each))]
    if not direct:
        return None
    best = max(direct, key=lambda each: _damage(fight, each) / each.cost)
    area = read_area(best.action.area) if best.action.area else None
    if area and area.shape != "burst":
        return area.size
    return best.action.increment or targeting.reach(fight, best, in_space)


def attacks(fight: TacticalFight, weapons: Actions, targets: list[Unit]) -> Iterator[Pick]:
    """Yield each weapon's pick at the first target in reach, the most damage per action first."""
    if not targets:
        return
    valued = [(_expected_damage(fight, w.adjusted) / w.adjusted.cost, w) for w in weapons]
    # An area on a deck is worth more for each foe in it, so it is aimed before it is ranked.
    areas = {
        weapon.key: aimed_pick(fight, weapon, targets)
        for weapon in weapons
        if weapon.adjusted.action.area and not weapon.adjusted.is_starship_scale(fight)
    }
    caught = {key: aimed[1] for key, aimed in areas.items() if aimed}
    valued = [(worth * caught.get(weapon.key, 1), weapon) for worth, weapon in valued]
    for worth, weapon in sorted(valued, key=itemgetter(0), reverse=True):
        if not worth:
            return
        aimed = areas[weapon.key] if weapon.key in areas else aimed_pick(fight, weapon, targets)
        if aimed:
            yield aimed[0]


def aimed_pick(
    fight: TacticalFight, option: ActionOption, targets: list[Unit]
) -> tuple[Pick, int] | None:
    """Return its pick at a foe in reach, and how many it catches. None if it has no clear shot."""
    attempt = option.adjusted
    if attempt.action.aim == "self" and not attempt.action.area:
        return option.pick(), 1
    if deck_areas.is_aimed_on_deck(fight, attempt):
        aimed = _best_aimed(fight, attempt)
        if aimed is None or _catches_allies(fight, aimed):
            return None
        choices = {deck_areas.AT: aimed.words[deck_areas.AT]}
        if _has_primary_target(fight, attempt):
            choices[soldier.WITH] = "primary"
        return option.pick(None, **choices), _count_among(aimed, targets)
    if attempt.action.area and not attempt.is_starship_scale(fight):
        around = replace(attempt, targets=[])
        deck_areas.place(fight, around)
        count = _count_among(around, targets)
        return (option.pick(), count) if count and not _catches_allies(fight, around) else None
    target = next((t for t in targets if _is_clear_shot(fight, attempt, t)), None)
    return (option.pick(target.id), 1) if target else None


def _count_among(aimed: Attempt, targets: list[Unit]) -> int:
    return sum(target.id in aimed.targets for target in targets)


def is_grenade(action: Action) -> bool:
    return GRENADE in action.traits


def has_thrown_grenade(fight: TacticalFight) -> bool:
    return any(taken.rpartition("/")[2] in grenade_names() for taken in fight.turn.taken)


def _best_aimed(fight: TacticalFight, attempt: Attempt) -> Attempt | None:
    """Return an area on a deck at its best aim, or None if no foe is in reach."""
    if not deck_areas.is_aimed_on_deck(fight, attempt):
        return None
    aimed = replace(attempt, targets=[], words={})
    deck_areas.aim_if_unaimed(fight, aimed)
    if deck_areas.AT not in aimed.words or deck_areas.place(fight, aimed):
        return None
    return aimed


def _catches_allies(fight: TacticalFight, aimed: Attempt | None) -> bool:
    if aimed is None:
        return False
    return any(fight[who].side == fight[aimed.actor].side for who in aimed.targets)


def _is_clear_shot(fight: TacticalFight, attempt: Attempt, target: Unit) -> bool:
    """Say whether the target is in reach, and no ally would be caught in the area."""
    if targeting.out_of_reach(fight, attempt, target):
        return False
    if not attempt.action.area:
        return True
    aimed = replace(attempt, targets=[target.id])
    return not targeting.cover_area(fight, aimed) and not _catches_allies(fight, aimed)
