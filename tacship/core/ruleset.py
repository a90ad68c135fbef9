"""What a rule set gives the rest of the program, and the one road that a command takes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from pydantic import ValidationError

from tacship.core.commands.answers import Answers, Asked, Mode, Question, Throw
from tacship.core.commands.options import Option, Pick
from tacship.core.commands.play import AnyPlay, F, P
from tacship.core.commands.targets import long_names
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words, checked_line, joined
from tacship.core.errors import Refusal, explain
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.library import Document, Library
from tacship.core.models import Form
from tacship.core.names import slug, spelled, suggest
from tacship.core.secrets import GM_ONLY, for_gm
from tacship.core.state.carry_over import Lasting
from tacship.core.state.fight import Combatant, Fight
from tacship.core.views.json_report import Json, as_json
from tacship.core.views.models import Due, Highlight, LogLine, Offer, SheetView, Topic, View


@dataclass(frozen=True, kw_only=True)
class Editing(Generic[F, P]):
    """What the encounter builder, sheet editor and campaigns need. A `str` argument is an id."""

    summary: str
    encounter: type[Form]
    #: A new party's ship, and the keys to ask for at once.
    new_ship: Document
    ship_questions: tuple[str, ...]
    #: The keys that place each new party member on the ship, used in turn.
    seats: tuple[Document, ...]
    #: The keys worth offering in each table, the most used first. Any other table offers all.
    keys: Mapping[str, tuple[str, ...]]
    #: The words that a key takes, given the table that it is in. "weapons.save" beats "save".
    choices: Mapping[str, Callable[[Document], Iterable[str]]]
    #: As `choices`, for a key that is typed and may take the GM's own words. Given the whole sheet.
    known_words: Mapping[str, Callable[[Document], Iterable[str]]] = field(default_factory=dict)
    #: How long a list may grow, by its path from the top of the file.
    slots: Mapping[str, int] = field(default_factory=dict)
    #: The key of a party's ship that rises as the party advances, if it has one.
    advancement: str | None = None
    #: The tables whose entries can be given a floor plan, which the builder can draw.
    tables_with_plans: tuple[str, ...] = ()
    #: Returns the keys that move a combatant one step by an arrow's (dx, dy). None without a map.
    nudge: Callable[[F, str, int, int], Document] | None = None
    #: What a combatant takes into the next fight, by the key of a party file that holds it.
    carried: Callable[[F, str], Mapping[str, Lasting]]
    #: The table that a combatant's entry belongs under.
    table_of: Callable[[F, str], str]
    #: Validates a combatant's new sheet and gives it that, keeping its damage and its place.
    refit: Callable[[P, str, Document], None]
    #: The fields of its Fight that come from the encounter file, and that `reload` takes.
    settings: tuple[str, ...] = ()


class FightStatus(NamedTuple):
    """How a fight stands for the party."""

    won: bool
    lost: bool
    #: The party's ship is in the state that `Copilot.nearly_lost_label` names.
    nearly_lost: bool


@dataclass(frozen=True, kw_only=True)
class Copilot(Generic[F]):
    """Simple tactics for either side, and how a fight stands."""

    #: Picks for whoever acts now, the best first. The first that the rules accept is played, and
    #: then it is asked again. Each must spend something, so that every turn runs out of them.
    moves: Callable[[F], Iterable[Pick]]
    #: Why no enemy can act now, in a fight that is under way. None if one can.
    no_enemy_up: Callable[[F], str | None]
    standing: Callable[[F], FightStatus]
    #: Those whom the party has to overcome.
    opponents: Callable[[F], Iterable[Combatant]]
    #: What a forecast needs that is not on file, and that the rules would not stop to ask for.
    gaps: Callable[[F], Iterable[str]]
    #: Each ability that `moves` never uses: its owner's name, and its own.
    left_out: Callable[[F], Iterable[tuple[str, str]]]
    #: The rules' words for the brink of destruction, such as "Compromised", and for what follows.
    nearly_lost_label: str
    destroyed_label: str
    #: What `moves` does, in a few sentences for the GM.
    tactics: str


@dataclass(frozen=True, kw_only=True)
class RuleSet(Generic[F, P]):
    """A game's rules, over its own kind of Fight and the Play that changes one."""

    name: str
    state: type[F]
    play: Callable[[F, Answers, Library], P]
    verbs: Mapping[str, Verb[P]]
    #: The tables of an encounter or a library file that hold combatants, not parts of them.
    tables: tuple[str, ...]
    #: Sets up a fight from an encounter and a seed, or raises Mistakes.
    begin: Callable[[Document, int, Library], F]
    #: What a combatant can do now, by key. It is given the combatant's id.
    options: Callable[[F, str], Mapping[str, Option[F, P]]]
    #: The screen, given the selected combatant.
    view: Callable[[F, str | None], View]
    #: The command for a check that the active combatant has yet to make, if there is one.
    check_due: Callable[[F], str] = lambda _: ""
    #: Lines for the free actions that can be taken once initiative is in.
    openings: Callable[[F], tuple[str, ...]] = lambda _: ()
    #: The fight as JSON data.
    report: Callable[[F], dict[str, Any]]
    #: The fight with all that the players may not know taken out.
    as_players_know: Callable[[F], F]
    glossary: Callable[[], Iterable[Topic]]
    bundled_library: Callable[[], Iterable[Document]]
    #: Raises Mistakes if a library file holds something that could not join a fight.
    validate_library: Callable[[Document], None]
    fields: Fields
    #: How strong a library entry is, in a few words.
    rating: Callable[[Document], str]
    #: Words that people are apt to type, each with the one that these rules use, for hints.
    our_words: Mapping[str, str]
    #: Each of these imports its part when first called, since opening a fight needs neither.
    editing: Callable[[], Editing[F, P]]
    copilot: Callable[[], Copilot[F]]


#: For code that works under any rules. It may hand a rule set only the fights that that one made.
AnyRuleSet = RuleSet[Fight, AnyPlay]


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
    #: What could finish the word that starts at `completing`.
    completions: tuple[str, ...] = ()
    completing: int = 0
    #: The command or offer that comes next. The session fills it in when there is a GM to ask.
    owed: Due | Offer | None = None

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
    if result.question and not words.typing.text:
        completions = [*result.question.choices, *completions]
    return result._replace(
        verb=verb, completions=tuple(dict.fromkeys(completions)), completing=words.typing.start
    )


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
    return colons[0] if colons and words.words[0].keyword not in rules.verbs else None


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
