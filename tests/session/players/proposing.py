"""Proposals made as a page makes them: from a snapshot, and from nothing else."""

from tacship.session.players.players_fight import PlayersFight
from tacship.session.players.proposal import Proposal


def known(fight):
    """A Scenario's fight as its players know it."""
    return PlayersFight(fight.session.broadcast())


def actions(fight, seat):
    return {action["name"]: action for action in known(fight).snapshot(seat)["actions"]}


def squares(choice):
    """What each square costs."""
    return {square: band["cost"] for band in choice["bands"] for square in band["squares"]}


def proposal(fight, seat, name, target=None, **choices):
    key, step = actions(fight, seat)[name]["key"], known(fight).step
    return Proposal(seat=seat, step=step, key=key, target=target, choices=choices)


def random_proposals(snapshot, chance):
    """One proposal for each action that the snapshot calls usable, with what it requires."""
    for action in snapshot["actions"] if snapshot["me"] else ():
        if action["why_not"]:
            continue
        targets = [each["id"] for each in action["targets"] if not each["why_not"]]
        choices = {}
        for choice in action["choices"]:
            if choice["required"]:
                values = [each["value"] for each in choice["values"]]
                kinds = [kind for kind in (values, list(squares(choice))) if kind]
                choices[choice["name"]] = chance.choice(chance.choice(kinds))
        yield Proposal(
            seat=snapshot["me"]["id"],
            step=snapshot["step"],
            key=action["key"],
            target=chance.choice(targets) if action["needs_target"] else None,
            choices=choices,
        )
