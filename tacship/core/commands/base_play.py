"""What a command works on: the state so far, its log and its dice."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from tacship.core.commands.answers import (
    AMOUNT,
    Answers,
    Asked,
    Mode,
    Question,
    Throw,
)
from tacship.core.commands.player_questions import for_amount
from tacship.core.commands.rolling import ask_for_roll
from tacship.core.commands.words import Word
from tacship.core.dice.expressions import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.library import Library
from tacship.core.secrets import GM_ONLY, for_gm, for_players
from tacship.core.state.fight import C_co, Fight
from tacship.core.views.models import Highlight, LineEdit, LogLine, SheetView, Spans, Tone

# Covariant, so that shared code can ask for only as much of a Play as it reads. Such code puts back
# only copies of what it took out, which keep their class.
F_co = TypeVar("F_co", bound=Fight, covariant=True)
#: An action as it is taken: by whom, its name, and the id of the part that it uses or "".
Cause = tuple[str, str, str]


class BasePlay(Generic[F_co, C_co]):
    """Rules replace `fight` as they go. Only a command that runs to its end is kept."""

    def __init__(self, fight: F_co, answers: Answers, library: Library) -> None:
        self.fight = fight
        self.answers = answers
        self.library = library
        self.lines: list[LogLine] = []
        self.throws: list[Throw] = []
        #: Each action that began or went on, with the state then. None is the rules' own doing.
        self.causes: list[tuple[Cause | None, Fight]] = []
        #: What a preview lights up on the maps.
        self.lit: list[Highlight] = []
        #: The options that the line is choosing among, to be shown in place of the sheet.
        self.menu: SheetView | None = None
        #: Changes to the line that the GM can make with one key.
        self.edits: list[LineEdit] = []
        #: What each of the `ARROWS` makes of the line, if they move its aim on a map.
        self.arrows: list[LineEdit] = []
        #: Everyone that the line will touch, for the GM. It is shown whole above the preview.
        self.affected: Spans = ()
        #: It has met a secret, so a player's move must not go through unseen by the GM.
        self.needs_gm = False
        #: The combatant named by `WHO:`.
        self.who: str | None = None
        #: The line ends in `!` or `anyway`, so the rules that would forbid it are overridden.
        self.anyway = False
        #: The words of each `react` clause that has not been used yet.
        self.reactions: list[list[Word]] = []
        #: The line is one of an event's, and not the GM's own.
        self.by_event = False
        #: Given this play, it meets the goals and fires the events that are due. The runner sets
        #: it and calls it after each command. A rule that ends a fight must call it first.
        self.follow_goals: Callable[[Any], None] = lambda _: None

    def __getitem__(self, who: str) -> C_co:
        # This is called so often that `cast`, which is a call too, would slow every command.
        return self.fight.combatants[who]  # type: ignore[return-value]

    def everyone(self) -> list[C_co]:
        return list(self.fight.combatants.values())  # type: ignore[arg-type]

    def update(self, **changes: Any) -> None:
        self.fight = self.fight.but(**changes)

    def put(self, combatant: C_co) -> None:  # type: ignore[misc]
        self.fight = self.fight.but(combatants={**self.fight.combatants, combatant.id: combatant})

    def change(self, who: str, **changes: Any) -> None:
        self.put(self[who].but(**changes))

    def log(self, text: str, tone: Tone = "plain") -> None:
        if self.answers.keeps_log:
            self.lines.append(LogLine(for_gm(text), for_players(text), tone))

    def credit(self, cause: Cause | None) -> Cause | None:
        """Put what happens from here on down to an action. Return the one that it interrupts."""
        interrupted = self.causes[-1][0] if self.causes else None
        self.causes.append((cause, self.fight))
        return interrupted

    def forbid(self, reason: str | None) -> None:
        """Refuse a move that breaks a rule, unless the GM has said `anyway`."""
        if reason is None:
            return
        if not self.anyway:
            raise Refusal(f"{for_gm(reason)} (end with ! to do it anyway)")
        self.log(f"{GM_ONLY}Override: {reason}", "warning")

    def roll(self, dice: Dice, label: str) -> int:
        if not dice.groups:
            return dice.bonus
        label = for_gm(label)
        again = self.answers.thrown_before(label, dice)
        if again is None and self.answers.mode is Mode.PREVIEW:
            raise Asked(Question("", f"{label}: rolls {dice}"))
        faces = again.faces if again else dice.roll(Random(f"{self.fight.seed}:{self.fight.draws}"))
        self.fight = self.fight.but(draws=self.fight.draws + 1)
        self.throws.append(Throw(label, faces))
        return dice.total(faces)

    def amount(
        self,
        label: str,
        dice: Dice | Callable[[], Dice],
        hint: str = "",
        *,
        side: str,
        exact: bool = False,
        by: str | None = None,
        on_file: Dice | None = None,
        doubled: bool = False,
    ) -> tuple[int, bool]:
        """Ask for an amount that `side` rolls. Return it, and whether it was typed as a number.

        Pass `dice` as a function if working them out may ask a question: it is called only to roll.
        With `exact`, a typed number that the dice cannot give is refused.
        The player of `by` may be asked, and is told the dice, or else those `on_file`.
        """
        word = None
        if not self.answers.rolls_unasked:
            fight, told = self.fight, on_file if callable(dice) else dice
            shown = partial(str, hint if callable(dice) else dice)
            ask = partial(for_amount, fight, by, label, told, doubled=doubled)
            word = ask_for_roll(fight, self.answers, side, AMOUNT, for_gm(label), shown, ask)
        if word is None:
            return max(self.roll(dice() if callable(dice) else dice, label), 0), False
        # A reply to the question can end in ! as a line can.
        insisted = word.text.endswith("!") or self.answers.skip("!")
        typed = read_dice(word.text.removesuffix("!"))
        if typed.groups:
            return max(self.roll(typed, label), 0), False
        if typed.bonus < 0:
            raise Refusal("An amount cannot be negative")
        if exact and not (callable(dice) or insisted):
            low, high = (max(bound, 0) for bound in dice.bounds)
            if not low <= typed.bonus <= high:
                self.forbid(f"{label}: {dice} cannot be {typed.bonus}")
        return typed.bonus, True
