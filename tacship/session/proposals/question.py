"""A question as a player's device gets it, the replies that it takes, and a proposal's fate."""

import re
from typing import Literal

from tacship.core.commands.answers import ROLL
from tacship.core.models import Frozen

#: All that a player is told of a proposal, since the real rules' refusal might betray a secret.
Status = Literal["waiting", "done", "declined", "stale", "refused", "withdrawn"]

_FACE = re.compile(r"n([1-9]|1[0-9]|20)")
_TOTAL = re.compile(r"-?[0-9]{1,4}")


class PlayerQuestion(Frozen):
    """Something that the rules ask of one character, worded for that player.

    | kind   | The reply |
    | roll   | The d20's face as "n17", a total as "28", or "roll" to have the app roll |
    | amount | A total as "11", or "roll" if there are `dice` |
    | offer  | "y" or "n" |
    | choice | One of `choices` |
    """

    #: Never used for a second question, so that a late answer does nothing.
    id: str
    seat: str
    prompt: str
    kind: Literal["roll", "amount", "offer", "choice"] = "roll"
    #: Such as "Roll twice, and give the higher", or what a reaction does.
    hint: str = ""
    choices: tuple[str, ...] = ()
    #: What the choices do, in their order. There may be fewer, or none.
    notes: tuple[str, ...] = ()
    #: Such as "1d20" or "2d6+4". It is empty if they are not on file.
    dice: str = ""
    #: What a roll adds to its d20. With None it is not on file, so ask the player for the total.
    modifier: int | None = None
    #: The lowest and the highest total that is taken.
    low: int = 0
    high: int = 0

    def takes(self, reply: str) -> bool:
        """Say whether a reply fits. No other text from a device ever reaches the rules."""
        if self.kind == "offer":
            return reply in ("y", "n")
        if self.kind == "choice":
            return reply in self.choices
        if reply in (ROLL, ""):
            return bool(self.dice)
        if _FACE.fullmatch(reply):
            return self.kind == "roll"
        return bool(_TOTAL.fullmatch(reply)) and self.low <= int(reply) <= self.high
