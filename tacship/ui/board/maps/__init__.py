"""Painting maps. Each kind of map has a module here of the same name, imported on first use."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from tacship.core.views.models import Highlight, Map
from tacship.ui.board.scrolling import Painted, Size


class Painter(Protocol):
    """What each module here defines, for its own types of map and highlight."""

    def wanted_size(self, shown: Map, width: int, height: int) -> Size:
        """Return the size that the map would fill, given at most this much. 0 means any."""

    def paint(
        self, shown: Map, chosen: str | None, lit: Sequence[Highlight], size: Size, scroll: Size
    ) -> Painted: ...


@cache
def painter(kind: str) -> Painter:
    return cast(Painter, import_module(f"{__name__}.{kind}"))
