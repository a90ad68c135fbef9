"""Targeting: an action's range, its legal and default targets, and who is in its area."""

from collections.abc import Iterable

from tacship.core.commands.targets import usual_target
from tacship.core.errors import Refusal
from tacship.core.names import counted, listing, slug
from tacship.core.state.fight import PARTY
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.spaces import feet_for_reach
from tacship.rules.tactical.actions import deck_areas
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes.tinkering import from_device
from tacship.rules.tactical.actions.requirements import is_on_comms, unmet_by
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.content.notation import Area, read_area
from tacship.rules.tactical.mechanics.grid import (
    barrier,
    is_behind_wall,
    is_in_plain_view,
    on_one_deck,
    strike_reach,
)
from tacship.rules.tactical.mechanics.holds import holder_of
from tacship.rules.tactical.mechanics.position import (
    distance,
    is_behind,
    known_to_party,
    zones_covered,
    zones_to,
)
from tacship.rules.tactical.mechanics.statistics import sensor_range
from tacship.rules.tactical.state.fight import TacticalFight, Unit

MOST_INCREMENTS = 6


def fits(fight: TacticalFight, attempt: Attempt, unit: Unit) -> bool:
    """Say whether the unit is the kind of thing that this action could target."""
    if unit.kind in ("feature", "mine"):
        return False
    boarding = attempt.action.trigger == "boards"
    return unit.in_space or boarding or not attempt.is_starship_scale(fight)


def reach(fight: TacticalFight, attempt: Attempt, target_in_space: bool) -> int | None:
    """Return the action's range in zones or feet, or None if it is unlimited or unknown."""
    action, actor = attempt.action, fight[attempt.actor]
    if action.range == "any":
        return None
    by_sensors = action.range == "sensors" or (
        target_in_space and not attempt.is_starship_scale(fight)
    )
    if isinstance(action.range, int) and not by_sensors:
        return action.range
    if action.increment and not by_sensors:
        return action.increment * MOST_INCREMENTS
    sensors = sensor_range(fight, fight.vessel(actor)) if target_in_space else None
    if by_sensors:
        return sensors
    if action.key == "disable":
        return sensors if target_in_space else FEET
    if action.attack is None:
        return sensors
    if target_in_space:
        return 0 if "melee" in action.traits else None
    return strike_reach(actor) if action.damage else None


def farthest(fight: TacticalFight, attempt: Attempt, target_in_space: bool) -> int | None:
    """Return how far away a target can be, counting the action's area as well as its range."""
    most = reach(fight, attempt, target_in_space)
    if not attempt.action.area:
        return most
    shape, size = read_area(attempt.action.area)
    if shape != "burst":
        return size
    return None if most is None else most + size


def measure(fight: TacticalFight, attempt: Attempt, target: Unit) -> int | None:
    """Return the distance to a target, as this action's range counts it."""
    actor, action = fight[attempt.actor], attempt.action
    by_reach = "melee" in action.traits or not (action.range or action.increment)
    if by_reach and on_one_deck(actor, target):
        feet = reach(fight, attempt, False) or 0
        return feet_for_reach(fight.space(actor), fight.space(target), feet)
    return distance(fight, actor, target)


def how_far_off(away: int, *, in_space: bool) -> str:
    if not in_space:
        return f"{away} ft away"
    return f"{counted(away, 'zone')} away" if away else "in the same zone"


def detects(fight: TacticalFight, actor: Unit, other: Unit) -> bool:
    """Say whether the actor knows where the other is. A hazard always does."""
    if actor.kind == "hazard" or other.side == actor.side:
        return True
    if actor.side == PARTY and other.in_space:
        return not other.hidden and known_to_party(fight, other)
    return not other.hidden


def hurts(action: Action) -> bool:
    if action.damage or action.attack is not None:
        return True
    return any(each.on == "target" and (each.damage or each.drain) for each in action.outcomes)


def _is_measured_in_feet(action: Action) -> bool:
    return isinstance(action.range, int) or bool(action.increment or action.area)


