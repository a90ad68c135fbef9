"""The command line: typing, completion, history, and the questions that a command asks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tacship.core.commands.answers import STOP, Answers, Mode, Question
from tacship.core.names import begins, slug
from tacship.core.runner import Result
from tacship.core.views.models import LogLine
from tacship.session.session import Session
from tacship.ui.keyboard import ARROWS, Key
from tacship.ui.line_editor import LineEditor, lines_of

_HISTORY_LENGTH = 200
_PASTED = "Pasted"
_TAKE_OR_SKIP = "Enter takes this offer and Escape skips it. To add to it, type a space first."


class Queued(NamedTuple):
    #: Shown before the line, such as "Suggested".
    label: str
    line: str


@dataclass
class PendingCommand:
    """A command that is waiting for answers. Nothing of it is kept until it has them all."""

    line: str
    #: Each result that stopped at a question, the current one last.
    asked: list[Result]
    replies: dict[str, str] = field(default_factory=dict)


class CommandLine:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.editor = LineEditor()
        self.is_open = False
        self.pending: PendingCommand | None = None
        #: What the text would do, or why Enter was refused.
        self.preview = Result()
        self.refused = False
        #: Offered or pasted lines that come after this one.
        self.queue: list[Queued] = []
        #: While tab is cycling: where the word starts, and what it may become.
        self.cycle: tuple[int, tuple[str, ...]] | None = None
        #: The label of this line if it came from the queue, and empty if it was typed.
        self.offered = ""
        #: The app offered this line whole, and the GM has not edited it or moved in it.
        self._untouched = False
        #: The log lines of the last command.
        self.outcome: tuple[LogLine, ...] = ()
        #: The last command that was cancelled at a question, until it is carried out.
        self._cancelled: PendingCommand | None = None
        #: Its answers by question, while it is being tried again from the history.
        self._earlier_replies: dict[str, str] = {}
        self._history = list(dict.fromkeys(reversed(session.save.recent_commands(_HISTORY_LENGTH))))
        #: The index of the history line that is showing, or -1, and what was typed before it.
        self._recalled = -1
        self._draft = ""

    @property
    def question(self) -> Question | None:
        return self.pending.asked[-1].question if self.pending else None

    @property
    def asks_yes_or_no(self) -> bool:
        return self.question is not None and self.question.kind == "offer"

    @property
    def can_stop(self) -> bool:
        """Whether leaving now keeps the answers given so far, as it does during initiative."""
        if self.pending is None or self.question is None:
            return False
        return self.question.expected.can_stop and bool(self.pending.replies)

    def open(self, text: str = "") -> None:
        self.is_open, self.pending, self._recalled = True, None, -1
        self.offered, self._untouched = "", False
        self.editor.set(text)
        self._update_preview()

    def offer(self, label: str, lines: Iterable[str]) -> None:
        """Show these lines one at a time, to take, edit or skip, ahead of any pasted lines."""
        self._requeue_pasted()
        pasted = [each for each in self.queue if each.label == _PASTED]
        self.queue = [*(Queued(label, line) for line in lines), *pasted]
        self._close()

    def _requeue_pasted(self) -> None:
        """Return a pasted line to the queue, because something else has to come first."""
        if self.offered == _PASTED:
            self.queue.insert(0, Queued(_PASTED, self.editor.text))
            self.offered = ""

    def _close(self) -> None:
        self.is_open, self.pending, self.preview, self.cycle = False, None, Result(), None
        self.offered, self._earlier_replies = "", {}
        if self.queue:
            label, line = self.queue.pop(0)
            self.open(line)
            self.offered, self._untouched = label, label != _PASTED and not line.endswith(" ")

    def paste(self, text: str) -> None:
        """Insert the first line and queue the rest. At a question, insert them all as answers."""
        if not self.is_open:
            self.open()
        self._untouched = False
        lines = lines_of(text)
        several = len(lines) > 1 and not self.pending
        if several:
            # They may be a script, with its comments.
            lines = [line for line in lines if not line.startswith("#")]
        if not lines:
            return
        showing_offered = self.offered and self.editor.text.strip() and not self.pending
        if showing_offered and (several or self.session.preview(lines[0]).verb):
            if self.offered == _PASTED:
                # A script that is pasted in parts keeps its order.
                self.queue += [Queued(_PASTED, line) for line in lines]
                return
            self.queue.insert(0, Queued(self.offered, self.editor.text))
            self.editor.set("")
            self.offered = _PASTED
        if several:
            self.queue[:0] = [Queued(_PASTED, line) for line in lines[1:]]
            self.offered, lines = _PASTED, lines[:1]
        self.editor.insert(" ".join(lines))
        self._update_preview()

    def press(self, key: Key) -> Result | None:
        """Handle a key. Return the command's result if the key carried one out."""
        if self._untouched and not self.pending and key.text.isalpha():
            # It is most likely a key such as n, pressed from habit, and would spoil the last word.
            self.preview, self.refused = self.preview._replace(refusal=_TAKE_OR_SKIP), True
            return None
        self._untouched = False
        if key.name in ("tab", "shift+tab"):
            self._complete(1 if key.name == "tab" else -1)
            return None
        if key.name == "escape" and self.asks_yes_or_no:
            key = Key("n", "n")
            self.editor.set("")
        if key.name in ("escape", "ctrl+c"):
            if key.name == "ctrl+c":
                self.queue = []
            return self._cancel()
        if self.asks_yes_or_no and key.text.lower() in ("y", "n") and not self.editor.text:
            self.editor.set(key.text)
            return self._enter()
        if key.name == "enter":
            return self._enter()
        if self.pending and key.name == "backspace" and not self.editor.text:
            self._step_back(self.pending)
        elif key.name in ARROWS and (steered := self._steered(*ARROWS[key.name])):
            self.editor.set(steered)
        elif key.name in ("up", "down") and not self.pending:
            self._recall(1 if key.name == "up" else -1)
        else:
            self.editor.press(key)
            if key.text:
                self._recalled = -1
        self._update_preview()
        return None

    def run(self, line: str) -> Result:
        """Run the command of a shortcut key. The line opens only if it asks a question."""
        result = self.session.run(line)
        self.outcome = result.lines if result.fight else ()
        if result.question:
            self._requeue_pasted()
            self.is_open, self.pending = True, PendingCommand(line, [result])
            self.editor.set("")
            self._update_preview()
        return result

    def show_refusal(self, line: str, result: Result) -> None:
        self.open(line)
        self.preview, self.refused = result, True

    def _cancel(self) -> Result | None:
        """Close the line, remembering any answers so that the command can be taken up again."""
        if self.can_stop:
            self.editor.set(STOP)
            return self._enter()
        if self.pending and self.pending.replies:
            self._cancelled = self.pending
            self._remember(self.pending.line)
        self._close()
        return None

    def _remember(self, line: str) -> None:
        self._history = list(dict.fromkeys([line.strip(), *self._history]))[:_HISTORY_LENGTH]

    def _enter(self) -> Result | None:
        text, pending = self.editor.text, self.pending
        if pending is None and not text.strip():
            self._close()
            return None
        line, replies = (pending.line, self._replies(pending)) if pending else (text, {})
        if pending is None:
            self._earlier_replies = self._cancelled_replies(line) if self._recalled >= 0 else {}
        result = self.session.run(line, replies)
        if result.refusal:
            if self.asks_yes_or_no:
                self.editor.set("")
            if pending:
                # Go on completing the answer, not the last word of the command.
                result = result._replace(completions=self.preview.completions, completing=0)
            self.preview, self.refused = result, True
            return None
        if result.question:
            asked = pending.asked if pending else []
            self.pending = PendingCommand(line, [*asked, result], replies)
            # A yes or no is given by one key, which needs the line empty.
            earlier = self._earlier_replies.get(result.question.key, "")
            self.editor.set("" if self.asks_yes_or_no else earlier)
            self._update_preview()
            return None
        self._remember(line)
        if self._cancelled_replies(line):
            self._cancelled = None
        self.outcome = result.lines
        self._close()
        return result

    def _cancelled_replies(self, line: str) -> dict[str, str]:
        if self._cancelled and self._cancelled.line.strip() == line.strip():
            return self._cancelled.replies
        return {}

    def _replies(self, pending: PendingCommand) -> dict[str, str]:
        key = self.question.key if self.question else ""
        return {**pending.replies, key: self.editor.text.strip()}

    def _step_back(self, pending: PendingCommand) -> None:
        """Return to the question before, or from the first one to the line itself."""
        pending.asked.pop()
        if pending.asked:
            self.editor.set(pending.replies.popitem()[1])
        else:
            self.open(pending.line)

    def _update_preview(self) -> None:
        text, pending = self.editor.text, self.pending
        self.refused, self.cycle = False, None
        if pending is None:
            self.preview = self.session.preview(text)
            return
        asked = pending.asked[-1]
        replies = self._replies(pending)
        result = self.session.preview(pending.line, replies, asked.throws) if text else asked
        choices = asked.question.choices if asked.question else ()
        fitting = tuple(choice for choice in choices if begins(slug(text), choice))
        self.preview = result._replace(completions=fitting, completing=0)

    def _complete(self, step: int) -> None:
        start, options = self.cycle or (self.preview.completing, self.preview.completions)
        if not options:
            return
        current = self.editor.text[start:].strip()
        cycling = self.cycle is not None and current in options
        index = options.index(current) + step if cycling else min(step, 0)
        self.editor.set(f"{self.editor.text[:start]}{options[index % len(options)]} ")
        self._update_preview()
        self.cycle = (start, options) if len(options) > 1 else None

    def _steered(self, dx: int, dy: int) -> str | None:
        """Return the line with its map target moved by an arrow key, or None if it has none."""
        verb = self.preview.verb
        # While a recalled line is showing, arrows go on browsing the history.
        if self.pending or self._recalled >= 0 or verb is None or verb.steer is None:
            return None
        session = self.session
        play = session.rules.play(session.fight, Answers(Mode.PREVIEW, {}), session.library)
        return verb.steer(play, self.editor.text.lower(), dx, dy)

    def _recall(self, step: int) -> None:
        """Go through the earlier lines that start with what was typed."""
        if self._recalled < 0:
            self._draft = self.editor.text
        earlier = [line for line in self._history if line.startswith(self._draft.strip())]
        self._recalled = max(min(self._recalled + step, len(earlier) - 1), -1)
        self.editor.set(self._draft if self._recalled < 0 else earlier[self._recalled])
