"""A starship, creature or hazard stat block, from a book or from Archives of Nethys."""

import re

from tacship.core.errors import Refusal
from tacship.importers.abilities import add_ability, read_cost
from tacship.importers.blocks import Block
from tacship.importers.damage import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.hazards import finish_hazard
from tacship.importers.sections import Section, cut
from tacship.importers.ships import Station, finish_ship
from tacship.importers.values import LONGEST_TEXT, Node, bounded, leading_bracket, split_list
from tacship.importers.weapons import add_area_weapon, add_strike

_DEFENCES = ("hp", "ac", "fortitude", "reflex", "will")
_EXPECTED = {
    "enemies": (*_DEFENCES, "perception", "speed", "sensor_range"),
    "creatures": (*_DEFENCES, "perception", "speed"),
    "hazards": (),
}
_NUMBERS = (*_EXPECTED["enemies"], "sp", "hardness")
_LABELS = {"hp": "HP", "sp": "SP", "ac": "AC", "sensor_range": "Sensors", "perception": "Senses"}
_LEADING_NUMBER = re.compile(
    r"([+-]? ?\d+(?:(?:,\d{3}\b)+|[.,]\d+)?)(?: ?(?:zones?|feet|foot|ft)\b)?(.*)", re.I
)
#: The number that is printed in brackets after another.
_BRACKETED = {"hp": ("broken_threshold", "BT"), "sp": ("fortify", "fortify")}
_SHIP = re.compile(r"Sensor\sRange:?\s?\d|^Battle\sStations|Speed:?\s?\d+\szone", re.I | re.M)
_HAZARD = re.compile(r"Stealth:?\sDC|\bDisable\b|Complexity", re.I)
_SKILL = re.compile(r"([a-z][a-z ’'-]{0,40}?):? ?([+-] ?\d+)[ ,;]*(\([^()]*\))?", re.I)
_STRIKE = re.compile(r"(.{1,80}?) ?([+-] ?\d{1,3})\b ?(?:\[[^\[\]]{0,20}\])?[ ,]*(.*)")
_MOST_TRAITS = 15


def read_block(block: Block) -> EntryBuilder:
    if len(block.body) > LONGEST_TEXT:
        raise Refusal(f"the limit for a stat block is {LONGEST_TEXT:,} characters")
    if re.search(r"\b[EK]AC:?\s?\d", block.body):
        raise Refusal("it is a first-edition stat block, whose numbers do not fit these rules")
    draft = EntryBuilder(_table(block), block.name)
    draft.set_number("level", Node(block.level))
    sections = cut(block.body, hazard=draft.table == "hazards")
    bounded([section.key for section in sections])
    texts = {section.key: section.text for section in sections}
    _set_traits(draft, texts["traits"])
    _set_statistics(draft, texts)
    _add_actions(draft, sections)
    if draft.table == "enemies":
        finish_ship(draft, [_station(text) for text in _stations(texts.get("stations", ""))])
    elif draft.table == "hazards":
        _finish_hazard(draft, texts)
    for key in ("items", "reset", "special", "source"):
        draft.note(key.capitalize(), texts.get(key, ""))
    return draft


def read_nethys_record(record: Node) -> EntryBuilder:
    """A search record's text has the whole stat block except its heading and traits."""
    text = record["text"].text
    source = re.search(r"\bSource\b", text, re.I)
    traits = ", ".join(record["trait"].words)
    body = f"{traits}\n{text[source.start() if source else 0 :]}".replace("---", "\n")
    kind = record["category"].word
    return read_block(Block(record["name"].text, kind, record["level"].text, body))


def _table(block: Block) -> str:
    """Archives of Nethys heads a starship "Creature"."""
    is_hazard = _HAZARD.search(block.body) and not re.search(r"\bSpeed:?\s?\d", block.body, re.I)
    if block.kind == "hazard" or (not block.kind and is_hazard):
        return "hazards"
    return "enemies" if block.kind == "starship" or _SHIP.search(block.body) else "creatures"


