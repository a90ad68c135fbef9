"""Suggesting an enemy's whole turn, by rehearsing it on a copy of the fight."""

from tacship.copilot.autoplay import Autoplayer, with_bookkeeping
from tacship.core.errors import Refusal
from tacship.core.state.fight import PARTY, Fight
from tacship.core.turns import require_unended
from tacship.session.session import Session


def suggest(session: Session) -> list[str]:
    """Return the command lines of the active enemy's turn, with no rolls and no `next`."""
    require_unended(session.fight)
    if not session.fight.underway:
        raise Refusal("The fight has not begun, so no enemy has a turn yet")
    player = Autoplayer(session.rules, session.library, lambda expected, _: expected.stand_in)
    if reason := player.copilot.no_enemy_up(session.fight):
        raise Refusal(reason)

    # The rehearsal has dice of its own, so that it cannot give away the fight's.
    fight = with_bookkeeping(session.fight).but(seed=0, draws=0)
    lines = []
    while not player.copilot.no_enemy_up(fight) and (move := player.move(fight)):
        lines.append(player.line(fight, move.pick))
        fight = _with_party_of(fight, move.fight)
    if not lines:
        reason = (
            player.copilot.why_idle(fight) or "There is nothing useful left for this enemy to do"
        )
        raise Refusal(f"{reason}. next ends the turn")
    return lines


def _with_party_of(before: Fight, after: Fight) -> Fight:
    """Forget what a line did to the party, so that no later line counts on a failed save."""
    party = {unit.id: unit for unit in before.combatants.values() if unit.side == PARTY}
    return after.but(combatants={**after.combatants, **party})
