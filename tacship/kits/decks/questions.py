"""Asking for one of a ship's stations."""

from collections.abc import Sequence

from tacship.core.commands.answers import Mode, by_digit
from tacship.core.commands.play import AnyPlay


def choose_station(
    play: AnyPlay, prompt: str, stations: Sequence[str], by: str | None = None
) -> str:
    """Ask for a station by its name, or by a digit that answers with no Enter.

    The player of `by` may be asked.
    """
    options = {station: station for station in stations}
    if play.answers.mode is Mode.SCRIPT:
        return play.choose(prompt, "station", options)
    return play.choose(prompt, "station", options, *by_digit(stations), by=by)
