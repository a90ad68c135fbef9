"""What a terminal would show of the updates that the app has sent, cell by cell.

The driver paints the whole screen afresh, so it cannot see a row that changed but was never sent.
This reads only the little that Textual writes, which is far quicker than emulating a terminal.
"""

import asyncio
import re

from rich.cells import cell_len

from tacship.ui.board.rows import simplify_emoji

_WRITTEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x1b\n]+)|\n|(\x1b)")
_PATIENCE = 3


def _draw(cells, written):
    x, y, style = 0, 0, "0"
    for row, column, new_style, text, unknown in _WRITTEN.findall(written):
        assert not unknown, f"an escape reached the terminal: {written!r}"
        if row:
            x, y = int(column) - 1, int(row) - 1
        style = new_style or style
        # As a terminal that knows emoji sequences. Those that do not have tests of their own.
        for char in simplify_emoji(text):
            for _ in range(1 if char.isascii() else cell_len(char)):
                cells[y, x], x = (char, style), x + 1
    return cells


class Mirror:
    def __init__(self, gm, monkeypatch):
        self._gm, self._console = gm, gm.app.console
        self._cells = self._whole()
        display = gm.app._display

        def sending(screen, update):
            if update is not None and not gm.app._batch_count:
                _draw(self._cells, update.render_segments(self._console))
            display(screen, update)

        monkeypatch.setattr(gm.app, "_display", sending)

    def _whole(self):
        """Paint everything, and leave Textual's record of what is still to be sent as it was."""
        unsent = self._gm.screen._compositor._dirty_regions
        before = set(unsent)
        frame = self._gm.frame
        unsent.update(before)
        return _draw({}, frame.render_segments(self._console))

    def _stale_rows(self):
        return {y for (y, x), cell in self._whole().items() if self._cells.get((y, x)) != cell}

    async def check(self):
        deadline = asyncio.get_running_loop().time() + _PATIENCE
        while (stale := self._stale_rows()) and asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(0.02)
        sent = {
            y: "".join(cell[0] for (row, _), cell in sorted(self._cells.items()) if row == y)
            for y in sorted(stale)
        }
        assert not stale, f"The terminal has {sent} on {self._gm.screen}:\n{self._gm.text}"
