"""The data files of the Foundry tactical starship module."""

from tacship.importers.abilities import add_ability, read_cost, without_passive
from tacship.importers.damage import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.hazards import finish_hazard
from tacship.importers.ships import Station, finish_ship
from tacship.importers.values import Node
from tacship.importers.weapons import add_area_weapon, add_strike

#: Our keys, and the module's.
_DEFENCE_NUMBERS = {"hp": "hp", "ac": "ac", "fortitude": "fort", "reflex": "ref", "will": "will"}
_NOTES = {"hpNote": "HP", "saveNote": "Saves", "speedNote": "Speed", "stealthNote": "Stealth"}


def read_ship(record: Node) -> EntryBuilder:
    draft = _start("enemies", record)
    for key in ("perception", "speed", "sensor_range"):
        draft.set_number(key, record[key])
    draft.set_number("sp", record["sp"])
    draft.set_number("fortify", record["fortify"], expected=False)
    for skill, modifier in record["skills"].pairs():
        draft.set_skill(skill, modifier)
    if "skills" not in draft.fields:
        draft.missing.append("skills")
    draft.note("Faction", record["faction"].text)
    _add_rules(draft, record)
    finish_ship(draft, [_station(station) for station in record["stations"].each()])
    return draft


def read_hazard(record: Node) -> EntryBuilder:
    draft = _start("hazards", record)
    numbers = {"stealth": "stealthBonus", "stealth_dc": "stealthDC", "broken_threshold": "bt"}
    for key, theirs in (numbers | {"hardness": "hardness"}).items():
        draft.set_number(key, record[theirs], expected=False)
    if record["isComplex"].is_true or record["complexity"].word == "complex":
        draft.fields["complex"] = True
    draft.note("", record["description"].text)
    draft.note("Stealth", record["stealthRank"].word)
    draft.note("Defences are those of", record["objectName"].text)
    _add_rules(draft, record)
    routine = record["routine.text"].text or record["routine"].text
    if cost := record["routine.cost"].text:
        routine = f"({cost}) {routine}"
    disable = without_passive(draft, record["disable"].text)
    finish_hazard(draft, disable, routine, usually_in_space=True)
    draft.note("Reset", record["reset"].text)
    draft.note("Special", record["special"].text)
    return draft


def _start(table: str, record: Node) -> EntryBuilder:
    draft = EntryBuilder(table, record["name"].text)
    draft.set_number("level", record["level"])
    draft.add_traits([record["size"].word, record["rarity"].word, *record["traits"].words])
    for key, theirs in _DEFENCE_NUMBERS.items():
        draft.set_number(key, record[theirs], expected=table == "enemies")
    if record["needsReview"].is_true:
        notes = "; ".join(note.text for note in record["review"].each())
        draft.remarks.append(f"The module marks it for review: {notes:.300}".rstrip(": "))
    return draft


def _add_rules(draft: EntryBuilder, record: Node) -> None:
    for theirs, label in _NOTES.items():
        draft.note_unapplied(label, record[theirs].text)
    for strike in record["strikes"].each():
        name, traits, melee = strike["name"].text, strike["traits"].words, strike["kind"].word
        damage = strike["damage"].text
        add_strike(draft, name, strike["attack"], traits, damage, melee=melee == "melee")
    for action in record["actions"].each():
        name, cost, text = action["name"].text, action["cost"].word, action["text"].text
        if mode := action["mode"].word:
            add_area_weapon(draft, name, mode, read_cost(draft, name, cost), text)
        else:
            text = f"{text} {action['familyText'].text}".strip()
            add_ability(draft, name, cost, action["traits"].words, text)
    for key in DEFENCES:
        text = ", ".join(item.text for item in record[key].each())
        set_defence(draft, key, without_passive(draft, Node(text).text))
    source = (record["source.book"].text, record["source.page"].text)
    draft.note("Source", " page ".join(filter(None, source)))


def _station(station: Node) -> Station:
    listed = [
        (action["name"].text or action.text) + "*" * action["shared"].is_true
        for action in station["actions"].each()
    ]
    name = station["label"].text or station["type"].word or station.word
    return Station(name, listed if "actions" in station else None)
