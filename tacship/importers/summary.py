"""Telling the GM what was read, what each ability will do, and what was not understood."""

from collections.abc import Iterator
from typing import NamedTuple

from tacship.core.errors import Location
from tacship.core.names import slug
from tacship.importers import scene_wording
from tacship.importers.abilities import ROLLS_INITIATIVE
from tacship.importers.entry import AbilitySource, Fields, Imported
from tacship.kits.sf2e.ability_text import Reading, plain_words
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS
from tacship.rules.tactical.content import ENEMY_ACTIONS

_KINDS = {
    "enemies": "ship", "hazards": "hazard", "creatures": "creature", "crew": "crew member",
    "ship": "party ship", "encounter": "encounter",
}  # fmt: skip
_NUMBERS = {
    "hp": "HP {}", "broken_threshold": "BT {}", "hardness": "Hardness {}", "sp": "SP {}",
    "fortify": "fortify {}", "ac": "AC {}", "fortitude": "Fort {:+}", "reflex": "Ref {:+}",
    "will": "Will {:+}", "perception": "Perception {:+}", "speed": "Speed {}",
    "sensor_range": "sensor range {}", "stealth": "Stealth {:+}", "stealth_dc": "Stealth DC {}",
    "class_dc": "class DC {}", "spell_attack": "spell attack {:+}",
}  # fmt: skip


class Ability(NamedTuple):
    """One of an entry's Strikes or actions, beside what it was read from."""

    #: Where it is in the entry's fields, such as ("strikes", 0).
    place: Location
    keys: Fields
    source: AbilitySource
    #: "ship" or "creature", or "scene" for the cinematic rules, whose keys are their own.
    scale: str

    @property
    def name(self) -> str:
        return str(self.keys["name"])

    @property
    def plays(self) -> bool:
        """Whether the rules roll or apply anything."""
        if self.scale == "scene":
            return bool(self.keys.keys() - {"name", "summary", "cost", "role", "traits"})
        # A file may give one outcome in place of a list.
        keys = self._as_played()
        lone = {
            key: [each]
            for key, each in keys.items()
            if key in OUTCOME_KEYS and isinstance(each, dict)
        }
        return Reading(keys | lone, self.source.text).plays

    def rule(self) -> list[str]:
        """Its rule in plain words."""
        if self.scale == "scene":
            return list(scene_wording.action_lines(self.keys))
        lines = plain_words(self._as_played(), self.scale, self.source.text)
        if ROLLS_INITIATIVE.search(self.source.text) and "day" not in self.source.text:
            # That limit is the importer's way to let a hazard's routine take over.
            return [line.replace("1 per day", "once, and then it takes turns") for line in lines]
        return lines

    def _as_played(self) -> Fields:
        """Its keys, over those of the standard action of its name if it is a ship's."""
        standard = ENEMY_ACTIONS.get(slug(self.name)) if self.scale == "ship" else None
        if standard is None:
            return self.keys
        return standard.model_dump(exclude_defaults=True) | self.keys


def name_of(entry: Imported) -> str:
    return str(entry.fields.get("name") or entry.fields.get("title") or "Untitled")


def heading(entry: Imported) -> str:
    """Return what it is, as in "level 2 ship"."""
    fields = entry.fields
    level = f"level {fields['level']}" if "level" in fields else ""
    complexity = "complex" if fields.get("complex") else ""
    words = (fields.get("adjustment"), level, complexity, _KINDS[entry.table])
    return " ".join(filter(None, words))


def abilities_of(entry: Imported) -> list[Ability]:
    if entry.table == "encounter":
        return [
            Ability((*at, key, index), keys, _source_of(entry, keys), "scene")
            for at, sheet in _tables_of(entry.fields)
            for key in ("strikes", "actions")
            for index, keys in enumerate(sheet.get(key, ()))
        ]
    on_deck = entry.table in ("crew", "creatures") or entry.fields.keys() & {"aboard", "at"}
    scale = "creature" if on_deck else "ship"
    return [
        Ability((key, index), keys, _source_of(entry, keys), scale)
        for key in ("strikes", "actions")
        for index, keys in enumerate(entry.fields.get(key, ()))
    ]


