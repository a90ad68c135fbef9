"""A party between fights: what it has, and the jobs and edits that change its file.

A job is a command like any other. It is run on a fight that holds only the party, and what it
changes there is written to the file as `carry` would write it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.errors import Refusal
from tacship.core.library import Document
from tacship.core.models import printable
from tacship.core.names import listing
from tacship.core.runner import Result, apply
from tacship.core.state.fight import Fight
from tacship.core.views.models import LogLine
from tacship.files.campaign import parties
from tacship.files.campaign.carry import Carrier
from tacship.files.campaign.progress import Progress
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.previews import Drafts, Edit
from tacship.files.encounters.party_members import name_of
from tacship.files.encounters.party_record import PastFight, read_record
from tacship.files.library.loading import open_library
from tacship.files.toml.drafts import TomlDraft
from tacship.files.toml.reading import TomlFile


class _Change(NamedTuple):
    title: str
    before: str
    after: str


class _State:
    """What one text of the party file gives. It raises FileProblem if the text has a mistake."""

    def __init__(self, draft: TomlDraft) -> None:
        self.draft = draft
        self.encounter = Drafts(parties.empty_encounter(draft), draft).as_file()
        self.library = open_library(self.encounter.rules)
        self.record = read_record(TomlFile(draft.path, draft.text))
        self.party = self.encounter.begin(0, self.library).but(xp=self.record.xp)


class BetweenFights:
    """Each change is on disk before it is shown, and is one step to undo."""

    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.path = path.resolve()
        self._seed = SystemRandom().getrandbits(48) if seed is None else seed
        self._done: list[_Change] = []
        self._undone: list[_Change] = []
        #: How many jobs have rolled dice and changed nothing. Each of those uses up its dice.
        self._failures = 0
        draft = TomlDraft.read(self.path)
        if not parties.is_party(TomlFile(self.path, draft.text)):
            raise Refusal(f"{printable(self.path.name)} is not a party file with a [ship]")
        self._state = _State(draft)
        self.rules = self._state.encounter.rules

    @property
    def draft(self) -> TomlDraft:
        return self._state.draft

    @property
    def party(self) -> Fight:
        """The party as a fight would find it. Its `xp` is all that the party has."""
        return self._state.party

    @property
    def fights(self) -> tuple[PastFight, ...]:
        return self._state.record.fights

    @cached_property
    def jobs(self) -> Mapping[str, Verb[AnyPlay]]:
        """The verb of each job, by its title."""
        return self.rules.jobs()

    def follow_file(self) -> None:
        """Read the file again if something else has changed it."""
        if self.draft.changed_on_disk:
            self._state = _State(TomlDraft.read(self.path))

    def run(self, line: str, replies: Mapping[str, str] = {}, mode: Mode = Mode.ASK) -> Result:
        """Carry out a job, or preview it."""
        self.follow_file()
        state, verbs = self._state, {verb.name: verb for verb in self.jobs.values()}
        rules = replace(self.rules, load_verbs=lambda: verbs)
        # An undo brings back the same dice, as it does in a fight.
        before = state.party.but(seed=self._seed + len(self._done) + self._failures)
        result = apply(rules, before, line, Answers(mode, replies), state.library)
        if result.fight is None or result.verb is None:
            return result
        progress = Progress(result.fight, before, before, rules.editing().carried)
        changes = Carrier(state.encounter, state.draft, state.library, progress).changes()
        lines = list(result.lines)
        if result.verb.itemized:
            lines = [LogLine(each, "", "good") for each in changes.carried]
            lines += (LogLine(f"Not kept: {each}", "", "warning") for each in changes.left_out)
            lines = lines or [LogLine("Nothing changes", "", "dim")]
        if mode is not Mode.PREVIEW:
            title = next(title for title, verb in self.jobs.items() if verb is result.verb)
            if not self.write(title, changes.draft.text):
                self._failures += 1
        return result._replace(lines=tuple(lines))

    def editor(self) -> EncounterEditor:
        """Return an editor of the party alone. Give it to `take` afterwards."""
        self.follow_file()
        return EncounterEditor(parties.empty_encounter(self.draft), self.draft)

    def add_crew(self, entries: Sequence[Document]) -> None:
        editor = self.editor()
        editor.add("crew", entries, to_party=True)
        self.take(f"adding {listing(map(name_of, entries), 'and')}", editor)

    def retire(self, who: str) -> None:
        """Take a PC or a further ship out of the party file."""
        editor = self.editor()
        entry = editor.preview.entry_of(who)
        if entry is None or not editor.preview.is_member(entry):
            raise Refusal("The party needs its ship. Enter changes it")
        editor.apply([Edit(True, entry, None)])
        self.take(f"retiring {self.party[who].name}", editor)

    def take(self, title: str, editor: EncounterEditor) -> bool:
        """Write what an editor has made of the party, and return whether that changed it."""
        return self.write(title, (editor.drafts.party or self.draft).text)

    def write(self, title: str, text: str) -> bool:
        """Replace the file's text as one step, and return whether that changed it."""
        change = _Change(title, self.draft.text, text)
        if change.before == change.after:
            return False
        self._replace(change.before, change.after)
        self._done.append(change)
        self._undone.clear()
        return True

    def undo(self) -> str:
        """Take back the last change, and return its title."""
        if not self._done:
            raise Refusal("There is nothing to undo")
        self._replace(self._done[-1].after, self._done[-1].before)
        self._undone.append(self._done.pop())
        return self._undone[-1].title

    def redo(self) -> str:
        if not self._undone:
            raise Refusal("There is nothing to redo")
        self._replace(self._undone[-1].before, self._undone[-1].after)
        self._done.append(self._undone.pop())
        return self._done[-1].title

    def _replace(self, old: str, new: str) -> None:
        """Raise FileProblem, and leave the file alone, if it no longer holds `old`."""
        state = _State(TomlDraft(self.path, new, new))
        TomlDraft(self.path, new, old).write()
        self._state = state
