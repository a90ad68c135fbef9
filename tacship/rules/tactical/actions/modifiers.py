"""An attempt's modifier, DC and damage. Both the roll and the odds shown before it use these."""

from collections.abc import Iterator

from tacship.core.dice.damage_notation import DamagePart
from tacship.core.dice.expressions import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.state.effects import Modifier, stack
from tacship.core.state.statistics import Stat, plain
from tacship.kits.sf2e.checks import Degree, as_dc
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.content import read_damage
from tacship.rules.tactical.actions.amounts import own_level
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.mechanics.position import distance, is_aimed_at, saving_throw
from tacship.rules.tactical.mechanics.stations import benefit, has_upgrade
from tacship.rules.tactical.mechanics.statistics import best_of, check_modifier, own_dc
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The levels at which an operative's Aim gains a die.
_AIM_DICE = (5, 11, 17)


def _from_ship(fight: TacticalFight, attempt: Attempt, *statistics: str) -> Iterator[Modifier]:
    """What the ship's conditions, and the station's own, do to a helmer's roll."""
    if attempt.station:
        yield from modifiers(fight, attempt.source(fight), statistics, None, attempt.station.id)


def _tracking(fight: TacticalFight, attempt: Attempt) -> list[Modifier]:
    if attempt.station is None:
        return []
    bonus = benefit(attempt.source(fight).sheet, attempt.station, "tracking")
    return [Modifier(bonus, "tracking", "item")]


def _is_melee(attempt: Attempt) -> bool:
    action = attempt.action
    return "melee" in action.traits or not (action.range or action.increment or attempt.station)


