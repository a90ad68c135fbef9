"""Log text that reads one way for the GM and another for the players.

The two versions are set off by control characters, which no name or typed text can contain.
"""

import re
from operator import itemgetter

#: A sentence that holds this character anywhere never reaches the players.
GM_ONLY = "\x01"

_REDACTED = re.compile("\x02(.*?)\x03(.*?)\x04")
_GMS_PART, _PLAYERS_PART = itemgetter(1), itemgetter(2)


def redact(gm: str, players: str = "") -> str:
    """Return words that read one way for the GM and another for the players."""
    hidden = GM_ONLY if GM_ONLY in gm else ""
    return f"{hidden}\x02{for_gm(gm)}\x03{for_players(players)}\x04"


def for_gm(text: str) -> str:
    if "\x02" in text:
        text = _REDACTED.sub(_GMS_PART, text)
    return text.replace(GM_ONLY, "")


def for_players(text: str) -> str:
    if GM_ONLY in text:
        return ""
    return _REDACTED.sub(_PLAYERS_PART, text) if "\x02" in text else text
