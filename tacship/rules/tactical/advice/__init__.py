"""Simple tactics under the tactical rules, for suggested turns and the forecast."""

from collections.abc import Iterable

from tacship.core.advice import Advice, no_enemy_active, opponents
from tacship.rules.tactical.advice import creatures, reckoning, ships
from tacship.rules.tactical.state import Battle


def moves(fight: Battle) -> Iterable[str]:
    unit = fight.active
    if unit is None or unit.out or not unit.actions:
        return ()
    if unit.is_creature:
        return creatures.moves(fight, unit)
    return ships.routine(fight, unit) if unit.kind == "hazard" else ships.moves(fight, unit)


ADVICE = Advice(
    moves=moves,
    no_enemy_up=no_enemy_active,
    standing=reckoning.standing,
    opponents=opponents,
    gaps=reckoning.gaps,
    left_out=reckoning.left_out,
    peril="Compromised",
    doom="Destroyed",
    tactics=(
        "Ships face the nearest foe, close, fire, restore shields and repair. The crew keep to "
        "their stations, repel boarders, and try only skills that are on file. No one flees, "
        "reacts, disables a hazard, or spends a spell slot or a Hero Point."
    ),
)
