"""Running one command line, or one picked option, against a fight."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from tacship.core.commands.answers import Answers, Asked, Question, Throw
from tacship.core.commands.base_play import Cause
from tacship.core.commands.field_values import fitting_values
from tacship.core.commands.lines import read_verb, run_verb
from tacship.core.commands.options import Pick
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import long_names
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words, checked_line
from tacship.core.errors import Refusal, explain
from tacship.core.library import Library
from tacship.core.names import exact_first, slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.secrets import for_gm
from tacship.core.state.fight import Fight
from tacship.core.views.json_report import Json, as_json
from tacship.core.views.models import (
    Due,
    Highlight,
    LineEdit,
    LogLine,
    Offer,
    Openings,
    SheetView,
    Spans,
)


class Result(NamedTuple):
    """A new state, a question or a refusal, with whatever happened before it."""

    fight: Fight | None = None
    question: Question | None = None
    refusal: str = ""
    #: The refusal is only that the line stops short.
    unfinished: bool = False
    verb: Verb[AnyPlay] | None = None
    lines: tuple[LogLine, ...] = ()
    throws: tuple[Throw, ...] = ()
    #: As `Play.causes`. A forecast counts from them.
    causes: tuple[tuple[Cause | None, Fight], ...] = ()
    lit: tuple[Highlight, ...] = ()
    menu: SheetView | None = None
    #: Changes to the line that are one key away.
    edits: tuple[LineEdit, ...] = ()
    arrows: tuple[LineEdit, ...] = ()
    affected: Spans = ()
    #: As `Play.needs_gm`.
    needs_gm: bool = False
    #: What could finish the word that starts at `completing`.
    completions: tuple[str, ...] = ()
    completing: int = 0
    #: The command or offer that comes next. The session fills it in when there is a GM to ask.
    owed: Due | Offer | Openings | None = None

    def as_json(self) -> dict[str, Json]:
        """All that a front end needs. `done` says that the line ran to its end."""
        parts = {"verb": self.verb.name if self.verb else None, "done": self.fight is not None}
        left_out = ("fight", "verb", "causes")
        parts |= {key: getattr(self, key) for key in self._fields if key not in left_out}
        return {"type": "Result"} | {key: as_json(part) for key, part in parts.items()}


def apply(rules: AnyRuleSet, fight: Fight, line: str, answers: Answers, library: Library) -> Result:
    """Carry out one line. The state passed in is never changed."""
    try:
        line = checked_line(line)
    except Refusal as refusal:
        return Result(refusal=str(refusal))
    play = _new_play(rules, fight, answers, library)
    words = Words(line)
    verb = None
    try:
        verb = read_verb(rules.verbs, play, words)
        result = _run(verb, play, words)
    except IncompleteLine as short:
        usage = f": {verb.usage}" if verb else ""
        result = _result(play, short)._replace(refusal=f"{short}{usage}", unfinished=True)
    except (Asked, Refusal, ValidationError) as stop:
        result = _result(play, stop)
    completions = words.completions
    if words.field:
        completions += fitting_values(words, rules.editing().words_for(words.field))
    if result.question and not words.typing.text:
        completions = [*result.question.choices, *completions]
    completions = exact_first(slug(words.typing.text), dict.fromkeys(completions))
    return result._replace(verb=verb, completions=tuple(completions), completing=words.typing.start)


def perform(
    rules: AnyRuleSet, fight: Fight, pick: Pick, answers: Answers, library: Library
) -> Result:
    """Carry out a picked option, as `apply` would its line."""

    def take(play: AnyPlay) -> None:
        known = rules.options(fight, pick.who) if pick.who in fight.combatants else {}
        option = known.get(pick.key)
        if option is None:
            raise Refusal(f"'{pick.who:.40}' has no option '{pick.key:.40}'")
        option.validate(pick)
        option.perform(play, pick)

    return _run_unparsed(_new_play(rules, fight, answers, library), take)


def next_turn(rules: AnyRuleSet, fight: Fight, answers: Answers, library: Library) -> Result:
    """Pass the turn on, as `apply` would for `next`."""
    run = rules.verbs["next"].run
    assert run is not None
    play = _new_play(rules, fight, answers, library)
    return _run_unparsed(play, lambda play: run(play, Words("")))


def _run_unparsed(play: AnyPlay, command: Callable[[AnyPlay], None]) -> Result:
    play.answers.names = partial(long_names, play.fight.combatants)
    try:
        command(play)
        play.answers.refuse_leftovers()
        play.settle()
        play.follow_goals(play)
    except (Asked, Refusal, ValidationError) as stop:
        return _result(play, stop)
    return _result(play)


def _result(play: AnyPlay, stop: Asked | Refusal | ValidationError | None = None) -> Result:
    """Return the Result of a play, given the exception that stopped it, if any."""
    if stop is None and not play.answers.keeps_log:
        return Result(play.fight, causes=tuple(play.causes))
    if isinstance(stop, ValidationError):
        stop = explain(stop)
    return Result(
        fight=None if stop else play.fight,
        question=stop.question if isinstance(stop, Asked) else None,
        refusal=for_gm(str(stop)) if isinstance(stop, Refusal) else "",
        lines=_with_rerollers(play) if play.answers.rerollable else tuple(play.lines),
        throws=tuple(play.throws),
        causes=tuple(play.causes),
        lit=tuple(dict.fromkeys(play.lit)),
        menu=play.menu,
        edits=tuple(play.edits),
        arrows=tuple(play.arrows),
        affected=play.affected,
        needs_gm=play.needs_gm,
    )


def _with_rerollers(play: AnyPlay) -> tuple[LogLine, ...]:
    """Mark the check that each PC would reroll: their own, then a failure, then the latest."""
    lines, rolls = list(play.lines), play.answers.rerollable
    for who in dict.fromkeys(payer for roll in rolls for payer in roll.payers):
        theirs = (roll for roll in reversed(rolls) if who in roll.payers)
        at = min(theirs, key=lambda roll: (roll.roller != who, roll.passed)).line
        if at is not None and at < len(lines) and who in play.fight.combatants:
            lines[at] = lines[at]._replace(rerollers=(*lines[at].rerollers, play[who].name))
    return tuple(lines)


def _run(verb: Verb[AnyPlay], play: AnyPlay, words: Words) -> Result:
    if verb.run is None:
        if play.anyway:
            raise Refusal(f"{verb.name} breaks no rule, so it takes no override")
        return Result()
    run_verb(verb, play, words)
    if not verb.only_reports:
        play.follow_goals(play)
    return _result(play)


def _new_play(rules: AnyRuleSet, fight: Fight, answers: Answers, library: Library) -> AnyPlay:
    play = rules.play(fight, answers, library)
    seen = fight

    def follow_goals(own: AnyPlay) -> None:
        nonlocal seen
        if own.fight.clocks or own.fight.goals or own.fight.events:
            from tacship.core.goals.following import follow  # Many fights have none.

            own.credit(None)
            follow(own, seen, rules.verbs)
            seen = own.fight

    play.follow_goals = follow_goals
    return play
