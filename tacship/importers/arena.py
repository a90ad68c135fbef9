"""Reading the starships of Damoritosh's Arena, an encounter builder on the web."""

from tacship.importers import starship_module
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.values import Node

_SAME = (
    *("name", "level", "size", "traits", "perception", "sensorRange", "speed", "ac", "hp"),
    *("fortify", "immunities", "weaknesses", "resistances"),
)


def read_ship(ship: Node) -> EntryBuilder:
    """Put its values under the keys of the Foundry module's data files, and read that."""
    record: Fields = {key: ship[key].value for key in _SAME}
    record |= {save: ship["saves"][save].value for save in ("fort", "ref", "will")}
    record |= {
        "sp": (ship["sp"] or ship["shieldPoints"] or Node(0)).value,
        "skills": ship["skills"].value,
        "stations": [_station(station) for station in ship["battleStations"].each()],
        "strikes": [_strike(each) for each in ship["attacks"].each() if not _mode(each)],
        "actions": [_area(each) for each in ship["attacks"].each() if _mode(each)],
    }
    abilities = ship["specialAbilities"] or ship["abilities"]
    record["actions"] += [_ability(each) for each in abilities.each() if each["name"]]
    entry = starship_module.read_ship(Node(record))
    if entry.strikes or entry.actions:
        entry.flag("We have seen no attack or ability in this format: check each one")
    return entry


def _station(station: Node) -> Fields:
    names = [each["name"].text or each.text for each in station["entries"].each()]
    return {"label": station["name"].text, "actions": names}


def _mode(attack: Node) -> str:
    kind = attack["type"].word
    return kind if kind.startswith(("area", "auto")) else ""


def _strike(attack: Node) -> Fields:
    strike = {key: attack[key].value for key in ("name", "traits", "damage")}
    return strike | {"kind": attack["type"].value, "attack": attack["bonus"].value}


def _area(attack: Node) -> Fields:
    traits = ", ".join(attack["traits"].words)
    save = f" (DC {attack['dc'].text} basic Reflex save)" if attack["dc"] else ""
    text = f"({traits}) {attack['damage'].text}{save}"
    cost = attack["actions"].text or "2"
    return {"name": attack["name"].value, "mode": _mode(attack), "cost": cost, "text": text}


def _ability(ability: Node) -> Fields:
    labels = ("Frequency", "Trigger", "Requirements", "Effect")
    clauses = [f"{label} {ability[label].text}" for label in labels if ability[label]]
    text = "; ".join([*clauses, ability["description"].text or ability["text"].text]).strip("; ")
    cost = ability["actions"].word or ability["cost"].word or "passive"
    return {
        "name": ability["name"].value,
        "cost": cost,
        "traits": ability["traits"].value,
        "text": text,
    }
