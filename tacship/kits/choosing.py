"""Asking whom an action is aimed at, under rules with no map to tell by."""

from tacship.core.commands.answers import Mode, by_digit
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import usual_target
from tacship.core.errors import Refusal
from tacship.core.names import listing, slug


def ask_target(play: AnyPlay, side: str, legal: list[str], what: str) -> str:
    """Return the default target among `legal`, or else ask which. A script has to name it."""
    if found := usual_target(play.fight, side, legal):
        return found
    if not legal:
        raise Refusal(f"There is no {what} to aim at")
    named = {slug(play[who].name): who for who in legal}
    if play.answers.mode is Mode.SCRIPT:
        raise Refusal(f"Name the {what}: {listing(named)}")
    # The rest of the line is not read, as it may hold the roll.
    with play.answers.given():
        return play.choose(f"Which {what}", what, named, *by_digit(list(named)))
