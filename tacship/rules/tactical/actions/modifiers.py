"""An attempt's modifiers and DCs. Both the roll and the odds shown before it use these."""

from tacship.core.state.effects import Modifier
from tacship.core.state.statistics import Stat, highest, plain
from tacship.kits.d20.checks import as_dc
from tacship.kits.sf2e.checks import FLAT, Degree
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.content import SAVES, SIZES, read_damage
from tacship.rules.tactical.actions import gear, stealth
from tacship.rules.tactical.actions.attempt import Attempt, is_melee
from tacship.rules.tactical.actions.classes import tinkering
from tacship.rules.tactical.actions.multipliers import own_level
from tacship.rules.tactical.actions.spells import blessings
from tacship.rules.tactical.mechanics import holds
from tacship.rules.tactical.mechanics.position import distance, saving_throw
from tacship.rules.tactical.mechanics.stations import grade_benefit, has_upgrade, helmers
from tacship.rules.tactical.mechanics.statistics import best_of, check_modifier, own_dc
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: These lower Dexterity and Strength, and a spell attack rests on neither.
_OF_THE_BODY = ("clumsy", "enfeebled")
#: This starts the name of an effect, and the name of an action ends it.
IMMUNE_TO = "immune to "
_NOT_LIVING = frozenset({"undead", "construct", "robot"})


def from_ship(fight: TacticalFight, attempt: Attempt, *statistics: str) -> list[Modifier]:
    """Return the modifiers that the ship's and the station's conditions give a helmer."""
    if not attempt.station:
        return []
    return modifiers(fight, attempt.source(fight), statistics, None, attempt.station.id)


def _tracking(fight: TacticalFight, attempt: Attempt) -> list[Modifier]:
    if attempt.station is None:
        return []
    bonus = grade_benefit(attempt.source(fight).sheet, attempt.station, "tracking")
    return [Modifier(bonus, "tracking", "item")]


