"""What a player may do from their own device."""

from tacship.core.player_rules import PlayerRules
from tacship.core.state.fight import Combatant
from tacship.rules.void.mechanics.conditions import known_to_party
from tacship.rules.void.state.fight import VoidFight


class VoidPlayers(PlayerRules[VoidFight]):
    def known(self, fight: VoidFight) -> list[Combatant]:
        return [unit for unit in fight.combatants.values() if known_to_party(fight, unit)]
