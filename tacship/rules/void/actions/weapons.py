"""Attacks, by a ship's bay or by a creature, and readying a weapon for the next one."""

from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY, versus
from tacship.core.state.statistics import Stat
from tacship.kits.d20.rolls import ADV, DIS
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.spaces import barrier_between
from tacship.rules.void.actions.attempt import Attempt, SpecialRule
from tacship.rules.void.content.actions import Weapon
from tacship.rules.void.content.notation import read_damage
from tacship.rules.void.mechanics import critical_effects
from tacship.rules.void.mechanics.checks import (
    Attack,
    RollMode,
    armor_class,
    bonuses,
    roll_save,
    roll_text,
)
from tacship.rules.void.mechanics.conditions import (
    can_see,
    conditions_against,
    conditions_on,
    incapacity,
)
from tacship.rules.void.mechanics.damage import deal_damage
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight

_SPARK_FIRES = 2
#: A single range of this many feet or fewer is a melee weapon's reach.
_LONGEST_REACH = 15


def ranges(attempt: Attempt) -> tuple[int, ...]:
    """The weapon's ranges in feet. A creature's own weapon with none on file reaches 5 feet."""
    weapon = attempt.weapon
    if weapon is None or not weapon.name:
        return ()
    return weapon.range if weapon.range or attempt.station else (FEET,)


def attack_roll(fight: VoidFight, attempt: Attempt, weapon: Weapon, target: Unit) -> Attack:
    """At a bay, the gunner's bonuses count as well as the ship's."""
    source = fight[attempt.source]
    base = source.sheet.on_file("attack") if weapon.attack is None else weapon.attack
    bonus = Stat(base, label="attack", owner=source.id, field="attack")
    bonus = bonus.plus(bonuses(source, "attack", target))
    if attempt.actor != source.id:
        bonus = bonus.plus(bonuses(fight[attempt.actor], "attack", target))
    ac = armor_class(fight, target, source)
    helpless = next((c.name for c in conditions_on(fight, target) if c.helpless), None)
    critical_for = helpless if fight.feet_apart(source, target) <= FEET else None
    return Attack(bonus, ac, _attack_roll_modes(fight, attempt, target), critical_for)


def _attack_roll_modes(fight: VoidFight, attempt: Attempt, target: Unit) -> list[RollMode]:
    """ADV or DIS for each condition and distance that bears on an attack."""
    source, actor, reach = fight[attempt.source], fight[attempt.actor], ranges(attempt)
    feet, held = fight.feet_apart(source, target), conditions_against(fight, target, source)
    modes = list(attempt.roll_modes)
    if not can_see(fight, target, source):
        held = [condition for condition in held if condition.name != "dodging"]
        modes.append((ADV, "target blinded" if target.has("blinded") else "invisible"))
    modes += [(DIS, c.name) for c in conditions_on(fight, source) if c.hampers]
    modes += [(ADV, f"target {c.name}") for c in held if c.exposes]
    modes += [(DIS, f"target {c.name}") for c in held if c.guards]
    if reach and feet > reach[0]:
        modes.append((DIS, "long range"))
    if target.has("prone"):
        modes.append((ADV if feet <= FEET else DIS, "target prone"))
    if attempt.station:
        # The ship lends its modifier, but the gunner makes the roll.
        modes += [(DIS, c.name) for c in conditions_on(fight, actor) if c.hampers]
    elif _is_ranged(attempt, feet) and _is_threatened(fight, actor):
        modes.append((DIS, "foe within 5 ft"))
    return modes


def melee_reach(weapon: Weapon) -> int:
    """How far a creature's weapon strikes in melee, in feet. It is 0 if it only shoots."""
    if len(weapon.range) == 1 and weapon.range[0] <= _LONGEST_REACH:
        return weapon.range[0]
    return FEET if weapon.melee or not weapon.range else 0


def _is_ranged(attempt: Attempt, feet: int) -> bool:
    """Say whether a creature's attack at this distance is a ranged one."""
    if attempt.weapon is None or not ranges(attempt):
        return feet > _LONGEST_REACH
    reach = melee_reach(attempt.weapon)
    # A weapon that cannot be thrown stays a melee one, even if the GM lets it reach farther.
    return feet > reach and ranges(attempt) != (reach,)


def _is_threatened(fight: VoidFight, unit: Unit) -> bool:
    """Say whether a detected foe within 5 feet can see it and act."""
    beside = (foe for foe in fight.foes_aboard(unit) if fight.feet_apart(unit, foe) <= FEET)
    return any(can_see(fight, foe, unit) and not incapacity(fight, foe) for foe in beside)


def readiness(ship: Unit, bay: str, weapon: Weapon) -> str:
    if not (left := ship.wanting.get(bay, 0)):
        return "ready"
    return f"{'loaded' if weapon.load else 'charged'} {weapon.charges - left}/{weapon.charges}"


