"""The rules' tables, kept as TOML beside this file."""

from collections.abc import Iterator

from tacship.core.library import Document
from tacship.core.loading.content import Catalogue, Described, bundled
from tacship.core.models import Keywords


class StationKind(Described):
    mark: str
    #: What a bay holds when no weapon is named.
    weapon: str | None = None


class Condition(Described):
    incapacitates: bool = False
    #: Its speed is 0.
    stops: bool = False
    #: Something has hold of it, so it does not drift, and a ship is immobile.
    holds: bool = False
    #: It counts for nothing while its holder is incapacitated or has a speed of 0.
    needs_speed: bool = False
    #: Given with `vs`, it counts only against that combatant or side.
    relative: bool = False
    #: Its own attacks have disadvantage.
    hampers: bool = False
    #: Its ability checks have disadvantage.
    hampers_checks: bool = False
    #: Attacks on it have advantage, or disadvantage.
    exposes: bool = False
    guards: bool = False
    #: The saves that it fails without a roll.
    fails: Keywords = ()
    #: The saves on which it has advantage, and disadvantage.
    helps_saves: Keywords = ()
    hampers_saves: Keywords = ()
    cover: int = 0
    #: A hit on it from within 5 feet is critical.
    helpless: bool = False
    resists_all: bool = False
    immunities: Keywords = ()
    #: The percentage of its speed that it keeps.
    speed: int = 100
    halves_max_hp: bool = False
    kills: bool = False


STATIONS = Catalogue(StationKind, __name__, "reference", "stations")
CONDITIONS = Catalogue(Condition, __name__, "reference", "conditions")
#: What each level of exhaustion adds to those below it.
EXHAUSTION_LEVELS = Catalogue(Condition, __name__, "reference", "exhaustion")
CRITICAL_EFFECTS = Catalogue(Described, __name__, "reference", "effects")
RULES = Catalogue(Described, __name__, "reference", "rules")
LEGEND = Catalogue(Described, __name__, "reference", "legend")


def library() -> Iterator[Document]:
    for name in ("actions", "weapons", "ships"):
        yield bundled(__name__, f"library/{name}")
