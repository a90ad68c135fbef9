"""A line that completes known words."""

import re
from collections.abc import Callable, Sequence
from typing import Self

from rich.cells import cell_len
from rich.segment import Segment
from textual.actions import SkipAction
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.suggester import Suggester

from tacship.core.names import slug
from tacship.files.encounter_editor.known_words import fitting
from tacship.ui.board.rows import pad
from tacship.ui.widgets.line_input import LineInput

#: A comma or a number ends each word of a list, as in "pil 13 ath 9".
_BETWEEN_WORDS = re.compile(r",\s*|[0-9]\s+")


class _Completion(Suggester):
    def __init__(self, complete: Callable[[str], str]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class WordInput(LineInput):
    """Once only one word fits, the rest of it shows. Right accepts that.

    Left at the start and right at the end are otherwise left to the screen.
    """

    #: What it last painted, and for which size and part of itself.
    _painted: tuple[Size, Region, list[Strip]] | None = None

    def __init__(
        self, value: str = "", *, selected: bool = False, words: Sequence[str] = ()
    ) -> None:
        self.words = words
        super().__init__(value, selected=selected)

    @property
    def _has_words(self) -> bool:
        return bool(self.words)

    def on_focus(self) -> None:
        # A suggester starts a worker at each change, which only a line with words should pay for.
        self.suggester = _Completion(self._completed) if self._has_words else None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._painted = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painted = None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget between two that have changed, which in a form is dozens."""
        if self._painted is None or self._painted[:2] != (self.outer_size, crop):
            self._painted = self.outer_size, crop, super().render_lines(crop)
        return self._painted[2]

    def render_line(self, y: int) -> Strip:
        """Out of focus, a text that fills the line shows from its start, with … if it is cut."""
        text, width = self.value or self.placeholder, self.size.width
        if y or self.has_focus or cell_len(text) < width:
            return super().render_line(y)
        style = self.rich_style
        if not self.value:
            style += self.get_component_rich_style("input--placeholder")
        return Strip([Segment(pad(text, width), style)])

    def fitting(self) -> list[str]:
        """Return the known words that fit the one being typed."""
        return fitting(_BETWEEN_WORDS.split(self.value)[-1], self.words)

    def _completed(self, text: str) -> str:
        typed = _BETWEEN_WORDS.split(text)[-1].lstrip()
        found = fitting(typed, self.words)
        if typed and len(found) == 1 and found[0].startswith(slug(typed)) and '"' not in typed:
            return text + found[0][len(typed) :]
        return text

    def accept(self) -> bool:
        """Complete the last word, and return whether there was anything to add."""
        completed = self._completed(self.value)
        if completed == self.value:
            return False
        self.replace(completed, 0, len(self.value))
        return True

    def action_cursor_right(self, select: bool = False) -> None:
        # The suggestion comes from a worker, which a burst of keys would overtake.
        if select or not (self.cursor_at_end and self.selection.is_empty):
            super().action_cursor_right(select)
        elif not self.accept():
            raise SkipAction

    def action_cursor_left(self, select: bool = False) -> None:
        if not select and self.cursor_at_start and self.selection.is_empty:
            raise SkipAction
        super().action_cursor_left(select)


class ParsedInput(WordInput):
    """Its words depend on those before them, as a command's do."""

    def __init__(self, complete: Callable[[str], tuple[str, Sequence[str]]]) -> None:
        """`complete` returns the word that is being typed in a text, and those that it could be."""
        super().__init__(selected=True)
        self._complete = complete

    @property
    def _has_words(self) -> bool:
        return True

    def fitting(self) -> list[str]:
        return list(self._complete(self.value)[1])

    def _completed(self, text: str) -> str:
        typed, found = self._complete(text)
        starting = [word for word in found if word.startswith(typed.lower())]
        return text + starting[0][len(typed) :] if typed and len(starting) == 1 else text