def _is_spoken(action: Action) -> bool:
    return "auditory" in action.traits or "linguistic" in action.traits


def _carries(action: Action) -> bool:
    """Say whether a character-scale action can affect a ship."""
    return not hurts(action) and (_is_spoken(action) or not _is_measured_in_feet(action))


def _why_beyond_character_scale(fight: TacticalFight, attempt: Attempt, ship: Unit) -> str | None:
    """Why a character-scale action cannot reach something in space."""
    action = attempt.action
    if hurts(action):
        return "is beyond the harm of a character-scale attack"
    if not _is_measured_in_feet(action):
        return None
    if action.area or not _is_spoken(action):
        return f"is beyond the reach of {action.name}, which is measured in feet"
    if not is_on_comms(fight, fight[attempt.actor], ship):
        return "cannot hear you: that takes Hack Comms, and a helmed station"
    return None


def is_fixed_forward(fight: TacticalFight, attempt: Attempt) -> bool:
    if "ahead" in attempt.action.traits:
        return True
    is_ordnance = "ordnance" in attempt.action.traits
    return is_ordnance and not attempt.source(fight).has("rotated", attempt.station_id)


def _only_ahead(attempt: Attempt) -> str:
    what = "ordnance" if "ordnance" in attempt.action.traits else attempt.action.name
    return f"{what} fires only ahead"


def out_of_reach(fight: TacticalFight, attempt: Attempt, target: Unit) -> str | None:
    """Return why the action cannot be used on this target, or None if it can."""
    reason = _why_unreachable(from_device(fight, attempt), attempt, target)
    reason = reason or unmet_by(fight, attempt, target)
    return f"{target.name} {reason}" if reason else None


def _why_unreachable(fight: TacticalFight, attempt: Attempt, target: Unit) -> str | None:
    actor, action = fight[attempt.actor], attempt.action
    if target.out:
        return f"is out ({target.out})"
    # Hazards, areas and defences that meet a Strike from anywhere need not detect their target.
    blind = actor.kind == "hazard" or action.area or (attempt.shot and action.range == "any")
    # Nor need a creature see what holds it in order to Escape.
    is_felt = action.adjust == "escape" and holder_of(fight, actor) is target
    if target.hidden and target.side != actor.side and not (blind or is_felt):
        return "is undetected"
    for effect in actor.effects:
        if effect.name == "avoided" and effect.vs == target.id:
            return "is steering clear of it"
    across_scales = target.in_space and not attempt.is_starship_scale(fight)
    if across_scales and (reason := _why_beyond_character_scale(fight, attempt, target)):
        return reason
    away = measure(fight, attempt, target)
    if away is None:
        return "is not on the same deck"
    most = farthest(fight, attempt, target.in_space)
    if most is not None and away > most:
        span = counted(away, "zone") if target.in_space else f"{away} feet"
        return f"is {span} away, and the range is {most}"
    if target.in_space:
        if is_fixed_forward(fight, attempt) and is_behind(fight, attempt.source(fight), target):
            return f"is behind, and {_only_ahead(attempt)}"
        source = attempt.source(fight)
        if "astern" in action.traits and zones_to(fight, source, target) * source.forward > 0:
            return f"is ahead, and {action.name} fires only astern"
        return None
    # What works at any range, such as a ward on the whole ship, needs no line of effect.
    needs_line = action.range != "any" or (hurts(action) and "everyone" not in action.traits)
    if needs_line and is_behind_wall(fight, actor, target):
        return f"is behind {barrier(fight, actor, target)}"
    return None


def _can_be_damaged(hazard: Unit) -> bool:
    return hazard.hp is not None or "hp" in hazard.defences


def candidates(
    fight: TacticalFight, attempt: Attempt, among: Iterable[Unit] | None = None
) -> list[Unit]:
    """The foes that it would make sense to aim at, in reach or not, of those present."""
    actor, action = fight[attempt.actor], attempt.action
    # A creature can taunt or study a ship, though not hurt it. A deck hazard can do neither.
    ships_too = attempt.is_starship_scale(fight) or (actor.is_creature and _carries(action))
    return [
        unit
        for unit in among or fight.present()
        if unit.side != actor.side and fits(fight, attempt, unit)
        if unit.id != actor.aboard
        if (ships_too if unit.in_space else unit.aboard == actor.aboard)
        if unit.kind != "hazard" or action.aim == "any" or _can_be_damaged(unit)
    ]


