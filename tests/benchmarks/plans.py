"""Which keys are timed on each screen."""

from collections.abc import Sequence
from typing import NamedTuple

from tests.benchmarks.folders import USUAL

#: As the kitty protocol sends it. The older code, with a key close behind it, is an Alt chord.
ESCAPE = "\x1b[27u"
ENTER, BACKSPACE, CTRL_P = "\r", "\x7f", "\x10"
UP, DOWN, RIGHT, LEFT, SHIFT_TAB = (f"\x1b[{letter}" for letter in "ABCDZ")


class Drill(NamedTuple):
    """Its presses are made in turn, over and over."""

    kind: str
    #: For each press: what is typed before it, untimed, and the key itself.
    presses: Sequence[tuple[str, str]]
    #: Text on the screen that it should end on. A key that went astray would flatter the figures.
    sign: str
    before: str = ""
    after: str = ""
    #: The most that the median may take, as a multiple of the floor's.
    goal: int = 8


def _each(keys):
    return [("", key) for key in keys]


def _opening(screen, key, sign):
    return Drill(f"opening {screen}", [(ESCAPE, key)], sign, key, ESCAPE, goal=60)


def _searching(name):
    """The key that opens the library is timed too."""
    return [(f"{ESCAPE}j", "a"), *_each(name)]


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
    typed, at_rest = attack.format(20), "? help"
    # Under the narrative rules, n would ask before it ends a round in which no PC has acted.
    turns = [(f":{attack.format(1)}{ENTER}", "n")] if rules == "narrative" else _each("n")
    attacks = [(f"u:{attack.format(total)}", ENTER) for total in range(20, 25)]
    drills = [
        Drill("next", turns, at_rest, goal=5),
        Drill("undo", _each("u" * 30 + "U" * 30), "done: ", goal=5),
        Drill("select", _each("j"), at_rest, after=ESCAPE),
        Drill("pane", _each("\t"), at_rest, after=ESCAPE),
        Drill("typing", [(f"{ESCAPE}:", typed[0]), *_each(typed[1:])], " › ", ":", ESCAPE),
        Drill("Enter", attacks, at_rest, f":note to undo{ENTER}"),
    ]
    if rules in _WALKERS:
        walk = f"{_WALKERS[rules][size is not USUAL]}: move "
        drills.append(Drill("map", _each(_STROLL), f" › {walk}", f":{walk}", ESCAPE))
    if rules == "tactical":
        drills += _other_screens()
    return [*drills, Drill("library", _searching("rover-mk7"), "rover-mk")]


def _other_screens():
    """They are the same under every rule set."""
    return [
        Drill("help list", _each([DOWN]), "Search ›", "?", ESCAPE),
        Drill("help search", _each(["d", "a", BACKSPACE, BACKSPACE]), "Search ›", "?", ESCAPE),
        Drill("palette search", _each(["r", "o", BACKSPACE, BACKSPACE]), "", CTRL_P, ESCAPE),
        _opening("help", "?", "Search ›"),
        _opening("the palette", CTRL_P, "Search for"),
        _opening("the players' view", "p", "players see"),
    ]


def home():
    return [
        # A preview is remembered, so the list is read afresh after every few.
        Drill("select", [(f"{ENTER}o", "j"), *_each("j" * 14)], "Choose a fight"),
        Drill("typing", [(f"{ESCAPE}/", "s"), *_each("hard run")], "Search › s", "/", ESCAPE),
    ]


def builder():
    strokes, adding = [(RIGHT, "r"), ("", "w")], f"arover{ENTER}"
    additions = [(f"uarover mk{n}", ENTER) for n in range(1, 6)]
    storing = [(f"{SHIFT_TAB}{level}", "\t") for level in (5, 6)]
    return [
        Drill("drawing a deck", strokes, "Deck editor", f"d{DOWN}{DOWN}", f"{ESCAPE}y{ENTER}"),
        Drill("map", _each([UP]), "Building"),
        Drill("undo", [(UP, "u")], "Building"),
        Drill(
            "typing in a form", _each(["x", BACKSPACE]), "Find a key", f"{ENTER}\t{RIGHT}", ESCAPE
        ),
        Drill("tab in a form", _each(["\t", SHIFT_TAB]), "Find a key", f"{ENTER}\t", ESCAPE),
        Drill("storing a value", storing, "Find a key", f"{ENTER}level{ENTER}\t", ESCAPE),
        _opening("a form", ENTER, "Find a key"),
        Drill("select", _each("j"), "Building"),
        # This Enter closes the library and shows the builder again.
        Drill("adding a ship", additions, "▶ Rover Mk", adding, goal=60),
        Drill("library", _searching("rover mk7"), "With it: ", "a"),
    ]


def drills(screen, size):
    return home() if screen == "home" else builder() if screen == "builder" else fight(screen, size)


def to_builder(encounter):
    """The keys that open it from the home screen."""
    return f"/{encounter} encounters{ESCAPE}e"
