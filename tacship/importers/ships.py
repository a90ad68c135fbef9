"""Reading what only a ship has: stations, shields and the standard actions."""

import re
from typing import NamedTuple

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields
from tacship.rules.tactical.content import ENEMY_ACTIONS, STATIONS
from tacship.rules.tactical.state.fight import STARSHIP_IMMUNITIES
from tacship.rules.tactical.state.sheet import station_word

_OTHER_NAMES = {"fortify-shields": "fortify-shield-points"}
#: The abilities that stand for a trait.
_TRAIT_ABILITIES = {"living-starship": "living", "autonomous-starship": "autonomous"}
_COUNT = re.compile(r" ?\(?(?:×|\bx) ?\d{1,2}\)?")
#: A standard action's text is no longer than this when it only points to the rule.
_REFERENCE = 80


class ListedStation(NamedTuple):
    #: As the source calls it: "pilot's console", "Gunnery A" or "Cluster Network".
    name: str
    #: What is listed under it, with a * on each shared action. None if there is no list.
    listed: list[str] | None


def finish_ship(entry: EntryBuilder, stations: list[ListedStation]) -> None:
    if not entry.fields.get("sp"):
        entry.fields.pop("sp", None)
        entry.fields.pop("fortify", None)
    elif "fortify" not in entry.fields:
        entry.missing.append("fortify")
    for action in entry.actions:
        key = _key(action["name"])
        entry.add_traits([_TRAIT_ABILITIES.get(key, "")])
        if key in ENEMY_ACTIONS:
            _make_standard(entry, action, key)
    _set_starship_immunities(entry)
    if stations:
        _set_stations(entry, stations)
    else:
        entry.missing.append("stations (it is given the usual four)")


def _set_starship_immunities(entry: EntryBuilder) -> None:
    """Record how its immunities differ from those that the rules give a ship of its kind."""
    listed, exceptions = entry.fields.get("immunities", []), entry.starship_exceptions
    if "living" in entry.traits:
        add_starship_immunities(entry)
    elif exceptions:
        entry.fields["not_immune"] = [word for word in exceptions if word in STARSHIP_IMMUNITIES]
        others = (word for word in exceptions if word not in STARSHIP_IMMUNITIES)
        entry.note_unapplied("Not immune to", ", ".join(others))
    elif exceptions is None and listed:
        entry.fields["not_immune"] = sorted(STARSHIP_IMMUNITIES.difference(listed))
        entry.remarks.append("It has only the immunities that it lists, and not all a starship's")


def add_starship_immunities(entry: EntryBuilder) -> None:
    """List them, if they are printed, for what the rules would not give them to."""
    if entry.starship_exceptions is not None:
        listed = entry.fields.setdefault("immunities", [])
        listed += sorted(STARSHIP_IMMUNITIES.difference(entry.starship_exceptions, listed))


def _key(listed: str) -> str:
    key = slug(_COUNT.sub("", listed).replace("*", ""))
    return _OTHER_NAMES.get(key, key)


def _make_standard(entry: EntryBuilder, action: Fields, key: str) -> None:
    """Turn an ability into the standard action of its name, keeping only its DC and weapon."""
    text = action.get("summary", "")
    # Left out, it would be the standard action's station, which this ship may not have.
    action["station"] = []
    entry.unread.pop(action["name"], None)
    source = entry.abilities.pop(action["name"])
    action["name"] = ENEMY_ACTIONS[key].name
    entry.abilities[action["name"]] = source
    if len(text) <= _REFERENCE:
        action.pop("summary", None)
    else:
        entry.flag("The standard rule applies, whatever its text says", action["name"])
    if action.get("cost") == "passive":
        del action["cost"]
    if dc := re.search(r"\bDC ?(\d{1,3})\b", text, re.I):
        action["dc"] = int(dc[1])
    weapons = [strike["name"] for strike in entry.strikes if slug(strike["name"]) in slug(text)]
    if key == "engaged-strike" and weapons:
        action["effect"] = {"use": weapons[0]}


def _set_stations(entry: EntryBuilder, stations: list[ListedStation]) -> None:
    own: dict[str, list[Fields]] = {}
    for action in entry.strikes + entry.actions:
        # A weapon's area attack is at the weapon's station.
        name = re.sub(r" \((?:Auto-Fire|Area Fire|Ranged)\)$", "", action["name"])
        own.setdefault(_key(name), []).append(action)
    tables: dict[str, Fields] = {}
    for station in stations:
        station_id, table = _station_table(station.name, tables)
        tables[station_id] = table
        if station.listed is not None:
            keys = dict.fromkeys(map(_key, station.listed))
            table["actions"] = [key for key in keys if key in ENEMY_ACTIONS and key not in own]
        for listed in station.listed or ():
            key = _key(listed)
            for action in own.get(key, ()):
                _place(entry, action, station_id, shared="*" in listed)
            if key not in own and key not in ENEMY_ACTIONS:
                entry.missing.append(f"the rules of '{listed:.80}', listed at the {station_id}")
            if _COUNT.search(listed):
                entry.note_unapplied(station.name, listed)
    entry.fields["stations"] = list(tables.values())


def _station_table(name: str, tables: dict[str, Fields]) -> tuple[str, Fields]:
    station_id = station_word(slug(name))
    kind = station_word(re.sub(r"-\w$", "", station_id))
    table: Fields = {"kind": kind} if kind in STATIONS else {}
    if station_id in tables:
        name = station_id = f"{station_id}-{len(tables) + 1}"
    if station_id not in STATIONS:
        table["name"] = name
    return station_id, table


def _place(entry: EntryBuilder, action: Fields, station_id: str, *, shared: bool) -> None:
    """Tie an action to a station. Only a shared action is tied to more than the first."""
    stations = action.setdefault("station", [])
    if station_id in stations:
        return
    if shared or not stations:
        stations.append(station_id)
    else:
        entry.remarks.append(
            f"{action['name']}: listed at the {station_id} too, but tied to the {stations[0]}"
        )
