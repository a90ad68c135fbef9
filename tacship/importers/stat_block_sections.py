"""Splitting a stat block into its statistics, Strikes and abilities, wherever its lines wrap."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from tacship.importers import titles
from tacship.importers.costs import COST, cost_words, with_bracketed_costs
from tacship.importers.titles import After, Hints
from tacship.importers.values import leading_bracket, one_line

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
    "ac": (r"AC|Armor\sClass(?=:|\s\d+[;,])", _NUMBER),
    "fortitude": ("Fort(?:itude)?", r"(?=[+-]?\s?\d)"),
    "reflex": ("Ref(?:lex)?", r"(?=[+-]?\s?\d)"),
    "will": ("Will", r"(?=[+-]?\s?\d)"),
    "hardness": ("Hardness", _NUMBER),
    "hp": (r"HP|Hull\sPoints|Hit\sPoints", _NUMBER),
    "sp": (r"SP|Shield\sPoints", _NUMBER),
    "speed": ("Speed", r"(?=(?:[a-z]{3,6}\s)?\d)"),
    "stealth": ("Stealth", r"(?=DC\s?\d|[+-]?\s?\d)"),
    "stations": (r"Battle\sStations(?!\s(?:within|in|on|are|of|that)\b)", ""),
    "recall": (r"Recall\sKnowledge", ""),
    **{word.lower(): (word, "") for word in _WORD_LABELS},
}
#: How the labels start. Testing for that first makes the search several times quicker.
_STARTS = sorted(
    {form[:3] for label, _ in _LABELS.values() for form in re.findall(r"[A-Z]\w+", label)}
)
_LABEL = re.compile(
    rf"\b(?=[{''.join(sorted({start[0] for start in _STARTS}))}])(?={'|'.join(_STARTS)})(?:"
    + "|".join(
        rf"(?:{label})(?![a-z])\s?:?\s?{follows}(?P<{key}>)"
        for key, (label, follows) in _LABELS.items()
    )
    + ")",
    re.I,
)
#: Sections of prose, which may quote a statistic that is not the block's own.
_SENTENCES = ("ability", "routine", "reset", "special", "description")
_PROSE = (*_SENTENCES, "strike", "area", "spells")
#: The labels that do come after prose.
_AFTER_PROSE = ("speed", "stealth", "disable", "routine", "reset", "special", "items", "stations")
_DEFENCES = ("ac", "hp", "hardness", "immunities", "weaknesses", "resistances")
#: These cannot come before the statistics, where the same word would be part of a description.
_LATE = ("rule", "routine", "reset", "special", "ability", "spells")
#: Lists with capitalised names in them.
_NAME_LISTS = ("items", "languages", "skills", "stations", "disable", "spells", "stealth")
_SAVES_FOLLOW = re.compile(r"[^.]{1,80}?\bFort(?:itude)?:?\s?[+-]?\d", re.I)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]{0,100}+\)){0,200}+\)")

_WEAPON = re.compile(
    rf"\b(?=[mra])(?:(?P<strike>Melee|Ranged)(?:\sStrike)?:?\s?(?:(?P<cost>{COST})\s?"
    r"|(?=[^.;+\[]{1,80}[+-]\s?\d{1,3}\s?(?:[(,;\[]|Damage)|[^.;,\[]{1,60}\s\d{1,2},\s\d+d\d))"
    rf"|(?P<area>Area\sFire|Auto[\s-]{{0,2}}Fire):?\s?(?:(?P<area_cost>{COST})"
    r"|(?=[^.;\[(]{1,60}(?:\([^()]{1,200}\))?,\s(?:Damage\s)?\d+d\d)))",
    re.I,
)
_COSTED = re.compile(COST)
_SPELLS = re.compile(
    r"(?:Spells(?:\s(?:Known|Prepared))?|Rituals),?\s"
    r"(?=\(?\d\sFocus\sPoint|DC\s?[\d,]|attack\s\+?\d|-\s(?:Cantrips|Constant|\d))"
)
_SPELL_KIND = re.compile(r"(?:\b(?!Grab|Knockdown|Push|Improved)[A-Z][a-z]+\s){1,2}$")
_RITUAL_KIND = re.compile(r"\b(?:Arcane|Divine|Occult|Primal)\s$")
#: A shorter text, such as a lone number, cannot hold an ability.
_SHORTEST_GAP = 6
_AC = re.compile(r"\bAC:?\s?\d")
_RULE = re.compile("---")
_JOINS_RIDER = re.compile(r"(?:\b(?:plus|and|or)|,)$")


class StatSection(NamedTuple):
    #: A key of _LABELS, or "strike", "area", "ability", "spells", "rule" for what follows a
    #: horizontal rule, or "traits" for what comes first.
    key: str
    start: int
    end: int
    name: str = ""
    cost: str = ""
    text: str = ""


def split_sections(body: str, hints: Hints, ignored: Iterable[str]) -> list[StatSection]:
    """Split a block. `ignored` has the keys of the labels that its kind does not have."""
    body = with_bracketed_costs(body)
    unwanted = set(ignored)
    kept, begun, searched = [StatSection("traits", 0, 0)], False, 0
    for section in [*_marked_sections(body, hints), StatSection("end", len(body), len(body))]:
        if section.start < kept[-1].end or section.key in unwanted:
            continue
        if begun and section.start - kept[-1].end > _SHORTEST_GAP:
            _add_passives(body, kept, max(searched, kept[-1].end), section.start, hints)
        elif not begun and section.key in _LATE:
            continue
        searched = section.start
        if section.key == "ability":
            section = _trimmed(body, kept, section)
        elif section.key in _LABELS:
            if _is_quoted(body, section, kept[-1]):
                continue
            unwanted.add(section.key)
            begun = begun or bool(_LABELS[section.key][1])
        kept.append(section)
    return [
        _with_text(section, body[section.end : following.start])
        for section, following in pairwise(kept)
    ]


def _with_text(section: StatSection, text: str) -> StatSection:
    if section.key == "traits":
        return section._replace(text=text)
    return section._replace(text=one_line(text).strip(" ,;:["))


def _marked_sections(body: str, hints: Hints) -> list[StatSection]:
    """Find all that a label, a cost or a rule marks. At one place, the first listed here wins."""
    weapons = list(_weapons(body))
    weapon_costs = {weapon.end for weapon in weapons} | {weapon.end - 1 for weapon in weapons}
    found = [*_labels(body), *weapons]
    for match in _COSTED.finditer(body):
        before = body[max(match.start() - 80, 0) : match.start()].rstrip()
        name = titles.title_before_cost(before.rpartition("\n")[2], hints)
        if name and match.end() not in weapon_costs:
            start = body.rfind(name, 0, match.start())
            found.append(StatSection("ability", start, match.end(), name, cost_words(match[0])))
    for match in _SPELLS.finditer(body):
        kinds = _RITUAL_KIND if match[0].startswith("Rituals") else _SPELL_KIND
        kind = kinds.search(body, max(match.start() - 40, 0), match.start())
        start = kind.start() if kind else match.start()
        found.append(StatSection("spells", start, match.end(), one_line(body[start : match.end()])))
    found += [StatSection("rule", *match.span()) for match in _RULE.finditer(body)]
    return sorted(found, key=lambda section: section.start)


def _labels(body: str) -> Iterator[StatSection]:
    lower_case = not re.search(r"\b(?:AC|HP|DC|Perception|Stealth)\b", body)
    # What is in brackets belongs to something else, as in "shield (Hardness 5, HP 20)".
    outside = _BRACKETS.sub(lambda bracket: "(".ljust(len(bracket[0]), "_"), body)
    for match in _LABEL.finditer(outside):
        key = match.lastgroup or ""
        starts_clause = body[max(match.start() - 2, 0) : match.start()].endswith(("\n", "; "))
        marked = match[0][0].isupper() or ":" in match[0] or (lower_case and starts_clause)
        if _LABELS[key][1] or marked:
            yield StatSection(key, *match.span())


def _weapons(body: str) -> Iterator[StatSection]:
    for match in _WEAPON.finditer(body):
        key = "strike" if match["strike"] else "area"
        cost = match["cost"] or match["area_cost"] or ""
        if cost or match[key][0].isupper():
            yield StatSection(key, *match.span(), match[key].lower(), cost_words(cost))


def _is_quoted(body: str, section: StatSection, last: StatSection) -> bool:
    """Whether a label is only quoted, by prose or by an item, and so starts no section."""
    if last.key == "items" and section.key in ("hp", "hardness"):
        return _AC.search(body, section.end, section.end + 1_000) is not None
    if last.key not in _PROSE or section.key in ("routine", "reset"):
        return False
    if section.key == "ac" and _SAVES_FOLLOW.match(body, section.end):
        return False
    before = body[max(section.start - 2, 0) : section.start]
    if section.key in _AFTER_PROSE:
        return not before.endswith(("\n", ". ", ") ", "] "))
    return before != ".\n" and not (section.key in _DEFENCES and before == ". ")


def _trimmed(body: str, kept: list[StatSection], ability: StatSection) -> StatSection:
    """Take off the front of a name what belongs before it: a rider, or an ability with no text."""
    end = ability.start + len(ability.name)
    start = _title_start(body, kept, ability.start, end)
    if kept[-1].key == "spells" and not body[:start].endswith(("\n", ") ")):
        start = titles.after_spell(body, start, end)
    if start >= end:
        return ability._replace(name=one_line(ability.name))
    return ability._replace(start=start, name=one_line(body[start:end]))


def _title_start(body: str, kept: list[StatSection], start: int, end: int) -> int:
    before = body[max(start - 10, kept[-1].end) : start].rstrip()
    if kept[-1].key in ("strike", "area") and _JOINS_RIDER.search(before):
        return titles.after_rider(body, start, end)
    after = titles.bare_title(body, start)
    if start < after < end and (kept[-1].key not in _PROSE or before.endswith(".")):
        kept.append(StatSection("ability", start, after, one_line(body[start:after]), "passive"))
        return after
    return start


def _add_passives(body: str, kept: list[StatSection], start: int, end: int, hints: Hints) -> None:
    """Add the abilities with no cost that start in this span."""
    for run_start, run_end in titles.capitalised_runs(body, start, end):
        at = _title_start(body, kept, run_start, run_end)
        after = "value" if at > run_start else _what_precedes(body, kept[-1], at)
        while after and (name := titles.passive_title(body, at, run_end, after, hints)):
            kept.append(StatSection("ability", at, at + len(name), name, "passive"))
            at += len(name) + 1
            # Only the source's own list can show that a second name follows at once.
            if name not in hints.known or not body.startswith(hints.known, at):
                break


def _what_precedes(body: str, last: StatSection, at: int) -> After | None:
    """Say what comes before some capitalised words, or None if no name could start there."""
    before = " ".join(body[max(last.end, at - 300) : at].split())
    if before.count("(") > before.count(")") or before.endswith((",", " or", " and", " of")):
        return None
    if last.key in _SENTENCES:
        # Straight after an ability's traits comes its own text.
        text = leading_bracket(before)[1].rstrip("[ ")
        if text.endswith((".", ".”", '."', "!")):
            return "sentence"
        may_end = not text or text.endswith((")", "feet")) or text[-1].isdigit()
        return "unsure" if may_end or body[at - 1] == "\n" else None
    if not before and last.key != "rule":
        return None
    return "unsure" if last.key in _NAME_LISTS or before.endswith(";") else "value"
