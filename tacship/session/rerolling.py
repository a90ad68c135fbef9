"""Rerolling one of the party's rolls after its command has gone on, by running that again.

The command is saved with one more reply, under the roll's key, so that a replay rerolls it too.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tacship.core.commands.answers import (
    Answers,
    Asked,
    Expected,
    Mode,
    Rerollable,
    Throw,
    by_digit,
)
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words, split
from tacship.core.errors import Refusal
from tacship.core.library import Library, RecordingLibrary
from tacship.core.names import slug
from tacship.core.runner import Result, apply
from tacship.core.state.fight import PARTY, Fight
from tacship.core.views.models import LogLine
from tacship.files.saves.save import Save
from tacship.files.saves.steps import Step

#: Starts a question's key once for each reroll, so that one asked again is not taken as answered.
_AGAIN = "again: "
_SHORTEST_NAME = 3


def first_key(key: str) -> str:
    """Return the key that a question had before any reroll."""
    while key.startswith(_AGAIN):
        key = key.removeprefix(_AGAIN)
    return key


class Redone(NamedTuple):
    result: Result
    #: What to save, if the command ran to its end.
    steps: Sequence[tuple[Fight, Step]] = ()
    #: The step that they follow, if that is not the current one.
    parent: int | None = None


class _Answers(Answers):
    """New replies, and behind them those of an earlier run that still apply."""

    def __init__(self, mode: Mode, replies: Mapping[str, str], earlier: Step) -> None:
        super().__init__(mode, replies, earlier.throws)
        self._earlier = earlier.replies
        self.used: dict[str, str] = {}

    def reply_to(self, key: str, expected: Expected | None = None) -> str | None:
        reply = super().reply_to(key, expected)
        is_stale = expected is not None and expected.kind == "amount" and self._is_stale(key)
        if reply is None and not is_stale:
            reply = self._earlier.get(key)
        if reply is not None:
            self.used[key] = reply
        elif expected and self.mode is Mode.REPLAY:
            # A script left it to the app, so it is not asked for now.
            self.used[key] = ""
        return reply

    def _is_stale(self, key: str) -> bool:
        """Amounts with one prompt go by number, and a changed result may have shifted those."""
        is_repeated = f"{key.rpartition(' #')[0]} #2" in self._earlier
        return self.amounts_are_stale or (self.has_changed_result and is_repeated)


class _Run(NamedTuple):
    """One run of a command, as far as it went."""

    start: Fight
    result: Result
    step: Step
    rerollable: list[Rerollable]


class Reroller:
    def __init__(
        self,
        save: Save,
        verb: Verb[AnyPlay],
        library: Callable[[], Library],
        mode: Mode,
        seen: Iterable[Throw],
    ) -> None:
        self._save, self._verb, self._library = save, verb, library
        self._mode, self._seen = mode, tuple(seen)

    def with_shortcut(self, result: Result, rolls: Sequence[Rerollable]) -> Result:
        """Give a question the verb's key, if the roll before it can be rerolled."""
        if result.question is None or not rolls or rolls[-1].why_not:
            return result
        key, expected = self._verb.key, result.question.expected
        expected = expected._replace(
            hints=(*expected.hints[:1], (key, "reroll the last"), *expected.hints[1:]),
            shortcuts=(*expected.shortcuts, (key, key)),
        )
        return result._replace(question=result.question._replace(expected=expected))

    def midway(self, line: str, replies: Mapping[str, str]) -> Redone | None:
        """Run a command with a reply that calls for a reroll. Return None if it has none."""
        if not any(map(self._starts_with_verb, replies.values())):
            return None
        return self._finish(self._save.fight, Step(line.strip()), replies, "")

    def redo_last(self, line: str, replies: Mapping[str, str]) -> Redone:
        """Run the verb's own line, which rerolls in the last command, or the one before `next`."""
        try:
            last, run, passing = self._last_with_rolls()
            earlier = self._with_reroll(run, line, Answers(self._mode, replies), midway=False)
        except Asked as asked:
            return Redone(Result(question=asked.question, verb=self._verb))
        except Refusal as refusal:
            return Redone(Result(refusal=str(refusal), verb=self._verb))
        redone = self._finish(self._past_seen_dice(run), earlier, replies, _AGAIN)
        if passing and redone.steps and self._mode is not Mode.PREVIEW:
            redone = self._pass_turn(redone, passing)
        return redone._replace(parent=last.parent)

    def _last_with_rolls(self) -> tuple[Step, _Run, Step | None]:
        """Return the step to do again, its replay, and the `next` that has followed it, if any."""
        passing = None
        for step in islice(self._save.history(), 2):
            run = self._run(self._save.fight_at(step.parent or 0), step, {}, Mode.REPLAY)
            if run.result.fight is not None and run.rerollable:
                return step, run, passing
            if run.result.verb is None or run.result.verb.name != "next":
                break
            passing = step
        raise Refusal("The last command made no check for the party, so there is none to reroll")

    def _run(self, start: Fight, earlier: Step, replies: Mapping[str, str], mode: Mode) -> _Run:
        shown = (
            earlier._replace(throws=self._seen) if mode is Mode.PREVIEW and self._seen else earlier
        )
        answers = _Answers(mode, replies, shown)
        library = RecordingLibrary(self._library, earlier.library or {})
        # The rule set's own verbs only, since the session's may write files.
        result = apply(self._save.rules, start, earlier.command, answers, library)
        step = Step(earlier.command, answers.used, result.throws, result.lines, library.used)
        return _Run(start, result, step, answers.rerollable)

    def _finish(
        self, start: Fight, earlier: Step, replies: Mapping[str, str], prefix: str
    ) -> Redone:
        """Run a command with the replies under `prefix`, and again if one calls for a reroll."""
        given: dict[str, str] = {}
        own_keys = [key for key in replies if key.startswith(prefix)]
        for key in own_keys:
            reply = replies[key]
            if self._starts_with_verb(reply):
                run = self._run(start, earlier, given, Mode.ASK)
                if self._calls_for_reroll(run, reply):
                    ours = {each.removeprefix(prefix): replies[each] for each in own_keys}
                    try:
                        earlier = self._with_reroll(
                            run, reply, Answers(self._mode, ours), midway=True
                        )
                    except Asked as asked:
                        question = asked.question._replace(key=prefix + asked.question.key)
                        return Redone(run.result._replace(question=question))
                    except Refusal as refusal:
                        return Redone(Result(refusal=str(refusal), verb=run.result.verb))
                    return self._finish(
                        self._past_seen_dice(run), earlier, replies, prefix + _AGAIN
                    )
            given[key.removeprefix(prefix)] = reply
        run = self._run(start, earlier, given, self._mode)
        result = self.with_shortcut(run.result, run.rerollable)
        if result.question and result.question.key:
            question = result.question._replace(key=prefix + result.question.key)
            return Redone(result._replace(question=question))
        return Redone(result, [(result.fight, run.step)] if result.fight else ())

    def _starts_with_verb(self, reply: str) -> bool:
        first = reply.strip().partition(" ")[0]
        return first == self._verb.key or first.lower() == self._verb.name

    def _calls_for_reroll(self, run: _Run, reply: str) -> bool:
        """Say whether a reply that starts with the verb is not an answer to its own question."""
        question, first = run.result.question, split(reply)[0]
        if question is None or not run.rerollable:
            return False
        if first.text == self._verb.key:
            return True
        # At a roll's own question, the verb's name rerolls that roll.
        return question.kind != "roll" and first.keyword not in question.choices

    def _with_reroll(self, run: _Run, line: str, answers: Answers, *, midway: bool) -> Step:
        """Return a run's step with the reply that rerolls what `VERB [WHO] [ROLL]` means.

        `midway` through a command, that is the latest roll unless someone is named.
        """
        play = self._save.rules.play(run.start, answers, self._library())
        words = Words(line)
        words.take("the verb")
        rolls = run.rerollable
        named = _read_who(play, words)
        if named:
            own = [roll for roll in rolls if roll.roller == named]
            rolls = own or [roll for roll in rolls if named in roll.payers]
            if not rolls:
                raise Refusal(f"{play[named].name} has no check there to reroll or pay for")
        elif midway:
            rolls = rolls[-1:]
        roll = _choose(play, rolls)
        payer = slug(play[named].name) if named in roll.payers and named else _ask_payer(play, roll)
        reply = " ".join(filter(None, (self._verb.name, payer, words.rest_as_typed())))
        return run.step._replace(replies={**run.step.replies, roll.key: reply})

    def _past_seen_dice(self, run: _Run) -> Fight:
        """Return the fight that a run began with, where no new die can repeat one already seen."""
        draws = max(run.start.draws, self._save.fight.draws)
        return run.start.but(draws=draws + len(run.step.throws) + len(run.rerollable))

    def _pass_turn(self, redone: Redone, passing: Step) -> Redone:
        """Do `next` again after the command, unless it would now need an answer."""
        result, lines = redone.result, redone.result.lines
        mode = Mode.REPLAY if self._mode is Mode.SCRIPT else Mode.ASK
        run = self._run(redone.steps[-1][0], passing, {}, mode)
        if run.result.fight is None:
            lines += (LogLine("The turn has not passed: give next again", "", "warning"),)
            return redone._replace(result=result._replace(lines=lines))
        result = run.result._replace(lines=lines + run.result.lines)
        return Redone(result, [*redone.steps, (run.result.fight, run.step)])


