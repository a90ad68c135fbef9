"""Concentration: starting it, and the save that damage calls for."""

from tacship.core.state.effects import Effect, Ending
from tacship.core.views.condition_wording import effect_terms
from tacship.rules.void.mechanics.checks import roll_save
from tacship.rules.void.mechanics.conditions import breaks_concentration
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import CONCENTRATION

_LOWEST_DC = 10


def concentrate(play: VoidPlay, who: str, spell: str | None, ends: Ending | None) -> None:
    """Start concentrating, which ends any earlier concentration."""
    play.end_concentration(who)
    effect = Effect(name=CONCENTRATION, sustained=spell, ends=ends)
    play.attach(who, effect)
    terms = play.on_spell(who, effect) + effect_terms(play.fight, effect, play.called)
    play.log(f"{play.called(who)} concentrates{terms}", "accent")


def save_for_concentration(play: VoidPlay, who: str, damage: int) -> None:
    """Call for the save, unless the damage has already left nothing to save."""
    unit = play[who]
    if not unit.has(CONCENTRATION) or breaks_concentration(play.fight, unit):
        return
    dc = max(_LOWEST_DC, damage // 2)
    if not roll_save(play, who, "con", dc, purpose="to keep concentration").passed:
        play.end_concentration(who)
