"""Splitting a stat block into its statistics, Strikes and abilities, wherever its lines wrap."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tacship.importers.abilities import CLAUSES, PASSIVE, TITLE
from tacship.importers.values import leading_bracket, one_line

#: What websites and PDF readers make of the action icons. The longest come first.
_ICONS = {
    "three-actions": r"Three\sActions|◆◆◆|\u0302\u02ec",
    "two-actions": r"Two\sActions|◆◆|\u029a\u0296",
    "one-action": r"(?:Single|One)\sAction|◆|\u0230\u0275",
    "free-action": r"Free\sAction|◇|\u0232\u02d3",
    "reaction": r"Reaction(?!s)|[⟲↺⤾]|\u01fa\u0213",
}
_BRACKETED = {cost: cost.replace("-", r"[\s-]{0,2}") for cost in _ICONS}
_ICON_PATTERNS = {
    cost: re.compile(rf"(?:(?:(?i:\[{_BRACKETED[cost]}\])|{icon}) ?){{1,3}}")
    for cost, icon in _ICONS.items()
}
#: Phrases that are an action cost and never prose, whatever their letter case.
_SURE_COST = re.compile(
    r"\b(?:(?:melee|ranged|fire)\s(?:single|one|two|three)\sactions?"
    r"|(?:reaction|free\saction)(?=\strigger))",
    re.I,
)
_ICON = rf"\[(?:{'|'.join(_ICONS)})\]"
_COST = rf"{_ICON}(?:\s(?:to|or)\s{_ICON})?"

_NUMBER, _MODIFIER = r"(?=\d)", r"(?=[+-]\s?\d)"
_WORD_LABELS = (
    *("Source", "Complexity", "Languages", "Skills", "Items", "Description", "Disable"),
    *("Immunities", "Weaknesses", "Resistances", "Routine", "Reset", "Special"),
)
#: Each label's pattern, and what must follow it. If nothing must, the label must be capitalised.
_LABELS = {
    "perception": ("Perception", _MODIFIER),
    "sensor_range": (r"Sensor\sRange", _NUMBER),
    "attributes": ("Str(?:ength)?", _MODIFIER),
    "ac": ("AC", _NUMBER),
    "fortitude": ("Fort(?:itude)?", r"(?=[+-]?\d)"),
    "reflex": ("Ref(?:lex)?", r"(?=[+-]?\d)"),
    "will": ("Will", r"(?=[+-]?\d)"),
    "hardness": ("Hardness", _NUMBER),
    "hp": (r"HP|Hull\sPoints|Hit\sPoints", _NUMBER),
    "sp": (r"SP|Shield\sPoints", _NUMBER),
    "speed": ("Speed", r"(?=(?:[a-z]{3,6}\s)?\d)"),
    "stealth": ("Stealth", r"(?=DC\s?\d|[+-]\s?\d)"),
    "stations": (r"Battle\sStations(?!\s(?:within|in|on|are|of|that)\b)", ""),
    "recall": (r"Recall\sKnowledge", ""),
    **{word.lower(): (word, "") for word in _WORD_LABELS},
}
_LABEL = re.compile(
    "|".join(
        rf"(?P<{key}>\b(?:{label})(?![a-z])\s?:?\s?{follows})"
        for key, (label, follows) in _LABELS.items()
    ),
    re.I,
)
_HAZARD_LABELS = ("stealth", "disable", "routine", "reset", "complexity", "description")
_CREATURE_LABELS = ("perception", "speed", "skills", "languages", "items", "stations")
#: Sections of prose, which may quote a statistic that is not the block's own.
_PROSE = ("ability", "strike", "area", "routine", "reset", "special", "description")
#: The labels that do come after prose.
_AFTER_PROSE = ("speed", "stealth", "disable", "routine", "reset", "special", "items", "stations")
_SAVES_FOLLOW = re.compile(r"[^.]{1,80}?\bFort", re.I)

_STRIKE = re.compile(
    rf"\b(?P<kind>Melee|Ranged):?\s?(?P<cost>{_COST})?\s?"
    r"(?=[^.;+\[]{1,80}[+-]\s?\d{1,3}\s?(?:[(,\[]|Damage))",
    re.I,
)
_AREA = re.compile(rf"\b(?P<kind>Area\sFire|Auto[\s-]{{0,2}}Fire):?\s?(?P<cost>{_COST})", re.I)
_COSTED = re.compile(_COST)
_NAME_WORD = re.compile(rf"(?!(?:{CLAUSES})$)[A-Z][\w’'!-]*")
_LINKING_WORDS = ("of", "the", "to", "and", "from", "a", "in", "on", "for", "with")
#: At the start of a line, less is needed to tell a passive's title.
_PASSIVE_LINE = re.compile(rf"(?<=\n)({TITLE})(?:\s(?=\(|\d|[A-Z][a-z]*\s[a-z])|$)")


class StatSection(NamedTuple):
    #: A key of _LABELS, or "strike", "area", "ability", or "traits" for what comes first.
    key: str
    start: int
    end: int
    name: str = ""
    cost: str = ""
    text: str = ""


def split_sections(body: str, *, hazard: bool) -> list[StatSection]:
    body = _with_bracketed_costs(body)
    unwanted = set(_CREATURE_LABELS if hazard else _HAZARD_LABELS)
    kept, begun = [StatSection("traits", 0, 0)], False
    labels = list(_labels(body))
    # At the same place, a label beats a Strike, and a Strike beats an ability.
    found = [*labels, *_weapons(body), *_abilities(body, labels)]
    for section in sorted(found, key=lambda section: section.start):
        last = kept[-1]
        if section.start < last.end or section.key in unwanted:
            continue
        if section.key == "ability" and not (begun and _can_start_ability(body, section, last)):
            continue
        if section.key in _LABELS:
            if last.key in _PROSE and not _ends_prose(body, section):
                continue
            unwanted.add(section.key)
            begun = begun or bool(_LABELS[section.key][1])
        kept.append(section)
    ends = [section.start for section in kept[1:]] + [len(body)]
    return [
        section._replace(text=one_line(body[section.end : end]).strip(" ,;:"))
        for section, end in zip(kept, ends, strict=True)
    ]


def _with_bracketed_costs(body: str) -> str:
    body = _SURE_COST.sub(lambda words: words[0].title(), body)
    for cost, pattern in _ICON_PATTERNS.items():
        body = pattern.sub(f" [{cost}] ", body)
    return re.sub(r" ?\n ?", "\n", re.sub(" +", " ", body))


def _labels(body: str) -> Iterator[StatSection]:
    lower_case = not re.search(r"\b(?:AC|HP|DC|Perception|Stealth)\b", body)
    for match in _LABEL.finditer(body):
        key = match.lastgroup or ""
        starts_clause = body[max(match.start() - 2, 0) : match.start()].endswith(("\n", "; "))
        marked = match[0][0].isupper() or ":" in match[0] or (lower_case and starts_clause)
        if _LABELS[key][1] or marked:
            yield StatSection(key, *match.span())


def _weapons(body: str) -> Iterator[StatSection]:
    for key, pattern in (("strike", _STRIKE), ("area", _AREA)):
        for match in pattern.finditer(body):
            if match["cost"] or match["kind"][0].isupper():
                yield StatSection(
                    key, *match.span(), match["kind"].lower(), _cost(match["cost"] or "")
                )


def _abilities(body: str, labels: list[StatSection]) -> Iterator[StatSection]:
    for match in _COSTED.finditer(body):
        before = body[max(match.start() - 80, 0) : match.start()].rstrip()
        if name := _title_ending(before.rpartition("\n")[2]):
            start = body.rfind(name, 0, match.start())
            yield StatSection("ability", start, match.end(), one_line(name), _cost(match[0]))
    # "Casing Hardness 6" is a part's statistic, though it looks like "Fast Healing 6".
    numbers = {label.start for label in labels if _LABELS[label.key][1]}
    for pattern in (PASSIVE, _PASSIVE_LINE):
        for match in pattern.finditer(body):
            if numbers.isdisjoint(range(*match.span())):
                yield StatSection("ability", *match.span(), match[1], "passive")


def _cost(icons: str) -> str:
    return one_line(icons).replace("[", "").replace("]", "")


def _title_ending(line: str) -> str:
    """The capitalised words that a line ends with, or all of a short line in lower case."""
    words, size = line.split(" "), 0
    for count, word in enumerate(reversed(words), 1):
        if _NAME_WORD.fullmatch(word):
            size = count
        elif not size or word not in _LINKING_WORDS:
            break
    if size:
        return " ".join(words[-size:])
    return line if len(words) <= 4 and re.fullmatch(r"[a-z’' -]+", line) else ""


def _can_start_ability(body: str, section: StatSection, last: StatSection) -> bool:
    """Whether a title starts an ability. One with no cost may be mid-sentence, or a value."""
    if section.cost != "passive":
        return True
    before = body[last.end : section.start].strip()
    if last.key in ("ability", "routine", "reset", "special", "description"):
        # Straight after an ability's traits comes its own text.
        return leading_bracket(before)[1].endswith((".", ")"))
    is_open = before.count("(") > before.count(")") or before.endswith((",", " or"))
    is_check = last.key == "disable" and re.search(r"DC ?\d+$", before[-10:])
    return bool(before) and not is_open and not is_check


def _ends_prose(body: str, section: StatSection) -> bool:
    """Whether a label inside prose starts a new section, and is not merely quoted."""
    if section.key == "ac" and _SAVES_FOLLOW.match(body, section.end):
        return True
    before = body[max(section.start - 2, 0) : section.start]
    if section.key in _AFTER_PROSE:
        return before.endswith(("\n", ". ", ") ")) or section.key in ("routine", "reset")
    return before == ".\n"
