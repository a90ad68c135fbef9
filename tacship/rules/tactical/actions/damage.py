"""Asking for an action's damage and dealing it."""

from collections.abc import Callable

from tacship.core.dice.damage_notation import Amounts, DamagePart
from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.kits.sf2e.content import PersistentDamage
from tacship.kits.sf2e.damage import DamageEvent, harm
from tacship.kits.sf2e.play import PERSISTENT
from tacship.rules.tactical.actions.amounts import factor, known_factor
from tacship.rules.tactical.actions.attempt import (
    AboutToBeDamaged,
    Attempt,
    Shot,
)
from tacship.rules.tactical.actions.modifiers import damage_parts
from tacship.rules.tactical.mechanics.play import TacticalPlay


def ask_damage(
    play: TacticalPlay,
    attempt: Attempt,
    parts: Callable[[int], list[DamagePart]],
    *,
    doubled: bool = False,
) -> Amounts:
    """Ask for each type in turn. `parts` gives the dice for the action's multiplier.

    A typed number is final. Only what the app rolls is doubled, or raised to the minimum of 1.
    """
    times = factor(play.fight, attempt)
    amounts = []
    for index, part in enumerate(parts(times or 1)):
        if part.persistent:
            continue
        on_file = part.dice != Dice()
        if on_file and not part.dice.groups and times is not None and not play.answers.typed:
            amounts.append((part.dice.bonus * (2 if doubled else 1), part.type))
            continue

        def dice(index: int = index, on_file: bool = on_file) -> Dice:
            if not on_file:
                raise Refusal(f"{attempt.action.name} has no damage on file: type a number or dice")
            return parts(known_factor(play, attempt))[index].dice

        formula = str(part.dice) if on_file and times is not None else ""
        if doubled:
            formula = f"Type the total after doubling{formula and ': '}{formula}"
        label = f"{attempt.action.name}: {part.type} damage".replace("  ", " ")
        amount, final = play.amount(label, dice, formula)
        if not final:
            amount = max(amount, 1) * (2 if doubled else 1)
        amounts.append((amount, part.type))
    return amounts


def weapon_damage(
    play: TacticalPlay, attempt: Attempt, who: str, *, doubled: bool = False
) -> Amounts:
    def parts(times: int) -> list[DamagePart]:
        return damage_parts(play.fight, attempt, play[who], times)

    return ask_damage(play, attempt, parts, doubled=doubled)


def deal(
    play: TacticalPlay, attempt: Attempt, who: str, amounts: Amounts, shot: Shot | None = None
) -> None:
    """Add to the one event that holds all of this attempt's damage to a victim."""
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
    harm(play, event, amounts)


def linger(play: TacticalPlay, who: str, parts: list[DamagePart], *, doubled: bool = False) -> None:
    """Leave the persistent parts of some damage on their victim."""
    for part in parts:
        if part.persistent and not play[who].out:
            dice = part.dice.times(2 if doubled else 1)
            damage = PersistentDamage(dice=dice, type=part.type)
            play.give(who, Effect(name=PERSISTENT, payload=damage))


def linger_weapon(play: TacticalPlay, attempt: Attempt, who: str, *, doubled: bool = False) -> None:
    """Leave the persistent parts of the action's own damage."""
    parts = damage_parts(play.fight, attempt, play[who], factor(play.fight, attempt) or 1)
    linger(play, who, parts, doubled=doubled)


def ask_restored(play: TacticalPlay, attempt: Attempt, what: str, dice: Dice) -> int:
    """Ask how much Hull or how many Shield Points an action gives."""
    harder = attempt.action.harder.get(attempt.words.get("training", ""))
    days = 2 if attempt.words.get("time") == "day" else 1

    def scaled(times: int) -> Dice:
        return dice.times(times).plus(harder.extra if harder else 0)

    times = factor(play.fight, attempt)
    if times is not None and not dice.groups and not play.answers.typed:
        return scaled(times).bonus * days
    formula = "" if times is None else str(scaled(times)) + ", doubled" * (days - 1)
    label = f"{attempt.action.name}: {what}"
    amount, final = play.amount(label, lambda: scaled(known_factor(play, attempt)), formula)
    return amount if final else amount * days
