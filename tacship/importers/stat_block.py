"""Reading a starship, creature or hazard stat block, from a book or from Archives of Nethys."""

import re
from collections.abc import Iterable

from tacship.core.errors import Refusal
from tacship.importers.adjustments import adjustment_in
from tacship.importers.defences import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.hazards import finish_hazard
from tacship.importers.ships import ListedStation, finish_ship
from tacship.importers.speeds import listed_speeds
from tacship.importers.stat_block_actions import add_actions
from tacship.importers.stat_block_headings import PastedBlock
from tacship.importers.stat_block_sections import split_sections
from tacship.importers.titles import Hints
from tacship.importers.values import LONGEST_TEXT, Node, bounded, one_line, split_list

_DEFENCES = ("hp", "ac", "fortitude", "reflex", "will")
_EXPECTED = {
    "enemies": (*_DEFENCES, "perception", "speed", "sensor_range"),
    "creatures": (*_DEFENCES, "perception", "speed"),
    "hazards": (),
}
_HAZARD_LABELS = ("stealth", "disable", "routine", "reset", "complexity", "description")
_CREATURE_LABELS = ("perception", "skills", "languages", "items", "stations")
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
_OTHER_SPEED = re.compile(r"(?:fly|swim|climb|burrow) (\d+)", re.I)
#: No trait is one of these words, so a line with one is a caption, a description or a menu.
_NOT_TRAITS = re.compile(r"[.|:]|\b(?:image|of|an?|the|is|in|to|with|and|legacy|pfs)\b", re.I)
_MOST_TRAITS = 15
#: How a line of traits starts, and words that show it to be one rather than a name.
_FIRST_TRAIT = r"(?:tiny|small|medium|large|huge|gargantuan|uncommon|rare|unique|complex)"
_TRAIT = (
    rf"(?:{_FIRST_TRAIT}|aberration|animal|astral|beast|celestial|construct|dragon|elemental|fey"
    r"|fiend|fungus|giant|humanoid|human|monitor|ooze|plant|spirit|undead|tech|robot|magical"
    r"|mindless|starship|living|swarm|trap|haunt|mechanical|environmental)"
)
_TRAIT_LINE = re.compile(rf"{_FIRST_TRAIT}(?:,? {_TRAIT})*|{_TRAIT}(?:,? {_TRAIT})+", re.I)
_STARTS_WITH_TRAITS = re.compile(rf"{_FIRST_TRAIT},? (?:\w+,? ){{0,6}}{_TRAIT}\b", re.I)


def read_block(block: PastedBlock, traits: Iterable[str] = ()) -> EntryBuilder:
    """Read a block. `traits` are any that its source keeps apart from its text."""
    if len(block.body) > LONGEST_TEXT:
        raise Refusal(f"the limit for a stat block is {LONGEST_TEXT:,} characters")
    if re.search(r"\b[EK]AC:?\s?\d", block.body):
        raise Refusal("it is a first-edition stat block, whose numbers do not fit these rules")
    if not block.kind and block.known_titles is None and _lacks_name(block):
        raise Refusal(
            "its heading is missing, so it has no name. Start it with a line such as"
            " 'Tin Warden Creature 3'"
        )
    entry = EntryBuilder(_table(block), block.name)
    entry.set_number("level", Node(block.level))
    if block.known_titles is None:
        entry.printed_adjustment = adjustment_in(block.name)
    hints = Hints(block.name, block.known_titles or ())
    ignored = _CREATURE_LABELS if entry.table == "hazards" else _HAZARD_LABELS
    sections = split_sections(block.body, hints, ignored)
    bounded([section.key for section in sections])
    texts = {section.key: section.text for section in sections}
    entry.add_traits(traits)
    _set_traits(entry, texts["traits"])
    set_statistics(entry, texts)
    add_actions(entry, sections, record=block.known_titles is not None)
    if entry.table == "enemies":
        finish_ship(entry, _stations(texts.get("stations", "")))
    elif entry.table == "hazards":
        _finish_hazard(entry, texts)
    for key in ("items", "reset", "special", "source"):
        entry.note(key.capitalize(), texts.get(key, "").replace("---", ""))
    for section in sections:
        if section.key == "rule":
            entry.note_unapplied("Other", section.text)
    return entry


