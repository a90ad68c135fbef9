"""Reading the starships of two Foundry modules, which keep a ship's numbers in an actor's flags."""

import re
from collections.abc import Container

from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.importers import foundry, starship_module
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.ships import ListedStation, finish_ship
from tacship.importers.values import Node, split_list
from tacship.kits.sf2e.ability_text import without_markup
from tacship.rules.tactical import content
from tacship.rules.tactical.state.sheet import station_word

TACTICAL, SHEETS = "sf2e-tactical-starship-combat", "sf2e-starship-sheets"
_STATIONS = {"drone": "drones"}
_PRINTED_DEFENCE = re.compile(
    r"\b(Immunities|Weaknesses|Resistances):? (.{1,300}?)(?=;(?![^()]*\))|\.(?: |$)| [A-Z]|$)"
)
#: Our keys, and those of the tactical module's flag.
_PARTY_NUMBERS = {
    "speed": "speed", "sensor_range": "sensorRange", "ac": "ac", "fortitude": "fort",
    "reflex": "reflex", "will": "will", "sp": "sp.max",
}  # fmt: skip


def read_ship(actor: Node) -> EntryBuilder | None:
    """Read an actor that either module marks as a starship. Return None for any other."""
    tactical, sheets = actor[f"flags.{TACTICAL}.starship"], actor[f"flags.{SHEETS}.ship"]
    if tactical["isStarship"].is_true and actor["type"].word != "hazard":
        if tactical["role"].word == "player":
            return _party_ship(actor, tactical)
        return _tactical_enemy(actor, tactical)
    if sheets["kind"].word == "pc":
        return _party_ship(actor, sheets)
    return _sheets_enemy(actor, sheets) if sheets["kind"].word == "npc" else None


def _tactical_enemy(actor: Node, ship: Node) -> EntryBuilder:
    """Rebuild the record of the module's data files that it was made from, and read that."""
    record = dict(ship.value) if isinstance(ship.value, dict) else {}
    role = ship["role"].word
    record |= {
        "name": re.sub(r" \(Lv -?\d+\)$", "", actor["name"].text),
        "hp": actor["system.attributes.hp.max"].value,
        "ref": ship["reflex"].value,
        "sp": ship["sp.max"].value,
        "actions": ship["npcActions"].value,
        "traits": ship["traits"].words + ([role] if role in ("living", "autonomous") else []),
        "stations": [_tactical_station(station) for station in ship["stations"].each()],
    }
    entry = starship_module.read_ship(Node(record | _tactical_defences(actor, ship)))
    foundry.set_adjustment(entry, actor)
    if role == "ally":
        entry.fields["side"] = "party"
    return entry


def _tactical_station(station: Node) -> Fields:
    shared = station["sharedActions"].each()
    listed = [*station["actions"].each(), *station["uniqueActions"].each(), *shared]
    starred = {name.word for name in shared}
    names = dict.fromkeys(each["name"].text or each.text for each in listed)
    kind = station["type"].word
    table: Fields = {"type": kind}
    if kind == "custom" or re.search(r" [A-Za-z]$", station["name"].text):
        table["label"] = station["name"].text
    if "actions" in station or names:
        table["actions"] = [{"name": name, "shared": name.lower() in starred} for name in names]
    return table


def _tactical_defences(actor: Node, ship: Node) -> Fields:
    """The module gives every ship the same defences, and has the printed ones only in its notes."""
    notes = without_markup(actor["system.details.publicNotes"].text)
    printed = {label.lower(): text for label, text in reversed(_PRINTED_DEFENCE.findall(notes))}
    defences = {"immunities": printed.get("immunities", "")}
    for key in ("weaknesses", "resistances"):
        stored = ", ".join(f"{kind} {amount.text}" for kind, amount in ship[key].pairs())
        defences[key] = stored or printed.get(key, "")
    return defences