def attack_modifier(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    actor, action = fight[attempt.actor], attempt.action
    stat = Stat(action.attack) if isinstance(action.attack, int) else plain(actor, action.attack)
    names: tuple[str, ...] = ("attack", "melee" if is_melee(attempt) else "ranged", "checks")
    is_spell = action.attack == "spell-attack" or "spell" in action.traits
    if is_spell:
        names = ("spell-attack", *names)
    own = modifiers(fight, actor, names, target)
    if is_spell:
        own = [each for each in own if each.label not in _OF_THE_BODY]
    extra = [
        *own,
        *from_ship(fight, attempt, *names),
        *blessings(fight, actor),
        *modifiers(fight, target, ("attacked",), actor),
        *(_tracking(fight, attempt) if action.attack == "gunnery" else ()),
        Modifier(attempt.numbers.get("penalty", 0), "hurried", "circumstance"),
        Modifier(attempt.numbers.get("attack-bonus", 0), "ability", "circumstance"),
        _multiple_attack(fight, attempt),
        *tinkering.overclock_attack(attempt),
        *holds.grip_penalty(actor, action),
    ]
    if (volley := action.trait("volley")) or action.increment:
        placed = tinkering.from_device(fight, attempt)
        away = distance(placed, placed[actor.id], target) or 0
        extra += range_penalties(action.increment, volley, away)
    return stat._replace(label="attack").plus(extra)


def range_penalties(increment: int | None, volley: str | None, away: int) -> list[Modifier]:
    penalties = []
    if increment and away > increment:
        penalties.append(Modifier(-2 * ((away - 1) // increment), "range"))
    if volley and volley.isdecimal() and away <= int(volley):
        penalties.append(Modifier(-2, "volley"))
    return penalties


def _multiple_attack(fight: TacticalFight, attempt: Attempt) -> Modifier:
    traits = attempt.action.traits
    own_turn = fight.active is not None and fight.order.active == attempt.actor
    earlier = fight.turn.attacks if own_turn and not attempt.is_reaction else 0
    earlier = attempt.readied_after or earlier
    if attempt.attacks_before is not None:
        earlier = min(earlier, attempt.attacks_before)
    if "primary" in traits and fight.turn.area:
        earlier = max(earlier - 1, 0)
    if "no-multiple-attack-penalty" in traits:
        earlier = 0
    return Modifier(-min(earlier, 2) * (4 if "agile" in traits else 5), "multiple attack")


def skill_modifier(fight: TacticalFight, attempt: Attempt, skills: tuple[str, ...] = ()) -> Stat:
    """Return the modifier of the chosen skill, or of the best that the action allows."""
    actor, action, chosen = fight[attempt.actor], attempt.action, attempt.words.get("skill")
    stat = best_of(fight, actor, [chosen] if chosen else skills or action.check)
    repair = ["repair"] if action.key == "repair-station" else []
    extra = from_ship(fight, attempt, *repair, stat.field, "checks")
    if attempt.is_attack:
        extra.append(_multiple_attack(fight, attempt))
    if stealth.is_against_watchers(attempt):
        extra += stealth.least_cover(fight, actor)
    if action.key == "disarm" and any(holds.loosened(fight[who]) for who in attempt.targets):
        extra.append(Modifier(2, "loose grip", "circumstance"))
    over_comms = action.key == "demoralize" and any(fight[who].in_space for who in attempt.targets)
    if over_comms and has_upgrade(fight.vessel(actor), "communications-overlay"):
        extra.append(Modifier(1, "overlay", "item"))
    return stat.plus(extra)


def check_dc(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    if stealth.is_against_watchers(attempt):
        return stealth.sharpest_dc(fight, fight[attempt.actor])
    if attempt.action.against:
        return as_dc(check_modifier(fight, target, attempt.action.against, fight[attempt.actor]))
    dc = attempt.action.dc
    if isinstance(dc, int):
        return Stat(dc)
    if dc is None and attempt.action.adjust == "recall":
        return Stat(None)
    return own_dc(fight, fight[attempt.actor], dc or "class-dc")


def save_dc(fight: TacticalFight, attempt: Attempt) -> Stat:
    actor, action = fight[attempt.actor], attempt.action
    if action.save == "flat" and isinstance(action.dc, int):
        return Stat(action.dc)._replace(label="DC")
    if isinstance(action.dc, int):
        names = ("spell-dc", "dcs") if "spell" in action.traits else ("dcs",)
        stat = Stat(action.dc).plus(modifiers(fight, actor, names))
    else:
        stat = own_dc(fight, actor, action.dc or "class-dc")
    stat = stat._replace(label="DC").plus(from_ship(fight, attempt, "dcs"))
    if action.fires_area or (action.area and attempt.is_attack):
        stat = stat.plus(modifiers(fight, attempt.source(fight), ("area-dc",)))
    return stat.plus(_tracking(fight, attempt) if action.fires_area else gear.tracking(action))


def save_modifier(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    action = attempt.action
    if action.save == "flat":
        return FLAT
    if action.save and action.save not in SAVES and target.kind == "ship":
        return _crews_skill(fight, target, action.save)
    area = action.area is not None or action.fires_area
    actor, ruling = fight[attempt.actor], attempt.words.get("cover")
    origin = attempt.origin
    if attempt.template is None and (action.area or "").startswith("burst"):
        # Until a burst is aimed, its odds are those of one that is centred on the target.
        origin = target.square
    stat = saving_throw(
        fight, target, action.save or "", actor, area=area, ruling=ruling, origin=origin
    )
    if "mental" in action.traits:
        return stat.plus(modifiers(fight, target, ("mental-saves",), actor))
    return stat


def _crews_skill(fight: TacticalFight, ship: Unit, skill: str) -> Stat:
    """Return the pilot's Piloting, or else the best modifier aboard, for a ship's skill."""
    helming = helmers(fight, ship)
    pilots = [helming[s.id] for s in ship.stations if s.kind == "pilot" and s.id in helming]
    crew = [unit for unit in fight.aboard(ship) if unit.kind == "crew"]
    rollers = pilots if pilots and skill == "piloting" else crew or [ship]
    return highest(check_modifier(fight, unit, skill) for unit in rollers)


def incapacitation(fight: TacticalFight, attempt: Attempt, target: Unit, degree: Degree) -> Degree:
    """Apply the incapacitation trait: a target of higher level fares one degree better."""
    if "incapacitation" not in attempt.action.traits:
        return degree
    level, theirs = own_level(fight, attempt), target.sheet.adjusted_level
    if level is None or theirs is None:
        return degree
    return degree.shifted(1 if attempt.action.save else -1) if theirs > level else degree


def is_immune(attempt: Attempt, target: Unit) -> bool:
    """Say whether the target is immune to one of the action's traits, and so to all of it.

    A trait that names one type of its damage stops only that type, if there are others.
    """
    action, immune = attempt.action, target.immunities_against(attempt.action.traits)
    if IMMUNE_TO + action.name in target.effect_names:
        held = ((effect.name, effect.source) for effect in target.effects)
        if (IMMUNE_TO + action.name, attempt.actor) in held:
            return True
    if "living-only" in action.traits and not _NOT_LIVING.isdisjoint(target.sheet.traits):
        return True
    largest = action.trait("up-to")
    if largest in SIZES and target.sheet.size and target.size > SIZES.index(largest):
        return True
    barred = immune.intersection(action.traits)
    if not barred:
        return False
    texts = [action.damage, *(outcome.damage for outcome in action.outcomes)]
    types = {part.type for text in texts if text for part in read_damage(text)}
    return not barred <= types or types <= immune
