"""The words that could come next in a test of a `when`."""

from collections.abc import Iterable, Iterator

from tacship.core.commands.play import AnyPlay
from tacship.core.goals.waiting import tests_of
from tacship.core.names import matching, slug
from tacship.core.state.subjects import PRONOUNS, subject_of
from tacship.core.state.when import WhenTest, fits

_SUBJECTS = ("WHO", "SHIP")


def next_words(play: AnyPlay, text: str) -> Iterator[str]:
    """Yield what could follow the whole words in `text`."""
    for test in tests_of(play):
        usage = test.usage.split()
        for length, part in enumerate(usage):
            capitals = [each for each in usage[:length] if each.isupper()]
            for values in fits(usage[:length], text):
                given = zip(capitals, values, strict=True)
                if all(_suits(play, test, kind, str(value)) for kind, value in given):
                    yield from _words_for(play, test, part)


def _suits(play: AnyPlay, test: WhenTest, part: str, name: str) -> bool:
    """Say whether a name could stand for a word in capitals, such as CLOCK."""
    if part in _SUBJECTS:
        key, units, _ = subject_of(play.fight, name)
        return bool(units) or key in (*PRONOUNS, *play.fight.reserves)
    return part == "N" or bool(matching(slug(name), list(_words_for(play, test, part))))


def _words_for(play: AnyPlay, test: WhenTest, part: str) -> Iterable[str]:
    fight = play.fight
    if not part.isupper():
        return (part,)
    if part in _SUBJECTS:
        return *PRONOUNS, *play.names(), *fight.reserves
    known: dict[str, Iterable[str]] = {"N": (), "CLOCK": fight.clocks, "GOAL": fight.goals}
    return known[part] if part in known else test.names(fight)
