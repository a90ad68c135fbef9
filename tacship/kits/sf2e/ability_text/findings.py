"""What has been understood of an ability so far: its rolls, its results and whom it is aimed at."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tacship.kits.sf2e.ability_text.reading import Context, Keys, Span
from tacship.kits.sf2e.ability_text.tokens import Lexer, Token

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = DEGREES = (
    "critical_failure",
    "failure",
    "success",
    "critical_success",
)
FAILING, PASSING = DEGREES[:2], DEGREES[2:]
#: Those on a ship whom an outcome can be `on`.
STATION_KINDS = ("pilot", "generator", "gunnery", "scanners", "conduit", "drones")
ABOARD = ("crew", "helmers", "one-aboard", "helmer", *STATION_KINDS)
_BETWEEN = re.compile(r"[ ,;:.()]{0,4}(?:(?:and|but|or|then|plus) ){0,2}")
#: Dice that only say how long something takes between fights are not for the rules to roll.
_DICE_OR_DC = re.compile(r"\dd\d++(?![+\d]{0,4} (?:minute|hour|day|week|month|year))|\bDC \d")


class Who(NamedTuple):
    """Whom a clause is about."""

    #: An outcome's `on`: "target", "self", or one of ABOARD.
    on: str = "target"
    #: "foe" or "ally", if it says.
    side: str = ""
    #: It is all that are there, or else as many as the user chooses.
    every: bool = False
    several: bool = False
    #: The number in "up to three creatures".
    most: int = 0


@dataclass(eq=False)
class Roll:
    #: "save", "check", "attack", or "strike" for a Strike that the ability makes.
    kind: str
    keys: Keys = field(default_factory=dict)
    basic: bool = False
    #: It has a clause of its own, as in "and must attempt a Will save".
    is_demanded: bool = False
    #: Who rolls a save.
    on: str = "target"
    sentence: int = 0
    #: How many results came before it.
    place: int = 0
    #: The degrees that have a label, and those that start from another: "As failure, but".
    labelled: set[str] = field(default_factory=set)
    copies: dict[str, str] = field(default_factory=dict)


class Gate(NamedTuple):
    """The results of a roll on which something happens."""

    roll: Roll
    degrees: tuple[str, ...]


@dataclass(eq=False)
class Result:
    #: What kind of thing happens. A worse degree's result replaces one of the same kind.
    kind: str
    #: An outcome's keys.
    keys: Keys
    on: str = "target"
    gate: Gate | None = None
    sentence: int = 0
    #: It is damage on top of other damage.
    is_extra: bool = False
    #: Its duration has been read, even if only the GM can follow it.
    is_timed: bool = False
    #: It only adjusts a lesser degree, as in "(slowed 2 on a critical failure)".
    is_aside: bool = False
    #: It replaces the lesser degree's last condition, as in "(blinded on a critical failure)".
    replaces: bool = False
    #: It starts a list of its own, so a duration after it is not for what came before.
    starts_list: bool = False
    #: For the kind "roll": the further save that is made.
    roll: Roll | None = None
    #: For a note: the words that were not understood, and the sentence that they are in.
    words: Span | None = None
    within: Span | None = None

    @property
    def is_certain(self) -> bool:
        return "when" not in self.keys and "if" not in self.keys


@dataclass
class Findings:
    context: Context
    text: str
    #: The action's keys that are settled: cost, limit, trigger and the like.
    keys: Keys = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    #: The action's own roll, the Strike that it makes, and the roll that "on a failure" means.
    main: Roll | None = None
    strike: Roll | None = None
    latest: Roll | None = None
    #: A save in a clause that was not understood, which labelled degrees may yet be for.
    unread_save: Token | None = None
    #: Whom it is aimed at, and whom "it" means.
    victims: Who | None = None
    subject: Who | None = None
    #: What was said of where: "area", "range", "increment", "within", "zone", "aura" and so on.
    place: Keys = field(default_factory=dict)
    unread: list[Span] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    sentence: int = 0
    #: Where the sentence that is being read is, if it is prose.
    bounds: Span | None = None
    #: The gate of the sentence before, and whether that sentence hung on something unread.
    last_gate: Gate | None = None
    after_proviso: bool = False
    #: The rest of the text is another ability, or a list of options.
    stopped: bool = False
    #: It happens on an occasion that only the GM can see.
    by_hand: bool = False

    @property
    def is_passive(self) -> bool:
        return self.keys.get("cost") == "passive"

    @property
    def is_ship(self) -> bool:
        return self.context.scale == "ship"

    @property
    def has_numbers(self) -> bool:
        """Whether it states dice or a DC, other than those of its recharge."""
        return len(_DICE_OR_DC.findall(self.text)) > ("d" in self.keys.get("recharge", ""))

    @property
    def has_begun(self) -> bool:
        """Whether any roll or result has been read, other than its owner's own move."""
        is_rolled = bool(self.main or self.strike)
        return is_rolled or any(each.kind not in ("note", "own move") for each in self.results)

    def copy(self) -> "Findings":
        """Return a copy to go back to, if a way of reading a sentence comes to nothing."""
        results = [replace(r, keys=dict(r.keys)) if r.kind == "note" else r for r in self.results]
        return replace(
            self,
            keys=dict(self.keys),
            results=results,
            place=dict(self.place),
            unread=list(self.unread),
            doubts=list(self.doubts),
        )

    def doubt(self, sentence: str) -> None:
        if sentence not in self.doubts:
            self.doubts.append(sentence)

    def add_trait(self, trait: str) -> None:
        if trait not in (traits := self.keys.get("traits", [])):
            self.keys["traits"] = [*traits, trait]

    def leave(self, start: int, end: int, gate: Gate | None = None, label: str = "") -> None:
        """Mark some text as not understood, and have it shown to the GM when `gate` is passed."""
        opened = self.text.rfind("(", max(start - 200, 0), end)
        is_inside = self.unread and self.unread[-1].start < opened < start
        if self.text[end : end + 1] == ")" and (opened > start or is_inside):
            end += 1
        last = self.results[-1] if self.results else None
        gap = self.unread[-1].end if self.unread else start + 1
        is_next = gap <= start and _BETWEEN.fullmatch(self.text, gap, start)
        if last and last.kind == "note" and last.gate == gate and is_next and not label:
            last.keys["note"] += self.text[self.unread[-1].end : end]
            self.unread[-1] = Span(self.unread[-1].start, end)
            if last.words and last.within and self.bounds:
                last.words = Span(last.words.start, end)
                last.within = Span(last.within.start, self.bounds.end)
        elif start < end:
            self.unread.append(Span(start, end))
            self.note(label + self.text[start:end], gate)
            self.results[-1].words, self.results[-1].within = Span(start, end), self.bounds

    def note(self, text: str, gate: Gate | None = None) -> None:
        self.results.append(Result("note", {"note": text}, gate=gate, sentence=self.sentence))


