"""An action's damage and healing: the dice, asking for the roll, and dealing the damage."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache

from tacship.core.dice.damage_notation import Amounts, DamagePart
from tacship.core.dice.expressions import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.state.effects import stack
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import title
from tacship.kits.sf2e import elite_weak
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.content import read_damage
from tacship.kits.sf2e.damage import DamageEvent, harm
from tacship.kits.sf2e.defences import is_immune_to_damage
from tacship.kits.sf2e.outcomes import give_persistent
from tacship.rules.tactical.actions.attempt import AboutToBeDamaged, Attempt, Shot, is_melee
from tacship.rules.tactical.actions.classes import extra_damage
from tacship.rules.tactical.actions.classes.tinkering import overclock_damage
from tacship.rules.tactical.actions.modifiers import from_ship
from tacship.rules.tactical.actions.multipliers import known_multiplier, multiplier
from tacship.rules.tactical.actions.spells import supercharge_dice
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit

_NO_DICE = Dice()
_ONE_GROUP = re.compile(r"[1-9]?d[1-9]\d?")


def deals_damage(attempt: Attempt) -> bool:
    """Say whether it deals damage. An attack with no outcomes deals whatever is typed."""
    action = attempt.action
    is_plain = not action.outcomes or action.key == "primary-target"
    return bool(action.damage) or (attempt.is_attack and is_plain)


def weapon_dice(attempt: Attempt, times: int) -> int:
    """Return how many dice the action's own damage has, before any extra dice."""
    damage = attempt.action.damage
    return times * read_damage(damage)[0].dice.number if damage else 0


def razing(attempt: Attempt, target: Unit, times: int) -> int:
    """Return the extra damage of a razing weapon against this target: 2 for each die."""
    razes = "razing" in attempt.action.traits and target.kind == "hazard"
    return 2 * weapon_dice(attempt, times) if razes else 0


def elite_or_weak(fight: TacticalFight, attempt: Attempt) -> int:
    """Return what its user's adjustment adds to an action's damage."""
    action, adjustment = attempt.action, fight[attempt.actor].sheet.adjustment
    # A passive with no trigger is a rider, on a Strike whose damage is adjusted already.
    if adjustment == "none" or (action.cost == "passive" and not action.trigger):
        return 0
    spends_slot = action.rank is not None and "cantrip" not in action.traits
    limited = bool(action.limit or action.recharge or spends_slot)
    return elite_weak.extra_damage(adjustment, limited=limited)


def _trait_dice(attempt: Attempt, trait: str) -> Dice:
    """Return the dice of a trait such as "deadly d10", or none if it has no such trait."""
    value = attempt.action.trait(trait) or ""
    return read_dice(value) if _ONE_GROUP.fullmatch(value) else _NO_DICE


@lru_cache(maxsize=256)
def _multiplied(damage: str, times: int) -> list[DamagePart]:
    return [part._replace(dice=part.dice.times(times)) for part in read_damage(damage)]


