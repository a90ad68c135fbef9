"""The guided first round of the example encounter: its lessons, and tracking progress."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tacship.files.encounters import encounter_file
from tacship.files.folders import bundled_encounters
from tacship.session.session import Session
from tacship.ui.board.rows import MARGIN, Row, fit, wrap
from tacship.ui.command_line import CommandLine

_MIN_ROWS = 2


class Lesson(NamedTuple):
    #: What is to be typed stands in backticks.
    text: str
    is_done: Callable[["Guide"], bool]


def _after(action: str) -> Callable[["Guide"], bool]:
    """Return a test that this command or control has been used, and its line has closed."""
    return lambda guide: action in guide.used and not guide.line.is_open


LESSONS = (
    Lesson(
        "An ambusher drops its cloak. Press `v` to reveal it, type `dread` and press `enter`. "
        "The start of any name is enough.",
        _after("reveal"),
    ),
    Lesson(
        "Press `i` for initiative, and type what is called: `22` `enter` `16` `enter` "
        "`14` `enter` `10` `enter` `21` `enter`. Enter alone would roll.",
        lambda guide: "init" in guide.used,
    ),
    Lesson(
        "What the crew were doing gives them free actions. Take Vex's with `enter`, "
        "then skip the other three: `esc` `esc` `esc`.",
        lambda guide: not guide.line.is_open,
    ),
    Lesson("Press `n` to begin. From then on it passes the turn.", _after("next")),
    Lesson(
        "Vex jukes, and calls out 28. Press `4` for that action and type `28`. The preview "
        "under it says what will happen: read that, and press `enter`.",
        _after("use"),
    ),
    Lesson("Some actions have a key of their own. Press `t` to turn the ship.", _after("turn")),
    Lesson(
        "Vex thinks again. Press `u`: any command can be undone, even after you have quit.",
        _after("undo"),
    ),
    Lesson("Press `n` to pass the turn to the Dreadwing.", _after("next")),
    Lesson(
        "Its actions are listed with their odds. Or press `g` for a suggested turn, and keep "
        "pressing `enter` to take each line and have the app roll.",
        _after("suggest"),
    ),
    Lesson("Press `n` for Nima's turn.", _after("next")),
    Lesson(
        "Nima runs aft. Press `m`, and pick a square with the arrows or name a place: "
        "`generator` `enter`. The Strides are counted for you.",
        _after("move"),
    ),
    Lesson(
        "Whatever the app does not know, you can just tell it. Press `d` to deal damage, "
        "and type `dread 12 fire` `enter`.",
        _after("damage"),
    ),
    Lesson(
        "Press `j` to look at the next combatant's sheet, and `esc` to come back.", _after("reset")
    ),
    Lesson(
        "Press `p` to see what the players may see, and `esc` to come back.",
        _after("show_players_view"),
    ),
    Lesson(
        "Tikk and Oruk are yours: digits take their actions. Press `n` `n` `n` to end the round.",
        lambda guide: guide.line.session.fight.round > 1,
    ),
    Lesson(
        "That is a round. From here, ? finds any key or rule, and q quits with all of it saved. "
        "Press `G` to put this guide away and fight on.",
        lambda _: False,
    ),
)


def example() -> Path:
    return bundled_encounters() / "cinder-rock.toml"


def can_guide(session: Session) -> bool:
    """Whether this is the example encounter with nothing played, as the lessons assume."""
    return (
        session.save.step == 0 and encounter_file.path_of(session.save.origin.source) == example()
    )


class Guide:
    def __init__(self, line: CommandLine) -> None:
        self.line: CommandLine = line
        #: The commands and controls that have been used in this lesson.
        self.used: set[str] = set()
        #: The step of the fight at which each lesson so far began.
        self._began = [0]

    @property
    def lesson(self) -> Lesson:
        return LESSONS[len(self._began) - 1]

    def follow(self) -> None:
        """Advance when the lesson is done, and go back when an earlier lesson is undone."""
        step = self.line.session.save.step
        if self.lesson.is_done(self):
            self._began.append(step)
            self.used.clear()
        while step < self._began[-1]:
            self._began.pop()
            self.used.clear()

    def paint(self, width: int) -> list[Row]:
        count = f" {len(self._began)}/{len(LESSONS)} ".rjust(7)
        # Punctuation joins the key before it, so that it never starts a line.
        parts = enumerate(re.sub("`([.,:])", r"\1`", self.lesson.text).split("`"))
        text: Row = tuple((part, "key" if index % 2 else "strong") for index, part in parts)
        lines = [*wrap(text, width - len(count) - 2)]
        lines += [()] * (_MIN_ROWS - len(lines))
        labels = [count, " G end ", *[" " * len(count)] * len(lines)]
        return [
            fit(((label, "accent reverse"), MARGIN, *line), width, "lit")
            for label, line in zip(labels, lines, strict=False)
        ]