class Sentence:
    """What one clause of a sentence hands on to the next."""

    def __init__(self, findings: Findings, lexer: Lexer, gate: Gate | None) -> None:
        self.findings, self.lexer = findings, lexer
        #: The gate of its label, and the one in force at the clause being read.
        self.label = self.gate = gate
        self.results: list[Result] = []
        self.subject: Who | None = None
        #: The latest save or check in it, and whether "or" would start what failing it means.
        self.roll: Roll | None = None
        self.awaits_or = False
        self.has_save = False
        self.is_regardless = False
        self.when = self.last_verb = ""
        #: What the GM is asked before the rest of it applies.
        self.proviso = ""
        self.follows_a_rule = findings.has_begun
        #: A duration that came before what it is for.
        self.opening_duration: Token | None = None
        #: Where in `results` the latest brackets, or the latest choice, began.
        self.aside_from = 0
        #: Where in `results` the latest ", and" with a subject of its own began.
        self.statement_from = 0
        #: Those brackets end by saying which degree they are for.
        self.degree_follows = False
        self.last_failed = self.just_failed = False
        #: The clause before was about someone whom the rules cannot pick out.
        self.is_about_others = False
        #: It dealt damage, so a verb with no subject is still its owner's.
        self.was_dealing = False
        #: It had damage that was not understood, which a save in brackets is for.
        self.lost_damage = False


class NotUnderstood(Exception):
    """A clause fits no rule of the grammar, or means something that the rules cannot do."""
