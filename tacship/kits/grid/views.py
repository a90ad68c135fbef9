"""View models for the map of open space."""

from typing import Literal, NamedTuple

from tacship.core.views.models import Tone
from tacship.kits.grid.geometry import Block


class Marker(NamedTuple):
    who: str
    block: Block
    glyph: str
    #: What covers the rest of it, when it takes several cells.
    fill: str
    name: str
    tone: Tone
    #: It follows the name, however short that is cut.
    sign: str = ""


class LitBlock(NamedTuple):
    block: Block
    kind: Literal["long", "range", "reach", "path", "goal"]
    #: The weapon whose range it is.
    weapon: str = ""
    map_kind: str = "grid"


class GridMap(NamedTuple):
    title: str
    markers: tuple[Marker, ...]
    #: The side of one square.
    feet: int
    caption: str = ""
    #: Those of the weapon of whoever is active or selected. A preview's highlights replace them.
    ranges: tuple[LitBlock, ...] = ()
    kind: str = "grid"
