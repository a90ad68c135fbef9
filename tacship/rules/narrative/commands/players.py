"""What a player may do from their own device."""

from tacship.core.player_rules import PlayerRules
from tacship.rules.narrative.state.fight import NarrativeFight


class NarrativePlayers(PlayerRules[NarrativeFight]):
    pass
