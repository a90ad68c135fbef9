"""How a condition or other effect reads in the log and on a sheet."""

from collections.abc import Callable

from tacship.core.names import counted
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import Fight
from tacship.core.state.statistics import title


def duration(fight: Fight, ends: Ending | None, name: Callable[[str], str] | None = None) -> str:
    """How long is left. For the log, `name` must be `Play.called`, which keeps secrets."""
    if ends is None:
        return ""
    if ends.edge != "end" or not ends.who:
        return counted(ends.left, "round")
    turns = ends.left - (ends.who == fight.order.active)
    if not turns:
        return "this turn"
    if turns > 1 or ends.who not in fight.combatants:
        return counted(turns, "turn")
    whose = name(ends.who) if name else fight[ends.who].name
    # Naming one whom the players have not detected would hide the whole line from them.
    if GM_ONLY in whose:
        return redact(f"through {fight[ends.who].name}'s next turn", "a turn")
    return f"through {whose}'s next turn"


def effect_label(effect: Effect) -> str:
    """Its name, then its value and its bonuses if it has any."""
    value = "" if effect.value is None else f" {effect.value}"
    bonuses = (f"{amount:+} {title(name)}" for name, amount in effect.bonus.items())
    return f"{effect.name}{value} {', '.join(bonuses)}".strip()


def effect_terms(
    fight: Fight, effect: Effect, name: Callable[[str], str] | None = None, limit: str = ""
) -> str:
    """What follows a label: whom it counts against, any other `limit`, and how long it lasts."""
    if effect.vs and effect.vs in fight.combatants:
        against = f" vs {name(effect.vs) if name else fight[effect.vs].name}"
    else:
        sides = {"side:party": " vs the party", "side:enemy": " vs enemies"}
        against = sides.get(effect.vs or "", "")
    limits = [part for part in (limit, duration(fight, effect.ends, name)) if part]
    return f"{against} ({', '.join(limits)})" if limits else against
