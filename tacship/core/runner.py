"""Running one command line, or one picked option, against a fight."""

from typing import NamedTuple

from pydantic import ValidationError

from tacship.core.commands.answers import Answers, Asked, Mode, Question, Throw
from tacship.core.commands.field_values import fitting_values
from tacship.core.commands.options import Pick
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import long_names
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words, checked_line, joined
from tacship.core.errors import Refusal, explain
from tacship.core.library import Library
from tacship.core.names import exact_first, matching, slug, spelled, suggest
from tacship.core.ruleset import AnyRuleSet
from tacship.core.secrets import GM_ONLY, for_gm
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
    lit: tuple[Highlight, ...] = ()
    menu: SheetView | None = None
    #: Changes to the line that are one key away.
    edits: tuple[LineEdit, ...] = ()
    arrows: tuple[LineEdit, ...] = ()
    affected: Spans = ()
    #: What could finish the word that starts at `completing`.
    completions: tuple[str, ...] = ()
    completing: int = 0
    #: The command or offer that comes next. The session fills it in when there is a GM to ask.
    owed: Due | Offer | Openings | None = None

    def as_json(self) -> dict[str, Json]:
        """All that a front end needs. `done` says that the line ran to its end."""
        parts = {"verb": self.verb.name if self.verb else None, "done": self.fight is not None}
        parts |= {key: getattr(self, key) for key in self._fields if key not in ("fight", "verb")}
        return {"type": "Result"} | {key: as_json(part) for key, part in parts.items()}


def apply(rules: AnyRuleSet, fight: Fight, line: str, answers: Answers, library: Library) -> Result:
    """Carry out one line. The state passed in is never changed."""
    try:
        line = checked_line(line)
    except Refusal as refusal:
        return Result(refusal=str(refusal))
    play = rules.play(fight, answers, library)
    words = Words(line)
    verb = None
    try:
        verb = _read_verb(rules, play, words)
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
    play = rules.play(fight, answers, library)
    try:
        known = rules.options(fight, pick.who) if pick.who in fight.combatants else {}
        if pick.key not in known:
            raise Refusal(f"'{pick.who:.40}' has no option '{pick.key:.40}'")
        known[pick.key].validate(pick)
        answers.names = long_names(fight.combatants)
        with answers.given():
            known[pick.key].perform(play, pick)
        play.settle()
    except (Asked, Refusal, ValidationError) as stop:
        return _result(play, stop)
    return _result(play)


def _result(play: AnyPlay, stop: Asked | Refusal | ValidationError | None = None) -> Result:
    """Return the Result of a play, given the exception that stopped it, if any."""
    if isinstance(stop, ValidationError):
        stop = explain(stop)
    return Result(
        fight=None if stop else play.fight,
        question=stop.question if isinstance(stop, Asked) else None,
        refusal=for_gm(str(stop)) if isinstance(stop, Refusal) else "",
        lines=tuple(play.lines),
        throws=tuple(play.throws),
        lit=tuple(dict.fromkeys(play.lit)),
        menu=play.menu,
        edits=tuple(play.edits),
        arrows=tuple(play.arrows),
        affected=play.affected,
    )


def _read_verb(rules: AnyRuleSet, play: AnyPlay, words: Words) -> Verb[AnyPlay]:
    colon = _colon_after_who(rules, play, words)
    first = words.peek()
    opening = rules.verbs.get(first.keyword) if first and colon is None else None
    if first and not (opening and opening.verbatim):
        play.anyway = _cut_override(play, words)
    if colon is not None:
        words.join(colon)
        play.who = play.read_who(words)
        words.take("a colon")
    name = words.keyword(*rules.verbs)
    if name is None:
        typed = words.take("a command").text
        raise Refusal(f"No command '{typed:.40}'{suggest(typed.lower(), rules.verbs)}")
    verb = rules.verbs[name]
    if play.who and not verb.move:
        raise Refusal(f"WHO: goes only before a move. Write {verb.usage}")
    return verb


def _colon_after_who(rules: AnyRuleSet, play: AnyPlay, words: Words) -> int | None:
    """Return the index of the colon of `WHO:`. A name may hold a colon, or start with a verb."""
    colons = [at for at, word in enumerate(words.words) if at and word.keyword == ":"]
    for at in reversed(colons[:2]):
        if spelled(slug(joined(words.words[:at]).as_name), play.names()):
            return at
    if not colons or words.words[0].keyword not in rules.verbs:
        return colons[0] if colons else None
    # The start of a name may be a verb, as in `breach: use carbine` for a Breach Trooper.
    start = slug(joined(words.words[: colons[0]]).as_name)
    after = [rules.verbs.get(word.keyword) for word in words.words[colons[0] + 1 :]]
    is_move = bool(after) and after[0] is not None and after[0].move
    return colons[0] if is_move and matching(start, play.names()) else None


def _drop_colons(words: Words) -> None:
    """After the verb a colon is only punctuation, as in `rounds: 2`."""
    for at in reversed(range(words.index, len(words.words))):
        if words.words[at].keyword == ":":
            words.replace(at, 1, [])


def _run(verb: Verb[AnyPlay], play: AnyPlay, words: Words) -> Result:
    if verb.run is None:
        if play.anyway:
            raise Refusal(f"{verb.name} breaks no rule, so it takes no override")
        return Result()
    if not verb.verbatim:
        _drop_colons(words)
    play.answers.names = long_names(play.fight.combatants)
    words.join_names(play.answers.names)
    if not verb.verbatim:
        play.reactions = words.cut_at("react")
    with play.answers.given():
        verb.run(play, words)
    words.finish()
    if play.reactions and play.answers.mode is not Mode.PREVIEW:
        clause = " ".join(word.text for word in play.reactions[0])
        play.log(f"{GM_ONLY}Nothing triggered: react {clause}", "warning")
    play.settle()
    return _result(play)


def _cut_override(play: AnyPlay, words: Words) -> bool:
    """Remove a final `anyway` or `!`, and say whether there was one."""
    last = words.words[-1]
    if last.keyword in ("anyway", "!"):
        words.words.pop()
    elif last.keyword.endswith("!") and not _ends_in_a_name(play, words.line):
        words.words[-1] = last._replace(text=last.text.rstrip("!"))
    else:
        return False
    return True


def _ends_in_a_name(play: AnyPlay, line: str) -> bool:
    """Say whether the line ends in a name, such as Tally Ho!, whose ! is not an override."""
    return any(line.rstrip().lower().endswith(unit.name.lower()) for unit in play.everyone())
