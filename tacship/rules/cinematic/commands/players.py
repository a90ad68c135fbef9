"""What a player may do from their own device."""

from tacship.core.player_rules import PlayerRules
from tacship.rules.cinematic.state.fight import CinematicFight


class CinematicPlayers(PlayerRules[CinematicFight]):
    pass