def all_in_reach(fight: TacticalFight, attempt: Attempt) -> list[str]:
    """Return its targets so far and every other foe that it can reach, or ally if it helps."""
    units = candidates(fight, attempt)
    own = attempt.source(fight)
    if attempt.action.aim == "ally":
        units = _own_side(fight, attempt)
    elif "allies-too" in attempt.action.traits:
        others = (u for u in _own_side(fight, attempt) if u.id != own.id and u.kind != "hazard")
        units += [unit for unit in others if unit.aboard == own.aboard]
    reached = (unit.id for unit in units if not out_of_reach(fight, attempt, unit))
    return list(dict.fromkeys((*attempt.targets, *reached)))[: attempt.action.targets.get(1)]


def _own_side(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    own = attempt.source(fight)
    units = (u for u in fight.present() if u.side == own.side and u.in_space == own.in_space)
    return [unit for unit in units if fits(fight, attempt, unit)]


def default_target(fight: TacticalFight, attempt: Attempt) -> Unit:
    """Return the actor's own ship for a helpful action, or else the usual foe of those detected."""
    if attempt.targets and attempt.action.adjust:
        # Its adjustment has picked one.
        return fight[attempt.targets[0]]
    if attempt.action.aim == "ally":
        return _default_ally(fight, attempt)
    actor = fight[attempt.actor]
    last = fight.aimed.get(actor.side)
    every = candidates(fight, attempt)
    foes = [foe for foe in every if detects(fight, actor, foe)]
    for foe in foes:
        if foe.id == last and not out_of_reach(fight, attempt, foe):
            return foe
    legal = [foe for foe in foes if not out_of_reach(fight, attempt, foe)]
    if len(legal) > 1 and not attempt.is_starship_scale(fight):
        # Those in plain view come before any that can be reached only past a corner.
        legal = [foe for foe in legal if is_in_plain_view(fight, actor, foe)] or legal
    if len(legal) > 1:
        ids = [foe.id for foe in legal]
        usual = usual_target(
            fight, actor.side, ids, lambda who: distance(fight, actor, fight[who]) or 0
        )
        if usual:
            return fight[usual]
        raise NoTarget(f"Name the target: {listing(slug(foe.name) for foe in legal)}", legal)
    # With no legal foe, aim at the likeliest, so that the refusal says what is in the way.
    seen = legal or foes or [foe for foe in every if out_of_reach(fight, attempt, foe)]
    if not seen:
        unseen = f" that {actor.name} can detect" if every else ""
        raise NoTarget(f"{attempt.action.name} has nothing to aim at{unseen}", [])
    return min(seen, key=lambda foe: (foe.id != last, distance(fight, actor, foe) or 0))


def _default_ally(fight: TacticalFight, attempt: Attempt) -> Unit:
    """Return its user or their ship or, if the action is not for those, the only ally it is for."""
    own = attempt.source(fight)
    if not unmet_by(fight, attempt, own):
        return own
    allies = (unit for unit in fight.present() if unit.side == own.side)
    legal = [u for u in allies if fits(fight, attempt, u) and not out_of_reach(fight, attempt, u)]
    if len(legal) > 1:
        raise NoTarget(f"Name the target: {listing(slug(ally.name) for ally in legal)}", legal)
    return legal[0] if legal else own


class NoTarget(Refusal):
    """There is no default target. `legal` has the foes to choose from, if any."""

    def __init__(self, message: str, legal: list[Unit]) -> None:
        super().__init__(message)
        self.legal = legal


def needs_target(attempt: Attempt) -> bool:
    action = attempt.action
    if not action.area:
        return action.aim != "self"
    placed = "zone" in attempt.numbers or "toward" in attempt.words or "at" in attempt.words
    return read_area(action.area).shape != "emanation" and not placed


def cover_area(fight: TacticalFight, attempt: Attempt) -> str | None:
    """Place the area and make all in it the attempt's targets. Return why it is illegal, if so."""
    area = read_area(attempt.action.area or "")
    if not attempt.is_starship_scale(fight):
        return deck_areas.place(fight, attempt)
    ship = attempt.source(fight)
    named = [fight[who] for who in attempt.targets]
    most = reach(fight, attempt, True)

    def why_illegal(zones: range) -> str | None:
        here, middle = ship.zone or 0, (zones[0] + zones[-1]) / 2
        if area.shape == "burst":
            far = most is not None and abs(middle - here) > most + 0.5
            return f"the burst is beyond the range of {most}" if far else None
        if "astern" in attempt.action.traits and (middle - here) * ship.forward > 0:
            return f"{attempt.action.name} fires only astern"
        backward = is_fixed_forward(fight, attempt) and (middle - here) * ship.forward < 0
        return _only_ahead(attempt) if backward else None

    def preference(zones: range) -> tuple[bool, int, int, float, float]:
        allies = sum(u.side == ship.side for u in _caught(fight, attempt, area, zones, named))
        offset = (zones[0] + zones[-1]) / 2 - (ship.zone or 0)
        hit = sum(unit.zone in zones for unit in named)
        return not why_illegal(zones), hit, -allies, abs(offset), offset * ship.forward

    attempt.zones = max(_placings(fight, attempt, area, named), key=preference)
    missed = next((unit for unit in named if unit.zone not in attempt.zones), None)
    attempt.targets = [unit.id for unit in _caught(fight, attempt, area, attempt.zones, named)]
    return why_illegal(attempt.zones) or (f"{missed.name} is outside the area" if missed else None)


def _placings(fight: TacticalFight, attempt: Attempt, area: Area, named: list[Unit]) -> list[range]:
    """Return each range of zones that the area could cover, given what the command said."""
    ship, toward = attempt.source(fight), attempt.words.get("toward")
    here = ship.zone or 0
    directions = [1 if toward == "up" else -1] if toward else [1, -1]
    zone = attempt.numbers.get("zone")
    if area.shape != "burst":
        if zone is not None and zone != here:
            directions = [1 if zone > here else -1]
        return [zones_covered(area, here, direction) for direction in directions]
    if zone is None and named and not toward:
        aimed = here + zones_to(fight, ship, named[0])
        centres = range(aimed - area.size, aimed + max(area.size, 1))
        return [zones_covered(area, centre, 1) for centre in centres]
    if zone is None:
        zone = (named[0].zone or 0) if named else here
    return [zones_covered(area, zone, direction) for direction in directions]


def _caught(
    fight: TacticalFight, attempt: Attempt, area: Area, zones: range, named: list[Unit]
) -> list[Unit]:
    """Return the ships and hazards that an area in these zones affects, the named ones first."""
    ship = attempt.source(fight)
    helps = attempt.action.aim == "ally"
    is_choosy = "spare" in attempt.words or attempt.action.catches == "foes"
    spares_allies = not helps and (is_choosy or area.shape == "line")
    includes_user = area.shape == "burst" or (helps and area.shape == "emanation")
    others = [
        unit
        for unit in fight.present()
        if unit.zone in zones
        and (unit.is_ship or (unit.kind == "hazard" and _can_be_damaged(unit)))
        if unit.id not in attempt.targets and not (spares_allies and unit.side == ship.side)
        if unit.side == ship.side or not helps
        if unit.id != ship.id or (includes_user and unit.is_ship)
    ]
    caught = [unit for unit in named if unit.zone in zones] + others
    if area.shape == "line":
        one_a_zone: dict[int | None, Unit] = {}
        for unit in caught:
            if not unit.hidden or unit.id in attempt.targets:
                one_a_zone.setdefault(unit.zone, unit)
        return list(one_a_zone.values())
    return caught
