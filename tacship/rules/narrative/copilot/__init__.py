"""The narrative rules, described for suggested turns and the forecast."""

from collections.abc import Iterator

from tacship.core.commands.options import Pick as Pick
from tacship.core.copilot import BY_HAND, NOT_WEIGHED, Copilot, FightStatus
from tacship.rules.narrative.actions import legality
from tacship.rules.narrative.actions.attempt import Attempt as Attempt
from tacship.rules.narrative.actions.attempt import check_for as check_for
from tacship.rules.narrative.content import UPGRADES
from tacship.rules.narrative.copilot.outcomes import is_played
from tacship.rules.narrative.copilot.situation import as_known, offer, situation
from tacship.rules.narrative.state.fight import NarrativeFight

#: The upgrades that are added to a line with `with`, which a pick cannot do.
_ADDED_BY_HAND = ("mine-layer", "nav-scram-module")


def acting(fight: NarrativeFight) -> list[str]:
    """The enemies that owe a tactic, and then the crew."""
    if fight.halted:
        return []
    return [unit.id for unit in fight.awaiting_tactic() or fight.yet_to_act()]


def standing(fight: NarrativeFight) -> FightStatus:
    lost = not fight.our_ships() or fight.outcome == "defeated"
    won = not lost and (not fight.foes() or fight.outcome == "held out")
    return FightStatus(won, lost, nearly_lost=(fight[fight.us].hp or 0) <= 1)


def gaps(fight: NarrativeFight) -> Iterator[str]:
    working = [unit for unit in fight.crew() if unit.role]
    if not working:
        yield "a crew member with a role"
    yield from (f"{unit.name}'s skills" for unit in working if not unit.sheet.skills)


def left_out(fight: NarrativeFight) -> Iterator[tuple[str, str, str]]:
    for foe in fight.foes():
        for tactic in legality.tactics_of(fight, foe).values():
            if not is_played(tactic) and tactic.key != legality.SPECIAL:
                yield foe.name, tactic.name, NOT_WEIGHED
    for ship in fight.our_ships():
        roles = {"any", *(unit.role for unit in fight.crew() if unit.aboard == ship.id)}
        actions = (each for each in legality.actions_aboard(ship).values() if each.role in roles)
        yield from (
            (ship.name, action.name, NOT_WEIGHED)
            for action in actions
            if not (is_played(action) or action.ends)
        )
        optional = (key for key in ship.sheet.upgrades if key in _ADDED_BY_HAND)
        yield from ((ship.name, UPGRADES[key].name, BY_HAND) for key in optional)


COPILOT = Copilot[NarrativeFight](
    situation=situation,
    offer=offer,
    as_known=as_known,
    acting=acting,
    why_idle=lambda fight: fight.halted,
    standing=standing,
    opponents=NarrativeFight.all_foes,
    gaps=gaps,
    left_out=left_out,
    nearly_lost_label="Down to 1 HP",
    destroyed_label="Disabled",
    tactics="The crew try only the skills that are on file, and no one boards.",
)
