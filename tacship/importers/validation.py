"""Making sure that an entry can join a fight, by leaving out whatever the rules refuse."""

from typing import Any

from tacship import rules
from tacship.core.errors import Location, Mistakes, Refusal
from tacship.core.library import Library
from tacship.core.models import printable
from tacship.core.names import slug
from tacship.importers.entry import RULES, EntryBuilder, Fields, Imported
from tacship.rules.tactical.content import ENEMY_ACTIONS

#: Leaving one value out can invalidate another that names it, so validation is repeated.
_MOST_PASSES = 8
_LEFT_OUT = object()


def validated(builder: EntryBuilder) -> Imported:
    """Finish an entry, without the values that the rules refuse. Those are listed as missing."""
    _number_duplicates(builder)
    entry, ruleset = builder.finished(), rules.load(RULES)
    fields = entry.fields
    for _ in range(_MOST_PASSES):
        try:
            ruleset.begin({entry.table: [fields]}, 0, Library(list))
        except Mistakes as found:
            for mistake in found.mistakes:
                path = mistake.location[2:]
                if path in ((), ("name",)):
                    raise Refusal(str(mistake)) from None
                if what := _leave_out(fields, path):
                    entry.missing.append(printable(f"a usable {what} ({mistake!s:.160})"))
            fields = _without_left_out(fields)
        else:
            entry.remarks.extend(_left_as_text(entry.table, fields))
            return entry._replace(fields=fields)
    raise Refusal("too much of it is not valid")


def _number_duplicates(entry: EntryBuilder) -> None:
    """Number the actions that repeat a name, since commands find an action by its name."""
    seen: dict[str, int] = {}
    for action in entry.strikes + entry.actions:
        key = slug(action["name"])
        seen[key] = seen.get(key, 0) + 1
        if key and seen[key] > 1:
            entry.remarks.append(f"{action['name']:.80}: numbered, since the name is used again")
            action["name"] += f" {seen[key]}"


def _left_as_text(table: str, fields: Fields) -> list[str]:
    standard = ENEMY_ACTIONS if table == "enemies" else ()
    names = [
        action["name"]
        for action in fields.get("actions", ())
        if slug(action["name"]) not in standard and not action.keys() & {"save", "effect"}
    ]
    return [f"Kept as text, for the GM to apply: {', '.join(names)}"] if names else []


def _leave_out(fields: Fields, path: Location) -> str:
    """Replace the value at a path by `_LEFT_OUT`, so that no index shifts. Return its name."""
    # A Strike, station or way to disable is nothing without these.
    if len(path) > 2 and path[2] in ("name", "kind", "skill"):
        path = path[:2]
    holder: Any = None
    value: Any = fields
    last: str | int = ""
    words = []
    for step in path:
        if isinstance(value, dict):
            # The rules report a skill or a damage type by its slug.
            keys = [key for key in value if slug(key) == slug(str(step))]
        else:
            keys = [step] if isinstance(value, list) and step in range(len(value)) else []
        if not keys:
            break
        holder, last, value = value, keys[0], value[keys[0]]
        words.append(last if isinstance(last, str) else _name_of(value))
    if holder is None or value is _LEFT_OUT:
        return ""
    holder[last] = _LEFT_OUT
    return " ".join(f"{word:.40}" for word in words if word)


def _name_of(value: object) -> str:
    name = value.get("name") if isinstance(value, dict) else None
    return name if isinstance(name, str) else ""


def _without_left_out(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _without_left_out(item) for key, item in value.items() if item is not _LEFT_OUT
        }
    if isinstance(value, list):
        return [_without_left_out(item) for item in value if item is not _LEFT_OUT]
    return value
