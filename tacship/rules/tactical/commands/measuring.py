"""`range`."""

from collections.abc import Iterator

from tacship.core import limits
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.kits.decks.measuring import read_deck_place, read_other, read_source, report
from tacship.kits.decks.spaces import feet_apart
from tacship.rules.tactical.mechanics.grid import barrier, is_behind_wall, is_flanked, on_one_deck
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import cover, in_sensor_range, is_behind, zones_to
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet


def range_(play: TacticalPlay, words: Words) -> None:
    fight = play.fight
    words.unglue(["zone"])
    source = play[read_source(play, words)]
    if words.keyword("zone"):
        zone = words.number("the zone", -limits.DISTANCE, limits.DISTANCE)
        play.light(zone)
        away = abs(zone - (fight.vessel(source).zone or 0))
        report(play, source, f"zone {zone}", counted(away, "zone"))
        return
    if named := read_other(play, words):
        other = play[named]
    elif source.square is None:
        raise Refusal(f"{source.name} is in space. Name a combatant, or zone N")
    else:
        name, square = read_deck_place(play, words, source)
        # It is measured as if to a Medium hazard, which can have cover but cannot be flanked.
        place = {"aboard": source.aboard, "square": square}
        other = Unit(id="", name=name, kind="hazard", sheet=Sheet(name=name), **place)
    facts = _on_deck if on_one_deck(source, other) else _in_space
    report(play, source, other.name, *facts(fight, source, other))


def _on_deck(fight: TacticalFight, source: Unit, other: Unit) -> Iterator[str]:
    yield f"{feet_apart(fight.space(source), fight.space(other))} ft"
    if is_behind_wall(fight, source, other):
        yield f"behind {barrier(fight, source, other)}, no line of effect"
    elif fight.table.grid:
        yield from _cover(fight, source, other) or ["no cover"]
        if is_flanked(fight, other, source):
            yield "flanked"


def _in_space(fight: TacticalFight, source: Unit, other: Unit) -> Iterator[str]:
    yield counted(abs(zones_to(fight, source, other)), "zone")
    if is_behind(fight, fight.vessel(source), other):
        yield "behind"
    if not in_sensor_range(fight, source, other):
        yield "beyond sensor range"
    yield from _cover(fight, source, fight.vessel(other))


def _cover(fight: TacticalFight, source: Unit, other: Unit) -> list[str]:
    return [f"{each.label} ({each.amount:+} AC)" for each in cover(fight, other, source, "ac")]
