"""Plain descriptions of what is on screen. Rule sets build them, and panes paint them."""

from typing import Literal, NamedTuple, Protocol

#: What a piece of text means. The theme gives each its colour.
Tone = Literal[
    "plain", "dim", "strong", "accent", "party", "enemy", "hazard",
    "good", "warning", "danger", "resource", "round", "turn", "aloud",
]  # fmt: skip


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


Spans = tuple[Span, ...]


class LogLine(NamedTuple):
    gm: str
    #: Empty when the players may not see the line at all.
    players: str
    tone: Tone = "plain"
    #: If it tells of a check, the names of the PCs whose reroll would be of that one.
    rerollers: tuple[str, ...] = ()


class Gauge(NamedTuple):
    label: str
    value: int
    maximum: int
    tone: Tone
    #: Draw one pip for each point, instead of a bar.
    pips: bool = False


class Foldable(NamedTuple):
    """Several lines, and the one that stands for them on a card with too little room."""

    folded: Spans
    lines: tuple[Spans, ...]


Line = Gauge | Spans
#: Measures of how badly off someone is, where more is worse. Each is named by the words that show
#: it on a card, such as a gauge's label.
Harm = tuple[tuple[str, int], ...]


class Card(NamedTuple):
    """A titled pane of gauges and lines, the most important first."""

    title: str
    lines: tuple[Line | Foldable, ...]
    tone: Tone = "party"
    #: The combatant that a click on it selects.
    who: str | None = None


class ActionRow(NamedTuple):
    """One listed action."""

    #: The key that takes it: one of `options.ACTION_KEYS`, or a space once those have run out.
    key: str
    cost: str
    name: str
    #: Its odds, or why it cannot be taken.
    detail: str
    #: What its key puts on the command line.
    line: str
    usable: bool = True


class SheetView(NamedTuple):
    """The active or selected combatant."""

    title: str
    tone: Tone
    #: `lines` in brief, shown instead of them when they would crowd out the actions.
    headline: Spans
    #: What is always in view: its health, conditions and defences.
    lines: tuple[Line, ...]
    actions: tuple[ActionRow, ...]
    #: The rest, shown as far as there is room.
    details: tuple[Line, ...] = ()
    #: The combatant that `lines` describe.
    who: str | None = None


class RosterRow(NamedTuple):
    """One row of the initiative tracker."""

    who: str
    name: str
    tone: Tone
    initiative: str
    role: str
    health: Span
    notes: str = ""
    out: bool = False
    #: Where there is no turn order: it has had its go, so the selection moves on from it.
    done: bool = False
    harm: Harm = ()


class Map(Protocol):
    """A rule set's own kind of map. A front end finds what paints it by its `kind`."""

    @property
    def kind(self) -> str: ...

    @property
    def title(self) -> str: ...


class Highlight(Protocol):
    """Something that a preview lights up, on maps of one kind."""

    @property
    def map_kind(self) -> str: ...


Panel = Card | Map


class ClockRow(NamedTuple):
    name: str
    value: int
    size: int
    #: The players' view has neither of these.
    each_round: int = 0
    hidden: bool = False


class GoalRow(NamedTuple):
    name: str
    #: "victory", "defeat" or "bonus".
    result: str
    met: bool
    #: The players' view has none of these. `when` is also empty for a goal that the GM marks.
    when: str = ""
    xp: int = 0
    hidden: bool = False


class EventRow(NamedTuple):
    """Only the GM's view has any. The players get what is said as a line of the log."""

    #: What commands call it, counting from 1.
    number: int
    when: str
    say: str
    do: tuple[str, ...]
    #: "waiting", "fired" or "declined".
    status: str


class View(NamedTuple):
    title: str
    status: Spans
    roster: tuple[RosterRow, ...]
    active: str | None
    #: The panes across the top.
    stage: tuple[Panel, ...]
    #: The card that is always in view below them. With none, the roster takes its place.
    card: Card | None
    sheet: SheetView
    #: The verbs whose keys the footer shows at this moment.
    verbs: tuple[str, ...]
    #: What the GM is likely to want next.
    hint: str = ""
    #: How hard the encounter is, for the builder.
    threat: str = ""
    #: The encounter's own notes for the GM.
    briefing: str = ""
    #: What goes before a move typed now, when no one is active: "vex: ".
    mover: str = ""
    roster_title: str = "Initiative"
    #: The index in `stage` of the pane where the action is, which gets the most room.
    main_panel: int = 0
    clocks: tuple[ClockRow, ...] = ()
    goals: tuple[GoalRow, ...] = ()
    events: tuple[EventRow, ...] = ()


class Due(NamedTuple):
    """A command that the rules call for now. A front end starts it without being asked."""

    line: str


class Explained(str):
    """A command line that comes with a few words on why it is suggested."""

    why: str

    def __new__(cls, line: str, why: str = "") -> "Explained":
        explained = super().__new__(cls, line)
        explained.why = why
        return explained


class Offer(NamedTuple):
    """Lines to put before the GM one at a time, to take, edit or skip."""

    label: str
    lines: tuple[str, ...]


class Opening(NamedTuple):
    """A free action that someone may take before the first round."""

    who: str
    action: str
    line: str
    summary: str = ""
    #: It has nothing to aim at yet, so it is taken only if an earlier one finds something.
    lacks_target: bool = False


class Openings(NamedTuple):
    """The free actions before the first round, for the GM to tick those that are taken."""

    actions: tuple[Opening, ...]


#: Each arrow key, with its step on a map.
ARROWS = {"←": (-1, 0), "↑": (0, -1), "↓": (0, 1), "→": (1, 0)}


class LineEdit(NamedTuple):
    """A change that one key makes to the line being typed, such as spending a second action."""

    key: str
    label: str
    #: The whole line after the change.
    line: str


class Topic(NamedTuple):
    """An entry in the help."""

    name: str
    kind: str
    text: str
