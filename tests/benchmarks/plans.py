"""Which keys are timed on each screen."""

from collections.abc import Sequence
from typing import NamedTuple

from tests.benchmarks.folders import USUAL

ESCAPE, ENTER, BACKSPACE, CANCEL = "\x1b", "\r", "\x7f", "\x03"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


class Drill(NamedTuple):
    """Its presses are made in turn, over and over."""

    kind: str
    #: For each press: what is typed before it, untimed, and the key itself.
    presses: Sequence[tuple[str, str]]
    before: str = ""
    after: str = ""


def _each(keys):
    return [("", key) for key in keys]


def _searching(name):
    """The key that opens the library is timed too."""
    return [("j", "a"), *_each(name), ("", CANCEL)]


#: An attack by a named attacker, for the usual size and for the larger.
_ATTACKS = {
    "tactical": (
        "dreadwing: use polarizing-beam us {} 1 !",
        "gunnery: use strike wasp-2 {} 1 !",
    ),
    "narrative": ("ilsa: use taunt-enemy red bluff {} !", "hand-2: use fire-at-will wasp-2 {} !"),
    "void": ("odile: use rapier hull-rat-1 {} 1 !", "hand-2: use rapier hull-rat-1 {} 1 !"),
}
_WALKERS = {"tactical": ("vex", "the-pilot"), "void": ("fenn", "hand-2")}
_STROLL = [LEFT, LEFT, DOWN, RIGHT, DOWN, LEFT, UP, UP, RIGHT, RIGHT]


def fight(rules, size):
    attack = _ATTACKS[rules][size is not USUAL]
    typed = attack.format(20)
    drills = [
        Drill("next", _each("n")),
        Drill("undo", _each("u" * 30 + "U" * 30)),
        Drill("select", _each("j"), after=ESCAPE),
        Drill("pane", _each("\t"), after=ESCAPE),
        Drill("typing", [(f"{ESCAPE}:", typed[0]), *_each(typed[1:])], ":", ESCAPE),
        Drill("Enter", [(f"u:{attack.format(n)}", ENTER) for n in range(20, 25)], "n"),
    ]
    if rules in _WALKERS:
        walker = _WALKERS[rules][size is not USUAL]
        drills.append(Drill("map", _each(_STROLL), f":{walker}: move ", ESCAPE))
    return [*drills, Drill("library", _searching("rover-mk7"), after=ESCAPE)]


def home():
    return [
        # Each fight and encounter is previewed once, so the list is read afresh after a few.
        Drill("select", [(f"{ENTER}o", "j"), *_each("j" * 14)]),
        Drill("typing", [(f"{ESCAPE}/", "s"), *_each("hard run")], "/", ESCAPE),
    ]


def builder():
    return [
        Drill("drawing a deck", [(RIGHT, "r"), (DOWN, "w")], "d" + DOWN * 2, f"{ESCAPE}y"),
        Drill("map", _each([UP, UP, DOWN, DOWN])),
        Drill("undo", [(UP, "u")]),
        Drill("typing", _each(["h", "p", BACKSPACE, BACKSPACE]), ENTER, ESCAPE),
        Drill("select", _each("j")),
        Drill("Enter", [(f"uarover mk{n}", ENTER) for n in range(1, 6)], f"arover{ENTER}"),
        Drill("library", _searching("rover mk7")),
    ]


def drills(screen, size):
    return home() if screen == "home" else builder() if screen == "builder" else fight(screen, size)


def to_builder(encounter):
    """The keys that open it from the home screen."""
    return f"/{encounter}{ESCAPE}e"
