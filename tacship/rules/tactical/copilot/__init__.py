"""Simple tactics under the tactical rules, for suggested turns and the forecast."""

from collections.abc import Iterable

from tacship.core.commands.options import Pick
from tacship.core.copilot import Copilot
from tacship.kits.decks.copilot import no_enemy_active, opponents
from tacship.rules.tactical.actions.options import action_options
from tacship.rules.tactical.copilot import creatures, forecast, ships
from tacship.rules.tactical.state.fight import TacticalFight


def moves(fight: TacticalFight) -> Iterable[Pick]:
    unit = fight.active
    if unit is None or unit.out or not unit.actions:
        return ()
    actions = action_options(fight, unit)
    if unit.is_creature:
        return creatures.moves(fight, unit, actions)
    turn = ships.routine if unit.kind == "hazard" else ships.moves
    return turn(fight, unit, actions)


COPILOT = Copilot[TacticalFight](
    moves=moves,
    no_enemy_up=no_enemy_active,
    standing=forecast.standing,
    opponents=opponents,
    gaps=forecast.gaps,
    left_out=forecast.left_out,
    nearly_lost_label="Compromised",
    destroyed_label="Destroyed",
    tactics=(
        "Ships face the nearest foe, close, fire, restore shields and repair. The crew keep to "
        "their stations, repel boarders, and try only skills that are on file. No one flees, "
        "reacts, disables a hazard, or spends a Hero Point, and the crew spend no spell slots."
    ),
)
