"""What a rule set gives the rest of the program, and the one road that a command takes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from tacship.core.commands.answers import Answers, Asked, Mode, Question, Throw
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import long_names
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words, checked_line, joined
from tacship.core.errors import Refusal, explain
from tacship.core.library import Document, Library
from tacship.core.names import slug, spelled, suggest
from tacship.core.secrets import GM_ONLY, for_gm
from tacship.core.state.fight import Fight
from tacship.core.views.models import LogLine, SheetView, Topic, View


class RuleSet(NamedTuple):
    """The callables take the rule set's own kind of Fight."""

    name: str
    state: type[Fight]
    play: type[AnyPlay]
    verbs: Mapping[str, Verb]
    #: The tables of an encounter or a library file that hold combatants, not parts of them.
    tables: tuple[str, ...]
    #: Sets up a fight from an encounter and a seed, or raises Mistakes.
    begin: Callable[[Document, int, Library], Fight]
    #: The screen, given the selected combatant.
    view: Callable[[Any, str | None], View]
    #: The fight as JSON data.
    report: Callable[[Any], dict[str, Any]]
    #: The fight with all that the players may not know taken out.
    as_players_know: Callable[[Any], Fight]
    glossary: Callable[[], Iterable[Topic]]
    bundled_library: Callable[[], Iterable[Document]]
    #: Raises Mistakes if a library file holds something that could not join a fight.
    vet_library: Callable[[Document], None]
    #: Words that people are apt to type, each with the one that these rules use, for hints.
    our_words: Mapping[str, str]


class Result(NamedTuple):
    """A new state, a question or a refusal, with whatever happened before it."""

    fight: Fight | None = None
    question: Question | None = None
    refusal: str = ""
    #: The refusal is only that the line stops short.
    unfinished: bool = False
    verb: Verb | None = None
    lines: tuple[LogLine, ...] = ()
    throws: tuple[Throw, ...] = ()
    lit: frozenset[object] = frozenset()
    menu: SheetView | None = None
    #: What could finish the word that starts at `completing`.
    completions: tuple[str, ...] = ()
    completing: int = 0


def apply(rules: RuleSet, fight: Fight, line: str, answers: Answers, library: Library) -> Result:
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
    except Asked as asked:
        result = Result(question=asked.question)
    except IncompleteLine as short:
        usage = f": {verb.usage}" if verb else ""
        result = Result(refusal=f"{short}{usage}", unfinished=True)
    except Refusal as refusal:
        result = Result(refusal=for_gm(str(refusal)))
    except ValidationError as error:
        result = Result(refusal=str(explain(error)))
    completions = words.completions
    if result.question and not words.typing.text:
        completions = [*result.question.choices, *completions]
    return result._replace(
        verb=verb,
        lines=tuple(play.lines),
        throws=tuple(play.throws),
        lit=frozenset(play.lit),
        menu=play.menu,
        completions=tuple(dict.fromkeys(completions)),
        completing=words.typing.start,
    )


def _read_verb(rules: RuleSet, play: AnyPlay, words: Words) -> Verb:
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


def _colon_after_who(rules: RuleSet, play: AnyPlay, words: Words) -> int | None:
    """Where `WHO:` ends, if the line has it. A name may hold a colon, or start with a verb."""
    colons = [at for at, word in enumerate(words.words) if at and word.keyword == ":"]
    for at in reversed(colons[:2]):
        if spelled(slug(joined(words.words[:at]).as_name), play.names()):
            return at
    return colons[0] if colons and words.words[0].keyword not in rules.verbs else None


def _drop_colons(words: Words) -> None:
    """After the verb a colon is only punctuation, as in `dc: 15`."""
    for at in reversed(range(words.index, len(words.words))):
        if words.words[at].keyword == ":":
            words.replace(at, 1, [])


def _run(verb: Verb, play: AnyPlay, words: Words) -> Result:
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
    return Result(fight=play.fight)


def _cut_override(play: AnyPlay, words: Words) -> bool:
    last = words.words[-1]
    if last.keyword in ("anyway", "!"):
        words.words.pop()
    elif last.keyword.endswith("!") and not _ends_in_a_name(play, words.line):
        words.words[-1] = last._replace(text=last.text.rstrip("!"))
    else:
        return False
    return True


def _ends_in_a_name(play: AnyPlay, line: str) -> bool:
    """The ! of a ship called Tally Ho! overrides nothing."""
    return any(line.rstrip().lower().endswith(unit.name.lower()) for unit in play.everyone())