def _read_who(play: AnyPlay, words: Words) -> str | None:
    """Read the name of someone in the party. A shortened one must have three letters."""
    party = play.names(lambda unit: unit.side == PARTY)
    if words.keyword("us"):
        return play.fight.us
    word = words.peek()
    # Anything shorter may be a roll, such as s or n9.
    if word and len(word.text) < _SHORTEST_NAME:
        return words.whole_name(party)
    return words.maybe_name(party)


def _choose(play: AnyPlay, rolls: Sequence[Rerollable]) -> Rerollable:
    """Pick the roll to make again: a failure before a success, asking if there are several."""
    able = [roll for roll in rolls if not roll.why_not]
    if not able:
        raise Refusal(rolls[-1].why_not)
    likely = [roll for roll in able if not roll.passed] or able
    latest = {slug(play[roll.roller].name): roll for roll in likely}
    return play.choose("Reroll whose check", "roller", latest)


def _ask_payer(play: AnyPlay, roll: Rerollable) -> str:
    """Ask who pays, if several could. A script gets "", which leaves it to the likeliest."""
    names = [slug(play[who].name) for who in roll.payers]
    if len(names) < 2 or play.answers.mode is Mode.SCRIPT:
        return ""
    menu, expected = by_digit(names)
    hint = f"{menu}  Enter takes the first".strip()
    options = {name: name for name in names}
    return play.choose("Who pays for the reroll", "PC", options, hint, expected, names[0])
