"""Reading Archives of Nethys search records, and checking their text against their other fields."""

import re

from tacship.core.errors import Refusal
from tacship.importers.entry import EntryBuilder
from tacship.importers.plausibility import averages
from tacship.importers.stat_block import read_block
from tacship.importers.stat_block_headings import PastedBlock
from tacship.importers.values import Node, one_line

_CATEGORIES = ("creature", "hazard", "starship")
#: Our keys, and the site's.
_NUMBERS = {
    "ac": "ac", "hp": "hp", "hardness": "hardness", "perception": "perception",
    "fortitude": "fortitude_save", "reflex": "reflex_save", "will": "will_save",
}  # fmt: skip
_SOURCE = re.compile(r"\bSource\b(?=.{0,120}?\bpg\b)", re.I)
_BOLD = re.compile(r"\*\*\[?([A-Z][^*\[\]\n]{2,60})(?:\]\([^()\n]{0,200}\))?\*\*")
_NOT_A_TITLE = re.compile(
    r".*(?:\d|\b(?:HP|AC|Hardness|Spells|Rituals|Lore|Success|Failure|Stage)\b)"
    r"|(?:Source|Perception|Languages|Skills|Items|Str|Dex|Con|Int|Wis|Cha|Fort|Ref|Will|Speed"
    r"|Melee|Ranged|Damage|Trigger|Effect|Frequency|Requirements?|Immunities|Weaknesses|Resistances"
    r"|Stealth|Disable|Routine|Reset|Special|Complexity|Area Fire|Auto-Fire|Cantrips|Constant)$"
)


def read_record(record: Node) -> EntryBuilder:
    """Read a record by its text, which lacks only the heading and the traits."""
    name, kind, level = record["name"].text, record["category"].word, record["level"].text
    if kind not in _CATEGORIES:
        raise Refusal(f"its category is '{kind:.40}', and only creatures and hazards are read")
    text = record["text"].text
    source = _SOURCE.search(text) or re.search(r"\bSource\b", text, re.I)
    body = text[source.start() if source else 0 :]
    if not re.search(r"\b(?:AC|HP|Perception|Stealth)\b", body, re.I):
        raise Refusal("its text has no stat block")
    # The site calls every Starfinder hazard complex.
    traits = [
        word for word in record["trait"].words + record["size"].words[:1] if word != "complex"
    ]
    entry = read_block(PastedBlock(name, kind, level, body, _titles(record)), traits)
    _take_numbers(entry, record)
    _check_strikes(entry, record)
    return entry


def _titles(record: Node) -> tuple[str, ...]:
    """The names of its abilities, which the text does not mark."""
    markdown = record["markdown"].value
    bold = _BOLD.findall(markdown[:50_000]) if isinstance(markdown, str) else []
    names = [*map(one_line, bold), *(name.text for name in record["creature_ability"].each())]
    titles = (name for name in names if name[:1].isupper() and not _NOT_A_TITLE.match(name))
    return tuple(dict.fromkeys(titles))[:60]


def _take_numbers(entry: EntryBuilder, record: Node) -> None:
    """Prefer the site's own numbers to those read from its text."""
    for key, theirs in _NUMBERS.items():
        stored, read = record[theirs].number, entry.fields.get(key)
        # The site stores 0 for a number that is not printed.
        if not stored and (stored is None or entry.table == "hazards" or key == "hardness"):
            continue
        if read not in (None, stored):
            entry.flag(f"Its text gives {key} {read}, but the site has {stored}, which is used")
        entry.fields[key] = stored
        entry.missing[:] = [what for what in entry.missing if what != key]
    for skill, modifier in record["skill_mod"].pairs():
        read = entry.fields.get("skills", {}).get(skill)
        if modifier.number is not None and read not in (None, modifier.number):
            entry.flag(f"Its text gives {skill} {read:+}, but the site has {modifier.number:+}")


def _check_strikes(entry: EntryBuilder, record: Node) -> None:
    bonuses = {bonus.number for bonus in record["attack_bonus"].each()}
    stored = {average.number for average in record["strike_damage_average"].each()}
    strikes = [strike for strike in entry.strikes if "attack" in strike]
    for strike in strikes:
        if bonuses and strike["attack"] not in bonuses:
            entry.flag(f"The site lists no attack of {strike['attack']:+}", strike["name"])
        parts = averages(strike.get("damage", ""))
        # The site may count the first part alone, or any more of them.
        sums = {int(sum(parts[:count])) for count in range(1, len(parts) + 1)}
        sums.add(sum(map(int, parts)))
        if stored and parts and stored.isdisjoint(sums):
            entry.flag("Its damage does not match the site's averages", strike["name"])
    if bonuses and not strikes:
        entry.flag("The site lists attacks, but none was found in its text")
