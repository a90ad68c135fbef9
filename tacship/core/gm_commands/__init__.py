"""The GM's verbs that mean the same under any rules."""

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.dice.expressions import read_dice
from tacship.core.secrets import GM_ONLY


def note(play: AnyPlay, words: Words) -> None:
    text = words.rest_as_typed()
    if not text:
        raise IncompleteLine("Give the text")
    play.log(f"{GM_ONLY}Note: {text}", "accent")


def roll(play: AnyPlay, words: Words) -> None:
    dice = read_dice(words.amount("the dice").text)
    keep = words.keyword("adv", "dis")
    words.finish()
    if keep:
        totals = [play.roll(dice, "Roll") for _ in range(2)]
        kept, dropped = sorted(totals, reverse=keep == "adv")
        play.log(f"{GM_ONLY}Roll {dice}, {keep}: {kept} (not {dropped})", "accent")
        return
    total = play.roll(dice, "Roll")
    faces = play.throws[-1].faces if play.throws else ()
    shown = f" ({', '.join(map(str, faces))})" if 0 < len(faces) <= 20 else ""
    play.log(f"{GM_ONLY}Roll {dice}: {total}{shown}", "accent")


VERBS: tuple[Verb[AnyPlay], ...] = (
    Verb("roll", "DICE [adv|dis]", "Roll dice, for the GM's eyes.", roll, key="r"),
    Verb("note", "TEXT", "Write a private note in the log.", note, verbatim=True),
    Verb("undo", "", "Take back the last command.", key="u", instant=True),
    Verb("redo", "", "Bring back what was undone.", key="U", instant=True),
    Verb("save", "PATH", "Copy the fight to a new file, and go on saving there.", verbatim=True),
)
