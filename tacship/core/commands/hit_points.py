"""Losing and regaining Hit Points and Shield Points, and saying so in the log."""

from tacship.core.commands.play import AnyPlay
from tacship.core.state.stat_block import StatBlock


def resheet(play: AnyPlay, who: str, sheet: StatBlock) -> None:
    """Give a combatant a new sheet, keeping the damage that it has taken.

    A smaller maximum neither fells anyone nor revives them. A first one meets all the damage
    counted so far, and so may leave them at 0, which the rule set has to follow up.
    """
    unit, hp = play[who], sheet.on_file("hp")
    play.change(who, sheet=sheet)
    if hp is not None and unit.hp is None:
        play.change(who, hp=max(hp - unit.taken, 0), taken=0)
    elif hp is not None and unit.hp:
        play.change(who, hp=max(left_under(hp, unit.hp, unit.sheet.on_file("hp")), 1))


def left_under(most: int, now: int, before: int | None) -> int:
    """What a pool holds as its maximum goes from `before` to `most`."""
    return min(max(now if before is None else now + most - before, 0), most)
