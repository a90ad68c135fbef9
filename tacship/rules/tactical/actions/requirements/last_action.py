"""Requirements on the action that came just before in the turn."""

from itertools import takewhile

from tacship.rules.tactical.actions.attempt import Attempt, is_melee
from tacship.rules.tactical.actions.requirements.need import Context, Need
from tacship.rules.tactical.content.actions import STRIKES_BY_KIND
from tacship.rules.tactical.state.fight import TacticalFight

#: In a turn's `taken`, this and an id come after a Strike that hit, if its user can follow it up.
HIT = "hit "


def _taken(fight: TacticalFight, attempt: Attempt) -> list[str]:
    """Return the entries of its user's turn, the latest first."""
    return list(reversed(fight.turn.taken)) if attempt.actor == fight.order.active else []


def follows(fight: TacticalFight, attempt: Attempt, key: str) -> bool:
    """Say whether its user's last action was this one, or this kind of Strike."""
    actions = (e for e in _taken(fight, attempt) if e != "flourish" and not e.startswith(HIT))
    last, keys = next(actions, ""), [key]
    if key in STRIKES_BY_KIND:
        strikes = (Attempt(attempt.actor, each) for each in fight[attempt.actor].sheet.strikes)
        keys = [each.action.key for each in strikes if is_melee(each) == (key == "melee-strike")]
    return any(last.endswith(f"/{each}") for each in keys)


def _just_hit(context: Context) -> list[str]:
    taken = _taken(context.fight, context.attempt)
    return [each.removeprefix(HIT) for each in takewhile(lambda each: each.startswith(HIT), taken)]


NEEDS = {"after-a-hit": Need("it must come straight after a Strike that hit", _just_hit)}
TARGET_NEEDS = {
    "just-hit": Need("is not the one that it has just hit", lambda c: c.target.id in _just_hit(c))
}
