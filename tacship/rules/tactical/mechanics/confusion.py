"""Choosing whom a confused combatant attacks."""

from tacship.core.dice.expressions import Dice
from tacship.core.secrets import GM_ONLY
from tacship.rules.tactical.mechanics.play import TacticalPlay


def name_random_victim(play: TacticalPlay, who: str) -> None:
    """Tell the GM whom it turns on: any creature on its deck, or for a ship any other ship."""
    unit = play[who]
    if not unit.has("confused") or not unit.actions:
        return
    others = [other for other in play.fight.present() if other.id != who and not other.hidden]
    if unit.is_creature:
        victims = [other for other in others if other.is_creature and other.aboard == unit.aboard]
    else:
        victims = [other for other in others if other.is_ship]
    if victims:
        victim = victims[play.roll(Dice(((1, len(victims)),)), "A random target") - 1]
        play.log(f"{GM_ONLY}{unit.name} is confused, and attacks {victim.name}", "accent")
