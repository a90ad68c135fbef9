"""What a player may do from their own device."""

from tacship.core.player_rules import PlayerRules
from tacship.core.state.fight import Combatant
from tacship.rules.tactical.mechanics.position import known_to_party
from tacship.rules.tactical.state.fight import TacticalFight


class TacticalPlayers(PlayerRules[TacticalFight]):
    def known(self, fight: TacticalFight) -> list[Combatant]:
        return [unit for unit in fight.combatants.values() if known_to_party(fight, unit)]
