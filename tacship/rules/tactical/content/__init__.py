"""The rulebook's frames, stations, weapons, upgrades and actions, read from TOML beside this."""

from collections.abc import Iterator
from functools import cache

from tacship.core.library import Document
from tacship.core.loading.content import Catalogue, Described, bundled, bundled_entries
from tacship.core.models import Keywords
from tacship.kits.sf2e import content as sf2e
from tacship.rules.tactical.content.actions import Action

FRAME_COLUMNS = ("hp", "sp", "ac", "fortitude", "reflex", "will", "speed")
GRADES = ("commercial", "tactical", "advanced", "superior", "elite", "ultimate", "paragon")


class Frame(Described, defer_build=True):
    sensor_range: int
    upgrade: str
    #: A row of FRAME_COLUMNS for each level.
    levels: tuple[tuple[int, ...], ...]


class StationKind(Described):
    #: The letter that stands for it on a deck plan.
    mark: str
    #: What its helmer may roll for initiative, and to Jump Start.
    skills: tuple[str, ...] = ()
    #: The ship level at which it reaches each grade.
    grades: tuple[int, ...]
    #: Each number that it improves, with the amount at each grade.
    by_grade: dict[str, tuple[int, ...]] = {}
    #: The actions that it grants on a ship run from a stat block.
    enemy_actions: tuple[str, ...] = ()


class Weapon(Described, defer_build=True):
    damage: str
    range: int
    area: str | None = None
    traits: Keywords = ()

    @property
    def terms(self) -> str:
        """Its range, area and traits, as a list to show."""
        return ", ".join(filter(None, (f"range {self.range}", self.area, *self.traits)))


class Upgrade(Described, defer_build=True):
    station: str
    #: The lowest ship level for each of its grades.
    levels: tuple[int, ...] = (0,)
    actions: tuple[Action, ...] = ()


class Activity(Described, defer_build=True):
    station: str
    free_actions: tuple[str, ...] = ()


class Bay(Described, defer_build=True):
    slots: int = 1


FRAMES = Catalogue(Frame, __name__, "ships", "frames")
STATIONS = Catalogue(StationKind, __name__, "ships", "stations")
ACTIVITIES = Catalogue(Activity, __name__, "ships", "activities")
WEAPONS = Catalogue(Weapon, __name__, "ships", "weapons")
UPGRADES = Catalogue(Upgrade, __name__, "upgrades", "upgrades")
BAYS = Catalogue(Bay, __name__, "bays", "bays")
CONDITIONS = Catalogue(sf2e.Condition, __name__, "conditions", "conditions", sf2e.CONDITIONS)
TRAITS = Catalogue(Described, __name__, "reference", "traits")
LEGEND = Catalogue(Described, __name__, "reference", "legend")
ENEMY_ACTIONS = Catalogue(Action, __name__, "actions", "enemy")
GENERAL_ACTIONS = Catalogue(Action, __name__, "actions", "general")
REACTIONS = Catalogue(Action, sf2e.__package__, "reactions", "reactions")
FOLLOW_UPS = Catalogue(Action, sf2e.__package__, "follow_ups", "follow_ups")
BASIC_ACTIONS = Catalogue(Action, sf2e.__package__, "basic_actions", "actions")
SPELLS = Catalogue(Action, sf2e.__package__, "spells", "spells")
SPELL_FORMS = Catalogue(Action, sf2e.__package__, "spells", "forms")
SPELL_REACTIONS = Catalogue(Action, sf2e.__package__, "spells", "reactions")


@cache
def station_actions(kind: str) -> tuple[Action, ...]:
    """Return the actions that a kind of station grants, or for "any" those that all grant."""
    return tuple(Catalogue(Action, __name__, "actions", kind).values())


def stock_deck() -> Document:
    """Return the deck plan of a party ship that has none of its own."""
    return {"name": "stock", **bundled(__name__, "ships")["stock_deck"]}


def reference_table(name: str) -> list[list[int]]:
    rows: list[list[int]] = bundled(__name__, "reference")[name]
    return rows


def library() -> Iterator[Document]:
    for name in ("enemies", "hazards", "creatures", "decks"):
        yield bundled_entries(__name__, f"library/{name}")
