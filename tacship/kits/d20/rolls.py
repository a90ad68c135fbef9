"""Getting one d20 result: reading what the table calls out, or rolling it."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tacship.core.commands.answers import ROLL, Expected, ForPlayers, Mode
from tacship.core.commands.options import Option
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.player_questions import addressed
from tacship.core.commands.rolling import ROLL_ALL
from tacship.core.commands.words import Word, Words, read_number
from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.names import slug, spelled
from tacship.core.secrets import for_players
from tacship.core.state.fight import F, Fight
from tacship.core.state.statistics import Stat

D20 = Dice(((1, 20),))
#: Advantage and disadvantage: roll twice and keep the higher, or the lower.
ADV, DIS = ROLL_MODES = ("adv", "dis")
#: Results that are given with no number, from critical failure to critical success.
DEGREE_WORDS = ("cf", "f", "s", "cs")
#: The word that spends a Hero Point to reroll. Where a roll could be, it is never read as a name.
HERO = "hero"
#: The hints of every question that asks for a d20.
D20_HINTS = (("enter", "alone rolls"), ("28", "total"), ("n9", "die"))
#: The co-pilot answers f to every check, so that no suggested line counts on a hit or a repair.
SUCCESS_OR_FAILURE = Expected("roll", (*D20_HINTS, ("s f", "result")), stand_in="f")

_KEEPS = {ADV: "higher", DIS: "lower"}
_TOTAL_AND_FACE = re.compile(r"([+-]?\d+)?(?:n(\d+))?", re.ASCII)


class D20Result(NamedTuple):
    """A d20 result as it was typed or rolled: 28, n9, 31n20 or only a degree."""

    total: int | None = None
    face: int | None = None
    degree: str | None = None
    #: ADV or DIS, if it was rolled twice.
    roll_mode: str | None = None
    #: It had both advantage and disadvantage, and so was rolled once.
    cancelled: bool = False
    #: It ends in `!`, so it stands however unlikely it is.
    insisted: bool = False

    def total_with(self, play: AnyPlay, modifier: Stat) -> int:
        """The typed total, or else the face plus the modifier, which is asked for if unknown."""
        if self.total is not None:
            return self.total
        if self.face is None:
            raise Refusal("That roll needs a total, not a degree")
        return self.face + play.known(modifier, "type the total, or ", just_rolled=True)


def is_d20_result(word: Word) -> bool:
    """Say whether a word could answer a question that asks for a d20."""
    text = word.keyword
    return text in (*DEGREE_WORDS, ROLL, ROLL_ALL, HERO) or bool(
        text and _TOTAL_AND_FACE.fullmatch(text)
    )


class D20Option(Option[F, P]):
    """An option whose line may end in d20 results."""

    def is_answer(self, word: Word) -> bool:
        return word.is_amount or is_d20_result(word)


def read_d20(word: Word) -> D20Result:
    if word.keyword in DEGREE_WORDS:
        return D20Result(degree=word.keyword)
    match = _TOTAL_AND_FACE.fullmatch(word.keyword.removesuffix("!") or "?")
    if match is None:
        raise Refusal(
            f"'{word.text:.40}' is not a roll: give a total (28), a face (n9), both (31n20), "
            "or cs, s, f or cf"
        )
    if word.keyword.startswith("+"):
        raise Refusal(f"'{word.text:.40}' is a modifier: give the total, or the face as in n9")
    return D20Result(
        total=read_number(match[1], "a total") if match[1] else None,
        face=read_number(match[2], "a d20", 1, 20) if match[2] else None,
        insisted=word.keyword.endswith("!"),
    )


def net_roll_mode(reasons: Iterable[str | None]) -> str | None:
    """Return ADV, DIS or None. Any advantage and any disadvantage cancel out."""
    found = set(reasons).intersection(ROLL_MODES)
    return found.pop() if len(found) == 1 else None


def cancel_out(reasons: Iterable[str | None]) -> bool:
    return set(reasons).issuperset(ROLL_MODES)


def for_d20(
    fight: Fight, who: str, text: str, modifier: int | None, roll_mode: str | None = None
) -> list[ForPlayers]:
    """Word a d20 for the player who rolls it. `text` is log text, and gives no DC."""
    keeps = _KEEPS.get(roll_mode or "", "")
    hint = f"Roll twice, and give the {keeps}" if keeps else ""
    wording = for_players(text).removesuffix(" ?")
    return addressed(fight, who, ForPlayers("roll", wording, hint, "1d20", modifier, keeps=keeps))


def for_bare_d20(
    fight: Fight, who: str, text: str, roll_mode: str | None = None
) -> list[ForPlayers]:
    """A d20 to which nothing is added, such as a flat check's."""
    return [each._replace(bounds=(1, 20)) for each in for_d20(fight, who, text, 0, roll_mode)]


def roll_d20(play: AnyPlay, label: str, roll_mode: str | None = None) -> int:
    if not roll_mode:
        return play.roll(D20, label)
    faces = play.roll(D20, label), play.roll(D20, label)
    return min(faces) if roll_mode == DIS else max(faces)


def read_or_roll(
    play: AnyPlay, answer: Word | None, label: str, roll_modes: Sequence[str] = ()
) -> D20Result:
    """Read the answer as a d20 result or, if there is none, roll one."""
    roll_mode = net_roll_mode(roll_modes) if roll_modes else None
    d20 = read_d20(answer) if answer else D20Result(face=roll_d20(play, label, roll_mode))
    if not roll_modes:
        return d20
    return d20._replace(roll_mode=roll_mode, cancelled=cancel_out(roll_modes))


def take_roll_modes(play: AnyPlay, answer: Word | None) -> tuple[list[str], Word | None]:
    """Split each `adv` or `dis` off the start of an answer. Return them, and the roll after."""
    roll_modes = []
    while answer is not None and answer.keyword in ROLL_MODES:
        roll_modes.append(answer.keyword)
        answer = play.answers.next(SUCCESS_OR_FAILURE, "") if play.answers.typed else None
    return roll_modes, answer


def refuse_name_or_total(play: AnyPlay, words: Words, names: Collection[str]) -> None:
    """Refuse the `raider 2` at the cursor where it could as well be Raider and a roll of 2.

    At the end of a line the app takes it for the name, and then shows so by asking for the roll.
    """
    word, after = words.peek(), words.peek(1)
    if word is None or not word.stem or not spelled(slug(word.text), names):
        return
    unseen = after is None and play.answers.mode is Mode.SCRIPT
    if (unseen or (after and after.keyword == HERO)) and spelled(slug(word.stem), names):
        number = word.parts[-1].text
        raise Refusal(
            f"'{word.text}' reads two ways: write {slug(word.text)} for the name, "
            f'or "{word.stem}" {number} for a roll of {number}'
        )
