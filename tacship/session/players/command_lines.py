"""Turning a proposal into a command line. Only the GM's process does this."""

from tacship.core.commands.options import Pick
from tacship.core.errors import Refusal
from tacship.core.views.players import public_ids
from tacship.session.players import offers
from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.proposal import Proposal
from tacship.session.session import Session


def line_of(session: Session, proposal: Proposal) -> str:
    """Return the line that does what a player proposes, without their `die`.

    It raises Refusal if the proposal is stale, or not one that its seat was offered. That text is
    safe to send back. The real rules may still refuse the line, and their words are not.
    """
    if refusal := PlayersFight(session.broadcast()).preview(proposal)["refusal"]:
        raise Refusal(refusal)
    rules, fight = session.rules, session.fight
    ids = public_ids(rules.players().known(fight))
    real = {public: str(who) for who, public in ids.of.items()}
    option = offers.offered(rules, fight, real[proposal.seat]).get(proposal.key)
    if option is None:
        raise Refusal("That cannot be done now")
    target = real[proposal.target] if proposal.target else None
    return option.line(Pick(option.who, option.key, target, proposal.choices))
