"""What a Disable line says of its checks: which disable the hazard, and with how many successes."""

import re
from typing import NamedTuple

from tacship.importers.entry import EntryBuilder, Fields

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?P<count>{'|'.join(_NUMBERS)}|[2-9])"
_SUCCESSES = re.compile(
    rf"(?<!up to )(?<!maximum of )\b(?:{_COUNT} (?:(?:total|such|separate|consecutive) )?"
    r"(?:successes|(?:successful (?:\w{1,20} ){0,3})?checks|times)|twice)\b",
    re.I | re.A,
)
_ANY_CHECK = re.compile(r"\b(?:total|combination|either|any of|these)\b", re.I)
_ONE_WAY = re.compile(r"\bthis (?:way|method|manner|check)\b", re.I)
_LOSES_ACTION = re.compile(r"(?:removes?|loses?|reduces?)\b[^.]{0,40}\bactions?\b", re.I)
_ONLY_AVOIDS = re.compile(r"(?:n[’']t| not|neither\b[^.]{0,20}) (?:\w{1,20} )?disable", re.I)
_EVERY_CHECK = re.compile(r"\b(?:these|checks|neither|none)\b", re.I)
_OTHER_PURPOSE = re.compile(
    r"\b(?:forc|pr[yi]|wrench|break|open|unlock)\w{0,3} (?:open |down )?(?:an?|the|one) "
    r"(?:\w{1,20} )?(?:door|hatch|exit|airlock)s?\b(?! (?:shut|closed))"
    r"|^\W{0,3}(?:to )?(?:escape|notice|spot|identif|recogni[sz]e|recall k|treat|learn"
    r"|reveal|locate|retrieve|rescue|sneak|slip past|hold\w? (?:an?|the) (?:door|hatch)"
    r"|climb\w? out|swim\w? out|break\w? free)"
    r"|\b(?:free|pull|drag)s? (?:an?|the|one) (?:\w{1,20} )?(?:creature|victim|ally)\b"
    r"|^\W{0,3}(?:to )?(?:(?:reduce|lower)s? [^.;]{0,30}\b(?:DC|damage)"
    r"|(?:grant|gain|give)s? a \+)",
    re.I,
)
_OTHER_LEAD = re.compile(r"\b(?:escape|force open|notice|identify|break free|climb out)", re.I)
_LEADING_COUNT = re.compile(rf"\b{_COUNT} (?:successful |separate )?$", re.I | re.A)
_ENDS_IT = re.compile(r"\b(?:disabl|deactivat|shut|stop|disarm|safely|without setting)", re.I)
_THEN = re.compile(r"\b(?:then|followed by|after which)(?: an?)? $", re.I)
_DOUBTS = {
    r"[.;] (?:[Oo]nce|[Aa]fter) .{1,80}$": "may be only a first step",
    r"\bonly (?:that|one|the|protects|delays|slows)\b": "may do less than disable it",
    r"\band(?: an?)? $": "may be needed together with the next check",
    r"\bfor (?:\w{1,5} )(?:round|minute)s?\b|\btemporarily\b": "works only for a time",
    r"\b(?:up to|maximum of) \w{1,5} times\b": "can be made only so often, and may do less",
    r"\b(?:once|after|only (?:if|while|when)) (?:the|it|its|all|both)\b": "has a condition",
}
#: These name the parts that are disabled one by one.
_PART = r"(?P<part>[a-z-]{3,20}?)s?\b"
_PARTS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:each|one) of (?:the |its )?(?:[\w-]{{1,20}}[’']s )?(?:{_COUNT} )?"
        r"(?!actions|checks|successes|skills)(?:[a-z-]{3,20}(?<!s) )?(?P<part>[a-z-]{3,20})s\b",
        rf"\b(?:all (?:of )?(?:the |its )?(?:{_COUNT} )?|both |each )(?:[a-z-]{{3,20}} )??{_PART}"
        r" (?:must be|needs? to be|ha(?:s|ve) to be|is|are) (?:\w{1,20} )?"
        r"(?:disabled|destroyed|deactivated|shut)",
        rf"\b{_COUNT} (?:of (?:the|its) \w{{1,5}} )?(?:[a-z-]{{3,20}} )??{_PART} must be \w",
        r"\b(?:each|every|per) (?:(?:disabled|destroyed) (?:or \w{1,12} )?"
        rf"|(?=[a-z-]{{3,20}} (?:that is |that has been |that[’']s )?(?:disabled|destroyed)))"
        rf"{_PART}",
        rf"\b(?:(?:once|success|successes|check) (?:per|for each|on each)|to \w{{2,12}} each)"
        rf" {_PART}",
    )
]
_SINGLE = re.compile(r"\b(?:one|each|an?) (?=(?P<part>[a-z-]{3,20})\b)")
_SEVERAL = re.compile(rf"\b{_COUNT} (?=(?P<words>(?:[\w-]{{1,20}} ?){{1,3}}+))", re.I | re.A)
_NOT_PARTS = (
    *("action", "check", "succes", "success", "round", "turn", "time", "minute", "creature"),
    *("target", "starship", "zone", "that"),
)


