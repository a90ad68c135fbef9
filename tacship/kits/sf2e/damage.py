"""Damage and healing: defences, Hardness, shields and Hit Points."""

from dataclasses import dataclass, field

from tacship.core.dice.damage_notation import Amounts, totals_by_type
from tacship.core.state.fight import F
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.defences import after_defences
from tacship.kits.sf2e.dying import fall, instant_death, revive, set_dying
from tacship.kits.sf2e.flat_checks import check_confusion
from tacship.kits.sf2e.play import C, Sf2ePlay
from tacship.kits.shields import damage_words, lose, restore_hp

_LAST_STAND = "last-stand"


@dataclass
class DamageEvent:
    """All the damage that one effect deals to one victim.

    Extra damage may be rolled after the hit itself, so `harm` can add to an event several times.
    Defences, massive damage and dropping to 0 each count once, for the running total.
    """

    victim: str
    #: Those that matter here: area, bypassing, concussive, death, nonlethal and shields-only.
    traits: tuple[str, ...] = ()
    critical: bool = False
    #: A reaction's resistance to it, and what a reaction cancels after all defences.
    resisted: int = 0
    cancelled: int = 0

    #: So far: the damage by type, what the defences left of it, and what got past the shields.
    by_type: dict[str, int] = field(default_factory=dict)
    taken: int = 0
    through: int = 0
    #: The victim has used its last stand, or an ability, to stay at 1 against it.
    survived: bool = False
    #: The steps of dying that it has caused.
    steps: int = 0


def share_of(amount: float, share: float) -> int:
    """Double or halve an amount. Halving rounds down, but leaves at least 1."""
    return max(int(amount * share), 1) if amount > 0 and share else 0


def scaled(amounts: Amounts, share: float) -> Amounts:
    """Double or halve the total of each type."""
    return [(share_of(amount, share), kind) for kind, amount in totals_by_type(amounts).items()]


def harm(play: Sf2ePlay[F, C], event: DamageEvent, amounts: Amounts) -> None:
    """Add damage to an event, and apply as much as that changes the event's total."""
    who, unit, added = event.victim, play[event.victim], totals_by_type(amounts)
    for kind, amount in added.items():
        event.by_type[kind] = event.by_type.get(kind, 0) + amount
    total = after_defences(
        unit, event.by_type, event.traits, event.resisted, revised=play.revised_defences
    )
    taken = max(total - unit.hardness - event.cancelled - event.taken, 0)
    if "shields-only" in event.traits:
        taken = min(taken, unit.sp)
    absorbed = 0 if "bypassing" in event.traits else min(unit.sp, taken)
    through = lost = taken - absorbed
    is_first = not event.through
    event.taken += taken
    event.through += through

    holds_on = _has_last_stand(unit) and 0 < (unit.hp or 0) <= through - unit.temp_hp
    if holds_on:
        event.survived = True
        play.change(who, uses={**unit.uses, _LAST_STAND: (1, 0)})
    if event.survived:
        lost = min(through, unit.temp_hp + (unit.hp or 1) - 1)

    lose(play, who, absorbed, lost, damage_words(added, taken) if play.answers.keeps_log else "")
    if holds_on:
        play.log(f"{play.called(who)} holds on, this once", "warning")
    if not through:
        return
    if through > unit.temp_hp:
        _suffer(play, event, unit)
    if is_first and play[who].hp != 0 and not play[who].out:
        if unit.is_creature and not play[who].dying_value:
            play.end_effects(who, lambda effect: effect.name == "unconscious")
        check_confusion(play, who)


def _suffer(play: Sf2ePlay[F, C], event: DamageEvent, before: Sf2eCombatant) -> None:
    """Apply what follows from losing Hit Points: death, dying or breaking."""
    who = event.victim
    is_felled = play[who].hp == 0 and bool(before.hp)
    if is_felled:
        play.note_felling(who, event.by_type)
    if cause := instant_death(play[who], event.through, event.traits):
        play.log(f"{play.called(who)} suffers {cause}", "danger")
        play.take_out(who, "dead")
    elif before.out:
        return
    elif is_felled and play.stays_up(who):
        event.survived = True
    elif play[who].hp == 0 or before.dying_value:
        _fall_once(play, event)
    elif 0 < (play[who].hp or 0) <= before.sheet.broken_threshold:
        play.take_out(who, "broken")


def _fall_once(play: Sf2ePlay[F, C], event: DamageEvent) -> None:
    """Apply the dying rules, at most once for an event."""
    who, steps = event.victim, 2 if event.critical else 1
    if not event.steps:
        fall(play, who, critical=event.critical, nonlethal="nonlethal" in event.traits)
    elif steps > event.steps and play[who].dying_value:
        # Damage that came before the roll felled it, and the roll was then critical.
        set_dying(play, who, play[who].dying_value + 1)
    event.steps = steps


def _has_last_stand(unit: Sf2eCombatant) -> bool:
    return unit.sheet.last_stand and _LAST_STAND not in unit.uses


def heal(play: Sf2ePlay[F, C], who: str, amount: int) -> None:
    restore_hp(play, who, amount)
    if amount:
        revive(play, who)
