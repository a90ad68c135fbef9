"""A `when` or a `do` as the builder takes it: read from one line, completed, and put in words."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tacship.core.commands.answers import Answers, Asked, Mode
from tacship.core.commands.lines import read_verb, run_verb
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.goals.events import carry_out, play_for_event
from tacship.core.goals.reading import read_when
from tacship.core.goals.validation import Rehearsal
from tacship.core.goals.waiting import holds_from_the_start, tests_of
from tacship.core.goals.wording import in_words
from tacship.core.library import Library
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.state.subjects import subject_of
from tacship.core.views.models import SheetView

WHEN, DO = "when", "do"
#: What goes between the tests of a `when`, and between the commands of a `do`.
SEPARATORS = {WHEN: " and ", DO: "; "}
#: The last words of the tests that wait for someone to be beaten.
_WAYS_OUT = ("out", "fled", "surrendered")


class Completions(NamedTuple):
    #: The start of the word that is being typed.
    typed: str
    words: Sequence[str]


class GoalLines:
    """Each method's `key` is WHEN or DO."""

    def __init__(self, rules: AnyRuleSet, fight: Fight, library: Library) -> None:
        self._rules, self._fight, self._library = rules, fight, library

    def _play(self) -> AnyPlay:
        return self._rules.play(self._fight, Answers(Mode.PREVIEW, {}), self._library)

    def usages(self) -> list[str]:
        return [test.usage for test in tests_of(self._play())]

    def read(self, key: str, text: str) -> list[str]:
        """Return the tests or the commands in a text, or raise Refusal.

        If it makes no sense as typed, each word that can go on in only one way is completed.
        """
        try:
            return self._read(key, text)
        except Refusal:
            return self._read(key, self._with_whole_words(key, text))

    def _read(self, key: str, text: str) -> list[str]:
        if key == WHEN and text.strip():
            return list(read_when(self._play(), Words(_with_and(text)), self._rules.verbs))
        lines = [line.strip() for line in text.split(";") if line.strip()]
        for _, fault in Rehearsal(self._play(), self._rules.verbs).faults_in_do(lines):
            raise Refusal(fault)
        return lines

    def _with_whole_words(self, key: str, text: str) -> str:
        done: list[str] = []
        for word in text.replace(";", " ; ").split():
            typed, found = self.complete(key, " ".join([*done, word]))
            starting = [each for each in found if each.startswith(word.lower())]
            done.append(starting[0] if typed == word and len(starting) == 1 else word)
        return " ".join(done)

    def complete(self, key: str, text: str) -> Completions:
        verbs, play = self._rules.verbs, self._play()
        words = Words(_with_and(text) if key == WHEN else text.rpartition(";")[2].lstrip())
        with suppress(Refusal, Asked):
            if key == WHEN:
                read_when(play, words, verbs)
            else:
                free = {name: verb for name, verb in verbs.items() if verb.is_free}
                run_verb(read_verb(free, play, words), play, words)
        return Completions(words.typing.text, words.completions)

    def when_in_words(self, when: Sequence[str]) -> str:
        play = Rehearsal(self._play(), self._rules.verbs).later()
        words = " and ".join(in_words(play, text) for text in when)
        if holds_from_the_start(when, self._play()):
            return f"{words} (which is already so at the start)"
        return words

    def names_a_secret(self, words: str) -> bool:
        """Say whether words name someone or something that the players may not know of."""
        fight = Rehearsal(self._play(), self._rules.verbs).later().fight
        names = [unit.sheet.name for unit in fight.combatants.values() if unit.side != PARTY]
        names += (f"{key}{plural}" for key in self._library.entries for plural in ("", "s"))
        names += (clock.name for clock in fight.clocks.values() if clock.hidden)
        names += (goal.name for goal in fight.goals.values() if goal.hidden)
        return any(f"-{slug(name)}-" in f"-{slug(words)}-" for name in names)

    def seen_target(self, when: Sequence[str]) -> list[Combatant]:
        """Return the foes in plain sight, if a `when` only waits for them to be out."""
        if len(when) != 1 or not when[0].lower().endswith(" out"):
            return []
        units, play = subject_of(self._fight, when[0][: -len(" out")]).units, self._play()
        are_seen = all(unit.side != PARTY and play.known_to_party(unit.id) for unit in units)
        return list(units) if are_seen else []

    def usual_xp(self, when: Sequence[str]) -> int:
        """Return the XP that a draft would give a victory with this `when`."""
        fight = Rehearsal(self._play(), self._rules.verbs).with_reinforcements()
        beaten = set()
        for test in when:
            who, _, last_word = test.rpartition(" ")
            if last_word.lower() in _WAYS_OUT:
                _, units, least = subject_of(fight, who)
                beaten |= {unit.id for unit in units[:least]}
        at_large = [foe.id for foe in fight.opposition() if foe.id not in beaten]
        return self._rules.editing().drafting().goal_xp(fight, at_large)

    def newcomers(self, line: str) -> list[Combatant]:
        """Return those whom one of a `do`'s commands would add."""
        return Rehearsal(self._play(), self._rules.verbs).newcomers(line)

    def is_added_by_an_event(self, key: str) -> bool:
        """Say whether an event adds a copy of the stat block with this slug."""
        lines = (line for event in self._fight.events for line in event.do)
        return any(slug(unit.sheet.name) == key for line in lines for unit in self.newcomers(line))

    def sheet_of_reserve(self, key: str) -> SheetView | None:
        """Return a reserve's sheet as it would be on arrival, or None if it could not arrive."""
        fight = Rehearsal(self._play(), self._rules.verbs).with_reserve(key)
        copies = [who for who, unit in fight.combatants.items() if slug(unit.sheet.name) == key]
        return self._rules.view(fight, copies[-1]).sheet if copies else None

    def results_of(self, line: str) -> list[str]:
        """Return what one of a `do`'s commands would log at the start, as far as its first roll."""
        like = self._play()
        play = play_for_event(like, self._fight, like.answers)
        with suppress(Refusal, Asked):
            carry_out(play, line, self._rules.verbs)
        return [each.gm for each in play.lines]


def _with_and(text: str) -> str:
    return text.replace(",", " and ").replace(";", " and ")
