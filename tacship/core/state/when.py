"""The tests of a `when`: how one is declared and read, and those that every rule set has."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from tacship.core.caching import keyed_by
from tacship.core.errors import Refusal, unknown
from tacship.core.names import listing, matching, slug
from tacship.core.state.fight import C, Combatant, F, Fight

T = TypeVar("T")

_NUMBER = re.compile(r"[+-]?\d{1,7}", re.ASCII)
#: Every way of dividing the words among the names is tried, so there cannot be many.
_MOST_WORDS = 24


class Moment(NamedTuple, Generic[F]):
    """The fight as it is, and as it was before the latest command or event."""

    fight: F
    before: F


def _can_hold(*_: object) -> None:
    return None


class WhenTest(NamedTuple):
    """One thing that a goal or an event can wait for. `Play.when_tests` adds a rule set's own."""

    #: Such as "WHO hp N". N is a whole number, and any other word in capitals is a name.
    usage: str
    #: Takes a Moment, and then a value for each word in capitals. For a first word of WHO or SHIP
    #: that is a combatant, and it is called for each one who is meant.
    holds: Callable[..., object]
    #: Takes the fight and the same values, and raises Refusal if the test could never hold.
    check: Callable[..., object] = _can_hold
    #: Once it has held for a combatant it goes on holding, as when a place has been passed.
    latches: bool = False
    #: It in plain words, with a {} for each word in capitals.
    wording: str = ""
    #: Takes the fight, and returns the names to complete for a word such as PLACE.
    names: Callable[..., Iterable[str]] = lambda _fight: ()
    #: It is met by getting somewhere.
    is_journey: bool = False

    @property
    def has_subject(self) -> bool:
        return self.usage.startswith(("WHO ", "SHIP "))


class Reading(NamedTuple):
    """One way to read a text as a test. A name may hold a keyword, so there can be several."""

    test: WhenTest
    #: Empty for a test that is about no one.
    who: str
    values: tuple[str | int, ...]


@keyed_by(lambda text, tests: (text, id(tests)), 1024)
def readings(text: str, tests: tuple[WhenTest, ...]) -> list[Reading]:
    found = []
    for test in tests:
        for values in fits(test.usage.split(), text):
            if test.has_subject:
                found.append(Reading(test, str(values[0]), values[1:]))
            else:
                found.append(Reading(test, "", values))
    return found


def fits(usage: Sequence[str], text: str) -> Iterable[tuple[str | int, ...]]:
    """Return the values of the usage's capitals, for each way in which a text fits it."""
    words = text.lower().replace('"', " ").split()
    return _fit(usage, words) if len(words) <= _MOST_WORDS else ()


def _fit(usage: Sequence[str], words: Sequence[str]) -> Iterator[tuple[str | int, ...]]:
    if not usage or not words:
        if not usage and not words:
            yield ()
    elif usage[0] == "N":
        if _NUMBER.fullmatch(words[0]):
            yield from ((int(words[0]), *rest) for rest in _fit(usage[1:], words[1:]))
    elif usage[0].isupper():
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            yield from ((name, *rest) for rest in _fit(usage[1:], words[length:]))
    elif usage[0] == words[0]:
        yield from _fit(usage[1:], words[1:])


def one_called(typed: str, what: str, keys: Iterable[str]) -> str:
    """Return the one slug that a name in a `when` means, or raise Refusal."""
    known = list(keys)
    found = matching(slug(typed), known)
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listing(found)}")
    if not found:
        raise unknown(typed, what, known)
    return found[0]


def _first_called(typed: str, named: Mapping[str, T]) -> T | None:
    return next((named[key] for key in matching(slug(typed), named)), None)


def _check_round(fight: Fight, number: int) -> None:
    if number < 1:
        raise Refusal("Rounds count from 1")
    if fight.last_round and number > fight.last_round:
        raise Refusal(f"The fight ends with round {fight.last_round}")


