"""Suggesting a whole turn, by rehearsing it on a copy of the fight that holds no secrets."""

from tacship.copilot.autoplay import Autoplayer, with_bookkeeping
from tacship.core.errors import Refusal
from tacship.core.state.fight import PARTY, Fight
from tacship.core.turns import require_unended
from tacship.core.views.models import Explained
from tacship.core.views.wording import fate_words
from tacship.session.session import Session


def suggest(session: Session) -> list[str]:
    """Return the command lines of the rest of this turn, with no rolls and no `next`.

    Each is `Explained`. Where all the foes act at once, it has the turns of them all.
    """
    require_unended(session.fight)
    if not session.fight.underway:
        raise Refusal("The fight has not begun, so no one has a turn yet")
    player = Autoplayer(
        session.rules, session.library, lambda expected, _: expected.stand_in, reacts=False
    )
    copilot = player.copilot
    # The rehearsal has dice of its own, so that it cannot give away the fight's.
    fight = with_bookkeeping(session.fight).but(seed=0, draws=0)
    who = next(iter(copilot.acting(fight)), None)
    if who is None:
        raise Refusal(copilot.why_idle(fight) or "No one has anything left to do. next goes on")

    side, lines = fight[who].side, list[str]()
    fight = had_it_worked = copilot.as_known(fight, who)
    while (acting := next(iter(copilot.acting(fight)), None)) and fight[acting].side == side:
        move = player.move(fight)
        if move is None or fight[move.pick.who].side != side:
            break
        if lines and side == PARTY and move.pick.who != who:
            break
        who = move.pick.who
        line = player.line(fight, move.pick)
        # It has to be legal too if the lines before it did move or hamper their targets.
        after = player.attempt(had_it_worked, line).fight if lines else move.fight
        if after is None:
            break
        lines.append(Explained(line, move.why))
        had_it_worked = after
        fight = _with_foes_of(fight, move.fight, side)
    if not lines:
        fate = fight[who].fate
        idle = fate_words(fate) if fate else "has nothing useful left to do"
        reason = copilot.why_idle(fight) or f"{fight[who].name} {idle}"
        raise Refusal(f"{reason}. next ends the turn")
    return lines


def _with_foes_of(before: Fight, after: Fight, side: str) -> Fight:
    """Forget what a line did to the other side, so that no later line counts on a failed save."""
    foes = {unit.id: unit for unit in before.combatants.values() if unit.side != side}
    return after.but(combatants={**after.combatants, **foes})
