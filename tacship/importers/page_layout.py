"""Undoing what a printed page does to text: page numbers, and words split at a line's end."""

import re

_RUNNING_HEAD = re.compile(r"^(?:\d{1,3} )?(?:Starfinder )?Tech CORE(?: \d{1,3})?\n", re.I | re.M)
_LONE_NUMBER = re.compile(r"\n(\d{1,3})(?=\n|$)")
_WANTS_NUMBER = re.compile(
    r"(?:\b(?:HP|SP|AC|DC|BT|Points|Hardness|Speed|Range|fortify|healing|regeneration)|[+:(-])$",
    re.I,
)
_UNIT = re.compile(r"\n(?:\(BT|(?:feet|foot|ft|miles?|zones?|rounds?|damage|Hit|Hull|Shield)\b)")
#: The end of a sentence, a bracket, a number or a weapon's damage, which no number continues.
_COMPLETE = re.compile(
    r"(?:[.)\d]|\dd\d[\d+-]*(?:\s(?:persistent\s)?[a-z]+)?(?:\splus\s[A-Z]\w+)?)$"
)
#: Nothing but Hit Points, a distance or a page is as much as this.
_LARGE = 60

_LINE_END_HYPHEN = re.compile(r"-\n(\w+)")
_LAST_WORD = re.compile(r"\w*$")
#: A word that starts or ends with one of these has a hyphen of its own.
_FIRST_HALVES = frozenset(
    re.findall(r"\w+", "off self half one two three four five six ten free low well zero flat")
)
_SECOND_HALVES = frozenset(
    re.findall(
        r"\w+",
        "action actions zone foot feet mile hand handed like based sized shaped level rank range"
        " guard kilter gravity round degree powered proof of",
    )
)
#: These are joined even to a second half, as in "reaction" and "vanguard".
_PREFIXES = frozenset(
    re.findall(r"\w+", "re un dis inter trans ar van safe body sur back under over there here")
)


def without_page_layout(text: str) -> str:
    """Take text whose lines are stripped, and none of them empty."""
    text = _LONE_NUMBER.sub(_unless_page_number, _RUNNING_HEAD.sub("", text))
    return _LINE_END_HYPHEN.sub(_rejoined, text)


def _unless_page_number(number: re.Match[str]) -> str:
    """A statistic's own number can also wrap on to a line by itself."""
    before = number.string[max(number.start() - 60, 0) : number.start()]
    is_large = int(number[1]) >= _LARGE
    if re.search(r"[a-z]-$", before):
        return ""
    if _WANTS_NUMBER.search(before) or _UNIT.match(number.string, number.end()):
        return number[0]
    return "" if is_large or _COMPLETE.search(before) else number[0]


def _rejoined(hyphen: re.Match[str]) -> str:
    last = _LAST_WORD.search(hyphen.string[max(hyphen.start() - 30, 0) : hyphen.start()])
    first, second = last[0] if last else "", hyphen[1]
    # A dash by itself, or as in "a 5- or 10-foot burst".
    if not first or (second in ("or", "and", "to") and not first.isalpha()):
        return hyphen[0]
    is_one_word = (first + second).isalpha() and (second.islower() or (first + second).isupper())
    has_own_hyphen = first.lower() in _FIRST_HALVES or (
        second.lower() in _SECOND_HALVES and first.lower() not in _PREFIXES
    )
    return second if is_one_word and not has_own_hyphen else f"-{second}"
