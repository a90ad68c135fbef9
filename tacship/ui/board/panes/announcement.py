"""A box across the top of a frame, for what is read aloud and for how the fight ended."""

from functools import lru_cache
from typing import NamedTuple

from tacship.ui.board.frame import Band, Box
from tacship.ui.board.rows import MARGIN, Row, wrap
from tacship.ui.board.scrolling import Size, scrolled

NAME = "announcement"
#: Longer lines are hard to follow while speaking.
_LONGEST_LINE = 110


class Announcement(NamedTuple):
    title: str
    #: An empty one is a blank line.
    paragraphs: tuple[Row, ...]


def read_aloud(*texts: str) -> Announcement:
    """Keep each text's line breaks, and put a blank line between texts."""
    lines = "\n\n".join(text.strip() for text in texts).expandtabs(1).splitlines()
    return Announcement("Read aloud", tuple(((line, "strong"),) for line in lines))


@lru_cache(maxsize=4)
def rows_of(announcement: Announcement, width: int) -> tuple[Row, ...]:
    """Wrap it for a frame of this width."""
    across = min(width - 4, _LONGEST_LINE)
    return tuple((MARGIN, *row) for each in announcement.paragraphs for row in wrap(each, across))


def band(announcement: Announcement, size: Size, scroll: int = 0, keys: str = "") -> Band:
    """Paint it in a frame of this width, with this many rows. `keys` follows its title."""
    width, height = size
    painted = scrolled(rows_of(announcement, width), (), height, 0, scroll)
    title = f"{announcement.title} ({keys})" if keys else announcement.title
    return Band(height, [Box(NAME, title, "accent bold reverse", width - 2, painted)])