def damage_parts(
    fight: TacticalFight, attempt: Attempt, target: Unit, times: int, *, critical: bool = False
) -> list[DamagePart]:
    """Return the damage dice of each type, with every bonus and extra die that applies."""
    action, actor = attempt.action, fight[attempt.actor]
    if action.damage is None:
        return [DamagePart(Dice())]
    first, *rest = _multiplied(action.damage, times)
    dice, number = first.dice, first.dice.number
    if critical and dice.groups and (fatal := _trait_dice(attempt, "fatal").groups):
        (count, _), *others = dice.groups
        dice = dice._replace(groups=((count, fatal[0][1]), *others))
    melee_strike = action.attack is not None and is_melee(attempt)
    names = ("damage", "melee-damage") if melee_strike else ("damage",)
    bonuses = [*modifiers(fight, actor, names, target), *from_ship(fight, attempt, *names)]
    bonuses += extra_damage.bonuses(fight, attempt, target)
    flat = sum(bonus.amount for bonus in stack(bonuses))
    if action.times == "weapon-dice":
        flat += actor.sheet.gunnery_damage
    if "forceful" in action.traits and actor.id == fight.order.active:
        flat += number * min(fight.turn.taken.count(attempt.key), 2)
    flat += razing(attempt, target, times) + overclock_damage(fight, attempt)
    if not first.persistent:
        flat += elite_or_weak(fight, attempt)
    if (boost := action.trait("boost")) and actor.has("weapon boosted"):
        dice = dice.plus(read_dice(boost).times(times))
    dice = extra_damage.with_extra_dice(fight, attempt, target, dice)
    if actor.effects:
        dice = dice.plus(supercharge_dice(actor, attempt))
    kind = attempt.words.get("type", first.type)
    if kind != first.type and f"versatile-{kind}" not in action.traits:
        raise Refusal(f"{action.name} cannot deal {kind} damage")
    if not dice.groups and dice.bonus > 0:
        # Penalties leave at least 1.
        flat = max(flat, 1 - dice.bonus)
    return [first._replace(dice=dice.plus(flat), type=kind), *rest]


def ask_damage(
    play: TacticalPlay,
    attempt: Attempt,
    parts: Callable[[int], list[DamagePart]],
    doubled: bool = False,
    lacking: Sequence[str] = (),
    afterwards: Dice = _NO_DICE,
) -> Amounts:
    """Ask for each type in turn. `parts` gives the dice for the action's multiplier.

    A typed number is final. Only what the app rolls is doubled, or raised to the minimum of 1.
    `lacking` names the modifiers that the first type adds, and that are not on file.
    It adds the dice in `afterwards` once it has been doubled.
    """
    fight, times = play.fight, multiplier(play.fight, attempt)
    amounts: Amounts = []
    for index, part in enumerate(parts(times or 1)):
        if part.persistent:
            continue
        on_file = part.dice != _NO_DICE
        added = _NO_DICE if amounts else afterwards
        is_fixed = on_file and not (part.dice.groups or added.groups) and times is not None
        if is_fixed and not play.answers.typed:
            amounts.append((part.dice.bonus * (2 if doubled else 1), part.type))
            continue

        def dice(index: int = index, expected: Dice = part.dice) -> Dice:
            if expected == _NO_DICE:
                raise Refusal(f"{attempt.action.name} has no damage on file: type a number or dice")
            extra_damage.learn_numbers(play, attempt)
            if times and play.fight is fight:
                # Nothing new has been learnt.
                return expected
            return parts(known_multiplier(play, attempt))[index].dice

        is_shown = on_file and times is not None and play.answers.keeps_log
        formula = str(part.dice) if is_shown else ""
        if formula and index == 0:
            formula = " + ".join((formula, *map(title, lacking)))
        if doubled:
            formula = f"Type the total after doubling{formula and ': '}{formula}"
        if added.groups:
            formula = f"{formula}, then add {added}"
        label = f"{attempt.action.name}: {part.type} damage".replace("  ", " ")
        # With no dice on file the app has nothing to roll, so it asks as it would a player.
        side = play[attempt.actor].side if on_file else PARTY
        known = part.dice if on_file and times is not None and not lacking else None
        amount, final = play.amount(
            label, dice, formula, side=side, by=attempt.actor, on_file=known, doubled=doubled
        )
        if not final:
            amount = max(amount, 1) * (2 if doubled else 1)
            if added.groups:
                amount += play.roll(added, f"{attempt.action.name}: critical damage")
        amounts.append((amount, part.type))
    return amounts


def weapon_damage(
    play: TacticalPlay, attempt: Attempt, who: str, *, doubled: bool = False, critical: bool = False
) -> Amounts:
    """Ask for the action's own damage against `who`. Not every critical hit is doubled."""

    def parts(times: int) -> list[DamagePart]:
        return damage_parts(play.fight, attempt, play[who], times, critical=critical)

    lacking, afterwards = extra_damage.unknown_attributes(play.fight, attempt), _NO_DICE
    if critical:
        afterwards = _trait_dice(attempt, "deadly").plus(_trait_dice(attempt, "fatal"))
    return ask_damage(play, attempt, parts, doubled, lacking, afterwards)