def _set_traits(draft: EntryBuilder, text: str) -> None:
    # A web page's traits run together when they are copied.
    words = re.findall(r"[\w’'-]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    if len(words) <= _MOST_TRAITS and "." not in text:
        draft.add_traits(words)
    else:
        draft.missing.append("traits")
        draft.note("", text)


def _set_statistics(draft: EntryBuilder, texts: dict[str, str]) -> None:
    for key in _NUMBERS:
        text = texts.get(key, "")
        match = _LEADING_NUMBER.match(text)
        number, rest = match.groups() if match else ("", text)
        draft.set_number(key, Node(number), expected=key in _EXPECTED[draft.table])
        if key in _BRACKETED:
            other, label = _BRACKETED[key]
            if found := re.search(rf"\(?\b{label}:? ?(\d+)\)?", rest, re.I):
                draft.set_number(other, Node(found[1]))
                rest = rest.replace(found[0], "")
        label = _LABELS.get(key, key.capitalize())
        # In "Fort +1 Trapdoor Hardness 3", the word left over names a part.
        if draft.table != "hazards" or not re.fullmatch(r"[ ,;]*[A-Za-z ]*", rest) or key == "hp":
            draft.note_unapplied(label, rest)
    for skill, modifier, aside in _SKILL.findall(texts.get("skills", "")):
        draft.set_skill(skill.lower(), Node(modifier))
        draft.note_unapplied(skill, aside)
    if draft.table != "hazards" and "skills" not in draft.fields:
        draft.missing.append("skills")
    for key in DEFENCES:
        set_defence(draft, key, texts.get(key, ""))
    attributes = r"(?:^|\b(?:Dex|Con|Int|Wis|Cha)[a-z]*:? ?)[+-] ?\d+[ ,;]*"
    draft.note_unapplied("Other", re.sub(attributes, "", texts.get("attributes", ""), flags=re.I))


def _add_actions(draft: EntryBuilder, sections: list[Section]) -> None:
    # A web page may print a weapon twice.
    once = {(s.key, s.name, s.text): s for s in sections}.values()
    for section in sorted(once, key=lambda section: section.key != "strike"):
        if section.key == "strike":
            _add_strike(draft, section)
        elif section.key == "area":
            name = re.split(r" ?[(,]", section.text, maxsplit=1)[0]
            cost = read_cost(draft, name, section.cost)
            add_area_weapon(draft, name, section.name, cost, section.text)
        elif section.key == "ability":
            bracketed, text = leading_bracket(section.text)
            if re.search(r"\d", bracketed):
                bracketed, text = "", section.text
            add_ability(draft, section.name, section.cost, split_list(bracketed.lower()), text)


def _add_strike(draft: EntryBuilder, section: Section) -> None:
    match = _STRIKE.match(section.text)
    if match is None:
        draft.note_unapplied(section.name.capitalize(), section.text)
        return
    name, attack, rest = match.groups()
    strike = add_strike(draft, name, Node(attack), [], rest, melee=section.name == "melee")
    if section.cost not in ("", "one-action"):
        strike.update(read_cost(draft, name, section.cost))


def _stations(text: str) -> list[str]:
    # Commas between stations can be lost, but each one's list is in brackets.
    return split_list(re.sub(r"\) (?=\w)", "), ", text))


def _station(text: str) -> Station:
    name, bracket, listed = text.partition("(")
    return Station(name.strip(), split_list(listed.removesuffix(")")) if bracket else None)


def _finish_hazard(draft: EntryBuilder, texts: dict[str, str]) -> None:
    complexity, _, description = texts.get("complexity", "").partition(" ")
    if complexity.lower() == "complex":
        draft.fields["complex"] = True
    draft.note("", description)
    draft.note("", texts.get("description", ""))
    if stealth := re.match(r"(DC ?)?([+-]? ?\d+)(.*)", texts.get("stealth", ""), re.I):
        draft.set_number("stealth_dc" if stealth[1] else "stealth", Node(stealth[2]))
        draft.note("Stealth", stealth[3])
    disable, routine = texts.get("disable", ""), texts.get("routine", "")
    finish_hazard(draft, disable, routine, usually_in_space=False)
