"""A solarian's attunement, and the traits that flip it or end it."""

from tacship.core.state.effects import Effect
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Unit

#: The name of the effect for each attunement.
ATTUNED = {"graviton": "graviton attuned", "photon": "photon attuned"}


def attunement(unit: Unit) -> str | None:
    return next((mode for mode, name in ATTUNED.items() if unit.has(name)), None)


def set_attunement(play: TacticalPlay, who: str, mode: str) -> None:
    play.detach(who, lambda effect: effect.name in ATTUNED.values())
    play.give(who, Effect(name=ATTUNED[mode], source=who))


def shift_attunement(play: TacticalPlay, who: str, traits: tuple[str, ...]) -> None:
    """After an action with these traits: disharmony ends an attunement, and cycle flips it."""
    if "disharmony" in traits:
        play.end_effects(who, lambda effect: effect.name in ATTUNED.values())
    elif "cycle" in traits and (mode := attunement(play[who])):
        set_attunement(play, who, "photon" if mode == "graviton" else "graviton")