def attack_modifier(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    actor, action = fight[attempt.actor], attempt.action
    stat = Stat(action.attack) if isinstance(action.attack, int) else plain(actor, action.attack)
    names = ("attack", "melee" if _is_melee(attempt) else "ranged", "checks")
    extra = [
        *modifiers(fight, actor, names, target),
        *_from_ship(fight, attempt, *names),
        *modifiers(fight, target, ("attacked",), actor),
        *(_tracking(fight, attempt) if action.attack == "gunnery" else ()),
        Modifier(attempt.numbers.get("penalty", 0), "hurried", "circumstance"),
        _multiple_attack(fight, attempt),
    ]
    away = distance(fight, actor, target) or 0
    if action.increment and away > action.increment:
        extra.append(Modifier(-2 * ((away - 1) // action.increment), "range"))
    if (volley := action.trait("volley") or "").isdecimal() and away <= int(volley):
        extra.append(Modifier(-2, "volley"))
    return stat._replace(label="attack").plus(extra)


def _multiple_attack(fight: TacticalFight, attempt: Attempt) -> Modifier:
    traits = attempt.action.traits
    own_turn = fight.active is not None and fight.order.active == attempt.actor
    earlier = fight.turn.attacks if own_turn and not attempt.is_reaction else 0
    if "primary" in traits and fight.turn.area:
        earlier = max(earlier - 1, 0)
    return Modifier(-min(earlier, 2) * (4 if "agile" in traits else 5), "multiple attack")


def skill_modifier(fight: TacticalFight, attempt: Attempt, skills: tuple[str, ...] = ()) -> Stat:
    """The chosen skill, or the best that the action allows."""
    actor, action, chosen = fight[attempt.actor], attempt.action, attempt.words.get("skill")
    stat = best_of(fight, actor, [chosen] if chosen else skills or action.check)
    names = (*["repair"] * (action.key == "repair-station"), stat.field, "checks")
    extra = list(_from_ship(fight, attempt, *names))
    if attempt.is_attack:
        extra.append(_multiple_attack(fight, attempt))
    over_comms = action.key == "demoralize" and any(fight[who].in_space for who in attempt.targets)
    if over_comms and has_upgrade(fight.vessel(actor), "communications-overlay"):
        extra.append(Modifier(1, "overlay", "item"))
    return stat.plus(extra)


def check_dc(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    if attempt.action.against:
        return as_dc(check_modifier(fight, target, attempt.action.against, fight[attempt.actor]))
    dc = attempt.action.dc
    if isinstance(dc, int):
        return Stat(dc)
    return own_dc(fight, fight[attempt.actor], dc or "class-dc")


def save_dc(fight: TacticalFight, attempt: Attempt) -> Stat:
    actor, action = fight[attempt.actor], attempt.action
    if isinstance(action.dc, int):
        stat = Stat(action.dc).plus(modifiers(fight, actor, ("dcs",)))
    else:
        stat = own_dc(fight, actor, action.dc or "class-dc")
    stat = stat._replace(label="DC").plus(_from_ship(fight, attempt, "dcs"))
    if action.fires_area or (action.area and attempt.is_attack):
        stat = stat.plus(modifiers(fight, attempt.source(fight), ("area-dc",)))
    return stat.plus(_tracking(fight, attempt)) if action.fires_area else stat


def save_modifier(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    action = attempt.action
    area = action.area is not None or action.fires_area
    return saving_throw(fight, target, action.save or "", fight[attempt.actor], area=area)


def incapacitation(fight: TacticalFight, attempt: Attempt, target: Unit, degree: Degree) -> Degree:
    """A target of higher level than the user fares one degree better."""
    level, theirs = own_level(fight, attempt), target.sheet.level
    if "incapacitation" not in attempt.action.traits or level is None or theirs is None:
        return degree
    return degree.shifted(1 if attempt.action.save else -1) if theirs > level else degree


def is_immune(attempt: Attempt, target: Unit) -> bool:
    """Say whether the target is immune to one of the action's traits, and so to all of it.

    A trait that names one type of its damage stops only that type, if there are others.
    """
    action, immune = attempt.action, target.immunities
    barred = immune.intersection(action.traits)
    if not barred:
        return False
    texts = [action.damage, *(outcome.damage for outcome in action.outcomes)]
    types = {part.type for text in texts if text for part in read_damage(text)}
    return not barred <= types or types <= immune


def deals_damage(attempt: Attempt) -> bool:
    """An attack with nothing else on file deals whatever damage is typed."""
    action = attempt.action
    return bool(action.damage) or (attempt.is_attack and not action.outcomes)


def weapon_dice(attempt: Attempt, factor: int) -> int:
    """How many dice its own damage has, before any that are added to it."""
    damage = attempt.action.damage
    return factor * read_damage(damage)[0].dice.number if damage else 0


def razing(attempt: Attempt, target: Unit, factor: int) -> int:
    """What a razing weapon adds against this target: 2 for each die."""
    razes = "razing" in attempt.action.traits and target.kind == "hazard"
    return 2 * weapon_dice(attempt, factor) if razes else 0


def damage_parts(
    fight: TacticalFight, attempt: Attempt, target: Unit, factor: int
) -> list[DamagePart]:
    """The dice of each type, with all that the app would add to a roll of its own."""
    action, actor = attempt.action, fight[attempt.actor]
    if action.damage is None:
        return [DamagePart(Dice())]
    first, *rest = (p._replace(dice=p.dice.times(factor)) for p in read_damage(action.damage))
    dice, number = first.dice, first.dice.number
    names = ("damage", *["melee-damage"] * (action.attack is not None and _is_melee(attempt)))
    bonuses = stack([*modifiers(fight, actor, names, target), *_from_ship(fight, attempt, *names)])
    flat = sum(bonus.amount for bonus in bonuses)
    if action.times == "weapon-dice":
        flat += actor.sheet.gunnery_damage
    if "forceful" in action.traits and actor.id == fight.order.active:
        flat += number * min(fight.turn.taken.count(attempt.key), 2)
    flat += razing(attempt, target, factor)
    if (boost := action.trait("boost")) and actor.has("weapon boosted"):
        dice = dice.plus(read_dice(boost).times(factor))
    ranged = action.attack is not None and (target.in_space or not _is_melee(attempt))
    aimed = ranged and "melee" not in action.traits and is_aimed_at(fight, target, actor)
    if aimed and "precision" not in target.immunities:
        level = own_level(fight, attempt) or 1
        dice = dice.plus(Dice(((1 + sum(level >= step for step in _AIM_DICE), 4),)))
    kind = attempt.words.get("type", first.type)
    if kind != first.type and f"versatile-{kind}" not in action.traits:
        raise Refusal(f"{action.name} cannot deal {kind} damage")
    if not dice.groups and dice.bonus > 0:
        # Penalties leave at least 1.
        flat = max(flat, 1 - dice.bonus)
    return [first._replace(dice=dice.plus(flat), type=kind), *rest]
