"""What `range` reads and says under every rule set that has decks."""

from tacship.core.commands.targets import maybe_who, mover, who
from tacship.core.commands.words import Words
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.decks.positions import AnyDeckPlay, DeckCombatant, find_place, places
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square


def read_source(play: AnyDeckPlay, words: Words) -> str:
    """Read whom to measure from. If only one thing is named, it is whoever is active."""
    start, word = words.index, words.peek()
    named = None if word and _is_place(play, word.text) else maybe_who(play, words)
    if named and (words or play.fight.active is None):
        return named
    words.index = start
    return mover(play, "range WHO").id if word else who(play, words)


def _is_place(play: AnyDeckPlay, typed: str) -> bool:
    if slug(typed) in play.names():
        return False
    return bool(read_square(typed)) or any(slug(typed) in places(u) for u in play.everyone())


def read_other(play: AnyDeckPlay, words: Words) -> str | None:
    """Read the combatant to measure to, or nothing if a place is next."""
    word = words.peek()
    return None if word and _is_place(play, word.text) else maybe_who(play, words)


def read_deck_place(play: AnyDeckPlay, words: Words, unit: DeckCombatant) -> tuple[str, Square]:
    """Read a place on the deck that `unit` is on, and return its name and its square."""
    ship = play.fight.vessel(unit)
    words.offer(places(ship))
    square = find_place(ship, words.take("whom or where to measure to").text)
    play.lit.append(LitSquare(square))
    return square_name(square), square


def report(play: AnyDeckPlay, source: DeckCombatant, goal: str, *facts: str | None) -> None:
    play.log(f"{GM_ONLY}{source.name} to {goal}: {', '.join(filter(None, facts))}", "accent")
