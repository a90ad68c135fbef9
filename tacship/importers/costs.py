"""Reading action costs, however a website or a PDF reader spells their icons."""

import re

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields

_COSTS: dict[str, int | str] = {
    "one-action": 1, "two-actions": 2, "three-actions": 3, "1": 1, "2": 2, "3": 3,
    "reaction": "reaction", "free-action": "free", "free": "free", "passive": "passive",
}  # fmt: skip
#: The longest come first.
_ICONS = {
    "three-actions": r"(?i:\[(?:three|3)[\s-]{0,2}actions\])|Three\sActions|◆◆◆|⬽|\u0302\u02ec",
    "two-actions": r"(?i:\[(?:two|2)[\s-]{0,2}actions\])|Two\sActions|◆◆|⬺|\u029a\u0296",
    "one-action": r"(?i:\[(?:one|1)[\s-]{0,2}action\])|(?:Single|One)\sAction|[◆⬻]|\u0230\u0275",
    "free-action": r"(?i:\[free[\s-]{0,2}action\])|Free\sAction|[◇⭓]|\u0232\u02d3",
    "reaction": r"(?i:\[reaction\])|Reaction(?!s)|[⟲↺⤾⬲]|\u01fa\u0213",
}
#: A web page prints an icon's name up to three times.
_ICON = re.compile(
    r"(?=[\[TSOFR◆◇⬽⬺⬻⭓⬲⟲↺⤾\u0302\u029a\u0230\u0232\u01fa])(?:"
    + "|".join(rf"((?:(?:{icon}) ?){{1,3}})" for icon in _ICONS.values())
    + ")"
)
#: Phrases that are an action cost and never prose, whatever their letter case.
_SURE_COST = re.compile(
    r"\b(?=[mrf])(?:(?:melee|ranged|fire)\s(?:single|one|two|three)\sactions?"
    r"|(?:reaction|free\saction)(?=\strigger))",
    re.I,
)
_BRACKETED = rf"\[(?:{'|'.join(_ICONS)})\]"
#: A cost, or a range of them, in text that has been through `with_bracketed_costs`.
COST = rf"{_BRACKETED}(?:\s(?:to|or)\s{_BRACKETED})?"


def with_bracketed_costs(text: str) -> str:
    """Spell each icon as in "[two-actions]", with single spaces around it."""
    text = _SURE_COST.sub(lambda words: words[0].title(), text)
    names = list(_ICONS)
    text = _ICON.sub(lambda icon: f" [{names[(icon.lastindex or 1) - 1]}] ", text)
    return "\n".join(" ".join(line.split()) for line in text.split("\n"))


def cost_words(bracketed: str) -> str:
    return " ".join(bracketed.replace("[", "").replace("]", "").lower().split())


def read_cost(entry: EntryBuilder, name: str, text: str) -> Fields:
    """Read "two-actions", or "one-action to three-actions"."""
    costs = [_COSTS.get(slug(word)) for word in re.split(r" (?:to|or) ", text.lower())]
    least, most = costs[0], costs[-1]
    if least is None:
        entry.missing.append(f"{name}: cost (it is given 1 action)")
        return {}
    if isinstance(least, int) and isinstance(most, int) and most > least:
        return {"cost": least, "max_cost": most}
    return {"cost": least}
