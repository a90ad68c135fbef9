"""The guided first round of the example encounter: its lessons, and tracking progress."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label, Static

from tacship.files.encounters import encounter_file
from tacship.files.folders import bundled_encounters
from tacship.session.session import Session
from tacship.ui.screens.fight.command_line import CommandLine
from tacship.ui.themes import as_content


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
        "What the crew were doing gives them free actions. Untick all but Vex's with "
        "`2` `3` `4`, and play it with `enter`.",
        _after("openings"),
    ),
    Lesson("Press `n` to begin. From then on it passes the turn.", _after("next")),
    Lesson(
        "Vex jukes, and calls out 28. Press `4` for that action and type `28`. The preview "
        "over it says what will happen: read that, and press `enter`.",
        _after("use"),
    ),
    Lesson("Some actions have a key of their own. Press `t` to turn the ship.", _after("turn")),
    Lesson(
        "Vex thinks again. Press `u`: any command can be undone, even after you have quit.",
        _after("undo"),
    ),
    Lesson("Press `n` to pass the turn to the Dreadwing.", _after("next")),
    Lesson(
        "Press `g` for a suggested turn, and `enter` to play it all. At each question, "
        "type your roll, or press `enter` to leave it to the app.",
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
        "Press `j` to look at the next combatant's sheet, and `esc` to come back.", _after("back")
    ),
    Lesson(
        "Press `p` to see what the players may see, and `esc` to come back.",
        _after("show_players_view"),
    ),
    Lesson(
        "Tikk and Oruk are yours: each action has its key. Press `n` `n` `n` to end the round.",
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


class Guide(Horizontal):
    def __init__(self, line: CommandLine) -> None:
        super().__init__()
        self.line: CommandLine = line
        #: The commands and controls that have been used in this lesson.
        self.used: set[str] = set()
        #: The step of the fight at which each lesson so far began.
        self._began = [0]

    @property
    def lesson(self) -> Lesson:
        return LESSONS[len(self._began) - 1]

    def compose(self) -> ComposeResult:
        yield Label()
        yield Static(classes="lesson")

    def on_mount(self) -> None:
        self._show_lesson()

    def follow(self) -> None:
        """Advance when the lesson is done, and go back when an earlier lesson is undone."""
        step, before = self.line.session.save.step, self.lesson
        if self.lesson.is_done(self):
            self._began.append(step)
            self.used.clear()
        while step < self._began[-1]:
            self._began.pop()
            self.used.clear()
        if self.lesson is not before:
            self._show_lesson()

    def _show_lesson(self) -> None:
        self.query_one(Label).update(f"{len(self._began)}/{len(LESSONS)}\nG end")
        parts = enumerate(self.lesson.text.split("`"))
        text = tuple((part, "key" if index % 2 else "strong") for index, part in parts)
        self.query_one(".lesson", Static).update(as_content(text))