def _lacks_name(block: PastedBlock) -> bool:
    """Say whether what stands first in a block with no heading is its traits, or nothing."""
    name = block.name
    is_traits = _TRAIT_LINE.fullmatch(name) or _STARTS_WITH_TRAITS.match(name)
    return not name or (bool(is_traits) and f"the {name}".lower() not in block.body.lower())


def _table(block: PastedBlock) -> str:
    """The table that a block belongs in. Archives of Nethys heads a starship "Creature"."""
    if block.kind == "hazard" or (not block.kind and _looks_like_hazard(block.body)):
        return "hazards"
    return "enemies" if block.kind == "starship" or _SHIP.search(block.body) else "creatures"


def _looks_like_hazard(body: str) -> bool:
    return bool(_HAZARD.search(body)) and not re.search(r"\bSpeed:?\s?\d", body, re.I)


def _set_traits(entry: EntryBuilder, text: str) -> None:
    words: list[str] = []
    prose: list[str] = []
    for line in text.split("\n"):
        # A web page's traits run together when they are copied.
        found = re.findall(r"\w[\w’'-]*", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", line).lower())
        goes_on = prose and line.islower() and not text.islower()
        if goes_on or len(found) > _MOST_TRAITS or _NOT_TRAITS.search(line):
            prose.append(line)
        elif line.strip().lower() != entry.name.lower():
            words += found
    entry.add_traits(words)
    entry.note("", one_line(" ".join(line for line in prose if not line.startswith("Image of"))))


def set_statistics(entry: EntryBuilder, texts: dict[str, str]) -> None:
    for key in _NUMBERS:
        text = texts.get(key, "")
        if not text:
            entry.set_number(key, Node(), expected=key in _EXPECTED[entry.table])
            continue
        match = _LEADING_NUMBER.match(text)
        number, rest = match.groups() if match else ("", text)
        if key == "speed":
            entry.speeds = {"land": Node(number).number or 0, **listed_speeds(text)}
        # A creature with no land Speed moves on the deck by its other one.
        if key == "speed" and (other_speed := _OTHER_SPEED.match(text)):
            number = other_speed[1]
        elif key == "speed" and _OTHER_SPEED.match(others := rest.lstrip(" ,;")):
            rest = f"also {others}"
        entry.set_number(key, Node(number), expected=key in _EXPECTED[entry.table])
        if key in _BRACKETED and rest:
            other, label = _BRACKETED[key]
            if found := re.search(rf"\(?\b{label}:? ?(\d+)\)?", rest, re.I):
                entry.set_number(other, Node(found[1]))
                rest = rest.replace(found[0], "")
        label = _LABELS.get(key, key.capitalize())
        # In "Fort +1 Trapdoor Hardness 3", the word left over names a part.
        is_part = entry.table == "hazards" and re.fullmatch(r"[ ,;]*[A-Za-z ]*", rest)
        if key == "hp":
            entry.hp_note = rest
        elif not is_part:
            entry.note_unapplied(label, rest)
    for skill, modifier, aside in _SKILL.findall(texts.get("skills", "")):
        entry.set_skill(skill.lower().strip(), Node(modifier))
        entry.note_unapplied(skill, aside)
    if entry.table != "hazards" and "skills" not in entry.fields:
        entry.missing.append("skills")
    for key in DEFENCES:
        set_defence(entry, key, texts.get(key, ""))
    attributes = r"(?:^|\b(?:Dex|Con|Int|Wis|Cha)[a-z]*:? ?)[+-] ?\d+[ ,;]*"
    entry.note_unapplied("Other", re.sub(attributes, "", texts.get("attributes", ""), flags=re.I))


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
    disable, routine = texts.get("disable", ""), texts.get("routine", "")
    # Archives of Nethys calls every Starfinder hazard complex, and only a routine tells.
    if complexity.lower() == "complex" and not routine and "complex" not in entry.traits:
        entry.remarks.append("It is called complex, but has no routine, so it is simple")
    entry.note("", description.replace("---", ""))
    entry.note("", texts.get("description", "").replace("---", ""))
    if stealth := re.match(r"(DC ?)?([+-])? ?(\d+)(.*)", texts.get("stealth", ""), re.I):
        is_dc = stealth[1] or not (stealth[2] or routine)
        entry.set_number(
            "stealth_dc" if is_dc else "stealth", Node((stealth[2] or "") + stealth[3])
        )
        entry.note("Stealth", stealth[4])
    finish_hazard(entry, disable, routine, usually_in_space=False)
