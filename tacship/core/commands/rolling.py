"""Who makes a roll: the table, which is asked for it, or the app for the GM's side."""

from collections.abc import Callable

from tacship.core.commands.answers import Answers, Asked, Expected, Mode, Question, Wording
from tacship.core.commands.words import Word
from tacship.core.state.fight import PARTY, Fight

#: The answer that has the app make this roll and the rest of the command's for the GM's side.
ROLL_ALL = "*"
_TIP = "to have the app roll for your side: set table rolls app"


def ask_for_roll(
    fight: Fight,
    answers: Answers,
    side: str,
    expected: Expected,
    prompt: str,
    hint: Callable[[], str] = str,
    players: Wording = tuple,
) -> Word | None:
    """Return the answer for a roll that `side` makes. None means that the app should roll.

    Typed words go to the rolls in their order, whether or not a roll would have been asked for.
    """
    if answers.rolls_unasked:
        return None
    if side == PARTY:
        return answers.next(expected, prompt, hint, (), players)
    try:
        word = answers.next(_with_roll_all(expected), prompt, hint)
    except Asked as asked:
        question = asked.question
        if not (fight.table.app_rolls_for(side) or answers.app_rolls_the_rest):
            # After the first round the GM has seen the tip, and it would only be in the way.
            if answers.mode is Mode.ASK and fight.round <= 1:
                tipped = " · ".join(filter(None, (question.hint, _TIP)))
                asked.question = question._replace(hint=tipped)
            raise
        if answers.mode is Mode.PREVIEW and not answers.has_throws_left:
            raise Asked(Question("", f"The app rolls {prompt}", question.hint)) from None
        return None
    if word is not None and word.keyword == ROLL_ALL:
        answers.app_rolls_the_rest = True
        return None
    return word


def _with_roll_all(expected: Expected) -> Expected:
    return expected._replace(
        hints=(*expected.hints[:1], (ROLL_ALL, "all foes"), *expected.hints[1:]),
        shortcuts=(*expected.shortcuts, (ROLL_ALL, ROLL_ALL)),
    )
