"""Damage and healing: defences, shields by type, wrecks and dying creatures."""

from collections.abc import Iterable
from functools import partial

from tacship.core.commands.rolling import ask_for_roll
from tacship.core.dice.damage_notation import totals_by_type
from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect, stack
from tacship.core.state.fight import PARTY
from tacship.kits.d20.rolls import SUCCESS_OR_FAILURE, for_bare_d20, net_roll_mode
from tacship.kits.shields import damage_words, lose, restore_hp, restore_shields
from tacship.rules.void.mechanics.checks import (
    bonuses,
    explain_roll_modes,
    read_d20,
    save_roll_modes,
)
from tacship.rules.void.mechanics.concentration import save_for_concentration
from tacship.rules.void.mechanics.conditions import conditions_on
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import DYING, WRECKED
from tacship.rules.void.state.fight import Unit, VoidFight

#: Amounts, each with its type.
Amounts = Iterable[tuple[int, str]]
_DEATH_SAVES, _DEATH_DC = 3, 10


def _after_defences(fight: VoidFight, unit: Unit, amount: int, kind: str) -> int:
    sheet, held = unit.sheet, conditions_on(fight, unit)
    if kind in sheet.immunities or any(kind in condition.immunities for condition in held):
        return 0
    if kind in sheet.resistances or any(condition.resists_all for condition in held):
        amount //= 2
    return amount * 2 if kind in sheet.vulnerabilities else amount


def scaled(parts: Amounts, share: float) -> Amounts:
    """Multiply a hit by `share`, rounding down its total and not each of its types."""
    shares, whole, given = [], 0, 0
    for kind, amount in totals_by_type(parts).items():
        whole += amount
        shares.append((int(whole * share) - given, kind))
        given = int(whole * share)
    return shares


def deal_damage(
    play: VoidPlay, who: str, parts: Amounts, *, critical: bool = False, focusing: bool = False
) -> int:
    """Deal one hit. Return how much of it reached HP, temporary ones included."""
    # Each type is added up first, so that a resistance rounds down only once.
    unit, by_type = play[who], totals_by_type(parts)
    felt = [(_after_defences(play.fight, unit, n, kind), kind) for kind, n in by_type.items()]
    shield, total = unit.sheet.shield_type, sum(amount for amount, _ in felt)
    stoppable = sum(amount for amount, kind in felt if not kind or shield in (None, kind))
    stopped = 0 if unit.has_lost("shields") else min(unit.sp, stoppable)
    through = total - stopped
    dealt = damage_words(by_type, total)
    if focusing and stopped:
        dealt += f", less {stopped} for its shield"
    felt_hp = lose(play, who, 0 if focusing else stopped, through, dealt)
    if through and not unit.out:
        _after_losing_hp(play, unit, felt_hp, critical=critical)
        save_for_concentration(play, who, through)
    return through


def _after_losing_hp(play: VoidPlay, unit: Unit, lost: int, *, critical: bool) -> None:
    """`unit` is the combatant as it was before the hit."""
    who, most = unit.id, unit.max_hp
    if unit.hp is None:
        return
    if unit.is_creature and most and lost - unit.hp >= most:
        play.take_out(who)
    elif unit.is_creature and unit.hp == 0:
        _count_death_saves(play, who, failures=2 if critical else 1)
    else:
        check_hp(play, who)


