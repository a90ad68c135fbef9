"""Simple tactics under the void rules, for suggested turns and the forecast."""

from collections.abc import Iterable

from tacship.core.commands.options import Pick
from tacship.core.copilot import Copilot
from tacship.kits.decks.copilot import no_enemy_active, opponents
from tacship.rules.void.copilot import creatures, forecast, ships
from tacship.rules.void.state.fight import VoidFight


def moves(fight: VoidFight) -> Iterable[Pick]:
    unit = fight.active
    if unit is None or unit.out:
        return ()
    return ships.moves(fight, unit) if fight.in_phase else creatures.moves(fight, unit)


COPILOT = Copilot[VoidFight](
    moves=moves,
    no_enemy_up=no_enemy_active,
    why_idle=ships.why_it_stays,
    standing=forecast.standing,
    opponents=opponents,
    gaps=forecast.gaps,
    left_out=forecast.left_out,
    nearly_lost_label="Wrecked",
    destroyed_label="Destroyed",
    tactics=(
        "Ships close to normal range of the nearest foe, then Evade. Crews take a station, fire, "
        "load, reinforce shields, mend what is in reach and repel boarders. Critical effects are "
        "random, and a wreck is beaten. No one flees, rams, pushes off or casts a spell."
    ),
)
