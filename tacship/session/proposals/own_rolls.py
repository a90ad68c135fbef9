"""What a player is told of their own roll, before the command that it is part of has ended.

The words are made from the question that the player was asked and the dice, and nothing else.
"""

from collections.abc import Iterator, Sequence
from random import Random

from tacship.core.commands.answers import ForPlayers
from tacship.core.dice.expressions import read_dice
from tacship.core.runner import Result

_D20_SIDES = 20


def of_reply(wording: ForPlayers, reply: str) -> str:
    """Word a face, as "n17", or a total."""
    if reply.startswith("n"):
        return _of_d20(wording, [int(reply[1:])])
    return f"{wording.wording}: {reply}"


def roll_ahead(wording: ForPlayers, chance: Random) -> tuple[str, str]:
    """Roll a d20 that the rules have yet to reach. Return the reply, and its words."""
    faces = [chance.randint(1, _D20_SIDES) for _ in range(_d20s_rolled(wording))]
    return f"n{_kept(wording, faces)}", _of_d20(wording, faces)


def rolled_by_app(before: Result, after: Result) -> Iterator[tuple[str, str]]:
    """Give the id of each PC who was asked for the roll that `before` stopped at, and its words."""
    thrown = after.throws[len(before.throws) :]
    for wording in before.question.players if before.question and thrown else ():
        if not (wording.wording and wording.dice):
            continue
        dice = read_dice(wording.dice)
        if not dice.can_show(thrown[0].faces):
            continue
        if wording.kind == "roll":
            words = _of_d20(wording, [each.faces[0] for each in thrown[: _d20s_rolled(wording)]])
        else:
            words = f"{wording.wording}: {dice} rolls {max(dice.total(thrown[0].faces), 0)}"
            if wording.is_doubled:
                words += ", before doubling"
        yield from ((who, words) for who in wording.who)


def amount_as_reply(before: Result, after: Result) -> str | None:
    """Return the reply that gives the amount which the app has just rolled for a player."""
    thrown = after.throws[len(before.throws) :]
    for wording in before.question.players if before.question and thrown else ():
        if wording.kind == "roll" or not (wording.wording and wording.dice):
            continue
        dice = read_dice(wording.dice)
        if dice.can_show(thrown[0].faces):
            total = max(dice.total(thrown[0].faces), 1)
            # A typed amount is final.
            return str(total * 2 if wording.is_doubled else total)
    return None


def _d20s_rolled(wording: ForPlayers) -> int:
    return 2 if wording.keeps else 1


def _kept(wording: ForPlayers, faces: Sequence[int]) -> int:
    return min(faces) if wording.keeps == "lower" else max(faces)


def _of_d20(wording: ForPlayers, faces: Sequence[int]) -> str:
    face = _kept(wording, faces)
    words = f"{wording.wording}: die {face}"
    if len(faces) > 1:
        words += f" (the {wording.keeps} of {faces[0]} and {faces[1]})"
    if wording.modifier:
        words += f", total {face + wording.modifier}"
    return words