class Method(NamedTuple):
    """The checks that are listed under one DC."""

    ways: list[Fields]
    #: The words before them in their clause, as in "a creature can Escape with a ".
    lead: str
    #: Their own words, as in "DC 17 Crafting (trained)".
    checks: str
    #: What follows, up to the next method or to what is said of them all: " to cut it, or ".
    purpose: str

    @property
    def label(self) -> str:
        return f"DC {self.ways[0]['dc']} {self.ways[0]['skill'].title()}"


def disabling_only(entry: EntryBuilder, methods: list[Method]) -> list[Method]:
    """Leave out the checks that do something else, and flag those that may."""
    kept = []
    for method in methods:
        purpose = method.purpose
        if _THEN.search(purpose[-20:]):
            entry.flag(f"Disable: {method.label} must come first, and is left to you")
        elif methods[1:] and _does_something_else(method):
            entry.flag(f"Disable: {method.label} seems to do something else, and is left to you")
        else:
            kept.append(method)
            for pattern, doubt in _DOUBTS.items():
                if re.search(pattern, purpose):
                    entry.flag(f"Disable: {method.label} {doubt}, but is played as any other way")
    return kept or methods


def _does_something_else(method: Method) -> bool:
    is_other = _OTHER_PURPOSE.search(method.purpose) or _OTHER_LEAD.search(method.lead)
    return bool(is_other) and not _ENDS_IT.search(method.purpose)


def set_avoiding(methods: list[Method], shared: str) -> None:
    """Mark the checks that only keep the party safe. `shared` is what is said of them all."""
    for method in methods:
        own = f"{method.checks} {method.purpose}"
        if _ONLY_AVOIDS.search(own):
            _set(methods if _EVERY_CHECK.search(method.purpose) else [method], "avoids", True)
    if _ONLY_AVOIDS.search(shared):
        _set(_meant(methods, shared), "avoids", True)


def set_successes(
    entry: EntryBuilder, methods: list[Method], shared: str, routine: str, actions: int | None
) -> None:
    """Set the successes that each way needs. `actions` are those of its routine."""
    for clause in re.split(r"[.;] ", shared):
        if count := _successes(clause):
            _set(_meant(methods, clause), "successes", count)
    for method in methods:
        if leading := _LEADING_COUNT.search(method.lead):
            _set([method], "successes", _number(leading["count"]))
        elif count := _successes(f"{method.checks} {method.purpose}"):
            _set_own_count(entry, methods, method, count)
    said = " ".join([*(method.purpose for method in methods), shared])
    ways = [way for method in methods for way in method.ways]
    everything = f"{said} {routine} {' '.join(entry.notes)}"
    if parts := _parts(f"{said} {routine}") or _one_of_several(said, everything):
        _count_parts(entry, methods, parts, everything)
    elif not any("successes" in way for way in ways):
        _count_lost_actions(entry, methods, f"{said}. {routine}", actions or 0)
    counts = {way.get("successes") for way in ways}
    if len(counts) == 1 and (needed := counts.pop()):
        entry.fields["successes"] = needed
        for way in ways:
            del way["successes"]


