"""When a foe has had enough."""

from tacship.core.commands.prospects import Situation
from tacship.core.state.fight import PARTY, Fight
from tacship.core.views.wording import HEALTH_WORDS, health_word

#: The share of its Hit Points at which a foe of each temperament gives up.
BREAKING_POINTS = {"cautious": 0.5, "steady": 0.2, "reckless": 0.05, "fanatical": 0.0}


def has_lost_heart(fight: Fight, situation: Situation) -> bool:
    unit = fight[situation.who]
    if not situation.retreat or unit.side == PARTY:
        return False
    # A crew has the nerve of its ship.
    body = fight[situation.body]
    most, temperament = body.max_hp, body.sheet.temperament or situation.temperament
    if not body.hp or not most or body.hp > most * BREAKING_POINTS[temperament]:
        return False
    if temperament == "cautious":
        return True
    # It stays to finish off foes who look no better than it does.
    foes = [fight[who] for who in situation.strengths if fight[who].side != unit.side]
    return not foes or any(health_word(foe) != HEALTH_WORDS[-1] for foe in foes)
