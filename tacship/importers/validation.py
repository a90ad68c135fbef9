"""Making sure that an entry can join a fight, by leaving out whatever the rules refuse."""

from typing import Any

from pydantic import ValidationError

from tacship import rules
from tacship.core.errors import Location, Mistake, Mistakes, Refusal
from tacship.core.library import Library
from tacship.core.models import printable
from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder, Fields, Imported
from tacship.rules.tactical.setup.begin import SETUP
from tacship.rules.tactical.state.loadout import fit_out
from tacship.rules.tactical.state.sheet import Sheet

#: Leaving one value out can invalidate another that names it, so validation is repeated.
_MOST_PASSES = 8
_LEFT_OUT = object()


def validated(builder: EntryBuilder) -> Imported:
    """Finish an entry, without the values that the rules refuse. Those are listed as missing."""
    entry = builder.finished()
    fields = entry.fields
    for _ in range(_MOST_PASSES):
        mistakes = _mistakes(entry.table, fields)
        if not mistakes:
            return entry._replace(fields=fields, validated_as=repr(fields))
        for path, mistake in mistakes:
            if path in ((), ("name",), ("title",)):
                raise Refusal(str(mistake))
            action = _action_at(fields, path)
            if what := _leave_out(fields, path):
                entry.missing.append(printable(f"a usable {what} ({mistake!s:.160})"))
                if action:
                    builder.flag("Part of it is left out, as the rules cannot use it", action)
        fields = _without_left_out(fields)
    raise Refusal("too much of it is not valid")


def _mistakes(table: str, fields: Fields) -> list[tuple[Location, Mistake]]:
    """Return what the rules refuse, each with its path in the entry."""
    try:
        if table == "encounter":
            rules.load(fields["rules"]).begin(fields, 0, Library(list))
            return []
        if table == "ship":
            SETUP.begin({table: fields}, 0, Library(list))
            return []
        # Setting up a whole fight for each entry would take twice as long.
        sheet = _as_sheet(fields)
        SETUP.validate_library({table: [sheet or fields]})
        if sheet and table == "enemies":
            fit_out(sheet, "npc", Library(list))
    except Mistakes as found:
        depth = {"encounter": 0, "ship": 1}.get(table, 2)
        return [(mistake.location[depth:], mistake) for mistake in found.mistakes]
    except Mistake as mistake:
        return [(mistake.location, mistake)]
    return []


def _as_sheet(fields: Fields) -> Sheet | None:
    try:
        return Sheet.model_validate(fields)
    except ValidationError:
        # The rules will say where the mistake is.
        return None


def _action_at(fields: Fields, path: Location) -> str:
    """The name of the action or Strike that a path leads into, if it does."""
    if len(path) > 2 and path[0] in ("strikes", "actions") and isinstance(path[1], int):
        return _name_of(fields[path[0]][path[1]]) if fields[path[0]] is not _LEFT_OUT else ""
    return ""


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
