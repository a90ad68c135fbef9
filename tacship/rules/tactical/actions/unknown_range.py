"""Asking once for the range of a weapon that was imported without one."""

from tacship.core.commands.answers import Expected
from tacship.core.commands.words import read_number
from tacship.core.secrets import GM_ONLY
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.targeting import measure
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay

_NO_LIMIT = "any"
_INCREMENT = Expected("number", (("0", "melee"), ("enter", "alone: no limit")), _NO_LIMIT)
_ADJACENT_FEET = 5


def learn_range(play: TacticalPlay, attempt: Attempt) -> None:
    """Ask when it first matters, and put the answer on the sheet. A script is only warned."""
    action, actor = attempt.action, play[attempt.actor]
    if action.range != _NO_LIMIT or not attempt.targets:
        return
    weapon = next((each for each in actor.sheet.strikes if each.key == action.key), None)
    target = play[attempt.targets[0]]
    away = measure(play.fight, attempt, target)
    if weapon is None or away is None or away <= (0 if target.in_space else _ADJACENT_FEET):
        return
    increment = weapon.increment
    if increment is None:
        what = f"{weapon.name}'s range increment, in {'zones' if target.in_space else 'feet'}"
        reply = play.answers.reply(_INCREMENT, what, lambda: "not on file, so it is asked for once")
        if reply is None:
            play.log(f"{GM_ONLY}{weapon.name}'s range is not known, so it is not checked", "dim")
            return
        is_limited = reply.strip().lower() not in ("", _NO_LIMIT)
        increment = read_number(reply.strip(), what, 0) if is_limited else None
    settled = _with_increment(weapon, increment)
    strikes = tuple(settled if each is weapon else each for each in actor.sheet.strikes)
    play.change(actor.id, sheet=actor.sheet.but(strikes=strikes))
    attempt.action = _with_increment(action, increment)


def _with_increment(weapon: Action, increment: int | None) -> Action:
    """An increment of 0 makes it a melee weapon, and None leaves it without a limit."""
    weapon = weapon.but(ask_range=False)
    if increment is None:
        return weapon
    if increment == 0:
        return weapon.but(traits=(*weapon.traits, "melee"), range=None)
    return weapon.but(range=None, increment=increment)
