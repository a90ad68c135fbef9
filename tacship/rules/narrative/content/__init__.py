"""The rulebook's tables, kept as TOML beside this file."""

from collections.abc import Iterator

from tacship.core.library import Document
from tacship.core.loading.content import Catalogue, Described, bundled
from tacship.rules.narrative.content.actions import Action, Tactic


class Upgrade(Described):
    #: How many a ship can carry. At 0 there is no limit.
    copies: int = 1


TACTICS = Catalogue(Tactic, __name__, "tactics", "tactics")
ACTIONS = Catalogue(Action, __name__, "actions", "actions")
UPGRADES = Catalogue(Upgrade, __name__, "reference", "upgrades")
TOPICS = Catalogue(Described, __name__, "reference", "topics")


def reference_table(name: str) -> list[int]:
    column: list[int] = bundled(__name__, "reference")[name]
    return column


def library() -> Iterator[Document]:
    yield bundled(__name__, "library")