def _sheets_enemy(actor: Node, ship: Node) -> EntryBuilder:
    entry = foundry.read_statistics("enemies", actor)
    entry.set_number("sp", ship["spMax"])
    entry.set_number("fortify", ship["fortify"], expected=False)
    entry.set_number("sensor_range", ship["sensor"])
    entry.set_number("speed", ship["speed"])
    foundry.add_items(entry, actor, zones=lambda item: item[f"flags.{SHEETS}.zones"].number)
    for weapon in ship["weapons"].each():
        name = weapon["key"].word
        if name and not entry.has_action(name):
            entry.missing.append(f"the numbers of {name:.80}, which the module looks up by level")
    stations = []
    for station in ship["stations"].each():
        kind = station["type"].word
        listed = split_list(station["name"].text)
        for item in actor["items"].each():
            is_listed = slug(item["name"].text) in map(slug, listed)
            if item[f"flags.{SHEETS}.station"].word == kind and not is_listed:
                listed.append(item["name"].text)
        if kind:
            stations.append(ListedStation(_STATIONS.get(kind, kind), listed or None))
    finish_ship(entry, stations)
    return entry


def _party_ship(actor: Node, ship: Node) -> EntryBuilder:
    """Read the party's ship from the flag of either module."""
    entry = EntryBuilder("ship", actor["name"].text)
    entry.set_number("level", ship["level"])
    if (frame := slug(ship["frame"].word)) in content.FRAMES:
        entry.fields["frame"] = frame
    elif "ac" in ship:
        entry.missing.append("frame")
        entry.set_number("hp", actor["system.attributes.hp.max"])
        for key, theirs in _PARTY_NUMBERS.items():
            entry.set_number(key, ship[theirs])
    else:
        raise Refusal(f"its frame should be one of {', '.join(content.FRAMES)}")
    stations = [
        _party_station(entry, ship, each) for each in ship["stations"].each() if each["type"].word
    ]
    if stations:
        entry.fields["stations"] = stations
    bays = [
        bay["key"].word or bay["name"].word
        for bay in (ship["bays"] or ship["expansionBays"]).each()
    ]
    if known := _known(entry, "Bays", bays, content.BAYS):
        entry.fields["bays"] = known
    loose = (each["name"].text for each in ship["upgrades"].each() if not each["stationId"])
    entry.note_unapplied("Upgrades", ", ".join(loose))
    entry.note_unapplied("Resistances", ship["resistances"].text)
    entry.note("Crew", ", ".join(filter(None, (each["name"].text for each in ship["crew"].each()))))
    entry.remarks.append("It is undamaged, and its stations have the grades of its level")
    return entry


def _party_station(entry: EntryBuilder, ship: Node, station: Node) -> Fields:
    kind = station_word(slug(station["type"].word))
    table: Fields = {"kind": _STATIONS.get(kind, kind)}

    def fitted(key: str) -> list[str]:
        """One module lists these under the station, and the other under the ship."""
        own = (each for each in ship[key].each() if each["stationId"].word == station["id"].word)
        parts = [*station[key].each(), *(own if station["id"] else ())]
        return [
            each["name"].word or each["key"].word or each["ref"].word or each.word for each in parts
        ]

    weapons = _known(entry, "Weapons", fitted("weapons"), content.WEAPONS)
    table |= dict(zip(("weapon", "second_weapon"), weapons, strict=False))
    # The frame brings its own upgrade, which takes no slot.
    frame = content.FRAMES.get(entry.fields.get("frame", ""))
    upgrades = _known(entry, "Upgrades", fitted("upgrades"), content.UPGRADES)
    if chosen := [name for name in upgrades if not frame or name != slug(frame.upgrade)]:
        table["upgrades"] = chosen
    return table


def _known(entry: EntryBuilder, label: str, names: list[str], book: Container[str]) -> list[str]:
    """Return the keys of the parts that the rulebook has, and note the others."""
    keys = [slug(name.partition(" (")[0]) for name in names if name]
    entry.note_unapplied(label, ", ".join(key for key in keys if key not in book))
    return [key for key in keys if key in book]