def _has_hp_of(_: Moment[Fight], unit: Combatant, most: int) -> bool:
    return unit.hp is not None and unit.hp <= most


def _check_hp(_: Fight, unit: Combatant, most: int) -> None:
    if most < 0:
        raise Refusal(f"{unit.pool_name} never goes below 0")


def _has_half_hp(moment: Moment[Fight], unit: Combatant) -> bool:
    return unit.max_hp is not None and _has_hp_of(moment, unit, unit.max_hp // 2)


def _is_full(moment: Moment[Fight], name: str) -> bool:
    clock = _first_called(name, moment.fight.clocks)
    return clock is not None and clock.is_full


def _has_reached(moment: Moment[Fight], name: str, value: int) -> bool:
    clock = _first_called(name, moment.fight.clocks)
    return clock is not None and clock.value >= value


def _is_empty(moment: Moment[Fight], name: str) -> bool:
    clock = _first_called(name, moment.fight.clocks)
    return clock is not None and clock.value == 0


def _check_clock(fight: Fight, name: str, value: int = 0) -> None:
    if not fight.clocks:
        raise Refusal(f"No clock called '{name:.80}': there are no clocks")
    clock = fight.clocks[one_called(name, "clock", fight.clocks)]
    if value > clock.size:
        raise Refusal(f"{clock.name} stops at {clock.size}")


def _is_met(moment: Moment[Fight], name: str) -> bool:
    goal = _first_called(name, moment.fight.goals)
    return goal is not None and goal.met


EVERY_RULE_SET = (
    WhenTest(
        "round N",
        lambda moment, number: moment.fight.round >= number,
        _check_round,
        wording="round {} begins",
    ),
    WhenTest("WHO hp N", _has_hp_of, _check_hp, wording="{} is down to {} or less"),
    WhenTest("WHO hp half", _has_half_hp, wording="{} is down to half or less"),
    WhenTest("WHO out", lambda _, unit: unit.fate, wording="{} is out"),
    WhenTest("WHO fled", lambda _, unit: unit.out == "fled", wording="{} has fled"),
    WhenTest(
        "WHO surrendered", lambda _, unit: unit.out == "surrendered", wording="{} has surrendered"
    ),
    WhenTest("CLOCK full", _is_full, _check_clock, wording="{} is full"),
    WhenTest("CLOCK empty", _is_empty, _check_clock, wording="{} is empty"),
    WhenTest("CLOCK reaches N", _has_reached, _check_clock, wording="{} reaches {}"),
    WhenTest(
        "GOAL met",
        _is_met,
        lambda fight, name: one_called(name, "goal", fight.goals),
        wording="{} is met",
    ),
)


@cache
def with_common_tests(own: tuple[WhenTest, ...]) -> tuple[WhenTest, ...]:
    """The same tests give the very same tuple, by which `readings` remembers its results."""
    return (*EVERY_RULE_SET, *own)


def distance_tests(is_farther: Callable[[F, C, int], bool]) -> tuple[WhenTest, ...]:
    """Return `beyond` and `within`, given whether someone is more than so far from `us`."""

    def is_beyond(moment: Moment[F], unit: C, limit: int) -> bool:
        return not unit.out and is_farther(moment.fight, unit, limit)

    def is_within(moment: Moment[F], unit: C, limit: int) -> bool:
        return not unit.out and not is_farther(moment.fight, unit, limit)

    return (
        WhenTest(
            "WHO beyond N",
            is_beyond,
            _check_distance,
            wording="{} is more than {} away",
            is_journey=True,
        ),
        WhenTest(
            "WHO within N",
            is_within,
            _check_distance,
            wording="{} is {} away or less",
            is_journey=True,
        ),
    )


def _check_distance(fight: Fight, unit: Combatant, limit: int) -> None:
    if unit.id == fight.us:
        raise Refusal("Distance is measured from us, so name the other, as in enemies beyond 8")
    if limit < 0:
        raise Refusal("A distance cannot be negative")
