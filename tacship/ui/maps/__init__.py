"""A painter for each kind of map: the module of this package that is named for the kind."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from tacship.core.views.models import Highlight, Map
from tacship.ui.rows import Painted

Size = tuple[int, int]


class Painter(Protocol):
    """What each module here defines, for its own types of map and highlight."""

    def wanted_size(self, shown: Map, width: int, height: int) -> Size:
        """The room that the map would fill, given at most this much."""

    def paint(
        self, shown: Map, chosen: str | None, lit: Sequence[Highlight], size: Size, scroll: Size
    ) -> Painted: ...


@cache
def painter(kind: str) -> Painter:
    return cast(Painter, import_module(f"{__name__}.{kind}"))
