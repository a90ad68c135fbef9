"""`range`."""

from tacship.core.commands.words import Words
from tacship.kits.decks.measuring import read_deck_place, read_other, read_source, report
from tacship.kits.decks.plan import FEET, Deck, square_name
from tacship.kits.decks.spaces import barrier_between
from tacship.kits.grid.geometry import Block, Square, squares_between
from tacship.rules.void.content.notation import read_position
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import VOID_FEET


def range_(play: VoidPlay, words: Words) -> None:
    fight = play.fight
    source = play[read_source(play, words)]
    if named := read_other(play, words):
        other = play[named]
        if not (source.square and other.square and source.aboard == other.aboard):
            report(play, source, other.name, f"{fight.feet_apart(source, other):,} ft")
            return
        name, square = other.name, other.square
    elif source.square is None:
        square = read_position(words.take("whom or where to measure to").text)
        feet = fight.vessel(source).block.gap(Block.at(square)) * VOID_FEET
        report(play, source, square_name(square), f"{feet:,} ft")
        return
    else:
        name, square = read_deck_place(play, words, source)
    start = source.square or square
    blocked = _blocked(fight.vessel(source).deck, start, square) if fight.table.grid else None
    report(play, source, name, f"{squares_between(start, square) * FEET} ft", blocked)


def _blocked(deck: Deck, start: Square, end: Square) -> str | None:
    if start not in deck.floor or end not in deck.floor or deck.has_line_of_effect(start, end):
        return None
    return f"behind {barrier_between(deck, Block.at(start), Block.at(end))}, no line of effect"
