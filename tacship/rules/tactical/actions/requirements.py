"""The requirements that an action's `needs` can name. Each gives its reason when it is not met."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from tacship.core.names import slug
from tacship.kits.sf2e.conditions import conditions
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import WEAPONS, Weapon
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.position import gap, in_sensor_range
from tacship.rules.tactical.mechanics.stations import broken, helmed_by
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import Drone, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Disabling

Test = TypeVar("Test")


class Need(NamedTuple, Generic[Test]):
    reason: str
    met: Test


class Scene(NamedTuple):
    """What a requirement looks at."""

    fight: TacticalFight
    attempt: Attempt
    actor: Unit
    ship: Unit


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


def company(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    """The other ships that it has detected in its zone."""
    return [u for u in _in_zone_with(fight, attempt.source(fight)) if u.is_ship and not u.out]


def ways_to_disable(fight: TacticalFight, attempt: Attempt, hazard: Unit) -> list[Disabling]:
    actor = fight[attempt.actor]
    station = helmed_by(fight, actor)
    working = station if station and station.id not in broken(fight.vessel(actor)) else None
    return [
        way
        for way in hazard.sheet.disable
        if attempt.words.get("skill", way.skill) == way.skill
        if working or not (hazard.in_space or way.station)
        if not way.station or (working and working.kind in way.station)
    ]


def _weapon(fits: Callable[[Weapon], object]) -> Callable[[Scene], object]:
    """A gunnery with no weapon on file may do anything, from typed totals."""
    return lambda scene: (weapon := weapon_of(scene.attempt)) is None or fits(weapon)


def _drone(fits: Callable[[Drone], object]) -> Callable[[Scene], object]:
    return lambda scene: any(map(fits, drones(scene.fight, scene.attempt)))


def _deployed(kind: str) -> Need[Callable[[Scene], object]]:
    return Need(f"no {kind} drone is deployed", _drone(lambda d: d.deployed and d.kind == kind))


def _room_for_mine(scene: Scene) -> bool:
    fight, attempt = scene.fight, scene.attempt
    layers = sum(d.deployed and d.kind == "pyrotechnics" for d in drones(fight, attempt))
    laid = sum(mine.zone == scene.ship.zone for mine in mines(fight, attempt))
    return laid < layers


def _can_jump_start(scene: Scene) -> bool:
    station = scene.attempt.station
    powered = station is not None and station.kind in ("generator", "conduit", "scanners")
    return powered and "inoperable" in conditions(scene.fight, scene.ship)


def _pulse_fits(scene: Scene) -> bool:
    level, numbers = scene.ship.sheet.level or 20, scene.attempt.numbers
    reach, spares = numbers.get("reach", 0), "spare" in scene.attempt.words
    graded = reach <= (2 if level >= 8 else 1 if level >= 5 else 0)
    spared = not spares or (level >= 5 and not reach)
    return graded and spared and numbers.get("spend", 1) <= scene.ship.sp


NEEDS: dict[str, Need[Callable[[Scene], object]]] = {
    "can-fly": Need("off-kilter", lambda s: "off-kilter" not in conditions(s.fight, s.ship)),
    "cover": Need("nothing larger is in this zone", lambda s: shelters(s.fight, s.ship)),
    "company": Need("no other ship is in this zone", lambda s: company(s.fight, s.attempt)),
    "shields": Need("no Shield Points are left", lambda s: s.ship.sp),
    "no-shields": Need("the shields are still up", lambda s: not s.ship.sp),
    "shielded": Need(
        "it has no shields",
        lambda s: s.ship.sheet.sp or s.ship.sheet.fortify or s.ship.sheet.hp is None,
    ),
    "full-shields": Need(
        "the shields are not full", lambda s: s.ship.sp >= (s.ship.sheet.on_file("sp") or 1)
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
        lambda s: (w := weapon_of(s.attempt)) and any(t.startswith("boost") for t in w.traits),
    ),
    "soldier": Need("it takes a soldier", lambda s: s.actor.sheet.character_class == "soldier"),
    "mechanic": Need("it takes a mechanic", lambda s: s.actor.sheet.character_class == "mechanic"),
    "docked-drone": Need(
        "no docked drone is ready",
        lambda s: any(
            not d.deployed and d.ready <= s.fight.round for d in drones(s.fight, s.attempt)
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
    "mine": Need("there is no mine of yours there", lambda s: mines(s.fight, s.attempt)),
    "malfunction-aboard": Need("no station is malfunctioning", lambda s: broken(s.ship)),
    "malfunction-here": Need(
        "this station is working", lambda s: s.attempt.station_id in broken(s.ship)
    ),
    "unjammed": Need(
        "the last repair jammed it", lambda s: not s.ship.has("jammed", s.attempt.station_id)
    ),
    "jump-start": Need(
        "it takes the generator, conduit or scanners of an inoperable ship", _can_jump_start
    ),
    "fuelled": Need("it needs a Refuel", lambda s: not s.ship.has("out of fuel")),
    "unfuelled": Need("it is fuelled", lambda s: s.ship.has("out of fuel")),
    "prone": Need("not prone", lambda s: s.actor.has("prone")),
    "something-aboard": Need(
        "nothing is hidden on this deck",
        lambda s: any(u.hidden or u.has("hidden") for u in s.fight.aboard(s.ship)),
    ),
    "abandon-ship": Need(
        "it takes a compromised or destroyed ship with escape pods",
        lambda s: s.ship.sheet.escape_pods != "none" and (s.ship.out or s.ship.dying_value),
    ),
    "between-fights": Need(
        "it takes a damaged ship and an hour between fights",
        lambda s: (
            not s.fight.underway
            and (s.ship.taken or s.ship.value("wrecked") or s.ship.hp != s.ship.sheet.on_file("hp"))
        ),
    ),
    "check-owed": Need(
        "it is made once, on its own turn",
        lambda s: s.fight.turn.check_owed and s.fight.order.active == s.actor.id,
    ),
    "hero-points": Need("no Hero Points are left", lambda s: s.actor.hero_points),
}


def _is_a_run_ahead(scene: Scene, target: Unit) -> bool:
    ship = scene.ship
    ahead, reach = gap(scene.fight, ship, target) * ship.forward, speed(scene.fight, ship)
    return 1 <= ahead <= (ahead if reach is None else reach)


def _is_small_enough_to_ram(scene: Scene, target: Unit) -> bool:
    level = scene.ship.sheet.level or 20
    return level >= 13 or target.size <= scene.ship.size + (2 if level >= 9 else 1)


def _holds_against(fight: TacticalFight, holder: Unit, name: str, other: Unit) -> bool:
    return any(e.name == name and fight.counts_against(e, other) for e in holder.effects)


def is_on_comms(fight: TacticalFight, speaker: Unit, ship: Unit) -> bool:
    """Say whether the speaker helms a station, with a channel open to that ship."""
    return _holds_against(fight, ship, "comms open", speaker) and bool(helmed_by(fight, speaker))


def _can_hear(scene: Scene, target: Unit) -> bool:
    if _holds_against(scene.fight, target, "unshaken", scene.actor):
        return False
    return is_on_comms(scene.fight, scene.actor, target) if target.in_space else target.is_creature


def _in_area(scene: Scene, target: Unit) -> bool:
    weapon, area = weapon_of(scene.attempt), scene.fight.turn.area
    if area:
        return target.zone in area
    if weapon is None or weapon.area:
        return True
    return abs(gap(scene.fight, scene.ship, target)) <= auto_fire_length(weapon)


#: Each reason follows the target's name.
TARGET_NEEDS: dict[str, Need[Callable[[Scene, Unit], object]]] = {
    "ship-target": Need("is not a ship", lambda _, target: target.is_ship),
    "tech-target": Need("is not a tech ship", lambda _, target: target.is_ship and target.is_tech),
    "identified": Need("has no identified station: Scan Target first", lambda _, t: t.identified),
    "no-larger": Need("is too large", lambda scene, target: target.size <= scene.ship.size),
    "in-area": Need("is outside this turn's area", _in_area),
    "run-ahead": Need("is not from 1 zone to your Speed ahead", _is_a_run_ahead),
    "rammable": Need("is too large to ram", _is_small_enough_to_ram),
    "can-hear": Need("cannot hear you, or is immune to it for now", _can_hear),
    "hazard": Need(
        "cannot be disabled with that skill or from here",
        lambda scene, target: ways_to_disable(scene.fight, scene.attempt, target),
    ),
}


def _scene(fight: TacticalFight, attempt: Attempt) -> Scene:
    actor = fight[attempt.actor]
    return Scene(fight, attempt, actor, fight.vessel(actor))


def _follows(fight: TacticalFight, attempt: Attempt, key: str) -> bool:
    taken = [each for each in fight.turn.taken if each != "flourish"]
    return attempt.actor == fight.order.active and bool(taken) and taken[-1].endswith(f"/{key}")


def _is_marked(unit: Unit, action: Action) -> bool:
    return any(slug(effect.name) == action.requires for effect in unit.effects)


def unmet(fight: TacticalFight, attempt: Attempt) -> str | None:
    action = attempt.action
    if action.after and not _follows(fight, attempt, action.after):
        return f"it must come straight after {action.after}"
    if action.requires and action.aim == "self" and not _is_marked(fight[attempt.actor], action):
        return f"it must be {action.requires}"
    needs = (NEEDS[name] for name in action.needs if name in NEEDS)
    return next((need.reason for need in needs if not need.met(_scene(fight, attempt))), None)


def unmet_by(fight: TacticalFight, attempt: Attempt, target: Unit) -> str | None:
    if attempt.action.requires and not _is_marked(target, attempt.action):
        return f"is not {attempt.action.requires}"
    needs = (TARGET_NEEDS[name] for name in attempt.action.needs if name in TARGET_NEEDS)
    return next((n.reason for n in needs if not n.met(_scene(fight, attempt), target)), None)
