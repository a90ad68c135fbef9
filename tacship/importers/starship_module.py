"""Reading ships and hazards from the data files of the Foundry tactical starship module."""

from tacship.importers.abilities import add_ability, without_passives
from tacship.importers.costs import read_cost
from tacship.importers.defences import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.hazards import finish_hazard
from tacship.importers.ships import ListedStation, finish_ship
from tacship.importers.values import Node
from tacship.importers.weapons import add_area_weapon, add_strike

#: Our keys, and the module's.
_DEFENCE_NUMBERS = {"hp": "hp", "ac": "ac", "fortitude": "fort", "reflex": "ref", "will": "will"}
_HAZARD_NUMBERS = {
    "stealth": "stealthBonus", "stealth_dc": "stealthDC", "broken_threshold": "bt",
    "hardness": "hardness",
}  # fmt: skip
_NOTES = {"saveNote": "Saves", "speedNote": "Speed", "stealthNote": "Stealth"}


def read_ship(record: Node) -> EntryBuilder:
    entry = _start("enemies", record)
    for key in ("perception", "speed", "sensor_range", "sp"):
        entry.set_number(key, record[key])
    entry.set_number("fortify", record["fortify"], expected=False)
    for skill, modifier in record["skills"].pairs():
        entry.set_skill(skill, modifier)
    if "skills" not in entry.fields:
        entry.missing.append("skills")
    entry.note("Faction", record["faction"].text)
    _add_rules(entry, record)
    finish_ship(entry, [_station(station) for station in record["stations"].each()])
    return entry


def read_hazard(record: Node) -> EntryBuilder:
    entry = _start("hazards", record)
    for key, theirs in _HAZARD_NUMBERS.items():
        entry.set_number(key, record[theirs], expected=False)
    if record["isComplex"].is_true or record["complexity"].word == "complex":
        entry.fields["complex"] = True
    entry.note("", record["description"].text)
    entry.note("Stealth", record["stealthRank"].word)
    entry.note("Defences are those of", record["objectName"].text)
    _add_rules(entry, record)
    routine = record["routine.text"].text or record["routine"].text
    if cost := record["routine.cost"].text:
        routine = f"({cost}) {routine}"
    disable = without_passives(entry, record["disable"].text)
    finish_hazard(entry, disable, routine, usually_in_space=True)
    entry.note("Reset", record["reset"].text)
    entry.note("Special", record["special"].text)
    return entry


def _start(table: str, record: Node) -> EntryBuilder:
    entry = EntryBuilder(table, record["name"].text)
    entry.set_number("level", record["level"])
    entry.add_traits([record["size"].word, record["rarity"].word, *record["traits"].words])
    for key, theirs in _DEFENCE_NUMBERS.items():
        entry.set_number(key, record[theirs], expected=table == "enemies")
    if record["needsReview"].is_true:
        notes = "; ".join(note.text for note in record["review"].each())
        entry.remarks.append(f"The module marks it for review: {notes:.300}".rstrip(": "))
    return entry


def _add_rules(entry: EntryBuilder, record: Node) -> None:
    entry.hp_note = record["hpNote"].text
    for theirs, label in _NOTES.items():
        entry.note_unapplied(label, record[theirs].text)
    for strike in record["strikes"].each():
        name, traits, melee = strike["name"].text, strike["traits"].words, strike["kind"].word
        damage = strike["damage"].text
        add_strike(entry, name, strike["attack"], traits, damage, melee=melee == "melee")
    for action in record["actions"].each():
        name, cost, text = action["name"].text, action["cost"].word, action["text"].text
        if mode := action["mode"].word:
            add_area_weapon(entry, name, mode, read_cost(entry, name, cost), text)
        else:
            text = f"{text} {action['familyText'].text}".strip()
            add_ability(entry, name, cost, action["traits"].words, text)
    for key in DEFENCES:
        text = ", ".join(item.text for item in record[key].each())
        set_defence(entry, key, without_passives(entry, Node(text).text))
    source = (record["source.book"].text, record["source.page"].text)
    entry.note("Source", " page ".join(filter(None, source)))


def _station(station: Node) -> ListedStation:
    listed = []
    for action in station["actions"].each():
        name = action["name"].text or action.text
        listed.append(f"{name}*" if action["shared"].is_true else name)
    name = station["label"].text or station["type"].word or station.word
    return ListedStation(name, listed if "actions" in station else None)
