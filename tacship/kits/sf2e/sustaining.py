"""Effects that their maker can Sustain: finding them, extending them, and the reminder."""

from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import F, Fight
from tacship.kits.sf2e.play import C, Sf2ePlay


def sustainable(fight: Fight, who: str) -> dict[str, list[tuple[str, Effect]]]:
    """Map the name of each action that `who` can Sustain to its effects, with their holders."""
    found: dict[str, list[tuple[str, Effect]]] = {}
    for holder in fight.combatants.values():
        for effect in holder.effects:
            if effect.sustained and effect.source == who and not holder.out:
                found.setdefault(effect.sustained, []).append((holder.id, effect))
    return found


def lapsing(fight: Fight, who: str) -> list[str]:
    """Return the names of the actions whose effects end with this turn unless it Sustains them."""
    this_turn = Ending(who=who, edge="end")
    return [
        name
        for name, effects in sustainable(fight, who).items()
        if any(effect.ends == this_turn for _, effect in effects)
    ]


def remind_to_sustain(play: Sf2ePlay[F, C], who: str) -> None:
    if play.answers.keeps_log and (names := lapsing(play.fight, who)):
        play.log(f"{GM_ONLY}Sustain {listing(names, 'and')} this turn, or lose it", "accent")


def extend(play: Sf2ePlay[F, C], who: str, name: str) -> bool:
    """Make an action's effects last to the end of its user's next turn. Say whether any will.

    One with a duration of its own, counted in rounds, keeps that.
    """
    ends = Ending(who=who, edge="end", left=2 if play.fight.order.active == who else 1)
    extended = False
    for holder, effect in sustainable(play.fight, who).get(name, ()):
        if effect.ends and (effect.ends.who, effect.ends.edge) == (who, "end"):
            effects = (e.but(ends=ends) if e == effect else e for e in play[holder].effects)
            play.change(holder, effects=tuple(effects))
            extended = True
    return extended
