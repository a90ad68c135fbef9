"""Working out whether a `when` holds, and whether it ever could."""

from collections.abc import Collection, Iterator, Sequence

from tacship.core.caching import by_identity
from tacship.core.commands.play import AnyPlay
from tacship.core.errors import Refusal, unknown
from tacship.core.names import listing, slug, suggest, without_number
from tacship.core.state.fight import Fight
from tacship.core.state.goals import Event, Goal
from tacship.core.state.subjects import PRONOUNS, Subject, partly_named, subject_of
from tacship.core.state.turn_order import Order
from tacship.core.state.when import Moment, Reading, WhenTest, readings, with_common_tests


def tests_of(play: AnyPlay) -> tuple[WhenTest, ...]:
    return _tests_under(type(play))


@by_identity
def _tests_under(rules: type[AnyPlay]) -> tuple[WhenTest, ...]:
    return with_common_tests(rules.when_tests())


def keywords_of(tests: tuple[WhenTest, ...]) -> list[str]:
    words = (word for test in tests for word in test.usage.split())
    return list(dict.fromkeys(word for word in words if word.islower()))


def newly_latched(
    waiting: Goal | Event, moment: Moment[Fight], tests: tuple[WhenTest, ...]
) -> Iterator[str]:
    """Yield what to add to `waiting.latched`, for the latching tests that hold now."""
    for text in waiting.when:
        for test, who, values in readings(text, tests):
            for unit in subject_of(moment.fight, who).units if test.latches else ():
                latch = _latch(unit.id, text)
                if latch not in waiting.latched and test.holds(moment, unit, *values):
                    yield latch


def _latch(who: str, text: str) -> str:
    return f"{who}: {text}"


def holds(waiting: Goal | Event, fight: Fight, tests: tuple[WhenTest, ...]) -> bool:
    """Say whether all of a `when` holds now. An empty one never does."""
    moment = Moment(fight, fight)
    # This runs after every command, and plain loops are quicker than `all` and `any`.
    for text in waiting.when:
        for reading in readings(text, tests):
            if _holds(reading, text, waiting.latched, moment):
                break
        else:
            return False
    return bool(waiting.when)


def due_event(play: AnyPlay) -> int | None:
    """Return the index of the first event that is waiting and whose `when` holds."""
    tests = tests_of(play)
    for index, event in enumerate(play.fight.events):
        if event.status == "waiting" and holds(event, play.fight, tests):
            return index
    return None


def holds_from_the_start(when: Sequence[str], play: AnyPlay) -> bool:
    """Say whether a `when` needs nothing to happen first, which is seldom meant."""
    waiting = Event(when=tuple(when))
    return holds(waiting, play.fight.but(order=Order()), tests_of(play))


def line_for_opening(play: AnyPlay) -> str | None:
    """Under rules that open in round 1 no command begins it, so this one fires its events."""
    index = due_event(play) if play.fight.round else None
    return None if index is None else f"event {index + 1} fire"


def _holds(reading: Reading, text: str, latched: Collection[str], moment: Moment[Fight]) -> bool:
    test, who, values = reading
    if not who:
        return bool(test.holds(moment, *values))
    _, units, least = subject_of(moment.fight, who)
    passing = {
        unit.id
        for unit in units
        if (latched and _latch(unit.id, text) in latched) or test.holds(moment, unit, *values)
    }
    if least is not None:
        return len(passing) >= least
    return bool(passing) and all(unit.id in passing or unit.fate for unit in units)


class _NoSuchSubject(Refusal):
    """With several readings, this is the least telling reason to give."""


def check_when(play: AnyPlay, text: str) -> Reading:
    """Return how a test is read. Raise Refusal if it could never hold, whoever is still to come."""
    tests, refusals = tests_of(play), []
    for reading in readings(text, tests):
        try:
            _check(play, reading)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return reading
    parts = text.lower().split(" and ")
    if len(parts) > 1 and all(readings(part, tests) for part in parts):
        raise Refusal('That is more than one test; write several as a list: ["round 3", "us out"]')
    if not refusals:
        raise Refusal(f"'{text:.80}' is not something to wait for{_hint(text, tests)}")
    raise min(refusals, key=lambda refusal: isinstance(refusal, _NoSuchSubject))


def _hint(text: str, tests: tuple[WhenTest, ...]) -> str:
    words, keywords = text.lower().split(), keywords_of(tests)
    meant = [test.usage for test in tests if set(test.usage.split()).intersection(words)]
    typos = () if meant else (suggest(word, keywords) for word in words if len(word) > 3)
    every = (test.usage for test in tests)
    return next(filter(None, typos), f"; try {listing(meant or every, most=len(tests))}")


def _check(play: AnyPlay, reading: Reading) -> None:
    fight, (test, who, values) = play.fight, reading
    if not who:
        test.check(fight, *values)
        return
    subject = subject_of(fight, who)
    if subject.least == 0:
        raise Refusal(f"Count from 1, as in 1 {subject.key}")
    if not _may_be_added(play, subject):
        _check_subject(fight, subject)
    refusals = []
    for unit in subject.units:
        try:
            test.check(fight, unit, *values)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(subject.units):
        raise refusals[0]


def _may_be_added(play: AnyPlay, subject: Subject) -> bool:
    """Say whether the GM could bring in those it means, or more of them."""
    key = without_number(subject.key)
    if key in PRONOUNS:
        return key != "us"
    if key in play.fight.reserves or (subject.least and subject.units):
        return key in play.fight.reserves or any(
            slug(unit.sheet.name) in play.fight.reserves for unit in subject.units
        )
    return not subject.units and key in play.library.entries


def _check_subject(fight: Fight, subject: Subject) -> None:
    key, units, least = subject
    if not units:
        names = [slug(unit.name) for unit in fight.combatants.values()]
        known = list(dict.fromkeys([*names, *fight.reserves, *PRONOUNS]))
        raise _NoSuchSubject(str(unknown(key, "combatant", known)))
    if least and least > len(units):
        raise Refusal(f"The fight has only {len(units)} of '{key}'")
    spellings = {
        spelling
        for unit in units
        for name in (unit.id, slug(unit.name), slug(unit.sheet.name))
        for spelling in (name, without_number(name), f"{without_number(name)}s")
    }
    others = {without_number(unit.id): None for unit in partly_named(fight, key)}
    if key != "us" and key not in spellings and len(others) > 1:
        raise Refusal(f"'{key}' could be {listing(others)}")