def _cannot_shoot(fight: VoidFight, attempt: Attempt) -> str | None:
    ship, station, weapon = fight[attempt.ship], attempt.station, attempt.weapon
    if station and weapon and station.id in ship.wanting:
        return f"{weapon.name} is only {readiness(ship, station.id, weapon)}"
    if attempt.target is None:
        return None
    source, target = fight[attempt.source], fight[attempt.target]
    actor = fight[attempt.actor]
    if any(e.name == "charmed" and e.vs and e.vs in versus(target) for e in actor.effects):
        return f"{actor.name} is charmed by {target.name}"
    feet, reach = fight.feet_apart(source, target), ranges(attempt)
    if reach and feet > reach[-1]:
        return f"{target.name} is {feet:,} ft away, and the range is {reach[-1]:,}"
    on_floor = source.square in ship.deck.floor and target.square in ship.deck.floor
    if not (fight.table.grid and on_floor and source.square and target.square):
        return None
    if ship.deck.has_line_of_effect(source.square, target.square):
        return None
    barrier = barrier_between(ship.deck, fight.space(source), fight.space(target))
    return f"{target.name} is behind {barrier}"


def _shoot(play: VoidPlay, attempt: Attempt) -> None:
    weapon, target = attempt.weapon, attempt.target
    if weapon is None or target is None:
        raise Refusal(f"{attempt.name} needs a weapon and a target")
    if attempt.station and weapon.charges and play.fight.underway:
        wanting = play[attempt.ship].wanting | {attempt.station.id: weapon.charges}
        play.change(attempt.ship, wanting=wanting)
    for _ in range(weapon.swarm):
        if not play[target].out:
            hit, critical = _roll_to_hit(play, attempt, weapon, play[target])
            if hit:
                _apply_hit(play, weapon, target, attempt.actor, critical=critical)


def _roll_to_hit(
    play: VoidPlay, attempt: Attempt, weapon: Weapon, target: Unit
) -> tuple[bool, bool]:
    """Say whether it hits, and whether critically."""
    if weapon.focusing:
        return True, False
    fight, source = play.fight, play[attempt.source]
    if weapon.targeting:
        saved = roll_save(play, target.id, "dex", weapon.targeting, source, attempt.roll_modes)
        return not saved.passed, False
    label = weapon.name or "Attack"
    attack = attack_roll(fight, attempt, weapon, target)
    roll = attack.roll(play, label, attempt.actor)
    natural = roll.d20.face == 20 or roll.d20.degree == "cs"
    critical = natural or (roll.passed and attack.critical_for is not None)
    if not play.answers.keeps_log:
        return roll.passed, critical
    result = "critical hit" if critical else "hit" if roll.passed else "miss"
    label = play.ability(attempt.source, label, "An attack")
    cause = f" ({attack.critical_for})" if critical and not natural else ""
    play.log(f"{label} on {play.called(target.id)}{cause}{roll_text(play, roll)}: {result}")
    return roll.passed, critical


def _no_dice() -> Dice:
    raise Refusal("No damage is on file for that: type it")


def _apply_hit(play: VoidPlay, weapon: Weapon, who: str, by: str, *, critical: bool) -> None:
    side = play[by].side
    if weapon.special == "pulsar" and play[who].is_ship:
        ends = play.fight.after_next_phase
        play.attach(who, Effect(name="jammed", ends=ends))
        play.log(f"{play.called(who)} is jammed through the next Starship Phase", "warning")
        critical_effects.disable_some(play, who, side, "1d4", ends)
    parts = []
    for dice, kind, _ in read_damage(weapon.damage) if weapon.damage else ():
        dice = dice.plus(Dice(dice.groups)) if critical else dice
        label = f"{weapon.name}, {kind or 'damage'}"
        amount = play.amount(label, dice, side=side, by=by)[0] if dice.groups else dice.bonus
        parts.append((amount, kind))
    if not parts and weapon.special is None:
        # With no dice on file the app has nothing to roll, so it asks as it would a player.
        parts.append((play.amount("Damage", _no_dice, "type it", side=PARTY, by=by)[0], ""))
    through = (
        deal_damage(play, who, parts, critical=critical, focusing=weapon.focusing) if parts else 0
    )
    critical_effects.check_for_effect(play, who, through, critical=critical)
    if weapon.special == "spark" and through and play[who].is_ship and not play[who].out:
        critical_effects.start_fires(play, who, side, _SPARK_FIRES)


def _cannot_load(fight: VoidFight, attempt: Attempt) -> str | None:
    station, weapon = attempt.station, attempt.weapon
    empty = station and weapon and weapon.load and station.id in fight[attempt.ship].wanting
    return None if empty else "It is loaded"


def _load(play: VoidPlay, attempt: Attempt) -> None:
    wanting = dict(play[attempt.ship].wanting)
    bay = attempt.station.id if attempt.station else ""
    left = wanting.pop(bay, 0) - (2 if attempt.margin >= 10 else 1)
    play.change(attempt.ship, wanting=wanting | {bay: left} if left > 0 else wanting)
    news = f"{bay} needs {left} more" if left > 0 else f"{bay} is loaded"
    play.log_aboard(attempt.ship, attempt.station.square if attempt.station else None, news, "good")


RULES = {
    "fire": SpecialRule(_shoot, _cannot_shoot),
    "attack": SpecialRule(_shoot, _cannot_shoot),
    "load": SpecialRule(_load, _cannot_load),
}
