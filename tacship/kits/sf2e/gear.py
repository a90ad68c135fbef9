"""The library's grenades: an action for each kind and grade, made from the tables in gear.toml."""

from functools import cache
from typing import Any

from tacship.core.library import Document
from tacship.core.loading.content import bundled

GRENADE, LAUNCHER = "grenade", "grenade-launcher"
#: A grenade of this grade is named without it.
_PLAIN = "commercial"


def _tables() -> dict[str, Any]:
    return bundled(__package__, "gear")


def _key(grade: str, kind: str) -> str:
    return f"{grade}-{kind}-{GRENADE}".removeprefix(f"{_PLAIN}-")


@cache
def grenades() -> dict[str, tuple[str, str]]:
    """Map the slug of each grenade to its grade and kind."""
    grades, kinds = _tables()["grades"], _tables()["grenades"]
    return {_key(grade, kind): (grade, kind) for grade in grades for kind in kinds}


@cache
def grenade_names() -> dict[str, str]:
    """Map each way to name a grenade, such as advanced-frag, to its slug."""
    return {
        name: key
        for key, (grade, kind) in grenades().items()
        for name in (
            key,
            key.removesuffix(f"-{GRENADE}"),
            f"{grade}-{kind}",
            f"{grade}-{kind}-{GRENADE}",
        )
    }


def grenade(key: str) -> Document:
    """Return the keys of the action that throws a grenade."""
    grade, kind = grenades()[key]
    grades, action = _tables()["grades"], dict(_tables()["grenades"][kind])
    numbers, changes = grades[grade], action.pop("from", {})
    for reached in list(grades)[: list(grades).index(grade) + 1]:
        action |= changes.get(reached, {})
    if damage_type := action.pop("deals", None):
        action |= {"save": "reflex", "damage": f"{numbers['dice']}d8 {damage_type}"}
    traits = ["attack", GRENADE]
    if numbers["tracking"]:
        traits.append(f"tracking {numbers['tracking']}")
    return {
        "name": key.replace("-", " ").title(),
        "target": "foe",
        "area": f"burst {numbers['burst']}",
        "traits": traits,
        **_tables()["thrown"],
        **action,
    }


def launched() -> Document:
    """Return the keys of a grenade's action that a launcher changes."""
    return dict(_tables()["launcher"])
