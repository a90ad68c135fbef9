"""Cutting up an ability whose damage depends on the actions spent, as a troop's attack does."""

import re

from tacship.importers.costs import with_bracketed_costs

_OPENING = re.compile(
    r"The damage depends on the number of (?:\w{1,12} ){0,2}?actions[^.:]{0,20}[.:]"
)
_TIER = re.compile(r"\s?\[((?:one|two|three)-actions?)\] (\d[^\[.]{2,120})\.?")


def by_actions_spent(text: str) -> list[tuple[str, str]]:
    """Return each cost with the text as it is for that cost, or nothing if it has no such list."""
    opening = _OPENING.search(text)
    if opening is None:
        return []
    listed = " ".join(with_bracketed_costs(text[opening.end() :]).split())
    tiers: list[re.Match[str]] = []
    at = 0
    while len(tiers) < 3 and (tier := _TIER.match(listed, at)):
        tiers.append(tier)
        at = tier.end()
    head, rest = text[: opening.start()], listed[at:]
    if len(tiers) < 2 or "[" in rest or _OPENING.search(rest):
        return []
    return [(tier[1], f"{head}It deals {tier[2].strip(' ,;')}.{rest}") for tier in tiers]
