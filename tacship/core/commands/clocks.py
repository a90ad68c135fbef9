"""Finding and moving a clock, for commands and for the outcomes of actions."""

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Words, find
from tacship.core.errors import Refusal, unknown
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import Fight
from tacship.core.state.goals import Clock

_NO_CLOCKS = "There are no clocks. Start one with clock NAME SIZE"


def find_clock(fight: Fight, name: str) -> str:
    """Return the key in `fight.clocks` that a name means, or refuse."""
    key = find(name, fight.clocks)
    if key is None:
        raise unknown(name, "clock", fight.clocks) if fight.clocks else Refusal(_NO_CLOCKS)
    return key


def read_clock(fight: Fight, words: Words) -> str:
    """Read a clock's name from a line, and return its key."""
    if not fight.clocks:
        raise Refusal(_NO_CLOCKS)
    return words.name("clock", {key: key for key in fight.clocks})


def clock_called(clock: Clock) -> str:
    """Return a clock's name for the log. A line that names a hidden one is GM-only."""
    return clock.name + GM_ONLY if clock.hidden else clock.name


def put_clock(play: AnyPlay, key: str, clock: Clock) -> None:
    play.update(clocks={**play.fight.clocks, key: clock})


def move_clock(play: AnyPlay, name: str, amount: int) -> None:
    """Move a clock, given its name or its key, and log it. It stops at 0 and at its size.

    Goals and events that wait for it follow by themselves, once the command has run.
    """
    key = find_clock(play.fight, name)
    before = play.fight.clocks[key]
    clock = before.but(value=min(max(before.value + amount, 0), before.size))
    if clock.value == before.value:
        # The players would learn from it that something unseen has failed.
        play.log(f"{GM_ONLY}{clock.name} stays at {clock.value} of {clock.size}", "dim")
        return
    put_clock(play, key, clock)
    news = f"{clock_called(clock)}: {before.value} → {clock.value} of {clock.size}"
    play.log(f"{news}, full" if clock.is_full else news, "accent")
