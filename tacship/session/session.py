"""The Session: running command lines against a saved fight, with undo, redo and `save`."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from tacship.core.commands.answers import Answers, Mode, Throw
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import read_number
from tacship.core.errors import Refusal
from tacship.core.library import Entry, Library, RecordingLibrary
from tacship.core.runner import Result, apply
from tacship.core.state.fight import Fight
from tacship.core.views.models import LogLine, Offer, View
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.library.loading import LiveLibrary
from tacship.files.saves.database import Busy, SaveProblem
from tacship.files.saves.finding import SUFFIX, fight_in_progress, mark_in_progress
from tacship.files.saves.lock_file import locked_new
from tacship.files.saves.players_row import Broadcast, broadcast_of
from tacship.files.saves.save import Overtaken, Save
from tacship.files.saves.steps import Step
from tacship.session.bug_reports import report_bug
from tacship.session.encounter_link import encounter_of, link_encounter
from tacship.session.follow_ups import SUGGESTED, FollowUps

if TYPE_CHECKING:
    from tacship.session.amending import Amendment
    from tacship.session.rerolling import Redone

#: Gives the lines of a suggested turn, or refuses.
Planner = Callable[["Session"], Iterable[str]]


class Session:
    def __init__(self, save: Save, lock: Connection | None = None) -> None:
        self.save = save
        self.rules = replace(save.rules, load_verbs=self._verbs)
        self._lock = lock
        self._library = LiveLibrary(save.rules)
        #: Stat blocks that were pasted into this fight, by slug. They hide the library's own.
        self.pasted: dict[str, Entry] = {}
        #: Its encounter, if the first screen did not wait for its goals and events to be tried.
        self.unrehearsed: EncounterFile | None = None
        self._follow_ups = FollowUps(self.rules)
        self._planner: Planner | None = None
        self._in_play_when_planned: dict[str, bool] = {}

    def _verbs(self) -> Mapping[str, Verb[AnyPlay]]:
        from tacship.session.commands import file_verbs

        return {**self.save.rules.verbs, **file_verbs(self.save)}

    @cached_property
    def _reroll_verb(self) -> Verb[AnyPlay] | None:
        return next((verb for verb in self.rules.verbs.values() if verb.rerolls), None)

    @property
    def fight(self) -> Fight:
        return self.save.fight

    @property
    def library(self) -> Library:
        return self._library.current()

    def rehearse(self) -> None:
        """Raise FileProblem, once, if a goal or an event could never work."""
        encounter, self.unrehearsed = self.unrehearsed, None
        if encounter and (self.fight.goals or self.fight.events):
            encounter.begin(0, self.library)

    def show_to_players(self) -> None:
        """Make this the fight that `tacship watch` follows."""
        if self.save.path:
            mark_in_progress(self.save.path)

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
        return broadcast_of(self.rules, self.fight, self.save.history())

    def amendment(self, back: int, line: str) -> "Amendment":
        from tacship.session.amending import amend

        library = partial(RecordingLibrary, self._library.exact, self.pasted)
        return amend(self.save, self.rules, library, back, line)

    def preview(
        self, line: str, replies: Mapping[str, str] | None = None, seen: Iterable[Throw] = ()
    ) -> Result:
        """What a line would do, as far as the first roll not yet seen. Nothing is kept."""
        return self._attempt(line, replies or {}, Mode.PREVIEW, seen)

    def run(
        self, line: str, replies: Mapping[str, str] | None = None, mode: Mode = Mode.ASK
    ) -> Result:
        """Carry out a line. It is on disk by the time this returns, or it did not happen."""
        before = self.fight
        result = self._attempt(line, replies or {}, mode)
        if mode is not Mode.ASK:
            return result
        return result._replace(owed=self._follow_ups.after(before, line, result))

    def suggest(self, planner: Planner) -> Offer:
        self._planner, self._in_play_when_planned = planner, self._in_play()
        return Offer(SUGGESTED, tuple(planner(self)))

    def instead_of(self, label: str, *, is_refused: bool) -> Offer | None:
        """Return a new offer in place of the rest of one, or None to keep it.

        A roll can make a suggested turn obsolete: its next line `is_refused`, someone falls or
        comes into view, or a hit allows a follow-up.
        """
        if label != SUGGESTED or self._planner is None:
            return None
        if not is_refused and self._in_play() == self._in_play_when_planned:
            return None
        try:
            return self.suggest(self._planner)
        except Refusal:
            return Offer(SUGGESTED, ())

    def _in_play(self) -> dict[str, bool]:
        """Map those on their feet, as far as whoever is active knows, to being open to a Grab."""
        fight, copilot = self.fight, self.rules.copilot()
        known = copilot.as_known(fight, fight.active.id) if fight.active else fight
        exposed = set(copilot.open_to_follow_up(known))
        standing = (unit for unit in known.combatants.values() if not unit.out and unit.hp != 0)
        return {unit.id: unit.id in exposed for unit in standing}

    def _attempt(
        self, line: str, replies: Mapping[str, str], mode: Mode, seen: Iterable[Throw] = ()
    ) -> Result:
        try:
            return self._run_and_save(line, replies, mode, seen)
        except Exception as error:
            return Result(refusal=report_bug(error, line, keep=mode is not Mode.PREVIEW))

    def _run_and_save(
        self, line: str, replies: Mapping[str, str], mode: Mode, seen: Iterable[Throw]
    ) -> Result:
        previewing = mode is Mode.PREVIEW
        source = self._library.current if previewing else self._library.exact
        library = RecordingLibrary(source, self.pasted)
        answers = Answers(mode, replies, seen)
        result = apply(self.rules, self.fight, line, answers, library)
        verb = self._reroll_verb
        is_reroll = verb is not None and result.verb is verb and not result.refusal
        if verb and (is_reroll or (answers.rerollable and (replies or result.question))):
            from tacship.session.rerolling import Reroller

            reroller = Reroller(self.save, verb, source, mode, seen)
            if is_reroll:
                return self._keep(reroller.redo_last(line, replies), previewing)
            if redone := reroller.midway(line, replies):
                return self._keep(redone, previewing)
            result = reroller.with_shortcut(result, answers.rerollable)
        if result.refusal or result.question or result.verb is None:
            return result
        try:
            if result.fight is None:
                return self._run_session_verb(result.verb.name, result, line, previewing)
            # With no round to go on to, `next` changes nothing, and so is nothing to undo.
            is_idle = result.verb.name == "next" and result.fight is self.fight
            if not (previewing or is_idle or result.verb.only_reports):
                step = Step(line.strip(), replies, result.throws, result.lines, library.used)
                self.save.append([(result.fight, step)])
        except SaveProblem as problem:
            return _not_saved(problem, is_saving=result.verb.name == "save")
        except Refusal as refusal:
            return result._replace(refusal=str(refusal))
        return result

    def _keep(self, redone: "Redone", previewing: bool) -> Result:
        if redone.steps and not previewing:
            try:
                self.save.append(redone.steps, after=redone.parent)
            except SaveProblem as problem:
                return _not_saved(problem, is_saving=False)
        return redone.result

    def _run_session_verb(self, verb: str, result: Result, line: str, previewing: bool) -> Result:
        """Run a command that acts on the save or on files, and has no function of its own."""
        rest = line.strip()[len(verb) :].strip()
        if verb == "save":
            news = self._save_as(_path(rest, "the new file's path: save PATH"), previewing)
        elif verb == "encounter":
            path = _path(rest, "the file's path: encounter PATH")
            news = link_encounter(self.save, path, previewing=previewing)
        elif verb == "amend":
            news = self._amend(rest, previewing)
        elif verb == "decline":
            from tacship.session.declining import decline

            news = decline(self.save, self.rules, self._library.exact, rest, previewing=previewing)
        elif rest and verb in ("undo", "redo"):
            raise Refusal(f"{verb} takes one step at a time, and nothing after it")
        elif rest:
            raise Refusal(f"{verb} takes nothing after it")
        elif verb == "reload":
            from tacship.session.reloading import reload_save

            reloaded = reload_save(self.save, self._library.exact(), previewing=previewing)
            return reloaded._replace(completions=result.completions)
        elif verb == "carry":
            from tacship.session.carrying import carry

            lines = carry(self.save, self._library.exact(), previewing=previewing)
            return result._replace(fight=self.fight, lines=lines)
        else:
            news = self._undo_or_redo(verb == "redo", previewing)
        return result._replace(fight=self.fight, lines=(LogLine(news, "", "accent"),))

    def _undo_or_redo(self, redo: bool, previewing: bool) -> str:
        neighbour = self.save.neighbour(1 if redo else -1)
        if neighbour is None:
            raise Refusal(f"There is nothing to {'redo' if redo else 'undo'}")
        number, what = neighbour
        carried = self.save.step_at(max(number, self.save.step)).carry
        if previewing:
            news = f"{'Brings' if redo else 'Takes'} back: {what}"
        else:
            self.save.go_to(number)
            news = f"{'Redone' if redo else 'Undone'}: {what}"
        if carried is None:
            return news
        from tacship.session.carrying import follow

        return f"{news}. {follow(self.save, carried, redo=redo, previewing=previewing)}"

    def _amend(self, rest: str, previewing: bool) -> str:
        from tacship.session.amending import earlier, editable

        count, _, line = rest.partition(" ")
        back = read_number(count, "how far back", 1)
        old = editable(earlier(self.save, back)[0])
        if previewing:
            return f"Takes the place of: {old}"
        parent, steps, refusal, dropped = self.amendment(back, line.strip())
        self.save.append(steps, after=parent)
        stop = f". It stopped at {dropped[0]}: {refusal}" if dropped else ""
        return f"Amended: {old} is now {line.strip()}{stop}"

    def _save_as(self, path: Path, previewing: bool) -> str:
        path = path if path.suffix else path.with_suffix(SUFFIX)
        if previewing:
            return f"Goes on saving to {path}"
        whole, old = self.save.is_whole(), self.save.path
        with locked_new(path) as lock:
            if whole:
                self.save.move_to(path, leave_address=True)
            else:
                self.save.start_over_at(path, self._opening())
        if self._lock:
            self._lock.close()
        self._lock = lock
        if old and old.resolve() == fight_in_progress():
            self.show_to_players()
        lost = "" if whole else ". The old save is damaged, so the log and undo start here"
        return f"Now saving to {path}{lost}"

    def _opening(self) -> Fight:
        """Return the fight as it began, or the nearest to that which a damaged save allows."""
        with suppress(Refusal):
            return self.save.fight_at(0)
        with suppress(Refusal):
            return encounter_of(self.save).begin(self.fight.seed)
        return self.fight


def _not_saved(problem: SaveProblem, *, is_saving: bool) -> Result:
    has_remedy = isinstance(problem, Busy | Overtaken) or is_saving
    remedy = "" if has_remedy else ". Try again, or use save PATH"
    return Result(refusal=f"NOT SAVED, so not done. {problem}{remedy}")


def _path(typed: str, what: str) -> Path:
    try:
        path = Path(typed.strip('"')).expanduser()
    except RuntimeError:  # No such user's home folder.
        path = Path()
    if not path.name:
        raise Refusal(f"Give {what}")
    return path
