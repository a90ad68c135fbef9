"""The requirements that an action's `needs` can name. Each gives its reason when it is not met."""

from collections.abc import Callable

from tacship.core.names import slug
from tacship.kits.sf2e.conditions import conditions
from tacship.kits.sf2e.sustaining import sustainable
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.requirements import basic_actions, classes, last_action
from tacship.rules.tactical.actions.requirements.need import Context, Need, Test
from tacship.rules.tactical.content import WEAPONS, Weapon
from tacship.rules.tactical.mechanics.position import in_sensor_range, zones_to
from tacship.rules.tactical.mechanics.quantum_field import is_in_own_field
from tacship.rules.tactical.mechanics.stations import broken, helmed_by
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import Drone, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Disabling


def weapon_of(attempt: Attempt) -> Weapon | None:
    return WEAPONS.get(attempt.station.weapon or "") if attempt.station else None


def auto_fire_length(weapon: Weapon) -> int:
    return max(weapon.range // 2, 1)


def drones(fight: TacticalFight, attempt: Attempt) -> list[Drone]:
    return [drone for drone in attempt.source(fight).drones if drone.station == attempt.station_id]


def mines(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    """The ship's mines that it can reach, narrowed to a zone if the attempt has one."""
    ship = attempt.source(fight)
    zone = fight[attempt.provoker].zone if attempt.provoker else attempt.numbers.get("zone")
    laid = (unit for unit in fight.present() if unit.kind == "mine" and unit.aboard == ship.id)
    return [m for m in laid if zone in (None, m.zone) and in_sensor_range(fight, ship, m)]


def _in_zone_with(fight: TacticalFight, ship: Unit) -> list[Unit]:
    """Whatever else it has detected in its own zone."""
    others = (u for u in fight.combatants.values() if u.zone == ship.zone and u.id != ship.id)
    return [unit for unit in others if unit.side == ship.side or not unit.hidden]


def shelters(fight: TacticalFight, ship: Unit) -> list[Unit]:
    return [unit for unit in _in_zone_with(fight, ship) if unit.size > ship.size]


def ships_in_zone(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    """The other ships that it has detected in its zone."""
    return [u for u in _in_zone_with(fight, attempt.source(fight)) if u.is_ship and not u.out]


def ways_to_disable(fight: TacticalFight, attempt: Attempt, hazard: Unit) -> list[Disabling]:
    actor = fight[attempt.actor]
    station = helmed_by(fight, actor)
    working = station if station and station.id not in broken(fight.vessel(actor)) else None
    return [
        way.but(dc=hazard.sheet.adjusted_dc(way.dc))
        for way in hazard.sheet.disable
        if attempt.words.get("skill", way.skill) == way.skill
        if working or not (hazard.in_space or way.station)
        if not way.station or (working and working.kind in way.station)
    ]


def _weapon(fits: Callable[[Weapon], object]) -> Test:
    """Make a test of the gunnery's weapon. It passes if no weapon is on file."""
    return lambda context: (weapon := weapon_of(context.attempt)) is None or fits(weapon)


def _drone(fits: Callable[[Drone], object]) -> Test:
    return lambda context: any(map(fits, drones(context.fight, context.attempt)))


def _deployed(kind: str) -> Need:
    return Need(f"no {kind} drone is deployed", _drone(lambda d: d.deployed and d.kind == kind))


def _room_for_mine(context: Context) -> bool:
    fight, attempt = context.fight, context.attempt
    layers = sum(d.deployed and d.kind == "pyrotechnics" for d in drones(fight, attempt))
    laid = sum(mine.zone == context.ship.zone for mine in mines(fight, attempt))
    return laid < layers


def _can_jump_start(context: Context) -> bool:
    station = context.attempt.station
    powered = station is not None and station.kind in ("generator", "conduit", "scanners")
    return powered and "inoperable" in conditions(context.fight, context.ship)


def _pulse_fits(context: Context) -> bool:
    level, numbers = context.ship.sheet.level or 20, context.attempt.numbers
    reach, spares = numbers.get("reach", 0), "spare" in context.attempt.words
    graded = reach <= (2 if level >= 8 else 1 if level >= 5 else 0)
    spared = not spares or (level >= 5 and not reach)
    return graded and spared and numbers.get("spend", 1) <= context.ship.sp


NEEDS: dict[str, Need] = {
    **basic_actions.NEEDS,
    **classes.NEEDS,
    **last_action.NEEDS,
    "can-fly": Need("off-kilter", lambda c: "off-kilter" not in conditions(c.fight, c.ship)),
    "cover": Need(
        "nothing larger is in this zone",
        lambda c: shelters(c.fight, c.ship) or is_in_own_field(c.fight, c.ship),
    ),
    "company": Need("no other ship is in this zone", lambda c: ships_in_zone(c.fight, c.attempt)),
    "shields": Need("no Shield Points are left", lambda c: c.ship.sp),
    "no-shields": Need("the shields are still up", lambda c: not c.ship.sp),
    "shielded": Need(
        "it has no shields",
        lambda c: c.ship.sheet.sp or c.ship.sheet.fortify or c.ship.sheet.hp is None,
    ),
    "full-shields": Need(
        "the shields are not full", lambda c: c.ship.sp >= (c.ship.sheet.on_file("sp") or 1)
    ),
    "pulse": Need("that is beyond this grade of pulse shield, or its SP", _pulse_fits),
    "single-shot": Need("an area weapon cannot Strike", _weapon(lambda w: not w.area)),
    "area-weapon": Need("it takes an area weapon", _weapon(lambda w: w.area)),
    "automatic-weapon": Need(
        "it takes an automatic weapon", _weapon(lambda w: "automatic" in w.traits)
    ),
    "spread-weapon": Need(
        "it takes an area or automatic weapon", _weapon(lambda w: w.area or "automatic" in w.traits)
    ),
    "boost-weapon": Need(
        "it takes a boost weapon",
        lambda c: (w := weapon_of(c.attempt)) and any(t.startswith("boost") for t in w.traits),
    ),
    "soldier": Need("it takes a soldier", lambda c: c.actor.sheet.character_class == "soldier"),
    "mechanic": Need("it takes a mechanic", lambda c: c.actor.sheet.character_class == "mechanic"),
    "docked-drone": Need(
        "no docked drone is ready",
        lambda c: any(
            not d.deployed and d.ready <= c.fight.round for d in drones(c.fight, c.attempt)
        ),
    ),
    "deployed-drone": Need("no drone is deployed", _drone(lambda d: d.deployed)),
    "battered-drone": Need("no drone has blocked", _drone(lambda d: d.blocks)),
    "repair-drone": _deployed("repair"),
    "scramble-drone": _deployed("scramble"),
    "pyrotechnics-drone": _deployed("pyrotechnics"),
    "fresh-scramble-drone": Need(
        "no fresh scramble drone is deployed",
        _drone(lambda d: d.deployed and d.kind == "scramble" and not d.intercepted),
    ),
    "room-for-mine": Need("each drone has a mine in this zone already", _room_for_mine),
    "mine": Need("there is no mine of yours there", lambda c: mines(c.fight, c.attempt)),
    "malfunction-aboard": Need("no station is malfunctioning", lambda c: broken(c.ship)),
    "malfunction-here": Need(
        "this station is working", lambda c: c.attempt.station_id in broken(c.ship)
    ),
    "unjammed": Need(
        "the last repair jammed it", lambda c: not c.ship.has("jammed", c.attempt.station_id)
    ),
    "jump-start": Need(
        "it takes the generator, conduit or scanners of an inoperable ship", _can_jump_start
    ),
    "fuelled": Need("it needs a Refuel", lambda c: not c.ship.has("out of fuel")),
    "unfuelled": Need("it is fuelled", lambda c: c.ship.has("out of fuel")),
    "prone": Need("not prone", lambda c: c.actor.has("prone")),
    "something-aboard": Need(
        "nothing is hidden on this deck",
        lambda c: any(u.hidden or u.has("hidden") for u in c.fight.aboard(c.ship)),
    ),
    "abandon-ship": Need(
        "it takes a compromised or destroyed ship with escape pods",
        lambda c: c.ship.sheet.escape_pods != "none" and (c.ship.out or c.ship.dying_value),
    ),
    "between-fights": Need(
        "it takes a damaged ship and an hour between fights",
        lambda c: (
            not c.fight.underway
            and (c.ship.taken or c.ship.value("wrecked") or c.ship.hp != c.ship.sheet.on_file("hp"))
        ),
    ),
    "no-fight": Need("it takes a night between fights", lambda c: not c.fight.underway),
    "check-owed": Need(
        "it is made once, on its own turn",
        lambda c: c.fight.turn.check_owed and c.fight.order.active == c.actor.id,
    ),
    "sustainable": Need("there is nothing to Sustain", lambda c: sustainable(c.fight, c.actor.id)),
    "hero-points": Need("no Hero Points are left", lambda c: c.actor.hero_points),
}


def _is_a_run_ahead(context: Context) -> bool:
    fight, ship = context.fight, context.ship
    ahead, reach = zones_to(fight, ship, context.target) * ship.forward, speed(fight, ship)
    return 1 <= ahead <= (ahead if reach is None else reach)


def _is_small_enough_to_ram(context: Context) -> bool:
    level = context.ship.sheet.level or 20
    return level >= 13 or context.target.size <= context.ship.size + (2 if level >= 9 else 1)


def _has_against(fight: TacticalFight, holder: Unit, name: str, other: Unit) -> bool:
    """Say whether the holder has an effect of this name that applies to `other`."""
    return any(e.name == name and fight.counts_against(e, other) for e in holder.effects)


def is_on_comms(fight: TacticalFight, speaker: Unit, ship: Unit) -> bool:
    """Say whether the speaker helms a station, with a channel open to that ship."""
    return _has_against(fight, ship, "comms open", speaker) and bool(helmed_by(fight, speaker))


def _can_hear(context: Context) -> bool:
    fight, actor, target = context.fight, context.actor, context.target
    if _has_against(fight, target, "unshaken", actor):
        return False
    return is_on_comms(fight, actor, target) if target.in_space else target.is_creature


def _can_be_disabled(context: Context) -> bool:
    """The players' copy of the fight lacks the ways, so there any hazard may have one."""
    fight, hazard = context.fight, context.target
    if hazard.looks:
        return hazard.kind == "hazard" and bool(helmed_by(fight, context.actor) or hazard.square)
    return bool(ways_to_disable(fight, context.attempt, hazard))


def _is_other_ally(context: Context) -> bool:
    actor, target = context.actor, context.target
    return target.is_creature and target.side == actor.side and target.id != actor.id


def _in_area(context: Context) -> bool:
    weapon, area = weapon_of(context.attempt), context.fight.turn.area
    if area:
        return context.target.zone in area
    if weapon is None or weapon.area:
        return True
    return abs(zones_to(context.fight, context.ship, context.target)) <= auto_fire_length(weapon)


#: Each reason follows the target's name.
TARGET_NEEDS: dict[str, Need] = {
    **basic_actions.TARGET_NEEDS,
    **classes.TARGET_NEEDS,
    **last_action.TARGET_NEEDS,
    "ship-target": Need("is not a ship", lambda c: c.target.is_ship),
    "tech-target": Need("is not a tech ship", lambda c: c.target.is_ship and c.target.is_tech),
    "identified": Need(
        "has no identified station: Scan Target first", lambda c: c.target.identified
    ),
    "helming-target": Need("is not helming a station", lambda c: helmed_by(c.fight, c.target)),
    "no-larger": Need("is too large", lambda c: c.target.size <= c.ship.size),
    "in-area": Need("is outside this turn's area", _in_area),
    "run-ahead": Need("is not from 1 zone to your Speed ahead", _is_a_run_ahead),
    "rammable": Need("is too large to ram", _is_small_enough_to_ram),
    "other-ally": Need("is not another creature on its side", _is_other_ally),
    "can-hear": Need("cannot hear you, or is immune to it for now", _can_hear),
    "hazard": Need(
        "cannot be disabled with that skill or from here",
        _can_be_disabled,
    ),
}


def _first_unmet(
    needs: dict[str, Need], fight: TacticalFight, attempt: Attempt, target: Unit
) -> str | None:
    for name in attempt.action.needs:
        if need := needs.get(name):
            actor = fight[attempt.actor]
            if not need.met(Context(fight, attempt, actor, fight.vessel(actor), target)):
                return need.reason
    return None


def suits_its_weapon(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether a station's weapon is of the kind that the action takes."""
    needs = {name: NEEDS[name] for name in NEEDS if name.endswith(("-weapon", "single-shot"))}
    return not _first_unmet(needs, fight, attempt, fight[attempt.actor])


def _has_effect(unit: Unit, key: str) -> bool:
    # A tighter hold will do for Constrict and the like.
    names = (key, "restrained") if key == "grabbed" else (key,)
    return any(slug(effect.name) in names for effect in unit.effects)


def unmet(fight: TacticalFight, attempt: Attempt) -> str | None:
    """Return the reason for the first requirement that the actor does not meet, or None."""
    action, actor = attempt.action, fight[attempt.actor]
    if action.after and not last_action.follows(fight, attempt, action.after):
        return f"it must come straight after {action.after}"
    if action.requires and action.aim == "self" and not _has_effect(actor, action.requires):
        return f"it must be {action.requires}"
    return _first_unmet(NEEDS, fight, attempt, actor)


def unmet_by(fight: TacticalFight, attempt: Attempt, target: Unit) -> str | None:
    """Return the reason for the first requirement that the target does not meet, or None."""
    required = attempt.action.requires
    if required and not _has_effect(target, required):
        follow_up = required.removeprefix("open-to-")
        if follow_up != required:
            return f"has not just been hit by a Strike that lists {follow_up.capitalize()}"
        return f"is not {required}"
    return _first_unmet(TARGET_NEEDS, fight, attempt, target)