def _set_own_count(entry: EntryBuilder, methods: list[Method], method: Method, count: int) -> None:
    """Apply a count that stands among the words of one method."""
    is_own = _ONE_WAY.search(method.purpose) or _successes(method.checks)
    others = [each for each in methods if each.purpose != method.purpose]
    has_rival = any(_successes(f"{each.checks} {each.purpose}") for each in others)
    if is_own or has_rival:
        _set([method], "successes", count)
    elif _ANY_CHECK.search(method.purpose):
        _set(methods, "successes", count)
    elif method is methods[-1] and others and "success" in method.purpose:
        _set(methods, "successes", count)
        entry.flag(f"Disable: every way takes {count} successes, though only the last may")
    else:
        _set([method], "successes", count)
        if others and not _successes(re.split(r"[.;] ", method.purpose)[0]):
            entry.flag(f"Disable: only {method.label} takes {count} successes, though all may")


def _parts(text: str) -> re.Match[str] | None:
    found = (each for pattern in _PARTS for each in pattern.finditer(text))
    return next((each for each in found if each["part"].lower() not in _NOT_PARTS), None)


def _one_of_several(said: str, text: str) -> re.Match[str] | None:
    """Find "to jam a turret", where the hazard is said to have four."""
    several = {word for found in _SEVERAL.finditer(text) for word in found["words"].split()}
    singles = (each for each in _SINGLE.finditer(said) if each["part"] not in _NOT_PARTS)
    return next((each for each in singles if f"{each['part']}s" in several), None)


def _count_parts(
    entry: EntryBuilder, methods: list[Method], parts: re.Match[str], text: str
) -> None:
    """Ask a success for each part, of the ways that work on one part at a time."""
    part = parts["part"].lower()
    counted = re.search(rf"\b{_COUNT} (?:[\w-]{{1,20}} ){{0,2}}{part}s\b", text, re.I | re.A)
    if parts.groupdict().get("count"):
        counted = parts
    count = _number(counted["count"]) if counted else 2 * parts[0].lower().startswith("both")
    one = re.compile(rf"\b(?:an?|one|each|per|every) (?:[\w’'-]{{1,20}} ){{0,5}}{part}", re.I)
    singly = [method for method in methods if one.search(f"{method.checks} {method.purpose}")]
    if not count or any("successes" in way for each in singly or methods for way in each.ways):
        entry.flag(f"Disable: it is disabled {part} by {part}, which the rules do not count")
        return
    _set(singly or methods, "successes", count)
    entry.flag(
        f"Disable: {count} {part}s are played as {count} successes. Until then, leave out"
        " what it has lost"
    )


def _count_lost_actions(
    entry: EntryBuilder, methods: list[Method], text: str, actions: int
) -> None:
    sentences = (each for each in text.split(". ") if re.search(r"(?i)success|disabl", each))
    if actions > 1 and any(map(_LOSES_ACTION.search, sentences)):
        _set(methods, "successes", actions)
        entry.remarks.append(
            f"It takes {actions} successes, one for each action of its routine."
            " Until then, the GM leaves out the actions that it has lost"
        )


def _meant(methods: list[Method], clause: str) -> list[Method]:
    """Return those that a clause after the last method is about."""
    if _ONE_WAY.search(clause):
        return methods[-1:]
    named = [
        method._replace(ways=ways)
        for method in methods
        if (ways := [way for way in method.ways if way["skill"] in clause.lower()])
    ]
    return named or methods


def _set(methods: list[Method], key: str, value: int) -> None:
    for method in methods:
        for way in method.ways:
            way[key] = value


def _successes(text: str) -> int | None:
    found = _SUCCESSES.search(text)
    return _number(found["count"] or "two") if found else None


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.index(word.lower()) + 2
