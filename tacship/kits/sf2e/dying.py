"""What happens at 0 Hit Points: dying, wounded, doomed, recovery checks and massive damage.

A ship may follow the same rules under other names, which its `dying_track` gives.
"""

from collections.abc import Collection
from fractions import Fraction
from functools import cache

from tacship.core.state.effects import Effect
from tacship.core.state.fight import F
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.checks import FLAT, check, faces_by_degree
from tacship.kits.sf2e.creatures import DYING, Sf2eCombatant
from tacship.kits.sf2e.play import C, Sf2ePlay

#: How each degree of the flat check moves the value, from critical failure up.
_RECOVERY_STEPS = (2, 1, -1, -2)


def fall(play: Sf2ePlay[F, C], who: str, *, critical: bool, nonlethal: bool) -> None:
    """Apply the result of damage that left a combatant at 0, or that found it there."""
    unit = play[who]
    track, steps = unit.dying_track, 2 if critical else 1
    if unit.dying_value:
        set_dying(play, who, unit.dying_value + steps)
    elif nonlethal and (unit.is_ship or unit.is_creature):
        if unit.can_be_dying:
            play.log(f"{play.called(who)} is {track.helpless}", "danger")
        else:
            play.take_out(who, track.helpless)
    elif unit.can_be_dying:
        # Wounded adds to dying.
        set_dying(play, who, steps + unit.value(track.wound))
    else:
        play.take_out(who, track.fate)
    if not play[who].out:
        play.collapse(who)
        knock_down(play, who)


def instant_death(unit: Sf2eCombatant, damage: int, traits: Collection[str]) -> str | None:
    """Return what kills a creature at 0 Hit Points outright, if anything does."""
    if not unit.is_creature or unit.hp != 0 or unit.out not in (None, "unconscious"):
        return None
    if "death" in traits and "death" not in unit.immunities:
        return "a death effect"
    most = unit.max_hp
    return "massive damage" if most and damage >= 2 * most else None


def revive(play: Sf2ePlay[F, C], who: str) -> None:
    """Apply what follows from having at least 1 Hit Point."""
    helpless = ("unconscious", play[who].dying_track.helpless)
    if play[who].out == "dead":
        play.set_value(who, "doomed", 0)
    if play[who].out in ("destroyed", "dead", *helpless):
        play.bring_back(who)
        knock_down(play, who)
    play.end_effects(who, lambda effect: effect.name in helpless)
    set_dying(play, who, 0)


def knock_down(play: Sf2ePlay[F, C], who: str) -> None:
    """A creature that loses consciousness falls prone, and is still prone when it wakes."""
    if play[who].is_creature and "prone" not in play[who].immunities:
        play.attach(who, Effect(name="prone"))


def afflict(play: Sf2ePlay[F, C], who: str, effect: Effect) -> None:
    """Give a condition or other effect, and apply what unconscious and doomed lead to."""
    play.give(who, effect)
    unit = play[who]
    if effect.name == "unconscious" and unit.has("unconscious"):
        knock_down(play, who)
    doomed = effect.name == "doomed" and unit.is_creature and not unit.out
    if doomed and unit.dying_value >= DYING.fatal - unit.value("doomed"):
        play.take_out(who, DYING.fate)


def set_dying(play: Sf2ePlay[F, C], who: str, value: int) -> None:
    """Change a dying value, with all that follows from it."""
    unit = play[who]
    track, before = unit.dying_track, unit.dying_value
    fatal = track.fatal - unit.value("doomed")
    play.set_value(who, track.name, min(value, max(fatal, 0)))
    if value >= fatal:
        play.take_out(who, track.fate)
    elif value > 0:
        play.log(f"{play.called(who)} is {track.name}{play.if_ours(who, f' {value}')}", "danger")
        if not before:
            knock_down(play, who)
            order = play.fight.order
            play.update(
                order=order.place_before_active(who, unit.tie_rank(), wins_ties=unit.is_ship)
            )
    elif before:
        wounds = unit.value(track.wound) + 1
        play.set_value(who, track.wound, wounds)
        play.log(f"{play.called(who)} is no longer {track.name}: {track.wound} {wounds}", "good")


def recovery_check(play: Sf2ePlay[F, C], who: str) -> None:
    """Make the flat check that moves a dying value up or down."""
    track, value = play[who].dying_track, play[who].dying_value
    label, dc = f"{play.called(who)}: {track.check}", Stat(10 + value)
    roll = check(play, label, who, FLAT, dc, offers_reroll=True)
    play.log(f"{label}{roll.worded(play, who, who)}: {roll.degree}", "strong")
    set_dying(play, who, value + _RECOVERY_STEPS[roll.degree])


@cache
def chances_to_pull_through(fatal: int) -> tuple[Fraction, ...]:
    """For each value, the exact chance that flat checks alone reach 0 before `fatal`."""
    # Solved by Gauss-Jordan elimination.
    # Row 0 says p(0) = 1, and row v that p(v) is the mean of p over the next check.
    rows = [
        [Fraction(int(value == column)) for column in range(fatal + 1)] for value in range(fatal)
    ]
    rows[0][fatal] = Fraction(1)
    for value in range(1, fatal):
        for faces, step in zip(faces_by_degree(10 + value), _RECOVERY_STEPS, strict=True):
            if value + step < fatal:
                rows[value][max(value + step, 0)] -= Fraction(faces, 20)
    for index in range(fatal):
        pivot = [cell / rows[index][index] for cell in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return tuple(row[fatal] for row in rows)
