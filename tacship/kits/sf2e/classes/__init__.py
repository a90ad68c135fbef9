"""The character classes. Each has a TOML file beside this, read only when one of it is present.

A file has a `summary`, `[numbers]` and `[[actions]]`. Each of the numbers maps a level to its
value from that level on, as in `aim_dice = { 1 = 1, 5 = 2 }`. Any text in an action can use one,
or `level` or `half_level` (rounded up), as in `damage = "{aim_dice}d4"`.

An action has the keys of any other, and those of `Feature` that say who has it, and where. A second
entry with the same name has only the keys that differ from the first.
"""

import re
from functools import cache
from typing import Any, NamedTuple

from tacship.core.loading.content import bundled
from tacship.core.names import slug

CLASSES = (
    *("envoy", "mechanic", "mystic", "operative"),
    *("solarian", "soldier", "technomancer", "witchwarper"),
)
_NUMBER = r"\{(\w+)\}"


class Feature(NamedTuple):
    """An action or a passive feature of a class."""

    #: The keys of the action, with the names of numbers still in them.
    action: dict[str, Any]
    #: The level at which it is gained.
    level: int = 1
    #: The `subclass`, or the one of its `feats`, that a character needs for it.
    subclass: str | None = None
    feat: str | None = None
    #: A character with no `subclass` on file has it too.
    until_chosen: bool = False
    #: It is granted only at a station with this upgrade.
    upgrade: str | None = None
    #: It is free as initiative is rolled.
    at_initiative: bool = False
    #: It is had only under the effect of this name, in place of any other of the same name.
    during: str | None = None

    @property
    def key(self) -> str:
        return slug(self.action["name"])

    @property
    def scales(self) -> bool:
        """Whether what it does, and not only its summary, depends on the level."""
        rules = [value for key, value in self.action.items() if key != "summary"]
        return re.search(_NUMBER, str(rules)) is not None


def class_summary(name: str) -> str:
    return str(bundled(__name__, name)["summary"])


@cache
def features(name: str | None) -> tuple[Feature, ...]:
    """Return all that a class can have. A class that is not in the book has nothing."""
    found: list[Feature] = []
    for entry in bundled(__name__, name).get("actions", ()) if name in CLASSES else ():
        action = dict(entry)
        terms = {key: action.pop(key) for key in Feature._fields if key in entry}
        usual = next((each for each in found if each.action["name"] == action["name"]), None)
        if usual:
            found.append(usual._replace(action=usual.action | action, **terms))
        else:
            found.append(Feature(action, **terms))
    return tuple(found)


def subclasses(name: str) -> list[str]:
    """Return those that its file lists in `subclasses`, and those that have a feature."""
    listed = bundled(__name__, name).get("subclasses", ()) if name in CLASSES else ()
    return list(
        dict.fromkeys([*listed, *(each.subclass for each in features(name) if each.subclass)])
    )


def sheet_keys(name: str) -> list[str]:
    """Return the keys of a stat block that its features read, from its file's `sheet_keys`."""
    return list(bundled(__name__, name).get("sheet_keys", ())) if name in CLASSES else []


def class_number(name: str, number: str, level: int) -> int:
    """Return one of a class's numbers at a level."""
    level = max(level, 1)
    if number == "level":
        return level
    if number == "half_level":
        return (level + 1) // 2
    steps = bundled(__name__, name)["numbers"][number]
    return int(steps[max((start for start in steps if int(start) <= level), key=int)])


def at_level(name: str, content: Any, level: int) -> Any:
    """Return part of a class's file with its numbers filled in for a level."""
    if isinstance(content, dict):
        return {key: at_level(name, value, level) for key, value in content.items()}
    if isinstance(content, list):
        return [at_level(name, value, level) for value in content]
    if not isinstance(content, str):
        return content
    if alone := re.fullmatch(_NUMBER, content):
        return class_number(name, alone[1], level)
    return re.sub(_NUMBER, lambda found: str(class_number(name, found[1], level)), content)
