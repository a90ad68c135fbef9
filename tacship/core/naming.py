"""Reading the names of combatants, and working out who is meant when none is typed."""

from collections.abc import Callable, Sequence
from typing import Any

from tacship.core.errors import Refusal
from tacship.core.language.words import Words, unknown
from tacship.core.play import AnyPlay, C, Play
from tacship.core.state import PARTY, Fight

#: Takes the rule set's own kind of combatant.
Fits = Callable[[Any], object]


def maybe_who(play: AnyPlay, words: Words, fits: Fits = bool) -> str | None:
    """Those who are out fit only when no one else does, so they make nothing ambiguous."""
    us: str = play.fight.us
    if fits(play[us]) and words.keyword("us"):
        return us
    return (
        words.whole_name(play.names(fits))
        or words.maybe_name(play.names(lambda unit: not unit.out and fits(unit)))
        or words.maybe_name(play.names(fits))
    )


def who(play: AnyPlay, words: Words, what: str = "combatant", fits: Fits = bool) -> str:
    found = maybe_who(play, words, fits)
    if found is None:
        raise unknown(words.take(f"the {what}").text, what, play.names(fits))
    return found


def mover(play: Play[Any, C], example: str = "use evade") -> C:
    """Who takes a move: the one named by `WHO:`, or else the active combatant."""
    if play.who is not None:
        return play[play.who]
    active = play.fight.active
    if active is None:
        crew = (each.id for each in play.everyone() if each.side == PARTY and not each.is_ship)
        name = next(crew, "name")
        raise Refusal(f"No one is active, so say who does it, as in {name}: {example}")
    return play[active.id]


def usual_target(fight: Fight, side: str, legal: Sequence[str]) -> str | None:
    """The only legal target, or else the one of them that this side last aimed at."""
    if len(legal) == 1:
        return legal[0]
    last = fight.aimed.get(side)
    return last if last in legal else None


def usual_victim(fight: Fight) -> str:
    """The last one that the acting side aimed at, or else its only foe."""
    side = fight.active.side if fight.active else PARTY
    last = fight.combatants.get(fight.aimed.get(side, ""))
    if last is not None and not last.out and not last.hidden:
        return last.id
    foes = [u.id for u in fight.present() if u.is_ship and u.side != side and not u.hidden]
    if len(foes) != 1:
        raise Refusal("Name the target")
    return foes[0]
