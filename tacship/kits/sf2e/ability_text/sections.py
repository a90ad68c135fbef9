"""The layout of an ability's text: its opening cost and traits, its labels and its sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tacship.kits.sf2e.ability_text import values, vocabulary
from tacship.kits.sf2e.ability_text.findings import Findings, NotUnderstood
from tacship.kits.sf2e.ability_text.reading import Span

_LABELS = (
    r"Frequency|Trigger|Requirements?|Effect|Special|Critical Success|Critical Failure|Success"
    r"|Failure|Saving Throw|Onset|Maximum Duration|Stage \d"
)
_TYPED_LABELS = (
    r"frequency|trigger|requirements?|requires|effect"
    r"|(?:critical |crit )?(?:success|failure|fail|hit)|crit|miss"
)
#: A book's label has a capital, and one that is typed has a colon. Testing for that is quick.
_LABEL = re.compile(
    r"(?<![^\s(\[,;.])(?=[A-Z]|[A-Za-z ]{3,30}+:)"
    rf"(?:(?i:(?:on an? |on )?({_TYPED_LABELS})):|({_LABELS})\b:?(?! is\b))",
    re.ASCII,
)
_SAME_LABELS = {
    "requirement": "requirements", "requires": "requirements", "fail": "failure", "miss": "failure",
    "hit": "success", "crit": "critical success", "critical hit": "critical success",
    "critical fail": "critical failure",
}  # fmt: skip
_SENTENCE_END = re.compile(r"[.!?](?<!\b(?:vs|ft|pg).)(?!(?<=!) for )(?:\s|$)")
_ACTIONS = r"(?:one|two|three|single|[123])[ -]actions?"
_COST = re.compile(
    rf"[\[(]?(?P<least>{_ACTIONS}|reaction|free[ -]action|passive)[\])]?"
    rf"(?: (?:to|or) \[?(?P<most>{_ACTIONS})\]?)?(?:[,;:.] ?| |$)"
)
_TRAITS = re.compile(r"\(([a-z][a-z -]{0,30}|[^()]{1,200})\)[,;.]? ?")
_TRAIT = re.compile(r"[a-z][a-z-]{1,24}(?: [a-z\d]{1,12})?")
_AURA = re.compile(
    rf"(?:aura )?{vocabulary.DISTANCE}(?: emanation| aura| radius)?(?:[.,;:] ?|$| (?=an? |the ))"
)
_OPENING_DC = re.compile(
    rf"(?P<stated>\(?dc (?P<dc>\d{{1,2}})(?: {vocabulary.SAVE})?\)?"
    r"(?: \((?:see )?page \d{1,3}\))?)"
    r"(?:[.;] |(?<=\)) | (?=frequency|trigger|requirement))"
)
_BARE_SAVE = re.compile(rf"\ban? (?:basic )?{vocabulary.SAVE} sav")
_PLACE = re.compile(
    rf"(?:(?P<kind>range increment|range|aura) )?{vocabulary.DISTANCE}"
    r"(?: (?P<shape>burst|cone|line|emanation))?"
)


class Section(NamedTuple):
    #: In lower case, and "effect" for text with no label.
    label: str
    start: int
    end: int


def read_opening(findings: Findings, plain: str) -> int:
    """Read the cost, traits and aura's size that the text opens with. Return where they end."""
    at = 0
    if cost := _COST.match(plain):
        findings.keys["cost"] = _cost(cost["least"])
        if cost["most"] and isinstance(findings.keys["cost"], int):
            findings.keys["max_cost"] = _cost(cost["most"])
        at = cost.end()
    if (traits := _TRAITS.match(plain, at)) and _read_traits(findings, traits[1]):
        at = traits.end()
    is_aura = "aura" in findings.keys.get("traits", ()) or findings.is_passive
    if (aura := _AURA.match(plain, at)) and (is_aura or "aura" in aura[0]):
        try:
            findings.place["aura"] = values.distance(aura.groupdict(""), findings)
        except NotUnderstood:
            return at
        at = aura.end()
    return at


def opening_dc(plain: str, at: int) -> re.Match[str] | None:
    """Match a DC that stands by itself at the head, and is for a save that is named later."""
    found = _OPENING_DC.match(plain, at)
    return found if found and _BARE_SAVE.search(plain, found.end()) else None


def _cost(words: str) -> int | str:
    first = re.split("[ -]", words)[0]
    if first in ("reaction", "free", "passive"):
        return first
    return 1 if first == "single" else values.count(first)


def _read_traits(findings: Findings, listed: str) -> bool:
    """Read "(1-zone burst, range 2 zones, tech)". Say whether that is what the brackets hold."""
    items = [item.strip() for item in listed.split(",")]
    places = {item: _PLACE.fullmatch(item) for item in items}
    if not all(places[item] or _TRAIT.fullmatch(item) for item in items):
        return False
    if any(item.startswith(("page ", "see ", "dc ")) for item in items):
        return False
    for item, place in places.items():
        if place is None:
            findings.add_trait(item)
        elif place["shape"]:
            findings.place["area"] = (place["shape"], int(place["size"]))
        else:
            key = {"range": "range", "range increment": "increment"}.get(place["kind"], "aura")
            findings.place[key] = int(place["size"])
            if place["kind"] == "aura":
                findings.add_trait("aura")
    return True


def sections(text: str, start: int, end: int) -> Iterator[Section]:
    label = "effect"
    for match in _LABEL.finditer(text, start, end):
        yield Section(label, start, match.start())
        label = (match[1] or match[2]).lower().replace("crit ", "critical ")
        label, start = _SAME_LABELS.get(label, label), match.end()
    yield Section(label, start, end)


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for match in _SENTENCE_END.finditer(text, start, end):
        yield Span(start, match.start())
        start = match.end()
    yield Span(start, end)


def trimmed(text: str, start: int, end: int) -> Span:
    words = text[start:end]
    start += len(words) - len(words.lstrip(" ,;:."))
    return Span(start, start + len(words.strip(" ,;:.")))
