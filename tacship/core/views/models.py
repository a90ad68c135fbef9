"""Plain descriptions of what is on screen. Rule sets build them, and panes paint them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tacship.kits.grid.geometry import Block, Square

#: What a piece of text means. The theme gives each its colour.
Tone = Literal[
    "plain", "dim", "strong", "accent", "party", "enemy", "hazard",
    "good", "warning", "danger", "shield", "round", "turn",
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


class Gauge(NamedTuple):
    label: str
    value: int
    maximum: int
    tone: Tone
    #: Draw one mark a point, instead of a bar.
    pips: bool = False


Line = Gauge | Spans


class Card(NamedTuple):
    """A titled pane of gauges and lines, the most important first."""

    title: str
    lines: tuple[Line, ...]
    tone: Tone = "party"
    #: The combatant that a click on it selects.
    who: str | None = None


class ActionRow(NamedTuple):
    """One numbered action."""

    cost: str
    name: str
    #: Its odds, or why it cannot be taken.
    detail: str
    #: What its digit puts on the command line.
    line: str
    usable: bool = True


class SheetView(NamedTuple):
    """The active or selected combatant."""

    title: str
    tone: Tone
    #: The one line of it that a small terminal keeps in view.
    headline: Spans
    lines: tuple[Line, ...]
    actions: tuple[ActionRow, ...]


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


class Token(NamedTuple):
    """Something on a square. Each label is used where the squares are drawn wide enough."""

    short: str
    long: str
    tone: Tone
    who: str | None = None


class DeckMap(NamedTuple):
    title: str
    plan: str
    fixtures: Mapping[Square, Token]
    tokens: Mapping[Square, Token]
    #: The square that scrolling keeps in view.
    focus: Square


class Contact(NamedTuple):
    who: str
    zone: int
    glyph: str
    name: str
    tone: Tone
    note: str = ""


class ZoneMap(NamedTuple):
    title: str
    contacts: tuple[Contact, ...]
    #: The zone that distances are counted from, and how far its sensors reach.
    origin: int
    reach: int | None
    focus: int


class Marker(NamedTuple):
    who: str
    block: Block
    glyph: str
    #: What covers the rest of it, when it takes several cells.
    fill: str
    name: str
    tone: Tone


@dataclass(frozen=True)
class Glow:
    """Part of a grid that a preview lights up. It is no tuple, since a deck's squares are."""

    block: Block
    kind: Literal["long", "range", "reach", "path", "goal"]


class GridMap(NamedTuple):
    title: str
    markers: tuple[Marker, ...]
    #: The side of one square.
    feet: int
    caption: str = ""


Panel = DeckMap | ZoneMap | GridMap | Card


class View(NamedTuple):
    title: str
    status: Spans
    roster: tuple[RosterRow, ...]
    active: str | None
    #: The panes across the top, and the card that is always in view below them.
    #: With no card, the roster takes its place, as a board of those who are not on the stage.
    stage: tuple[Panel, ...]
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
    #: A command that is due, which the screen starts by itself.
    owed: str = ""
    #: Lines to put before the GM, one at a time, once initiative is in.
    openings: tuple[str, ...] = ()
    roster_title: str = "Initiative"


class Topic(NamedTuple):
    """An entry in the help."""

    name: str
    kind: str
    text: str
