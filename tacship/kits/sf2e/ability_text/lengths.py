"""Keeping the words in an action's keys within what a file may hold."""

from typing import Any

from tacship.core import limits
from tacship.kits.sf2e.ability_text.findings import Findings
from tacship.kits.sf2e.ability_text.reading import Keys

_MOST = {
    **dict.fromkeys(("trigger_if", "if", "unless", "note", "onset"), limits.LINE),
    **dict.fromkeys(("condition", "traits", "only"), limits.NAME),
}


def within_limits(findings: Findings, keys: Keys) -> Keys:
    """Return the keys with any words that are too long cut short, and flag that."""
    return {key: _cut(findings, key, value) for key, value in keys.items()}


def _cut(findings: Findings, key: str, value: Any) -> Any:
    if isinstance(value, dict):
        return within_limits(findings, value)
    if isinstance(value, list):
        return [_cut(findings, key, each) for each in value]
    if isinstance(value, str) and key in _MOST and len(value) > _MOST[key]:
        findings.doubt(f"part of it is cut short, since the limit is {_MOST[key]:,} characters")
        return value[: _MOST[key]]
    return value
