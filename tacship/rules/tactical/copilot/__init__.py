"""The tactical rules, described for suggested turns and the forecast."""

from tacship.core.copilot import Copilot
from tacship.kits.decks.copilot import opponents
from tacship.kits.knowledge import protection_room
from tacship.rules.tactical.copilot import forecast
from tacship.rules.tactical.copilot.knowledge import as_known
from tacship.rules.tactical.copilot.situation import offer, situation
from tacship.rules.tactical.state.fight import TacticalFight


def _open_to_follow_up(fight: TacticalFight) -> list[str]:
    units = fight.present()
    return [u.id for u in units if any(each.name.startswith("open to ") for each in u.effects)]


COPILOT = Copilot[TacticalFight](
    situation=situation,
    offer=offer,
    as_known=as_known,
    protection_room=protection_room,
    open_to_follow_up=_open_to_follow_up,
    standing=forecast.standing,
    opponents=opponents,
    gaps=forecast.gaps,
    left_out=forecast.left_out,
    nearly_lost_label="Compromised",
    destroyed_label="Destroyed",
    tactics="The crew try only the skills and slots that are on file, and disable no hazard.",
)
