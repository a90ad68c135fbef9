"""Turning a proposal into a command line. Only the GM's process does this."""

from tacship.core.errors import Refusal
from tacship.core.views.players import public_ids
from tacship.session.players.offers import CANNOT
from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.proposal import Proposal
from tacship.session.session import Session


def line_of(session: Session, proposal: Proposal) -> str:
    """Return the line that does what a player proposes, without their `die`.

    It raises Refusal if the proposal is stale, or not one that its seat was offered. That text is
    safe to send back. The real rules may still refuse the line, and their words are not.
    """
    known = PlayersFight(session.broadcast())
    if refusal := known.preview(proposal)["refusal"]:
        raise Refusal(refusal)
    offered, choices = known.checked(proposal)
    players, fight = session.rules.players(), session.fight
    real = {public: str(who) for who, public in public_ids(players.known(fight)).of.items()}
    same = (
        each for each in players.options(fight, real[proposal.seat]) if each.key == proposal.key
    )
    option = next(same, None)
    if option is None:
        raise Refusal(CANNOT)
    takes_ids = {choice.name for choice in offered.choices if choice.takes_ids}
    chosen = {name: real[str(v)] if name in takes_ids else v for name, v in choices.items()}
    return option.line(real[proposal.target] if proposal.target else None, chosen)
