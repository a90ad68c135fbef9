"""What a class counts besides spells: a mystic's vitality and a mechanic's mines."""

from tacship.rules.tactical.mechanics.devices import MINES, mines_left
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.vitality import VITALITY, pool
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def class_counts(fight: TacticalFight, unit: Unit) -> dict[str, tuple[int, int]]:
    """Map the name of each thing that it counts to how much is left and the most that it has."""
    counts = {VITALITY: pool(fight, unit), MINES: mines_left(unit)}
    return {name: count for name, count in counts.items() if count}


def refill(play: TacticalPlay, who: str, *names: str) -> None:
    """Forget what it has spent of these."""
    play.change(
        who, remaining={key: n for key, n in play[who].remaining.items() if key not in names}
    )
