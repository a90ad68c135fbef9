"""Reading a starship, creature or hazard stat block, from a book or from Archives of Nethys."""

import re

from tacship.core.errors import Refusal
from tacship.importers.abilities import add_ability, read_cost
from tacship.importers.damage import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.hazards import finish_hazard
from tacship.importers.ships import ListedStation, finish_ship
from tacship.importers.stat_block_headings import PastedBlock
from tacship.importers.stat_block_sections import StatSection, split_sections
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


def read_block(block: PastedBlock) -> EntryBuilder:
    if len(block.body) > LONGEST_TEXT:
        raise Refusal(f"the limit for a stat block is {LONGEST_TEXT:,} characters")
    if re.search(r"\b[EK]AC:?\s?\d", block.body):
        raise Refusal("it is a first-edition stat block, whose numbers do not fit these rules")
    entry = EntryBuilder(_table(block), block.name)
    entry.set_number("level", Node(block.level))
    sections = split_sections(block.body, hazard=entry.table == "hazards")
    bounded([section.key for section in sections])
    texts = {section.key: section.text for section in sections}
    _set_traits(entry, texts["traits"])
    _set_statistics(entry, texts)
    _add_actions(entry, sections)
    if entry.table == "enemies":
        finish_ship(entry, _stations(texts.get("stations", "")))
    elif entry.table == "hazards":
        _finish_hazard(entry, texts)
    for key in ("items", "reset", "special", "source"):
        entry.note(key.capitalize(), texts.get(key, ""))
    return entry


def read_nethys_record(record: Node) -> EntryBuilder:
    """Read an Archives of Nethys search record, whose text lacks only the heading and traits."""
    text = record["text"].text
    source = re.search(r"\bSource\b", text, re.I)
    traits = ", ".join(record["trait"].words)
    body = f"{traits}\n{text[source.start() if source else 0 :]}".replace("---", "\n")
    kind = record["category"].word
    return read_block(PastedBlock(record["name"].text, kind, record["level"].text, body))


def _table(block: PastedBlock) -> str:
    """The table that a block belongs in. Archives of Nethys heads a starship "Creature"."""
    is_hazard = _HAZARD.search(block.body) and not re.search(r"\bSpeed:?\s?\d", block.body, re.I)
    if block.kind == "hazard" or (not block.kind and is_hazard):
        return "hazards"
    return "enemies" if block.kind == "starship" or _SHIP.search(block.body) else "creatures"


def _set_traits(entry: EntryBuilder, text: str) -> None:
    # A web page's traits run together when they are copied.
    words = re.findall(r"[\w’'-]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    if len(words) <= _MOST_TRAITS and "." not in text:
        entry.add_traits(words)
    else:
        entry.missing.append("traits")
        entry.note("", text)


def _set_statistics(entry: EntryBuilder, texts: dict[str, str]) -> None:
    for key in _NUMBERS:
        text = texts.get(key, "")
        match = _LEADING_NUMBER.match(text)
        number, rest = match.groups() if match else ("", text)
        entry.set_number(key, Node(number), expected=key in _EXPECTED[entry.table])
        if key in _BRACKETED:
            other, label = _BRACKETED[key]
            if found := re.search(rf"\(?\b{label}:? ?(\d+)\)?", rest, re.I):
                entry.set_number(other, Node(found[1]))
                rest = rest.replace(found[0], "")
        label = _LABELS.get(key, key.capitalize())
        # In "Fort +1 Trapdoor Hardness 3", the word left over names a part.
        if entry.table != "hazards" or not re.fullmatch(r"[ ,;]*[A-Za-z ]*", rest) or key == "hp":
            entry.note_unapplied(label, rest)
    for skill, modifier, aside in _SKILL.findall(texts.get("skills", "")):
        entry.set_skill(skill.lower(), Node(modifier))
        entry.note_unapplied(skill, aside)
    if entry.table != "hazards" and "skills" not in entry.fields:
        entry.missing.append("skills")
    for key in DEFENCES:
        set_defence(entry, key, texts.get(key, ""))
    attributes = r"(?:^|\b(?:Dex|Con|Int|Wis|Cha)[a-z]*:? ?)[+-] ?\d+[ ,;]*"
    entry.note_unapplied("Other", re.sub(attributes, "", texts.get("attributes", ""), flags=re.I))


def _add_actions(entry: EntryBuilder, sections: list[StatSection]) -> None:
    # A web page may print a weapon twice.
    once = {(s.key, s.name, s.text): s for s in sections}.values()
    for section in sorted(once, key=lambda section: section.key != "strike"):
        if section.key == "strike":
            _add_strike(entry, section)
        elif section.key == "area":
            name = re.split(r" ?[(,]", section.text, maxsplit=1)[0]
            cost = read_cost(entry, name, section.cost)
            add_area_weapon(entry, name, section.name, cost, section.text)
        elif section.key == "ability":
            bracketed, text = leading_bracket(section.text)
            if re.search(r"\d", bracketed):
                bracketed, text = "", section.text
            add_ability(entry, section.name, section.cost, split_list(bracketed.lower()), text)


def _add_strike(entry: EntryBuilder, section: StatSection) -> None:
    match = _STRIKE.match(section.text)
    if match is None:
        entry.note_unapplied(section.name.capitalize(), section.text)
        return
    name, attack, rest = match.groups()
    strike = add_strike(entry, name, Node(attack), [], rest, melee=section.name == "melee")
    if section.cost not in ("", "one-action"):
        strike.update(read_cost(entry, name, section.cost))


def _stations(text: str) -> list[ListedStation]:
    stations = []
    # Commas between stations can be lost, but each one's list is in brackets.
    for piece in split_list(re.sub(r"\) (?=\w)", "), ", text)):
        name, bracket, listed = piece.partition("(")
        actions = split_list(listed.removesuffix(")")) if bracket else None
        stations.append(ListedStation(name.strip(), actions))
    return stations


def _finish_hazard(entry: EntryBuilder, texts: dict[str, str]) -> None:
    complexity, _, description = texts.get("complexity", "").partition(" ")
    if complexity.lower() == "complex":
        entry.fields["complex"] = True
    entry.note("", description)
    entry.note("", texts.get("description", ""))
    if stealth := re.match(r"(DC ?)?([+-]? ?\d+)(.*)", texts.get("stealth", ""), re.I):
        entry.set_number("stealth_dc" if stealth[1] else "stealth", Node(stealth[2]))
        entry.note("Stealth", stealth[3])
    disable, routine = texts.get("disable", ""), texts.get("routine", "")
    finish_hazard(entry, disable, routine, usually_in_space=False)
