"""`event`."""

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.errors import Refusal
from tacship.core.goals.events import Verbs, fire, heading, put_event
from tacship.core.goals.reading import make_room, read_when
from tacship.core.goals.validation import Rehearsal
from tacship.core.models import plain_text
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import Fight
from tacship.core.state.goals import Event

_PARTS = ("when", "say", "do")
_CHANGES = ("fire", "decline", "reset", "remove")


def event(verbs: Verbs, play: AnyPlay, words: Words) -> None:
    word = words.peek()
    words.offer((*_PARTS, *(str(number) for number in range(1, len(play.fight.events) + 1))))
    if word is None:
        raise IncompleteLine("Give an event's number, or when, say or do")
    if word.is_number:
        _change(play, words, verbs)
    else:
        _add(play, words, verbs)


def read_event(fight: Fight, words: Words) -> int:
    """Read an event's number, and return its index."""
    if not fight.events:
        raise Refusal("This fight has no events")
    return words.number("an event's number", 1, len(fight.events)) - 1


def described(number: int, old: Event) -> str:
    parts = [f"“{old.say}”"] if old.say else []
    return f"{heading(number, old)}: {'; '.join([*parts, *old.do]) or 'nothing'}"


def _change(play: AnyPlay, words: Words, verbs: Verbs) -> None:
    events, index = play.fight.events, read_event(play.fight, words)
    old, number = events[index], index + 1
    change = words.one_of("change", _CHANGES)
    words.finish()
    if change == "fire":
        fire(play, index, verbs)
        return
    if change == "decline" and old.status == "fired":
        raise Refusal(f"Event {number} has fired. To take it back: decline {number}")
    if change == "remove":
        play.update(events=events[:index] + events[index + 1 :])
    elif change == "decline":
        put_event(play, index, old.but(status="declined"))
    else:
        put_event(play, index, old.but(status="waiting", latched=()))
    news = {"remove": "Removed", "decline": "Declined", "reset": "Waiting again"}[change]
    play.log(f"{GM_ONLY}{news}: {described(number, old)}", "accent")


def _add(play: AnyPlay, words: Words, verbs: Verbs) -> None:
    make_room(len(play.fight.events), "events")
    new = Event()
    while words:
        part = words.one_of("part of an event", _PARTS)
        if part == "when":
            new = new.but(when=new.when + read_when(play, words, verbs, _PARTS))
        elif part == "say":
            new = new.but(say=_read_say(words, verbs))
        else:
            words.offer(name for name, verb in verbs.items() if verb.is_free)
            new = new.but(do=(*new.do, _read_text(words, verbs, "the command")))
    words.offer(_PARTS)
    if not (new.say or new.do):
        raise IncompleteLine("Give what to say or do")
    for _, reason in Rehearsal(play, verbs).faults_in_do(new.do):
        raise Refusal(reason)
    play.update(events=(*play.fight.events, new))
    play.log(f"{GM_ONLY}Waiting: {described(len(play.fight.events), new)}", "accent")


def _read_say(words: Words, verbs: Verbs) -> str:
    word, after = words.peek(), words.peek(1)
    if word and word.quoted and (after is None or after.keyword in _PARTS):
        return plain_text(words.take("the words").text)
    return _read_text(words, verbs, "the words")


def _read_text(words: Words, verbs: Verbs, what: str) -> str:
    """Take the line as it was typed, up to a `say`, or a `do` that has a command after it."""
    start = words.take(what).start
    while word := words.peek():
        after = words.peek(1)
        if word.keyword == "do" and (after is None or after.keyword in verbs):
            break
        if word.keyword == "say" and after and after.quoted:
            break
        words.index += 1
    return plain_text(words.line[start : word.start if word else None])
