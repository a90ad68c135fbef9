"""What happens at 0: compromised and wrecked for a ship, dying and wounded for a creature."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.checks import FLAT, check
from tacship.kits.sf2e.degrees import faces_by_degree
from tacship.rules.tactical.mechanics.conditions import immunities
from tacship.rules.tactical.mechanics.effects import break_stations, give, set_value
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Unit


class Peril(NamedTuple):
    name: str
    #: What is left behind each time it is survived.
    scar: str
    fatal: int
    doom: str
    check: str


COMPROMISED = Peril("compromised", "wrecked", 10, "destroyed", "Hull Integrity")
DYING = Peril("dying", "wounded", 4, "dead", "Recovery Check")

#: How each degree of the flat check moves the value, from critical failure up.
_SWING = (2, 1, -1, -2)


def peril_of(unit: Unit) -> Peril:
    return DYING if unit.is_creature else COMPROMISED


def in_peril(unit: Unit) -> int:
    return 0 if unit.out else unit.value(peril_of(unit).name)


def tie_rank(unit: Unit) -> int:
    """A hull integrity check wins every tie, and an enemy beats the party."""
    return 0 if unit.kind == "ship" else 2 if unit.side == PARTY else 1


def fall(play: TacticalPlay, who: str, *, critical: bool, nonlethal: bool) -> None:
    """Apply the result of damage that left a combatant at 0, or that found it there."""
    unit = play[who]
    peril, steps = peril_of(unit), 2 if critical else 1
    lasts = unit.kind in ("ship", "crew") or (unit.sheet.important and unit.kind != "hazard")
    if in_peril(unit):
        set_peril(play, who, in_peril(unit) + steps)
    elif nonlethal and (unit.is_ship or unit.is_creature):
        state = "inoperable" if unit.is_ship else "unconscious"
        if lasts:
            play.log(f"{play.called(who)} is {state}", "danger")
        else:
            play.take_out(who, state)
    elif lasts:
        set_peril(play, who, steps + unit.value(peril.scar))
    else:
        play.take_out(who, peril.doom)
    if not play[who].out:
        _collapse(play, who)


def _collapse(play: TacticalPlay, who: str) -> None:
    unit = play[who]
    if unit.is_ship:
        break_stations(play, who, (station.id for station in unit.stations))
    else:
        # Whoever steps in to take the helm keeps it when this one comes round.
        play.change(who, arrival=unit.arrival + len(play.fight.combatants))
        knock_down(play, who)


def knock_down(play: TacticalPlay, who: str) -> None:
    """A creature that loses consciousness falls prone, and is still prone when it wakes."""
    if play[who].is_creature and "prone" not in immunities(play[who]):
        play.attach(who, Effect(name="prone"))


def afflict(play: TacticalPlay, who: str, effect: Effect) -> None:
    """Give a condition or other effect, with the fall or the death that it may bring."""
    give(play, who, effect)
    unit = play[who]
    if effect.name == "unconscious" and unit.has("unconscious"):
        knock_down(play, who)
    doomed = effect.name == "doomed" and unit.is_creature and not unit.out
    if doomed and in_peril(unit) >= DYING.fatal - unit.value("doomed"):
        play.take_out(who, DYING.doom)


def set_peril(play: TacticalPlay, who: str, value: int) -> None:
    """Change a compromised or dying value, with all that follows from it."""
    unit = play[who]
    peril, before = peril_of(unit), in_peril(unit)
    fatal = peril.fatal - unit.value("doomed")
    set_value(play, who, peril.name, min(value, max(fatal, 0)))
    if value >= fatal:
        play.take_out(who, peril.doom)
    elif value > 0:
        play.log(f"{play.called(who)} is {peril.name}{play.if_ours(who, f' {value}')}", "danger")
        if not before:
            knock_down(play, who)
            order = play.fight.order
            play.update(
                order=order.place_before_active(who, tie_rank(unit), wins_ties=unit.is_ship)
            )
    elif before:
        scars = unit.value(peril.scar) + 1
        set_value(play, who, peril.scar, scars)
        play.log(f"{play.called(who)} is no longer {peril.name}: {peril.scar} {scars}", "good")


def survival_check(play: TacticalPlay, who: str) -> None:
    """Make a hull integrity or recovery check."""
    peril, value = peril_of(play[who]), in_peril(play[who])
    label, dc = f"{play.called(who)}: {peril.check}", Stat(10 + value)
    roll = check(play, label, who, FLAT, dc, grave=True)
    play.log(f"{label}{roll.worded(play, who, who)}: {roll.degree}", "strong")
    if who == play.fight.order.active:
        play.update(turn=play.fight.turn.but(check_owed=False))
    set_peril(play, who, value + _SWING[roll.degree])


@cache
def chances_to_pull_through(fatal: int) -> tuple[Fraction, ...]:
    """For each value, the exact chance that flat checks alone reach 0 before `fatal`."""
    # Row 0 says p(0) = 1, and row v that p(v) is the mean of p over the next check.
    rows = [
        [Fraction(int(value == column)) for column in range(fatal + 1)] for value in range(fatal)
    ]
    rows[0][fatal] = Fraction(1)
    for value in range(1, fatal):
        for faces, swing in zip(faces_by_degree(10 + value), _SWING, strict=True):
            if value + swing < fatal:
                rows[value][max(value + swing, 0)] -= Fraction(faces, 20)
    for index in range(fatal):
        pivot = [cell / rows[index][index] for cell in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return tuple(row[fatal] for row in rows)