def check_hp(play: VoidPlay, who: str) -> None:
    """Wreck, kill, knock out or revive a combatant, as its HP now call for."""
    unit = play[who]
    if unit.hp != 0:
        if play.end_effects(who, DYING, "stable"):
            play.change(who, successes=0, failures=0)
            play.log(f"{play.called(who)} comes round", "good")
        if unit.has(WRECKED) and (unit.hp or 0) * 2 >= (unit.sheet.hp or 0):
            play.end_effects(who, WRECKED)
            play.log(f"{play.called(who)} is no longer a wreck", "good")
    elif unit.out or any(map(unit.has, (WRECKED, DYING, "stable"))):
        return
    elif unit.is_ship and not unit.sheet.breaks_up:
        play.attach(who, Effect(name=WRECKED))
        play.log(f"{play.called(who)} is wrecked: adrift, with no power or gravity", "danger")
    elif unit.is_creature and (unit.side == PARTY or unit.sheet.important):
        play.attach(who, Effect(name=DYING))
        play.attach(who, Effect(name="prone"))
        play.log(f"{play.called(who)} falls unconscious, and is dying", "danger")
    else:
        play.take_out(who)


def cannot_heal(unit: Unit) -> str | None:
    locked = unit.has("unrepairable")
    return f"{unit.name} regains no HP for an hour after a failed repair" if locked else None


def heal(play: VoidPlay, who: str, amount: int) -> None:
    unit = play[who]
    play.forbid(cannot_heal(unit))
    restore_hp(play, who, amount)
    if amount and unit.out in ("destroyed", "dead"):
        play.bring_back(who)
    check_hp(play, who)


def cannot_raise_shields(ship: Unit) -> str | None:
    if ship.has_lost("shields"):
        return f"{ship.name}'s shields are down"
    return f"{ship.name}'s shields are jammed" if ship.has("jammed") else None


def raise_shields(play: VoidPlay, who: str, amount: int) -> None:
    play.forbid(cannot_raise_shields(play[who]))
    restore_shields(play, who, amount)


def stabilize(play: VoidPlay, who: str) -> None:
    play.end_effects(who, DYING)
    play.attach(who, Effect(name="stable"))
    play.change(who, successes=0, failures=0)
    play.log(f"{play.called(who)} is stable", "good")


def death_save(play: VoidPlay, who: str) -> None:
    prompt = f"{play[who].name}'s death save, DC {_DEATH_DC}"
    modes = save_roll_modes(play.fight, play[who], "death")
    side, hint = play[who].side, partial(explain_roll_modes, modes)
    roll_mode = net_roll_mode(mode for mode, _ in modes)
    players = partial(for_bare_d20, play.fight, who, f"{play[who].name}'s death save", roll_mode)
    answer = ask_for_roll(play.fight, play.answers, side, SUCCESS_OR_FAILURE, prompt, hint, players)
    d20 = read_d20(play, prompt, answer, [mode for mode, _ in modes])
    faces = {"cf": 1, "f": _DEATH_DC - 1, "s": _DEATH_DC, "cs": 20}
    face = faces[d20.degree] if d20.degree else d20.face or d20.total or 0
    if not 1 <= face <= 20:
        raise Refusal("A death save is a bare d20, from 1 to 20")
    # A spell may have added to the die, so a total given with its face is what meets the DC.
    bonus = 0 if d20.degree else sum(each.amount for each in stack(bonuses(play[who], "saves")))
    total = d20.total or face + bonus
    passed = total >= _DEATH_DC and face > 1
    play.log(f"{play.called(who)}: death save {d20.degree or total}")
    if face == 20:
        restore_hp(play, who, 1)
        check_hp(play, who)
    elif passed:
        _count_death_saves(play, who, successes=1)
    else:
        _count_death_saves(play, who, failures=2 if face == 1 else 1)


def _count_death_saves(play: VoidPlay, who: str, successes: int = 0, failures: int = 0) -> None:
    play.end_effects(who, "stable")
    play.attach(who, Effect(name=DYING))
    unit = play[who]
    successes, failures = unit.successes + successes, min(unit.failures + failures, _DEATH_SAVES)
    play.change(who, successes=successes, failures=failures)
    if failures == _DEATH_SAVES:
        play.take_out(who)
    elif successes == _DEATH_SAVES:
        stabilize(play, who)
    else:
        play.log(f"{play.called(who)} is dying: {successes} passed, {failures} failed", "warning")
