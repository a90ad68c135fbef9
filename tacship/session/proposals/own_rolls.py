"""What a player is told of their own roll, before the command that it is part of has ended.

The words are made from the question that the player was asked and the dice, and nothing else.
"""

from collections.abc import Iterator, Sequence
from random import Random

from tacship.core.commands.answers import ForPlayers, Throw
from tacship.core.dice.expressions import Dice, read_dice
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
    for wording, dice, thrown in _thrown_for_players(before, after):
        if wording.kind == "roll":
            words = _of_d20(wording, [each.faces[0] for each in thrown[: _d20s_rolled(wording)]])
        else:
            words = f"{wording.wording}: {dice} rolls {max(dice.total(thrown[0].faces), 0)}"
            if wording.is_doubled:
                words += ", before doubling"
        yield from ((who, words) for who in wording.who)


def as_reply(before: Result, after: Result) -> str | None:
    """Return the reply that gives what the app has just rolled at the question in `before`."""
    if before.question and before.question.kind == "roll":
        thrown = after.throws[len(before.throws) :]
        # Two throws under one name are a roll that is made twice, which no one face gives.
        faces = [each.faces[0] for each in thrown if each.label == thrown[0].label]
        return f"n{faces[0]}" if len(faces) == 1 else None
    for wording, dice, thrown in _thrown_for_players(before, after):
        if wording.kind != "roll":
            total = max(dice.total(thrown[0].faces), 1)
            # A typed amount is final.
            return str(total * 2 if wording.is_doubled else total)
    return None


def _thrown_for_players(
    before: Result, after: Result
) -> Iterator[tuple[ForPlayers, Dice, tuple[Throw, ...]]]:
    """Yield each wording of the question in `before` whose dice the app has since thrown."""
    thrown = after.throws[len(before.throws) :]
    for wording in before.question.players if before.question and thrown else ():
        if wording.wording and wording.dice:
            dice = read_dice(wording.dice)
            if dice.can_show(thrown[0].faces):
                yield wording, dice, thrown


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
