"""Firing one event: reading out its words, and carrying out its commands."""

from collections.abc import Mapping

from pydantic import ValidationError

from tacship.core.commands.answers import STOP, Answers, Asked, Mode
from tacship.core.commands.lines import read_verb, run_verb
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words, split
from tacship.core.errors import Refusal, explain
from tacship.core.goals.waiting import tests_of
from tacship.core.names import is_nearly, suggest
from tacship.core.secrets import GM_ONLY, for_gm
from tacship.core.state.fight import Combatant, Fight
from tacship.core.state.goals import Event
from tacship.core.state.subjects import subject_of
from tacship.core.state.when import readings

Verbs = Mapping[str, Verb[AnyPlay]]


def put_event(play: AnyPlay, index: int, event: Event) -> None:
    events = play.fight.events
    play.update(events=(*events[:index], event, *events[index + 1 :]))


def heading(number: int, event: Event) -> str:
    """Such as "Event 2 (round 3)"."""
    return f"Event {number} ({' and '.join(event.when)})" if event.when else f"Event {number}"


def fire(play: AnyPlay, index: int, verbs: Verbs) -> None:
    """Fire an event. A command of its own that fails is reported, and the rest go on."""
    event = play.fight.events[index]
    put_event(play, index, event.but(status="fired", latched=()))
    play.log(f"{GM_ONLY}{heading(index + 1, event)} fires", "warning")
    if event.say:
        play.log(event.say, "aloud")
    for line in event.do:
        if why_not := _attempt(play, line, verbs):
            play.log(f"{GM_ONLY}Event {index + 1} did not do '{line}': {why_not}", "danger")


def gone_already(play: AnyPlay, event: Event) -> Combatant | None:
    """Return someone whom the event waits for and then takes out, if they are out by now.

    One blow can take a foe from above half its Hit Points to none, and a wreck makes no speech.
    """
    fight, tests = play.fight, tests_of(play)
    watched = {
        unit.id
        for text in event.when
        for reading in readings(text, tests)
        if reading.who and reading.test.usage.startswith("WHO hp")
        for unit in subject_of(fight, reading.who).units
    }
    leaving = [unit for line in event.do if verb_of(line) == "out" for unit in _named(fight, line)]
    if leaving and all(unit.fate and unit.id in watched for unit in leaving):
        return leaving[0]
    return None


def _named(fight: Fight, line: str) -> list[Combatant]:
    """Return those whom the most words after a line's verb name."""
    words = [word.text for word in split(line)[1:]]
    names = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next(filter(None, (subject_of(fight, name).units for name in names)), [])


def lapse(play: AnyPlay, index: int, gone: Combatant) -> None:
    event = play.fight.events[index]
    put_event(play, index, event.but(status="declined", latched=()))
    play.log(f"{GM_ONLY}{heading(index + 1, event)} lapses: {gone.name} is {gone.fate}", "dim")


def _attempt(play: AnyPlay, line: str, verbs: Verbs) -> str:
    """Carry out one line whole, or else change nothing and return why not."""
    answers = play.answers
    typed, rolls, replies = answers.typed, len(answers.rerollable), len(answers.taken)
    own = play_for_event(play, play.fight, answers)
    try:
        carry_out(own, line, verbs)
    except Asked as asked:
        play.lines += own.lines
        play.throws += own.throws
        expected = asked.question.expected._replace(can_skip=True)
        raise Asked(asked.question._replace(expected=expected)) from None
    except Refusal as refusal:
        reply = answers.taken[-1] if len(answers.taken) > replies else ""
        if reply not in ("", STOP) and answers.mode in (Mode.ASK, Mode.PREVIEW):
            # It may be only a slip of the GM's, who is still at that question.
            raise
        answers.typed = typed
        del answers.rerollable[rolls:]
        return "it was skipped" if reply == STOP else for_gm(str(refusal))
    play.fight = own.fight
    play.lines += own.lines
    play.throws += own.throws
    play.lit += own.lit
    return ""


def play_for_event(like: AnyPlay, fight: Fight, answers: Answers) -> AnyPlay:
    """Return a new Play under the same rules, which can be dropped if its line is refused."""
    own = type(like)(fight, answers, like.library)
    own.by_event = True
    return own


def carry_out(play: AnyPlay, line: str, verbs: Verbs) -> None:
    """Run one of an event's lines. It may raise Asked or Refusal."""
    free = {name: verb for name, verb in verbs.items() if verb.is_free}
    first = verb_of(line)
    if first not in free:
        raise Refusal(_why_not_free(first, verbs, free))
    words = Words(line)
    verb = read_verb(free, play, words)
    try:
        run_verb(verb, play, words)
    except IncompleteLine as short:
        raise Refusal(f"{short}: {verb.usage}") from None
    except ValidationError as error:
        raise explain(error) from None


def verb_of(line: str) -> str:
    return next((word.text.lower().rstrip("!") for word in split(line)), "")


def _why_not_free(name: str, verbs: Verbs, free: Verbs) -> str:
    if name == "end":
        return "An event never ends the fight. Give a goal the same when, and it will offer end"
    if name not in verbs and is_nearly(name, free):
        return f"No command '{name:.40}'{suggest(name, free)}"
    allowed = "the GM's free commands, such as add, damage or set, and none that touches a file"
    return f"An event cannot do '{name:.40}'. It takes {allowed}"
