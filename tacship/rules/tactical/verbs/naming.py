"""Reading the names of combatants, and working out who is moving."""

from collections.abc import Callable

from tacship.core.errors import Refusal
from tacship.core.language.words import Words, unknown
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Unit

Fits = Callable[[Unit], object]


def maybe_who(play: BattlePlay, words: Words, fits: Fits = bool) -> str | None:
    """Those who are out fit only when no one else does, so they make nothing ambiguous."""
    if fits(play[play.fight.us]) and words.keyword("us"):
        return play.fight.us
    return (
        words.whole_name(play.names(fits))
        or words.maybe_name(play.names(lambda unit: not unit.out and fits(unit)))
        or words.maybe_name(play.names(fits))
    )


def who(play: BattlePlay, words: Words, what: str = "combatant", fits: Fits = bool) -> str:
    found = maybe_who(play, words, fits)
    if found is None:
        raise unknown(words.take(f"the {what}").text, what, play.names(fits))
    return found


def mover(play: BattlePlay) -> Unit:
    """Who takes a move: the one named by `WHO:`, or else the active combatant."""
    if play.who is not None:
        return play[play.who]
    if play.fight.active is None:
        crew = next((unit.id for unit in play.everyone() if unit.kind == "crew"), "name")
        raise Refusal(f"No one is active, so say who does it, as in {crew}: use evade")
    return play.fight.active
