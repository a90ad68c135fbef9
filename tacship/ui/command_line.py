"""The command line: typing, completion, history, and the questions that a command asks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tacship.core.commands.answers import STOP, Answers, Mode, Question
from tacship.core.names import begins, slug
from tacship.core.ruleset import Result
from tacship.core.views.models import LogLine
from tacship.session.session import Session
from tacship.ui.editor import ARROWS, Editor, Key, lines_of

_HISTORY = 200
_PASTED = "Pasted"
_TAKE_OR_SKIP = "Enter takes this offer and Escape skips it. To add to it, type a space first."


class Queued(NamedTuple):
    #: What the prompt calls it, such as "Suggested".
    name: str
    line: str


@dataclass
class Interview:
    """A command that is waiting for answers. Nothing of it is kept until it has them all."""

    line: str
    #: Each result that stopped at a question, the current one last.
    asked: list[Result]
    replies: dict[str, str] = field(default_factory=dict)


class CommandLine:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.editor = Editor()
        self.is_open = False
        self.interview: Interview | None = None
        #: What the text would do, or why Enter was refused.
        self.preview = Result()
        self.refused = False
        #: Lines to put before the GM after this one.
        self.queue: list[Queued] = []
        #: While tab is cycling: where the word starts, and what it may become.
        self.cycle: tuple[int, tuple[str, ...]] | None = None
        #: What to call this line, if it came from the queue and was not typed.
        self.offered = ""
        #: The app offered this line whole, and the GM has not edited it or moved in it.
        self._untouched = False
        #: What the last command did.
        self.outcome: tuple[LogLine, ...] = ()
        #: The last command that was cancelled at a question, until it is carried out.
        self._cancelled: Interview | None = None
        #: Its answers by question, while it is being tried again from the history.
        self._earlier_replies: dict[str, str] = {}
        self._history = list(dict.fromkeys(reversed(session.save.recent_commands(_HISTORY))))
        self._recalled = -1
        self._draft = ""

    @property
    def question(self) -> Question | None:
        return self.interview.asked[-1].question if self.interview else None

    @property
    def can_stop(self) -> bool:
        """Whether leaving now keeps the answers given, as each initiative stands on its own."""
        if self.interview is None or self.question is None:
            return False
        return self.question.expected.can_stop and bool(self.interview.replies)

    def open(self, text: str = "") -> None:
        self.is_open, self.interview, self._recalled = True, None, -1
        self.offered, self._untouched = "", False
        self.editor.set(text)
        self._look_ahead()

    def open_each(self, name: str, lines: Iterable[str]) -> None:
        """Put lines before the GM one at a time, to take, edit or skip. Pasted lines follow."""
        self._put_back()
        pasted = [each for each in self.queue if each.name == _PASTED]
        self.queue = [*(Queued(name, line) for line in lines), *pasted]
        self._close()

    def _put_back(self) -> None:
        """Return a pasted line to the queue, because something else has to come first."""
        if self.offered == _PASTED:
            self.queue.insert(0, Queued(_PASTED, self.editor.text))
            self.offered = ""

    def _close(self) -> None:
        self.is_open, self.interview, self.preview, self.cycle = False, None, Result(), None
        self.offered, self._earlier_replies = "", {}
        if self.queue:
            name, line = self.queue.pop(0)
            self.open(line)
            self.offered = name
            self._untouched = name != _PASTED and not line.endswith(" ")

    def paste(self, text: str) -> None:
        """Each line waits its turn, so none is run unseen. At a question they are all answers."""
        if not self.is_open:
            self.open()
        self._untouched = False
        lines = lines_of(text)
        several = len(lines) > 1 and not self.interview
        if several:
            # They may be a script, with its comments.
            lines = [line for line in lines if not line.startswith("#")]
        if not lines:
            return
        showing_offered = self.offered and self.editor.text.strip() and not self.interview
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
        self._look_ahead()

    def press(self, key: Key) -> Result | None:
        """Return the result of a command, once one has been carried out."""
        question = self.question
        if self._untouched and not question and key.text.isalpha():
            # It is most likely a key such as n, pressed from habit, and would spoil the last word.
            self.preview, self.refused = self.preview._replace(refusal=_TAKE_OR_SKIP), True
            return None
        self._untouched = False
        if key.name in ("tab", "shift+tab"):
            self._complete(1 if key.name == "tab" else -1)
            return None
        offering = question is not None and question.kind == "offer"
        if key.name == "escape" and offering:
            key = Key("n", "n")
            self.editor.set("")
        if key.name in ("escape", "ctrl+c"):
            self.queue = self.queue if key.name == "escape" else []
            return self._cancel()
        if offering and key.text.lower() in ("y", "n") and not self.editor.text:
            self.editor.set(key.text)
            return self._enter()
        if key.name == "enter":
            return self._enter()
        if self.interview and key.name == "backspace" and not self.editor.text:
            self._step_back(self.interview)
        elif key.name in ARROWS and (steered := self._steered(*ARROWS[key.name])):
            self.editor.set(steered)
        elif key.name in ("up", "down") and not self.interview:
            self._recall(1 if key.name == "up" else -1)
        else:
            self.editor.press(key)
            self._recalled = -1 if key.text else self._recalled
        self._look_ahead()
        return None

    def run(self, line: str) -> Result:
        """Carry out a line for a single key. The line opens only if there is a question."""
        result = self.session.run(line)
        self.outcome = result.lines if result.fight else ()
        if result.question:
            self._put_back()
            self.is_open, self.interview = True, Interview(line, [result])
            self.editor.set("")
            self._look_ahead()
        return result

    def show_refusal(self, line: str, result: Result) -> None:
        self.open(line)
        self.preview, self.refused = result, True

    def _cancel(self) -> Result | None:
        """Close the line, without losing the rolls that the table has called out."""
        if self.can_stop:
            self.editor.set(STOP)
            return self._enter()
        if self.interview and self.interview.replies:
            self._cancelled = self.interview
            self._remember(self.interview.line)
        self._close()
        return None

    def _remember(self, line: str) -> None:
        self._history = list(dict.fromkeys([line.strip(), *self._history]))[:_HISTORY]

    def _enter(self) -> Result | None:
        text, interview = self.editor.text, self.interview
        if interview is None and not text.strip():
            self._close()
            return None
        line, replies = (interview.line, self._replies(interview)) if interview else (text, {})
        if interview is None:
            self._earlier_replies = (
                self._replies_when_cancelled(line) if self._recalled >= 0 else {}
            )
        result = self.session.run(line, replies)
        if result.refusal:
            if self.question and self.question.kind == "offer":
                self.editor.set("")
            if interview:
                # What fits here is an answer, and not the last word of the line.
                result = result._replace(completions=self.preview.completions, completing=0)
            self.preview, self.refused = result, True
            return None
        if result.question:
            self.interview = Interview(
                line, [*(interview.asked if interview else ()), result], replies
            )
            # An offer is answered by one key, which needs the line empty.
            earlier = self._earlier_replies.get(result.question.key, "")
            self.editor.set("" if result.question.kind == "offer" else earlier)
            self._look_ahead()
            return None
        self._remember(line)
        if self._replies_when_cancelled(line):
            self._cancelled = None
        self.outcome = result.lines
        self._close()
        return result

    def _replies_when_cancelled(self, line: str) -> dict[str, str]:
        if self._cancelled and self._cancelled.line.strip() == line.strip():
            return self._cancelled.replies
        return {}

    def _replies(self, interview: Interview) -> dict[str, str]:
        key = self.question.key if self.question else ""
        return {**interview.replies, key: self.editor.text.strip()}

    def _step_back(self, interview: Interview) -> None:
        """Return to the question before, or from the first one to the line itself."""
        interview.asked.pop()
        if interview.asked:
            self.editor.set(interview.replies.popitem()[1])
        else:
            self.open(interview.line)

    def _look_ahead(self) -> None:
        text, interview = self.editor.text, self.interview
        self.refused, self.cycle = False, None
        if interview is None:
            self.preview = self.session.preview(text)
            return
        asked = interview.asked[-1]
        replies = self._replies(interview)
        result = self.session.preview(interview.line, replies, asked.throws) if text else asked
        fitting = (
            (c for c in asked.question.choices if begins(slug(text), c)) if asked.question else ()
        )
        self.preview = result._replace(completions=tuple(fitting), completing=0)

    def _complete(self, step: int) -> None:
        start, options = self.cycle or (self.preview.completing, self.preview.completions)
        if not options:
            return
        current = self.editor.text[start:].strip()
        cycling = self.cycle is not None and current in options
        index = options.index(current) + step if cycling else min(step, 0)
        self.editor.set(f"{self.editor.text[:start]}{options[index % len(options)]} ")
        self._look_ahead()
        self.cycle = (start, options) if len(options) > 1 else None

    def _steered(self, dx: int, dy: int) -> str | None:
        """While a recalled line is showing, arrows go on browsing the history."""
        verb = self.preview.verb
        if self.interview or self._recalled >= 0 or verb is None or verb.steer is None:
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
