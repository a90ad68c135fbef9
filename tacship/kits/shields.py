"""Shield Points in front of Hit Points: losing and regaining both, and saying so in the log."""

from collections.abc import Mapping

from tacship.core.commands.play import Play
from tacship.core.commands.stat_blocks import pool_with_maximum, replace_sheet
from tacship.core.models import Count
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.state.stat_block import StatBlock
from tacship.core.views.models import Harm, Span, Spans, Tone
from tacship.core.views.wording import health_word
from tacship.kits.temporary_hp import spend_temp_hp


class ShieldedStatBlock(StatBlock, defer_build=True):
    sp: Count | None = None
    sp_now: Count | None = None


class ShieldedCombatant(Combatant, defer_build=True):
    sp: int = 0


ShieldedPlay = Play[Fight, ShieldedCombatant]


def brief_shields(unit: ShieldedCombatant) -> Spans:
    """Such as "SP 12/20", for a headline. Empty if it has no shields."""
    if most := unit.sheet.on_file("sp"):
        return (Span(f"SP {unit.sp}/{most}", "resource"),)
    return (Span(f"SP {unit.sp}", "resource"),) if unit.sp else ()


def shield_harm(unit: ShieldedCombatant) -> Harm:
    return (("SP", -unit.sp),)


def _pool_changes(before: ShieldedCombatant, after: ShieldedCombatant) -> str:
    """Word what has changed, as in ". SP 5 → 0, HP 30 → 28"."""
    changed = [
        f"{name} {old} → {new}"
        for name, old, new in (
            ("SP", before.sp, after.sp),
            ("temp HP", before.temp_hp, after.temp_hp),
            (before.pool_name, before.hp, after.hp),
            ("Lost so far", before.taken, after.taken),
        )
        if old != new
    ]
    return f". {', '.join(changed)}" if changed else ""


def damage_words(by_type: Mapping[str, int], after_defences: int) -> str:
    """Such as "8 fire + 2 cold, 5 after defences"."""
    dealt = " + ".join(f"{amount} {kind or 'damage'}" for kind, amount in by_type.items())
    unchanged = after_defences == sum(by_type.values())
    return dealt if unchanged else f"{dealt}, {after_defences} after defences"


def lose(play: ShieldedPlay, who: str, sp: int, hp: int, dealt: str) -> int:
    """Take points off both pools. `dealt` words the damage that did it.

    Temporary Hit Points go first. Return how much of `hp` got past them.
    """
    unit = play[who]
    felt = max(hp - unit.temp_hp, 0)
    if unit.temp_hp:
        spend_temp_hp(play, who, hp)
    if unit.hp is None:
        play.change(who, sp=unit.sp - sp, taken=unit.taken + felt)
    else:
        play.change(who, sp=unit.sp - sp, hp=max(unit.hp - felt, 0))
    if not play.answers.keeps_log:
        return felt
    numbers = f"takes {dealt}{_pool_changes(unit, play[who])}"
    vague = f"is hit, and looks {health_word(play[who])}" if hp else "is hit, to no effect"
    vague = "is hit on its shields" if sp and not hp else vague
    tone: Tone = "danger" if unit.side == PARTY else "strong"
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, vague)}", tone)
    return felt


def restore_hp(play: ShieldedPlay, who: str, amount: int) -> None:
    unit = play[who]
    if unit.out in ("destroyed", "dead"):
        play.forbid(f"{unit.name} is {unit.out}, and past repair here")
    if unit.hp is None:
        gained = min(amount, unit.taken)
        play.change(who, taken=unit.taken - gained)
    else:
        most = unit.max_hp or unit.hp + amount
        gained = min(amount, most - unit.hp)
        play.change(who, hp=unit.hp + gained)
    looks = "is healed" if unit.is_creature else "is repaired"
    _log(play, unit, f"gains {_of(gained, amount)} {unit.pool_name}", looks, "good")


def restore_shields(play: ShieldedPlay, who: str, amount: int) -> None:
    unit = play[who]
    # A ship with no shields of its own keeps all that it is given.
    most = unit.sheet.on_file("sp") or unit.sp + amount
    play.change(who, sp=min(unit.sp + amount, most))
    _log(play, unit, f"gains {_of(play[who].sp - unit.sp, amount)} SP", "regains shields", "good")


def drain_shields(play: ShieldedPlay, who: str, amount: int) -> None:
    unit = play[who]
    play.change(who, sp=max(unit.sp - amount, 0))
    _log(play, unit, f"loses {amount} SP", "loses shields", "warning")


def replace_sheet_with_shields(play: ShieldedPlay, who: str, sheet: ShieldedStatBlock) -> None:
    """Give a combatant a new sheet, keeping what it has lost of its Hit Points and shields."""
    unit, sp = play[who], sheet.on_file("sp")
    replace_sheet(play, who, sheet)
    if sp is not None and sp != (before := unit.sheet.on_file("sp")):
        # Shields that it did not have until now start full.
        play.change(who, sp=pool_with_maximum(sp, unit.sp, before) if before or unit.sp else sp)


def _of(gained: int, offered: int) -> str:
    return f"{gained} of {offered}" if gained < offered else str(offered)


def _log(play: ShieldedPlay, before: ShieldedCombatant, exact: str, vague: str, tone: Tone) -> None:
    """Log a change to the pools. Of a foe, the players see only the `vague` words."""
    if not play.answers.keeps_log:
        return
    who = before.id
    numbers = exact + (_pool_changes(before, play[who]) or ". No change")
    play.log(f"{play.called(who)} {play.if_ours(who, numbers, vague)}", tone)
