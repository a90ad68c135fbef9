"""Reading the parts of a `check` line: who rolls, which statistic, and the DC."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tacship.core.commands.answers import NUMBER, Mode
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal, unknown
from tacship.core.names import listing, matching, slug
from tacship.kits.d20.rolls import DEGREE_WORDS

_SAVE = "-save"


@dataclass(eq=False, repr=False)
class CheckLine:
    """What a `check` line asks for."""

    rollers: list[str]
    statistic: str
    dc: int | None = None
    #: Whose statistic sets the DC, and which.
    target: str | None = None
    defence: str = ""
    secret: bool = False
    actions: int = 0
    #: The key of the clock that the result moves.
    clock: str | None = None
    #: -1 if a success moves the clock back, as when it buys time against a countdown.
    direction: int = 1
    roll_modes: list[str] = field(default_factory=list)


def read_statistic(words: Words, known: Mapping[str, str]) -> str:
    """Read one of the names in `known`, and return the statistic that it maps to.

    `save` may follow. It picks the entry NAME-save if there is one, and otherwise changes nothing.
    """
    words.offer(known)
    statistic = words.whole_name(known)
    if statistic is None:
        typed = words.take("the statistic").text
        names = [name for name in known if not name.endswith(_SAVE)]
        found = list(dict.fromkeys(known[name] for name in matching(slug(typed), names)))
        if not found:
            raise unknown(typed, "statistic", names)
        if len(found) > 1:
            raise Refusal(f"'{typed}' could be {listing(found)}")
        statistic = found[0]
    if (word := words.peek()) and word.keyword == "save":
        words.take("save")
        return known.get(statistic + _SAVE, statistic)
    return statistic


def read_dc(words: Words, named: Mapping[str, int]) -> int:
    """Read a number, or a word for a DC such as `hard`."""
    words.offer(named)
    word = words.peek()
    if word and word.keyword in DEGREE_WORDS:
        return words.number("the DC")
    found = words.maybe_name(named)
    return words.number("the DC") if found is None else found


def ask_dc(play: AnyPlay, what: str, named: Mapping[str, int], usual: str | None) -> int | None:
    """Ask for the DC of `what`. Enter takes the `usual` one of the `named`, if there is one.

    Return None if the reply is a bare result. Whatever follows the DC goes to the rolls.
    """
    others = (f"{name.replace('-', ' ')} {dc}" for name, dc in named.items() if name != usual)
    hints = [", ".join(others)]
    expected = NUMBER
    if usual is not None:
        hints.insert(0, f"Enter takes {named[usual]}, the {usual} DC")
        expected = NUMBER._replace(hints=(("enter", f"alone is DC {named[usual]}"),))
    hint = " · ".join(filter(None, hints))
    reply = play.answers.reply(expected, f"The DC for {what}", lambda: hint)
    if reply is None and play.answers.mode is Mode.SCRIPT:
        offer = f" (the {usual} DC is {named[usual]})" if usual else ""
        raise Refusal(f"The DC for {what} is not known: give dc N{offer}, or vs TARGET STATISTIC")
    words = Words(reply or "")
    first = words.peek()
    if first is None and usual is None:
        raise Refusal("Type the DC, or only the result: s or f")
    if first is None:
        return named[usual or ""]
    dc = None if first.keyword in DEGREE_WORDS else read_dc(words, named)
    play.answers.typed.extend(words.rest())
    return dc
