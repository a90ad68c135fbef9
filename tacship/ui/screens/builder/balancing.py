"""Asking for a chance of victory, and showing the changes that reach it before they are made."""

from collections.abc import Callable, Iterator, Sequence

from textual.app import App
from textual.binding import Binding

from tacship.copilot.forecast.balancing import BalancingJob, Proposal
from tacship.copilot.forecast.tally import Chance
from tacship.core.commands.words import read_number
from tacship.core.errors import Refusal
from tacship.core.state.fight import Fight
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.ui.board.rows import Row, wrap
from tacship.ui.screens.dialogs import ask
from tacship.ui.screens.forecast import SECONDS_A_FRAME, PageScreen

_HINT = "In percent. 90 is a fair fight, 75 a hard one, and 50 could go either way."
_ODDS_WIDTH = 11
#: A chance with a wider margin than this says little.
_ROUGH = 0.15


def ask_for_odds(
    app: App[object], editor: EncounterEditor, fight: Fight, changed: Callable[[str], None]
) -> None:
    """`changed` is given the changes in words, if they are made."""

    def search(typed: str) -> None:
        percent = read_number(typed.removesuffix("%").strip(), "the chance", 1, 100)
        app.push_screen(BalancingScreen(editor, fight, percent / 100, changed))

    ask(app, "Chance of victory", search, "80", _HINT)


def _odds(victory: Chance) -> str:
    return f"{victory.chance:.0%} ±{victory.margin:.0%}"


class BalancingScreen(PageScreen):
    BINDINGS = [
        Binding("enter", "accept", "make the changes", priority=True),
        Binding("escape,ctrl+c", "back", "leave it as it is", key_display="esc"),
    ]

    def __init__(
        self, editor: EncounterEditor, fight: Fight, wanted: float, changed: Callable[[str], None]
    ) -> None:
        super().__init__(fight.title, f"Odds of {wanted:.0%}")
        self._editor, self._wanted, self._changed = editor, wanted, changed
        self._job = BalancingJob(editor, fight, wanted)
        self._proposal: Proposal | None = None
        self._problem = ""

    def on_mount(self) -> None:
        self._timer = self.set_interval(SECONDS_A_FRAME, self._look)
        self._look()

    def on_unmount(self) -> None:
        self._job.close()

    def _look(self) -> None:
        try:
            self._proposal = self._job.wait(0)
        except Refusal as refusal:
            self._problem = str(refusal)
        self.show_page()
        if self._proposal or self._problem:
            self._timer.stop()
            self._job.close()
            self.refresh_bindings()

    def rows(self, width: int) -> Sequence[Row]:
        if self._problem:
            return [(), *wrap(((self._problem, "warning"),), width)]
        rows = list(self._verdict(width))
        for caution in self._job.cautions:
            rows += [(), *wrap(((caution, "warning"),), width)]
        rows += [(), (("Tried, the latest first", "dim"),)]
        for trial in reversed(self._job.trials):
            changes = "; ".join(trial.changes) or "As it stands"
            row = (f"{self._in_brief(trial.victory):<{_ODDS_WIDTH}}", "dim"), (changes, "dim")
            rows += wrap(row, width, _ODDS_WIDTH)
        return rows

    def _in_brief(self, victory: Chance) -> str:
        """A try that is plainly wide of the mark is dropped before its chance is well known."""
        if _ROUGH < victory.margin < abs(victory.chance - self._wanted):
            return "Too easy" if victory.chance > self._wanted else "Too hard"
        return _odds(victory)

    def _verdict(self, width: int) -> Iterator[Row]:
        if self._proposal is None:
            done = min(self._job.progress, 0.99)
            yield from wrap(((f"Searching… at least {done:.0%} done", "accent"),), width)
            return
        before, (changes, after), is_near, _ = self._proposal
        if not is_near:
            short = f"Nothing that was tried comes within 5 points of {self._wanted:.0%}."
            if changes:
                short += " Make these changes, and o searches on from there."
            yield from wrap(((short, "warning"),), width)
        if not changes:
            yield from wrap(
                ((f"Leave it as it is: the party wins {_odds(after)}.", "good"),), width
            )
            return
        yield (("Proposed" if is_near else "The nearest", "strong"),)
        for change in changes:
            yield from wrap((("• ", "accent"), (change, "")), width, 2)
        yield ()
        yield from wrap(
            (("Victory ", "strong"), (f"{_odds(before)} → ", "dim"), (_odds(after), "good")), width
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "accept" or bool(self._proposal and self._proposal.values)

    def action_accept(self) -> None:
        if self._proposal:
            self._editor.change(self._proposal.values, here=True)
            self.dismiss()
            self._changed("; ".join(self._proposal.best.changes))

    def action_back(self) -> None:
        # The builder reads the editor as soon as it is shown again.
        self._job.close()
        self.dismiss()
