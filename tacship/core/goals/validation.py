"""Finding the clocks, goals and events of an encounter that could never work.

Each `do` is tried out through the real commands, on a fight that everyone has joined.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from tacship.core.commands.answers import Answers, Expected, Mode, Wording
from tacship.core.commands.play import AnyPlay
from tacship.core.errors import Location, Mistake, NotNow, Refusal
from tacship.core.goals.events import Verbs, carry_out, play_for_event, verb_of
from tacship.core.goals.waiting import check_when
from tacship.core.library import Library
from tacship.core.names import is_nearly, slug, suggest
from tacship.core.secrets import for_gm
from tacship.core.state.fight import Combatant, Fight

#: The commands that make something for a `when` or a later `do` to name.
_MAKERS = ("add", "clock", "goal")


class _StandIns(Answers):
    """Gives any answer, since the GM will be there to ask when the time comes."""

    def __init__(self) -> None:
        super().__init__(Mode.ASK, {})

    def reply(
        self,
        expected: Expected,
        prompt: str,
        hint: Callable[[], str] = str,
        choices: tuple[str, ...] = (),
        players: Wording = tuple,
    ) -> str | None:
        return choices[0] if choices else expected.stand_in


class Rehearsal:
    """Tries out `when` and `do` without changing the fight."""

    def __init__(self, play: AnyPlay, verbs: Verbs) -> None:
        self._play, self._verbs = play, verbs

    def _after(self, fight: Fight, line: str) -> Fight:
        own = play_for_event(self._play, fight, _StandIns())
        own.anyway = True
        carry_out(own, line, self._verbs)
        return own.fight

    def _after_events(self, fight: Fight) -> tuple[Fight, list[str]]:
        events = (event for event in fight.events if event.status != "fired")
        lines = [line for event in events for line in event.do if verb_of(line) in _MAKERS]
        return self._after_any(fight, lines)

    def newcomers(self, line: str) -> list[Combatant]:
        """Return those whom one line of a `do` would add."""
        if verb_of(line) != "add":
            return []
        for before in (self._play.fight, self._later):
            with suppress(Refusal):
                after = self._after(before, line).combatants
                return [unit for who, unit in after.items() if who not in before.combatants]
        return []

    def with_reinforcements(self) -> Fight:
        """Return the fight with all whom its events would add."""
        return self._after_any(*self._after_events(self._play.fight))[0]

    def with_reserve(self, key: str) -> Fight:
        """Return the fight with one of a reserve, and with all the rest if it needs one of them."""
        fight, refused = self._after_any(self._play.fight, [f'add 1 "{key}"'])
        return self._later if refused else fight

    @cached_property
    def _later(self) -> Fight:
        """The fight with all that its events would make, and with its reserves."""
        fight, refused = self._after_events(self._play.fight)
        present = {slug(unit.sheet.name) for unit in fight.combatants.values()}
        reserves = [f'add "{key}"' for key in fight.reserves if key not in present]
        # One of them may be aboard another that is listed later.
        fight, refused = self._after_any(fight, [*reserves, *refused])
        return self._after_any(fight, refused)[0]

    def _after_any(self, fight: Fight, lines: Sequence[str]) -> tuple[Fight, list[str]]:
        refused = []
        for line in lines:
            try:
                fight = self._after(fight, line)
            except Refusal:
                refused.append(line)
        return fight, refused

    def later(self) -> AnyPlay:
        """Return a Play on the fight as it is once everyone has joined."""
        return play_for_event(self._play, self._later, _StandIns())

    def faults_in_when(self, when: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Yield the index of each test that could never hold, and why."""
        later = self.later()
        for index, text in enumerate(when):
            try:
                check_when(later, text)
            except Refusal as refusal:
                yield index, for_gm(str(refusal))

    def faults_in_do(self, lines: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Yield the index of each line that works neither now nor once all have joined, and why."""
        now, later = self._play.fight, self._later
        for index, line in enumerate(lines):
            before, works_now = now, False
            with suppress(Refusal):
                now, works_now = self._after(now, line), True
            try:
                later = self._after(later, line)
            except Refusal as refusal:
                if not (works_now or isinstance(refusal, NotNow)):
                    yield index, for_gm(str(refusal))
            if hint := self._mistyped_newcomer(before, now, line):
                yield index, hint

    def _mistyped_newcomer(self, before: Fight, after: Fight, line: str) -> str:
        """`add` takes any name for someone new, so look for a near miss of a known one."""
        newcomers = (unit for unit in after.combatants.values() if unit.id not in before.combatants)
        unit = next(newcomers, None)
        if unit is None or '"' in line or "hp" in line.lower().split():
            return ""
        name = slug(unit.sheet.name)
        known = [*before.reserves, *(slug(each.sheet.name) for each in before.combatants.values())]
        known += self._play.library.entries if name not in known else ()
        if name in known or not is_nearly(name, known):
            return ""
        hint = suggest(name, known)
        return f"No reserve or library entry called '{name}'{hint} Someone new goes in quotes"


def mistakes_in(
    new_play: Callable[[Fight, Answers, Library], AnyPlay],
    verbs: Verbs,
    fight: Fight,
    library: Library,
) -> list[Mistake]:
    """Return a Mistake for each `when` and `do` of a new fight that could never work."""
    rehearsal = Rehearsal(new_play(fight, _StandIns(), library), verbs)
    found: list[Mistake] = []
    for index, goal in enumerate(goal for goal in fight.goals.values() if not goal.from_rules):
        found += _located(("goals", index, "when"), rehearsal.faults_in_when(goal.when))
    for index, event in enumerate(fight.events):
        found += _located(("events", index, "when"), rehearsal.faults_in_when(event.when))
        found += _located(("events", index, "do"), rehearsal.faults_in_do(event.do))
    return found


def _located(at: Location, faults: Iterator[tuple[int, str]]) -> Iterator[Mistake]:
    for index, reason in faults:
        yield Mistake((*at, index), f"{at[-1]}: {reason}")
