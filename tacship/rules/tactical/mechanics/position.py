"""Distance, heading, sensor range, cover, concealment and the zones of an area."""

from collections.abc import Mapping

from tacship.core.caching import latest
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat
from tacship.kits.decks.plan import deck_of
from tacship.kits.decks.sight import is_noticed
from tacship.kits.decks.spaces import feet_apart
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.attacks import TARGETING_DCS
from tacship.kits.sf2e.conditions import conditions, modifiers
from tacship.rules.tactical.content.notation import Area
from tacship.rules.tactical.mechanics.grid import COVER, deck_cover, on_one_deck
from tacship.rules.tactical.mechanics.hiding import cover_taken
from tacship.rules.tactical.mechanics.quantum_field import is_concealed_by_field
from tacship.rules.tactical.mechanics.statistics import (
    armor_class,
    check_modifier,
    sensor_range,
)
from tacship.rules.tactical.state.fight import Shelter, TacticalFight, Unit

STICK_TO_COVER = "Stick to Cover"


def zones_to(fight: TacticalFight, unit: Unit, other: Unit) -> int:
    """Return the zones from one to the other, positive when the other is up the map."""
    return (fight.vessel(other).zone or 0) - (fight.vessel(unit).zone or 0)


def distance(fight: TacticalFight, unit: Unit, other: Unit) -> int | None:
    """Return zones to something in space, feet to something on the same deck, or else None."""
    if other.in_space:
        return abs(zones_to(fight, unit, other))
    if unit.aboard != other.aboard or unit.square is None or other.square is None:
        return None
    return feet_apart(fight.space(unit), fight.space(other))


def is_behind(fight: TacticalFight, ship: Unit, other: Unit) -> bool:
    """Say whether `other` is behind `ship`. In the same zone it never is."""
    return zones_to(fight, ship, other) * ship.forward < 0


def in_sensor_range(fight: TacticalFight, unit: Unit, other: Unit) -> bool:
    reach = sensor_range(fight, fight.vessel(unit))
    return reach is None or abs(zones_to(fight, unit, other)) <= reach


@latest
def _crewed_ships(combatants: Mapping[str, Unit]) -> list[Unit]:
    return [unit for unit in combatants.values() if unit.kind == "ship"]


