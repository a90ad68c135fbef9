"""Asking the GM for one of a ship's stations."""

from collections.abc import Sequence

from tacship.core.commands.answers import CHOICE, Mode
from tacship.core.commands.play import AnyPlay

_DIGITS = "123456789"


def choose_station(play: AnyPlay, prompt: str, stations: Sequence[str]) -> str:
    """Ask for a station by its name, or by a digit that answers with no Enter.

    A letter cannot do that, since the rest of a name typed from habit would be taken for keys.
    """
    options = {station: station for station in stations}
    if len(stations) > len(_DIGITS) or play.answers.mode is Mode.SCRIPT:
        return play.choose(prompt, "station", options)
    shortcuts = tuple(zip(_DIGITS, stations, strict=False))
    hints = ((f"1-{len(stations)}", "choose"), *CHOICE.hints)
    menu = "  ".join(f"{digit} {station}" for digit, station in shortcuts)
    expected = CHOICE._replace(hints=hints, shortcuts=shortcuts)
    return play.choose(prompt, "station", options, menu, expected)
