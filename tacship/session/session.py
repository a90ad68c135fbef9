"""Running lines against a saved fight."""

from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from tacship.core.errors import Refusal
from tacship.core.language.answers import Answers, Mode, Throw
from tacship.core.language.words import read_number
from tacship.core.library import Library
from tacship.core.ruleset import Result, apply
from tacship.core.state import Fight
from tacship.core.view import LogLine, View
from tacship.files.broadcast import Broadcast, public_log
from tacship.files.fights import SUFFIX, mark_in_progress
from tacship.files.library import LiveLibrary
from tacship.files.saves import Save
from tacship.files.steps import Step
from tacship.files.text import FileProblem
from tacship.session.amending import Amendment, amend, earlier, editable
from tacship.session.faults import report_fault
from tacship.session.lock import locked
from tacship.session.verbs import file_verbs


class Session:
    def __init__(self, save: Save, lock: Connection | None = None) -> None:
        self.save = save
        self.rules = save.rules._replace(verbs={**save.rules.verbs, **file_verbs(save)})
        self._lock = lock
        self._library = LiveLibrary(save.rules)
        if lock and save.path:
            mark_in_progress(save.path)

    @property
    def fight(self) -> Fight:
        return self.save.fight

    @property
    def library(self) -> Library:
        return self._library.current()

    def close(self) -> None:
        self.save.close()
        if self._lock:
            self._lock.close()

    def view(self, selected: str | None = None) -> View:
        return self.rules.view(self.fight, selected)

    def report(self, *, players: bool = False) -> dict[str, Any]:
        fight = self.rules.as_players_know(self.fight) if players else self.fight
        log = [line.players if players else line.gm for line in self.log()]
        return {
            "rules": self.rules.name,
            **self.rules.report(fight),
            "log": list(filter(None, log)),
        }

    def log(self, count: int | None = None) -> list[LogLine]:
        """The last lines of the log, or all of them."""
        lines = (line for step in self.save.history() for line in reversed(step.lines))
        return list(islice(lines, count))[::-1]

    def broadcast(self) -> Broadcast:
        """What the players' screen shows."""
        view = self.rules.view(self.rules.as_players_know(self.fight), None)
        return Broadcast(view, public_log(self.save.history()))

    def amendment(self, back: int, line: str) -> Amendment:
        return amend(self.save, self.rules, self.library, back, line)

    def preview(
        self, line: str, replies: Mapping[str, str] | None = None, seen: Iterable[Throw] = ()
    ) -> Result:
        """What a line would do, as far as the first roll not yet seen. Nothing is kept."""
        return self._attempt(line, replies or {}, Mode.PREVIEW, seen)

    def run(
        self, line: str, replies: Mapping[str, str] | None = None, mode: Mode = Mode.ASK
    ) -> Result:
        """Carry out a line. It is on disk by the time this returns, or it did not happen."""
        return self._attempt(line, replies or {}, mode)

    def _attempt(
        self, line: str, replies: Mapping[str, str], mode: Mode, seen: Iterable[Throw] = ()
    ) -> Result:
        try:
            return self._carry_out(line, replies, mode, seen)
        except Exception as fault:
            return Result(refusal=report_fault(fault, line, keep=mode is not Mode.PREVIEW))

    def _carry_out(
        self, line: str, replies: Mapping[str, str], mode: Mode, seen: Iterable[Throw]
    ) -> Result:
        result = apply(self.rules, self.fight, line, Answers(mode, replies, seen), self.library)
        if result.refusal or result.question or result.verb is None:
            return result
        try:
            if result.fight is None:
                return self._own_verb(result.verb.name, result, line, mode is Mode.PREVIEW)
            if mode is not Mode.PREVIEW:
                step = Step(line.strip(), replies, result.throws, result.lines)
                self.save.append([(result.fight, step)])
        except FileProblem as problem:
            remedy = ". Try again, or use save PATH" * (result.verb.name != "save")
            return Result(refusal=f"NOT SAVED, so not done. {problem}{remedy}")
        except Refusal as refusal:
            return result._replace(refusal=str(refusal))
        return result

    def _own_verb(self, verb: str, result: Result, line: str, previewing: bool) -> Result:
        rest = line.strip()[len(verb) :].strip()
        if verb == "save":
            news = self._save_as(rest.strip('"'), previewing)
        elif verb == "amend":
            news = self._amend(rest, previewing)
        elif rest:
            raise Refusal(f"{verb} takes one step at a time, and nothing after it")
        else:
            news = self._travel({"undo": -1, "redo": 1}[verb], previewing)
        return result._replace(fight=self.fight, lines=(LogLine(news, "", "accent"),))

    def _travel(self, direction: int, previewing: bool) -> str:
        neighbour = self.save.neighbour(direction)
        if neighbour is None:
            raise Refusal(f"There is nothing to {'undo' if direction < 0 else 'redo'}")
        number, what = neighbour
        if previewing:
            return f"{'Takes' if direction < 0 else 'Brings'} back: {what}"
        self.save.go_to(number)
        return f"{'Undone' if direction < 0 else 'Redone'}: {what}"

    def _amend(self, rest: str, previewing: bool) -> str:
        count, _, line = rest.partition(" ")
        back = read_number(count, "how far back", 1)
        old = editable(earlier(self.save, back)[0])
        if previewing:
            return f"Takes the place of: {old}"
        parent, steps, obstacle, dropped = self.amendment(back, line.strip())
        self.save.append(steps, after=parent)
        stop = f". It stopped at {dropped[0]}: {obstacle}" if dropped else ""
        return f"Amended: {old} is now {line.strip()}{stop}"

    def _save_as(self, name: str, previewing: bool) -> str:
        try:
            path = Path(name).expanduser()
            path = path if path.suffix else path.with_suffix(SUFFIX)
        except (ValueError, RuntimeError):
            raise Refusal("Give the new file's path: save PATH") from None
        if previewing:
            return f"Goes on saving to {path}"
        whole = self.save.is_whole()
        with locked(path) as lock:
            (self.save.move_to if whole else self.save.start_over_at)(path)
        if self._lock:
            self._lock.close()
        self._lock = lock
        mark_in_progress(path)
        lost = "" if whole else ". The old save is damaged, so the log and undo start here"
        return f"Now saving to {path}{lost}"
