"""The rules' tables, kept as TOML beside this file."""

from collections.abc import Iterator

from tacship.core.content import Catalogue, Described, bundled
from tacship.core.library import Document
from tacship.core.model import Keywords


class StationKind(Described):
    mark: str
    #: What a bay holds when no weapon is named.
    weapon: str | None = None


class Condition(Described):
    incapacitates: bool = False
    #: Its speed is 0.
    stops: bool = False
    #: Its own attacks have disadvantage.
    hampers: bool = False
    #: Attacks on it have advantage, or disadvantage.
    exposes: bool = False
    guards: bool = False
    #: The saves that it fails without a roll.
    fails: Keywords = ()
    cover: int = 0


STATIONS = Catalogue(StationKind, __name__, "reference", "stations")
CONDITIONS = Catalogue(Condition, __name__, "reference", "conditions")
CRITICAL_EFFECTS = Catalogue(Described, __name__, "reference", "effects")
RULES = Catalogue(Described, __name__, "reference", "rules")
LEGEND = Catalogue(Described, __name__, "reference", "legend")


def library() -> Iterator[Document]:
    for name in ("actions", "weapons", "ships"):
        yield bundled(__name__, f"library/{name}")
