"""What is on the command line: its text and preview, its questions, and the lines queued after it.

This holds no widget. `CommandBar` shows it, and turns keys into calls on it.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from tacship.core.commands.answers import STOP, Answers, Mode
from tacship.core.commands.rolling import ROLL_ALL
from tacship.core.names import begins, exact_first, slug
from tacship.core.runner import Result
from tacship.core.state.fight import Fight
from tacship.core.state.goals import DEFEAT, VICTORY
from tacship.core.views.models import ARROWS, Explained, LogLine
from tacship.session.session import Session
from tacship.ui.screens.fight import history
from tacship.ui.screens.fight.pending import PendingCommand

PASTED = "Pasted"
_TAKE_OR_SKIP = "Enter takes this line and Escape skips it. To add to it, type a space first."
_ANSWER_FIRST = "First answer this question, or cancel the command with ctrl+c."


class Queued(NamedTuple):
    #: Shown before the line, such as "Suggested".
    label: str
    line: str


def _is_offer_to_end(queued: Queued) -> bool:
    return queued.label not in ("", PASTED) and queued.line.split()[:1] == ["end"]


def _could_end(fight: Fight) -> bool:
    return fight.decided or fight.has_met(DEFEAT) or fight.has_met(VICTORY)


class CommandLine:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.is_open = False
        self.text = ""
        self.pending: PendingCommand | None = None
        #: What the text would do, or why Enter was refused.
        self.preview = Result()
        self.refused = False
        #: While tab is cycling: where the word starts, and what it may become.
        self.cycle: tuple[int, tuple[str, ...]] | None = None
        #: Offered or pasted lines that come after this one.
        self.queue: list[Queued] = []
        #: The label of this line if it came from the queue, and empty if it was typed.
        self.offered = ""
        #: It came from the queue, and the GM has not changed it.
        self._untouched = False
        #: The GM has accepted the whole offer, so each of its lines runs as its turn comes.
        self._playing = False
        self._if_possible: set[str] = set()
        #: While it plays: the GM has left the rest of their own side's rolls to the app.
        self._app_rolls = False
        #: The log lines of the last command, or of all that were played together.
        self.outcome: tuple[LogLine, ...] = ()
        #: The last of them was a suggestion, as it stood.
        self.was_suggested = False
        #: The last command that was cancelled at a question, until it is carried out.
        self._cancelled: PendingCommand | None = None
        #: Its answers by question, while it is being tried again from the history.
        self._earlier_replies: Mapping[str, str] = {}

    @cached_property
    def _history(self) -> history.History:
        return history.History(reversed(self.session.save.recent_commands(history.LENGTH)))

    @property
    def rest_of_offer(self) -> list[str]:
        """The offered lines after this one that Enter would play with it."""
        if self.pending or not self._untouched or self.offered == PASTED:
            return []
        return [each.line for each in self.queue if each.label == self.offered]

    @property
    def has_pasted_lines(self) -> bool:
        return PASTED in (self.offered, *(each.label for each in self.queue))

    def open(self, text: str = "") -> None:
        self.is_open, self.pending, self.offered = True, None, ""
        self.edit(text)

    def edit(self, text: str) -> None:
        """Take the text as the GM has changed it."""
        self._history.stop_recalling()
        self._untouched = False
        self._show(text)

    def preview_again(self) -> None:
        """Keep the text, when something else has changed the fight."""
        self.preview, self.refused = self.session.preview(self.text), False

    def _show(self, text: str) -> None:
        self.text, self.refused, self.cycle = text, False, None
        if (pending := self.pending) is None:
            self.preview = self.session.preview(text)
            return
        result = pending.result
        if text:
            result = self.session.preview(pending.line, pending.replies_with(text), result.throws)
        fitting = (each for each in pending.question.choices if begins(slug(text), each))
        self.preview = result._replace(
            completions=tuple(exact_first(slug(text), fitting)), completing=0
        )

    def _close(self) -> None:
        """Finish with this line, and show the next in the queue if there is one."""
        label = self.offered
        self.is_open, self.text, self.pending, self.preview = False, "", None, Result()
        self.offered, self.cycle, self._earlier_replies = "", None, {}
        if self.queue:
            queued = self.queue.pop(0)
            self.open(queued.line)
            self.offered, self._untouched = queued.label, True
        self._playing = self._playing and self.offered == label
        self._app_rolls = self._app_rolls and self._playing

    # Queued lines

    def offer(
        self,
        label: str,
        lines: Iterable[str],
        *,
        accepted: bool = False,
        if_possible: Iterable[str] = (),
    ) -> None:
        """Queue these lines ahead of any pasted ones, in place of any earlier offer.

        As an accepted offer plays, it passes over any of `if_possible` that is refused.
        """
        self._if_possible = set(if_possible)
        self._requeue_pasted()
        pasted = [each for each in self.queue if each.label == PASTED]
        self.queue = [*(Queued(label, line) for line in lines), *pasted]
        self._close()
        self._playing = accepted and self.offered == label

    def play_on(self) -> Result | None:
        """Run the next line of an accepted offer, unless it has to wait for the GM."""
        while self._playing and not self.pending:
            if not (self.text in self._if_possible and self.preview.refusal):
                return self._run_text()
            self._close()
        return None

    def _requeue_pasted(self) -> None:
        """Return a pasted line to the queue, because something else has to come first."""
        if self.offered == PASTED:
            self.queue.insert(0, Queued(PASTED, self.text))
            self.offered = ""

    def paste(self, lines: list[str]) -> str:
        """Return the text to insert, and queue any other lines. At a question all are answers."""
        if not self.is_open:
            self.open()
        is_script = len(lines) > 1 and not self.pending
        if is_script:
            lines = [line for line in lines if not line.startswith("#")]
        if not lines:
            return ""
        showing_offered = self.offered and self.text.strip() and not self.pending
        if showing_offered and (is_script or self.session.preview(lines[0]).verb):
            if self.offered == PASTED:
                # A script that is pasted in parts keeps its order.
                self.queue += [Queued(PASTED, line) for line in lines]
                return ""
            self.queue.insert(0, Queued(self.offered, self.text))
        elif not is_script:
            return " ".join(lines)
        elif self.text:
            self.queue[:0] = [Queued(PASTED, line) for line in lines[1:]]
            self.offered = PASTED
            return lines[0]
        self.queue[:0] = [Queued(PASTED, line) for line in lines]
        self._close()
        return ""

    # Keys

    def has_key(self, character: str) -> bool:
        """Whether a character, typed at the end of the line, is a key and not text."""
        if self.pending:
            return self._is_habit(self.pending, character) or (
                not self.text and character in self._shortcuts(self.pending)
            )
        return character in self._edits() or (self._untouched and character not in " !")

    def press(self, character: str) -> Result | None:
        """Act on a character for which `has_key` holds."""
        if self.pending and not self._is_habit(self.pending, character):
            return self.answer(self._shortcuts(self.pending)[character])
        if self.pending:
            self.preview, self.refused = self.preview._replace(refusal=_ANSWER_FIRST), True
        elif character in self._edits():
            self.edit(self._edits()[character])
        elif verb := self._ways_back().get(character):
            return self._before_ending(verb)
        else:
            # It is most likely a key such as n, pressed from habit, and would spoil the last word.
            self.preview, self.refused = self.preview._replace(refusal=_TAKE_OR_SKIP), True
        return None

    def _ways_back(self) -> dict[str, str]:
        """At an offer to end the fight, the verbs that may yet avert that, by their keys."""
        if not _is_offer_to_end(Queued(self.offered, self.text)):
            return {}
        verbs = self.session.rules.verbs.values()
        return {v.key: v.name for v in verbs if v.key and (v.rerolls or v.name == "undo")}

    def _before_ending(self, verb: str) -> Result | None:
        """Run a verb ahead of the offer to end, which comes back if the fight is still decided."""
        result = self.session.run(verb)
        if result.refusal:
            self.preview, self.refused = self.preview._replace(refusal=result.refusal), True
            return None
        self.queue.insert(0, Queued(self.offered, self.text))
        self.offered, self.outcome = "", ()
        return self._take(verb, {}, result)

    def _is_habit(self, pending: PendingCommand, character: str) -> bool:
        """Whether a key that was meant for the fight has come at a question."""
        if pending.asks_yes_or_no:
            return not (character.isdecimal() or character in self._shortcuts(pending))
        return self.text == character == "n"

    def _edits(self) -> dict[str, str]:
        return {edit.key: edit.line for edit in self.preview.edits}

    def _shortcuts(self, pending: PendingCommand) -> dict[str, str]:
        shortcuts = dict(pending.question.expected.shortcuts)
        if pending.asks_yes_or_no:
            return shortcuts | {key.upper(): reply for key, reply in shortcuts.items()}
        return shortcuts

    def enter(self, *, this_line_only: bool = False) -> Result | None:
        """Run the line or give the answer. Return the result if the command was carried out."""
        if self.pending:
            return self.answer(self.text)
        if not self.text.strip():
            self._close()
            return None
        self._playing, self.outcome = bool(self.rest_of_offer) and not this_line_only, ()
        is_recalled = self._history.is_recalling
        self._earlier_replies = self._cancelled_replies(self.text) if is_recalled else {}
        return self._run_text()

    def run(self, line: str) -> Result:
        """Run the command of a shortcut key. The line opens only if it asks a question."""
        result = self.session.run(line)
        self.outcome, self.was_suggested = result.lines if result.fight else (), False
        if result.question:
            self._requeue_pasted()
            self.is_open, self._playing = True, False
            self._ask(PendingCommand(line, result.question, result))
        return result

    def show_refusal(self, line: str, result: Result) -> None:
        self.open(line)
        self.preview, self.refused = result, True

    def cancel(self, *, everything: bool = False) -> Result | None:
        """Leave this line, and with `everything` the queue. Answers are kept for another try."""
        pending = self.pending
        if pending and pending.asks_yes_or_no and not everything:
            return self.answer("n")
        self._playing = False
        if everything:
            self.queue = []
        if pending and (pending.can_stop or pending.question.expected.can_skip):
            return self.answer(STOP)
        if pending and pending.replies:
            self._cancelled = pending
            self._history.add(pending.line)
        self._close()
        return None

    def step_back(self) -> None:
        """Return to the question before, or from the first one to the line itself."""
        if (pending := self.pending) is None:
            return
        if pending.previous:
            self.pending = pending.previous
            self._show(pending.previous.answer_in(pending.replies))
        else:
            self.pending, self._playing = None, False
            self.edit(pending.line)

    def complete(self, step: int) -> None:
        start, options = self.cycle or (self.preview.completing, self.preview.completions)
        if not options:
            return
        current = self.text[start:].strip()
        cycling = self.cycle is not None and current in options
        index = options.index(current) + step if cycling else min(step, 0)
        self.edit(f"{self.text[:start]}{options[index % len(options)]} ")
        self.cycle = (start, options) if len(options) > 1 else None

    def steer(self, dx: int, dy: int) -> bool:
        """Move the line's target on the map by an arrow key. Return False if it has none."""
        verb, session = self.preview.verb, self.session
        # While a recalled line is showing, arrows go on browsing the history.
        if self.pending or self._history.is_recalling:
            return False
        for arrow in self.preview.arrows:
            if ARROWS[arrow.key] == (dx, dy):
                self.edit(arrow.line)
                return True
        if verb is None or verb.steer is None:
            return False
        play = session.rules.play(session.fight, Answers(Mode.PREVIEW, {}), session.library)
        if steered := verb.steer(play, self.text.lower(), dx, dy):
            self.edit(steered)
        return bool(steered)

    def recall(self, step: int) -> None:
        if not self.pending:
            self._untouched = False
            self._show(self._history.recall(self.text, step))

    # Running

    def _run_text(self) -> Result | None:
        return self._take(self.text, {}, self.session.run(self.text))

    def answer(self, answer: str) -> Result | None:
        assert self.pending
        self._app_rolls = self._app_rolls or (self._playing and answer == ROLL_ALL)
        line, replies = self.pending.line, self.pending.replies_with(answer)
        return self._take(line, replies, self.session.run(line, replies))

    def _take(self, line: str, replies: Mapping[str, str], result: Result) -> Result | None:
        """Show a refusal or a question, or else close the line and return the result."""
        if result.refusal:
            self._refuse(result)
            return None
        if result.question:
            self._ask(PendingCommand(line, result.question, result, replies, self.pending))
            is_gms_roll = ROLL_ALL in dict(result.question.expected.shortcuts)
            return self.answer(ROLL_ALL) if self._app_rolls and is_gms_roll else None
        self._history.add(line)
        if self._cancelled_replies(line):
            self._cancelled = None
        self.outcome += result.lines
        self.was_suggested = isinstance(line, Explained)
        if self.queue and not _could_end(self.session.fight):
            self.queue = [each for each in self.queue if not _is_offer_to_end(each)]
        self._close()
        return result

    def _refuse(self, result: Result) -> None:
        if self.pending is None:
            self._playing = False
        else:
            # Go on completing the answer, not the last word of the command.
            result = result._replace(completions=self.preview.completions, completing=0)
            self.text = "" if self.pending.asks_yes_or_no else self.text
        self.preview, self.refused = result, True

    def _ask(self, pending: PendingCommand) -> None:
        self.pending = pending
        self._show(pending.answer_in(self._earlier_replies))

    def _cancelled_replies(self, line: str) -> Mapping[str, str]:
        if self._cancelled and self._cancelled.line.strip() == line.strip():
            return self._cancelled.replies
        return {}
