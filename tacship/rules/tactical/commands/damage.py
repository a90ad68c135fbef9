"""`damage`."""

from tacship.core.commands.words import Words
from tacship.core.gm_commands.amounts import read_harm, read_victims
from tacship.kits.sf2e import damage as harming
from tacship.kits.sf2e.content import DAMAGE_TYPES
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Unit

_FLAGS = ("crit", "nonlethal", "bypassing", "area")


def can_be_hurt(unit: Unit) -> bool:
    return unit.kind not in ("feature", "mine")


def damage(play: TacticalPlay, words: Words) -> None:
    shares = read_victims(play, words, can_be_hurt, (*DAMAGE_TYPES, *_FLAGS))
    parts, flags = read_harm(play, words, DAMAGE_TYPES, _FLAGS)
    for target, share in shares.items():
        event = harming.DamageEvent(target, tuple(flags), critical="crit" in flags)
        harming.harm(play, event, harming.scaled(parts, share))
