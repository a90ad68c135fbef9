"""The words that the rules know, for the keys that are typed instead of picked from a list."""

from collections.abc import Callable, Iterable, Mapping

from tacship.core.library import Document
from tacship.core.names import slug
from tacship.kits.sf2e.content import DAMAGE_TYPES, SKILLS
from tacship.rules.tactical.content import CONDITIONS, STATIONS, TRAITS
from tacship.rules.tactical.setup.validation import STATISTICS
from tacship.rules.tactical.state.fight import STARSHIP_IMMUNITIES
from tacship.rules.tactical.state.sheet import STATION_WORDS

_CLASSES = (
    *("envoy", "mechanic", "mystic", "operative"),
    *("solarian", "soldier", "technomancer", "witchwarper"),
)
_ESCAPE_PODS = ("standard", "executive", "explorer-survival", "magnepod", "telepod", "interplanar")
#: The rules act on these too, though the glossary has no page for them.
_MORE_TRAITS = ("magical", "multiple", "repair")
_DEFENCES = (*DAMAGE_TYPES, "all", "area", "physical")
#: The ways in which an outcome picks a station, other than by its name.
_PICKS = ("chosen", "random", "all", "unhelmed", "broken", "this", "firing")


def _traits(_: Document) -> Iterable[str]:
    return *TRAITS, *_MORE_TRAITS


def _immunities(sheet: Document) -> Iterable[str]:
    immunities = (*DAMAGE_TYPES, *CONDITIONS, *sorted(STARSHIP_IMMUNITIES), "critical-hits")
    return *immunities, *_traits(sheet)


def _stations(sheet: Document) -> Iterable[str]:
    yield from STATIONS
    stations = sheet.get("stations")
    for each in stations if isinstance(stations, list) else ():
        names = (each.get("name"), each.get("kind")) if isinstance(each, dict) else (each,)
        yield from (slug(name) for name in names if isinstance(name, str))


def _picks(sheet: Document) -> Iterable[str]:
    return *_stations(sheet), *_PICKS


KNOWN_WORDS: Mapping[str, Callable[[Document], Iterable[str]]] = {
    "class": lambda _: _CLASSES,
    "escape_pods": lambda _: (*_ESCAPE_PODS, "none"),
    "traits": _traits,
    "immunities": _immunities,
    "weaknesses": lambda _: _DEFENCES,
    "resistances": lambda _: _DEFENCES,
    "skills": lambda _: (*SKILLS, "perception"),
    "skill": lambda _: (*SKILLS, "perception"),
    "bonus": lambda _: STATISTICS,
    "stations.kind": lambda _: (*STATIONS, *STATION_WORDS),
    "strikes.station": _stations,
    "actions.station": _stations,
    "disable.station": lambda _: STATIONS,
    "broken": _stations,
    "station": _picks,
    "break": _picks,
    "fix": _picks,
    "condition": lambda _: CONDITIONS,
    "clear": lambda _: CONDITIONS,
    "requires": lambda _: CONDITIONS,
}
