"""The void rules, described for suggested turns and the forecast."""

from tacship.core.commands.options import Pick as Pick
from tacship.core.copilot import Copilot
from tacship.kits.decks.copilot import opponents
from tacship.kits.knowledge import protection_room
from tacship.rules.void.copilot import forecast, ships
from tacship.rules.void.copilot.knowledge import as_known
from tacship.rules.void.copilot.situation import offer, situation
from tacship.rules.void.state.fight import VoidFight

COPILOT = Copilot[VoidFight](
    situation=situation,
    offer=offer,
    as_known=as_known,
    protection_room=protection_room,
    why_idle=ships.why_it_stays,
    standing=forecast.standing,
    opponents=opponents,
    gaps=forecast.gaps,
    left_out=forecast.left_out,
    nearly_lost_label="Wrecked",
    destroyed_label="Destroyed",
    tactics="Critical effects are random, and a wreck is beaten. No one rams or casts a spell.",
)