def as_dealt_to(attempt: Attempt, who: str) -> Attempt:
    """Return the attempt with the damage that an outcome has put in place of its own for `who`."""
    for whose, outcome in attempt.damage_changes:
        if whose == who and outcome.damage_instead:
            changed = copy(attempt)
            changed.action = attempt.action.but(damage=outcome.damage_instead)
            return changed
    return attempt


def share_for(attempt: Attempt, who: str, share: float) -> float:
    """Return `who`'s share of the damage, after any outcome that halves or doubles it."""
    for whose, outcome in attempt.damage_changes:
        if whose == who and outcome.damage_share == "half":
            share /= 2
        elif whose == who and outcome.damage_share == "double":
            # Doubled twice is tripled.
            share = share + 1 if share > 1 else share * 2
    return share


def deal(
    play: TacticalPlay, attempt: Attempt, who: str, amounts: Amounts, shot: Shot | None = None
) -> None:
    """Deal damage to `who`. All of one attempt's damage to a victim counts as one instance."""
    if not amounts:
        return
    shot = shot or Shot(attempt, who)
    if who not in attempt.damage:
        attempt.damage[who] = DamageEvent(who, attempt.damage_traits)
        shot.damage_type = amounts[0][1]
        play.announce(AboutToBeDamaged(shot, sum(amount for amount, _ in amounts)))
    event = attempt.damage[who]
    # What is critical for a ship is critical for those whom it hurts aboard.
    event.critical = who in attempt.critical_for or play[who].aboard in attempt.critical_for
    event.resisted = max(event.resisted, shot.resisted)
    event.cancelled = max(event.cancelled, shot.cancelled)
    if shot.bypassing:
        event.traits += ("bypassing",)
    if shot.ignores_resistances:
        event.traits += ("ignores-resistances",)
    harm(play, event, amounts)
    if not event.taken:
        _show_immunities(play, event)


def _show_immunities(play: TacticalPlay, event: DamageEvent) -> None:
    """Everyone sees a hit that has no effect, and the co-pilot learns from it."""
    unit = play[event.victim]
    shown = [kind for kind in event.by_type if is_immune_to_damage(unit, kind, ())]
    if new := [kind for kind in shown if kind not in unit.shown_immunities]:
        play.change(unit.id, shown_immunities=(*unit.shown_immunities, *new))


def give_weapon_persistent(play: TacticalPlay, attempt: Attempt, who: str, doubled: bool) -> None:
    """Give `who` the persistent parts of the action's own damage."""
    damage = attempt.action.damage
    if not (damage and any(part.persistent for part in read_damage(damage))):
        return
    parts = damage_parts(play.fight, attempt, play[who], multiplier(play.fight, attempt) or 1)
    give_persistent(play, who, parts, 2 if doubled else 1)


def ask_restored(
    play: TacticalPlay, attempt: Attempt, what: str, dice: Dice, bonus: int = 0
) -> int:
    """Ask how much Hull or how many Shield Points an action gives."""
    harder = attempt.action.harder.get(attempt.words.get("training", ""))
    days = 2 if attempt.words.get("time") == "day" else 1

    def scaled(times: int) -> Dice:
        return dice.times(times).plus(bonus + (harder.extra if harder else 0))

    times = multiplier(play.fight, attempt)
    if times is not None and not dice.groups and not play.answers.typed:
        return scaled(times).bonus * days
    doubling = ", doubled" if days > 1 else ""
    formula = "" if times is None else f"{scaled(times)}{doubling}"
    label = f"{attempt.action.name}: {what}"
    amount, final = play.amount(
        label,
        lambda: scaled(known_multiplier(play, attempt)),
        formula,
        side=play[attempt.actor].side,
        by=attempt.actor,
        on_file=None if times is None else scaled(times),
        doubled=days > 1,
    )
    return amount if final else amount * days
