"""Matching the abilities that a Strike's damage line names to the hits that they follow."""

import re

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields

_OPENS_WITH_A_CRITICAL = re.compile(r"[^.,]{0,100}critical(?:ly)? hit")


def settle_riders(entry: EntryBuilder) -> None:
    """Narrow each rider to the Strikes that list it, and to critical hits if its text says so."""
    for action in entry.actions:
        use = {"use": [slug(action["name"])]}
        listing = [strike for strike in entry.strikes if use in strike.get("success", ())]
        if not listing:
            continue
        for key in ("after_hit", "after_critical_hit"):
            if action.get(key) == ["any"]:
                action[key] = [slug(strike["name"]) for strike in listing]
        is_critical = _OPENS_WITH_A_CRITICAL.match(action.get("summary", ""))
        if "after_critical_hit" in action or (is_critical and "after_hit" not in action):
            for strike in listing:
                _keep_for_critical_hits(strike, use)


def _keep_for_critical_hits(strike: Fields, use: Fields) -> None:
    strike.setdefault("critical_success", strike["success"])
    strike["success"] = [each for each in strike["success"] if each != use]
    if not strike["success"]:
        del strike["success"]