def _source_of(entry: Imported, keys: Fields) -> AbilitySource:
    return entry.abilities.get(keys["name"]) or AbilitySource(keys.get("summary", ""))


def marked(source: AbilitySource) -> Iterator[tuple[str, bool]]:
    """Yield its text in pieces, each with whether it is left to the GM."""
    rest = source.text
    for unread in filter(None, source.unread):
        before, found, after = rest.partition(unread)
        if found:
            yield from ((before, False), (found, True))
            rest = after
    yield rest, False


def statistics(entry: Imported) -> list[str]:
    """Return the lines of its stat block, apart from its Strikes and actions."""
    fields = entry.fields
    if entry.table == "encounter":
        return list(_scene(fields))
    return _sheet_lines(fields)


def _sheet_lines(fields: Fields) -> list[str]:
    lists = {
        "Skills": [f"{skill} {bonus:+}" for skill, bonus in fields.get("skills", {}).items()],
        "Immunities": fields.get("immunities", ()),
        "Weaknesses": _amounts(fields.get("weaknesses", {})),
        "Resistances": _amounts(fields.get("resistances", {})),
        "Stations": [_called(station) for station in fields.get("stations", ())],
        "Disable": [f"{way['skill']} DC {way['dc']}" for way in fields.get("disable", ())],
        "Routine": fields.get("routine", ()),
        "Spells": fields.get("spells", ()),
        "Slots": [str(number) for number in fields.get("slots", ())],
    }
    lines = [f"{label}: {', '.join(items)}" for label, items in lists.items() if items]
    return list(filter(None, [_numbers(fields), *lines]))


def _tables_of(encounter: Fields) -> Iterator[tuple[Location, Fields]]:
    for key, value in encounter.items():
        if isinstance(value, dict):
            yield (key,), value
        elif isinstance(value, list):
            yield from (
                ((key, at), each) for at, each in enumerate(value) if isinstance(each, dict)
            )


def _scene(encounter: Fields) -> Iterator[str]:
    """Yield its goals and clocks, and each ship and threat without its Strikes and actions."""
    yield from scene_wording.goal_lines(encounter)
    for at, table in _tables_of(encounter):
        if at[0] not in ("goals", "clocks"):
            lines = [*_sheet_lines(table), *scene_wording.sheet_lines(table)]
            yield f"{table.get('name', 'The ship')}: {'. '.join(lines)}"


def describe(entry: Imported) -> list[str]:
    """Describe an entry in a heading and indented lines. What is left to the GM is «marked»."""
    lines = statistics(entry)
    for ability in abilities_of(entry):
        rule = "; ".join(ability.rule())
        if not ability.source.text:
            lines.append(f"{ability.name}: {rule}" if rule else ability.name)
        else:
            pieces = (f"«{text}»" if unread else text for text, unread in marked(ability.source))
            lines += [ability.name, f"  Text: {''.join(pieces)}", f"  Rule: {rule or 'none'}"]
        lines += [f"  Check: {flag}" for flag in ability.source.flags]
    body = [f"  {line}" for line in lines + _own_gaps(entry)]
    return [f"{name_of(entry)}: {heading(entry)}", *body]


def gaps(entry: Imported) -> list[str]:
    """List what is doubtful, what could not be found, and what was computed or assumed."""
    flags = ((name, flag) for name, source in entry.abilities.items() for flag in source.flags)
    return [*(f"Check: {name}: {flag}" for name, flag in flags), *_own_gaps(entry)]


def _own_gaps(entry: Imported) -> list[str]:
    flags = [f"Check: {flag}" for flag in entry.flags]
    missing = [f"Not found: {'; '.join(entry.missing)}"] if entry.missing else []
    return flags + missing + [f"Note: {remark}" for remark in entry.remarks]


def _numbers(fields: Fields) -> str:
    return ", ".join(words.format(fields[key]) for key, words in _NUMBERS.items() if key in fields)


def _called(station: Fields | str) -> str:
    return station if isinstance(station, str) else str(station.get("name") or station["kind"])


def _amounts(table: dict[str, int]) -> list[str]:
    return [f"{kind} {amount}" for kind, amount in table.items()]
