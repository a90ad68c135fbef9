"""Asking for an action's damage or healing, and dealing one roll of damage to several victims."""

from collections.abc import Mapping, Sequence

from tacship.core.commands.player_questions import all_unseen
from tacship.core.dice.damage_notation import DamagePart
from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.state.fight import PARTY, F
from tacship.kits.sf2e.damage import DamageEvent, harm, scaled
from tacship.kits.sf2e.outcomes import give_persistent
from tacship.kits.sf2e.play import C, Sf2ePlay


def ask_amount(
    play: Sf2ePlay[F, C], roller: str, label: str, dice: Dice, *, doubled: bool = False
) -> int:
    """Ask for an amount. A typed number is final: only what the app rolls is doubled.

    Empty dice are not on file, so the amount has to be typed.
    """
    times, on_file = 2 if doubled else 1, dice != Dice()
    if on_file and not dice.groups and not play.answers.typed:
        return dice.bonus * times

    def to_roll() -> Dice:
        if not on_file:
            raise Refusal(f"{label} is not on file: type a number or dice")
        return dice

    hint = str(dice) if on_file else ""
    if doubled:
        hint = f"Type the total after doubling: {hint}".rstrip(": ")
    # With no dice on file the app has nothing to roll, so it asks as it would a player.
    side, known = (play[roller].side, dice) if on_file else (PARTY, None)
    amount, final = play.amount(
        label, to_roll, hint, side=side, by=roller, on_file=known, doubled=doubled
    )
    return amount if final else max(amount, 1) * times


def deal_damage(
    play: Sf2ePlay[F, C],
    roller: str,
    name: str,
    parts: Sequence[DamagePart],
    shares: Mapping[str, float],
    *,
    doubled: bool = False,
) -> None:
    """Roll an action's damage once, and deal each victim its share. `doubled` is a critical hit."""
    victims = {who: share for who, share in shares.items() if share}
    amounts = []
    for part in parts:
        if victims and not part.persistent:
            label = f"{name}: {part.type} damage" if part.type else f"{name}: damage"
            with play.answers.in_secret(all_unseen(play, victims)):
                amount = ask_amount(play, roller, label, part.dice, doubled=doubled)
            amounts.append((amount, part.type))
    for who, share in victims.items():
        critical = doubled or share > 1
        if amounts:
            harm(play, DamageEvent(who, critical=critical), scaled(amounts, share))
        if share >= 1:
            give_persistent(play, who, parts, 2 if critical else 1)
