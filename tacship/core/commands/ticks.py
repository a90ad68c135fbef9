"""The `tick` key of an action's outcome: reading it, checking it, previewing it and applying it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from tacship.core import limits
from tacship.core.caching import by_identity
from tacship.core.commands.answers import Mode
from tacship.core.commands.clocks import move_clock
from tacship.core.commands.play import AnyPlay
from tacship.core.errors import Location, Mistake
from tacship.core.models import After, Text
from tacship.core.names import slug, spelled, suggest
from tacship.core.secrets import GM_ONLY
from tacship.core.state.stat_block import StatBlock
from tacship.core.views.models import Span

_CLOCK_AND_AMOUNT = re.compile(r"(?:(.+) )?([+-]?)(\d+)", re.ASCII)


def _as_lines(typed: object) -> object:
    if isinstance(typed, dict):
        if not all(type(amount) is int for amount in typed.values()):
            raise ValueError('give each clock a whole number, as in { "Jump Drive" = 2 }')
        return [f"{name} {amount:+}" for name, amount in typed.items()]
    if type(typed) is int:
        return [f"{typed:+}"]
    return typed if isinstance(typed, list | tuple) else [typed]


def _within_limits(line: str) -> str:
    parts = _CLOCK_AND_AMOUNT.fullmatch(line)
    if parts and int(parts[3]) > limits.NUMBER:
        raise ValueError(limits.TOO_LARGE)
    return line


#: Each is `CLOCK [N]`, as the command takes it. A file may also give one alone, a table of clocks
#: and amounts, or a bare amount for the fight's only clock.
Ticks = Annotated[
    tuple[Annotated[Text, After(_within_limits)], ...],
    BeforeValidator(_as_lines, json_schema_input_type=list[str] | str | int | dict[str, int]),
]


def read_tick(line: str, clocks: Collection[str]) -> tuple[str | None, int]:
    """Return which of these slugs a tick moves, or None if it names none, and how far."""
    parts, whole = _CLOCK_AND_AMOUNT.fullmatch(line), spelled(slug(line), clocks)
    # An unsigned number may be the end of the name, as in Stage 2.
    if parts is None or (whole and not parts[2]):
        return next(iter(whole), None), 1
    found = spelled(slug(parts[1]), clocks) if parts[1] else list(clocks)
    return found[0] if len(found) == 1 else None, int(parts[2] + parts[3])


def apply_ticks(play: AnyPlay, ticks: Iterable[str]) -> None:
    for line in ticks:
        key, amount = read_tick(line, play.fight.clocks)
        if key is None:
            # A library entry may be brought into a fight that lacks its clock.
            play.log(f"{GM_ONLY}There is no clock for: tick {line}", "warning")
        else:
            move_clock(play, key, amount)


def preview_ticks(play: AnyPlay, by_result: Mapping[str, Iterable[str]]) -> None:
    """Say above a preview how each result of the coming roll would move the clocks."""
    if play.answers.mode is not Mode.PREVIEW:
        return
    moves: dict[str, list[str]] = {}
    for result, ticks in by_result.items():
        for key, amount in (read_tick(line, play.fight.clocks) for line in ticks):
            if key is not None and amount:
                moves.setdefault(key, []).append(f"{amount:+} {result}")
    for key, worded in moves.items():
        stakes = Span(f"{play.fight.clocks[key].name}: {', '.join(worded)}", "accent")
        if stakes not in play.affected:
            gap = (Span(" · ", "dim"),) if play.affected else ()
            play.affected = (*play.affected, *gap, stakes)


def mistakes_in_ticks(encounter: BaseModel, clocks: Collection[str]) -> Iterator[Mistake]:
    """Yield a Mistake for each `tick`, anywhere in an encounter, that names none of these slugs."""
    for at, line in _ticks_in(encounter):
        if read_tick(line, clocks)[0] is None:
            hint = suggest(slug(line), clocks, always=True) or "; add one under [[clocks]]"
            yield Mistake(at, f"tick: '{line:.80}' names no clock{hint}")


@by_identity
def _ticks_in(model: BaseModel) -> list[tuple[Location, str]]:
    found: list[tuple[Location, str]] = []
    # What comes from the library may have been written for another encounter's clocks.
    if isinstance(model, StatBlock) and model.based_on:
        return found
    for key in sorted(model.model_fields_set):
        value = getattr(model, key)
        if key == "tick":
            found += (((key,), line) for line in value)
        elif isinstance(value, BaseModel):
            found += (((key, *at), line) for at, line in _ticks_in(value))
        elif isinstance(value, tuple) and value and isinstance(value[0], BaseModel):
            for index, entry in enumerate(value):
                found += (((key, index, *at), line) for at, line in _ticks_in(entry))
    return found