def known_to_party(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether the crew knows that it is there."""
    if unit.side == PARTY:
        return True
    if not is_noticed(fight, unit):
        return False
    ship = fight.vessel(unit)
    if ship.side == PARTY:
        return True
    for ours in _crewed_ships(fight.combatants):
        if in_sensor_range(fight, ours, ship):
            return True
    return ship.id in fight.boarded()


def known_stations(ship: Unit, known_plan: str) -> list[str]:
    """Return the stations that the party knows of: its own, scanned ones and those it has seen."""
    if ship.side == PARTY or ship.scanned:
        return [station.id for station in ship.stations]
    explored = deck_of(known_plan).floor
    return [station.id for station in ship.stations if station.square in explored]


def _scenery(fight: TacticalFight, unit: Unit) -> list[Unit]:
    """Return the other features and hazards in a unit's zone."""
    if not unit.in_space:
        return []
    return [
        other
        for other in fight.combatants.values()
        if other.zone == unit.zone and other.kind in ("feature", "hazard")
        if other.id != unit.id and not other.out
    ]


def cover(
    fight: TacticalFight,
    target: Unit,
    attacker: Unit,
    statistic: str,
    ruling: str | None = None,
    origin: Square | None = None,
    ignored: int = 0,
) -> list[Modifier]:
    """Return the bonus from cover to "ac", "reflex", "stealth" or Reflex against an "area".

    `ruling` is a degree of cover that the GM has named. `origin` is as for `deck_cover`.
    `ignored` is what the weapon itself takes off the bonus to AC.
    """
    if ruling:
        best = _counted(COVER[ruling], statistic)
    elif "exposed" in conditions(fight, target, attacker):
        return []
    elif target.in_space:
        best = _cover_in_space(fight, target, attacker, statistic)
    else:
        natural = deck_cover(fight, target, attacker, origin)
        best = _counted(cover_taken(fight, target, natural), statistic)
    if not best:
        return []
    label = "cover"
    if ruling or not target.in_space:
        label = next(f"{degree} cover" for degree, bonus in COVER.items() if bonus == best)
    if statistic == "ac":
        best -= ignored + cover_ignored(fight, attacker, target)
    return [Modifier(best, label, "circumstance")] if best > 0 else []


def _counted(bonus: int, statistic: str) -> int:
    """Lesser cover helps only AC, and no cover helps Reflex unless it is against an area."""
    if statistic == "reflex" or (statistic != "ac" and bonus < COVER["standard"]):
        return 0
    return bonus


def _cover_in_space(fight: TacticalFight, target: Unit, attacker: Unit, statistic: str) -> int:
    away = zones_to(fight, target, attacker)
    side = "here" if away == 0 else "up" if away > 0 else "down"
    scenery = _scenery(fight, target) if away else []
    best = _counted(max([0, *[COVER[each.sheet.cover or "none"] for each in scenery]]), statistic)
    for effect in target.effects if STICK_TO_COVER in target.effect_names else ():
        if isinstance(effect.payload, Shelter) and effect.payload.side == side:
            best = max(best, effect.value or 0)
    return best


def cover_ignored(fight: TacticalFight, attacker: Unit, target: Unit) -> int:
    """How much an attacker's `ignore-cover` bonuses take off a cover bonus to AC."""
    return sum(each.amount for each in modifiers(fight, attacker, ("ignore-cover",), target))


def is_aimed_at(fight: TacticalFight, target: Unit, attacker: Unit) -> bool:
    if "aimed at" not in target.effect_names:
        return False
    return any(e.name == "aimed at" and fight.counts_against(e, attacker) for e in target.effects)


def armor_class_against(
    fight: TacticalFight, target: Unit, attacker: Unit, ruling: str | None = None, ignored: int = 0
) -> Stat:
    """Return the AC against one attacker, with off-guard and cover, or the GM's ruling on it."""
    extra = cover(fight, target, attacker, "ac", ruling, ignored=ignored)
    source = fight.vessel(attacker) if target.in_space else attacker
    if target.is_ship and is_behind(fight, target, attacker):
        extra.append(Modifier(-2, "off-guard from behind", "circumstance"))
    elif _is_unseen_by(source, target):
        extra.append(Modifier(-2, "off-guard", "circumstance"))
    return armor_class(fight, target, attacker).plus(extra)


def _is_unseen_by(attacker: Unit, target: Unit) -> bool:
    if attacker.kind == "hazard":
        return False
    return attacker.hidden or attacker.has("hidden") or target.has("blinded")


def saving_throw(
    fight: TacticalFight,
    target: Unit,
    save: str,
    attacker: Unit,
    *,
    area: bool,
    ruling: str | None = None,
    origin: Square | None = None,
) -> Stat:
    if save != "reflex":
        return check_modifier(fight, target, save, attacker)
    stat = check_modifier(fight, target, save, attacker, *(("area-reflex",) if area else ()))
    return stat.plus(cover(fight, target, attacker, "area" if area else "reflex", ruling, origin))


def is_hidden_by_smoke(fight: TacticalFight, target: Unit, viewer: Unit) -> bool:
    """Say whether either of two on one deck stands wholly in smoke."""
    ship = fight.vessel(target)
    if not (ship.effects and on_one_deck(target, viewer)) or not (smoke := ship.smoke):
        return False
    return any(smoke.issuperset(fight.space(unit).squares()) for unit in (target, viewer))


def flat_check(fight: TacticalFight, attacker: Unit, target: Unit) -> tuple[str, int] | None:
    """Return the condition that calls for a flat check to target it, and the DC, or None."""
    if attacker.kind == "hazard":
        return None
    held = conditions(fight, target, attacker)
    source = fight.vessel(attacker) if target.in_space else attacker
    if target.hidden and target.is_creature and target.side != attacker.side:
        return "undetected", TARGETING_DCS["undetected"]
    if "hidden" in held:
        return "hidden", TARGETING_DCS["hidden"]
    if source.has("blinded"):
        return "blinded", TARGETING_DCS["blinded"]
    obscured = any(other.sheet.conceals for other in _scenery(fight, target))
    obscured = obscured or is_hidden_by_smoke(fight, target, attacker)
    obscured = obscured or is_concealed_by_field(fight, target, attacker)
    if obscured or "concealed" in held or "dazzled" in conditions(fight, source):
        return "concealed", TARGETING_DCS["concealed"]
    return None


def zones_covered(area: Area, origin: int, direction: int) -> range:
    """Return an area's zones. A burst is centred on the border of `origin` in `direction`."""
    size = area.size
    if area.shape == "emanation" or size == 0:
        return range(origin - size, origin + size + 1)
    if area.shape == "burst":
        above = origin + (direction > 0)
        return range(above - size, above + size)
    end = origin + size * direction
    return range(min(origin, end), max(origin, end) + 1)
