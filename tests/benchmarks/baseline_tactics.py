"""The tactical ship tactics of commit 70e9ab4: face the nearest foe, close, fire and fortify."""

from dataclasses import replace
from math import inf

from tacship.kits.sf2e.conditions import conditions
from tacship.kits.sf2e.content import read_damage
from tacship.rules.tactical.actions import targeting
from tacship.rules.tactical.actions.available import named
from tacship.rules.tactical.actions.legality import why_not
from tacship.rules.tactical.actions.options import action_options
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.position import in_sensor_range, is_behind, zones_to
from tacship.rules.tactical.mechanics.statistics import speed

#: The share of its damage that an attack tends to deal: a turn's first, second and third.
STRIKE_SHARES = (0.7, 0.4, 0.15)
SAVE_SHARE = 0.7


def moves(fight, ship):
    """Yield picks, the best first. The first that the rules accept is played."""
    actions = action_options(fight, ship)
    weapons = [
        each
        for each in actions
        if is_weapon(each.action) and each.attempt.cost <= ship.actions
        if not each.why_unavailable
    ]
    targets = foes(fight, ship)
    can_fly = any(a.action.key == "change-heading" and not a.why_unavailable for a in actions)
    can_fight = weapons and (can_fly or any(shots(fight, weapons, targets)))
    if ship.hp == 0 or (ship.down_stations and not can_fight):
        yield from repair(ship, actions)
    if targets:
        yield from steer(fight, ship, actions, targets[0], best_range(fight, weapons))
    elif not has_taken(fight, "seek-starships"):
        yield from boost(fight, ship, actions, inf)
        yield from pick(actions, "seek-starships")

    # Shields are worth more than a second attack once a whole Fortify fits, and than any third.
    lacking = max((ship.sheet.on_file("sp") or 0) - ship.sp, 0)
    drained = not ship.sp or lacking >= (ship.sheet.fortify or 1)
    is_due = fight.turn.attacks >= (1 if drained else 2)
    if lacking and is_due and not has_taken(fight, "fortify-shield-points"):
        yield from pick(actions, "fortify-shield-points")
    yield from shots(fight, weapons, targets)
    if lacking:
        yield from pick(actions, "fortify-shield-points")


def has_taken(fight, key):
    return any(taken.endswith(f"/{key}") for taken in fight.turn.taken)


def pick(actions, key, **choices):
    return (each.pick(**choices) for each in actions if each.action.key == key)


def foes(fight, ship):
    others = (u for u in fight.present() if u.is_ship and u.side != ship.side and not u.hidden)
    return sorted(
        (other for other in others if in_sensor_range(fight, ship, other)),
        key=lambda u: (u.hp == 0, abs(zones_to(fight, ship, u)), is_behind(fight, ship, u)),
    )


def boost(fight, ship, actions, zones):
    most = speed(fight, ship)
    if most and not has_taken(fight, "boost-thrusters"):
        yield from pick(actions, "boost-thrusters", zones=min(zones, most))


def steer(fight, ship, actions, target, wanted):
    too_far = 0 if wanted is None else abs(zones_to(fight, ship, target)) - wanted
    if is_behind(fight, ship, target) or (too_far > 0 and "off-kilter" in conditions(fight, ship)):
        yield from pick(actions, "change-heading")
    elif too_far > 0:
        yield from boost(fight, ship, actions, too_far)


def repair(ship, actions):
    """The weapons come first, and then the thrusters."""
    down = ship.down_stations
    if len(down) < 2:
        return pick(actions, "repair-self")
    wanted = [each for each in actions if is_weapon(each.action)]
    wanted += [each for each in actions if "move" in each.action.traits]
    needed = [key for each in wanted for key in each.action.station if key in down]
    return pick(actions, "repair-self", station=(needed or down)[0])


def spawns(action):
    return bool(action.limit or action.recharge) and any(each.spawn for each in action.outcomes)


def is_weapon(action):
    if action.trigger or action.requires or action.options or not isinstance(action.cost, int):
        return False
    if action.damage or action.attack is not None:
        return action.aim != "ally"
    return spawns(action) or any(outcome.use for outcome in action.effect)


def damage(action):
    return sum(part.dice.mean for part in read_damage(action.damage)) if action.damage else 1


def share(action, earlier):
    if action.attack is not None:
        return STRIKE_SHARES[min(earlier, 2)]
    return SAVE_SHARE if action.save else 1


def expected_damage(fight, attempt):
    action, earlier = attempt.action, fight.turn.attacks
    keys = [key for outcome in action.effect for key in outcome.use]
    if spawns(action):
        return inf
    if action.damage or not keys:
        return share(action, earlier) * damage(action)
    steps = filter(None, (named(fight, fight[attempt.actor], key) for key in keys))
    working = (step.action for step in steps if not why_not(fight, replace(step, free=True)))
    return sum(share(step, n) * damage(step) for n, step in enumerate(working, earlier))


def best_range(fight, weapons):
    direct = [each.adjusted for each in weapons if each.action.damage]
    if not direct:
        return None
    best = max(direct, key=lambda each: damage(each.action) / each.cost)
    area = read_area(best.action.area) if best.action.area else None
    if area and area.shape != "burst":
        return area.size
    return best.action.increment or targeting.reach(fight, best, True)


def is_clear_shot(fight, attempt, target):
    if targeting.out_of_reach(fight, attempt, target):
        return False
    aimed = replace(attempt, targets=[target.id])
    if attempt.action.area and targeting.cover_area(fight, aimed):
        return False
    return all(fight[who].side != fight[attempt.actor].side for who in aimed.targets)


def shots(fight, weapons, targets):
    """Yield each weapon's pick at the first target in reach, the most damage per action first."""
    valued = [(expected_damage(fight, w.adjusted) / w.adjusted.cost, w) for w in weapons]
    for worth, weapon in sorted(valued, key=lambda each: -each[0]) if targets else ():
        if worth and weapon.action.aim == "self" and not weapon.action.area:
            yield weapon.pick()
        elif worth:
            clear = [each for each in targets if is_clear_shot(fight, weapon.adjusted, each)]
            yield from (weapon.pick(each.id) for each in clear[:1])
