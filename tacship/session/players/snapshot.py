"""The JSON that a phone or the TV is sent. Every key is always there.

All text is plain text, never markup. A `tone` is one of `core.views.models.Tone`. An id is the
players' own, which is the slug of the name that they know. On a map, `[x, y]` counts from the top
left, and `[5, 6]` is the square named F7. After column Z come AA, AB and so on.
"""

from typing import Any, TypedDict


class Span(TypedDict):
    text: str
    tone: str


class Gauge(TypedDict):
    label: str
    value: int
    maximum: int
    tone: str
    #: Draw one pip for each point, instead of a bar.
    pips: bool


class Card(TypedDict):
    title: str
    tone: str
    gauges: list[Gauge]
    #: The spans of a line are joined with nothing between them.
    lines: list[list[Span]]


class Character(TypedDict):
    #: The seat. It stays the same from one fight to the next.
    id: str
    name: str
    #: Their station or role, or empty.
    role: str


class OrderRow(TypedDict):
    id: str
    name: str
    tone: str
    initiative: str
    role: str
    health: Span
    notes: str
    active: bool
    out: bool
    #: Where there is no turn order: it has had its go this round.
    done: bool


class Clock(TypedDict):
    name: str
    value: int
    size: int


class Goal(TypedDict):
    name: str
    #: "victory", "defeat" or "bonus".
    result: str
    met: bool


class Target(TypedDict):
    id: str
    name: str
    #: How far off it is, as "zone 8, 2 away" or "15 ft away". It may be empty.
    where: str
    #: Empty if it can be picked.
    why_not: str
    #: The numbers against this target, as far as the party knows them.
    detail: str


class Value(TypedDict):
    value: int | str
    label: str


class Band(TypedDict):
    """Squares that cost the same."""

    #: As "◆◆" or "30 ft". It may be empty.
    cost: str
    #: Their names, as "F7". A name is the choice's value.
    squares: list[str]


class Choice(TypedDict):
    #: Its key in a proposal's `choices`.
    name: str
    label: str
    #: One that is not required may be left out, for the usual value.
    required: bool
    #: Buttons. A choice of square may have some too, for the places that have names.
    values: list[Value]
    #: The label of the button that leaves it out, or empty.
    usual: str
    #: The `kind` of the map on which a square is picked, or empty.
    map: str
    bands: list[Band]


class Action(TypedDict):
    """Anything that a player can do: an action, a walk, a Hero Point, the end of the turn."""

    #: A proposal's `key`.
    key: str
    name: str
    #: "action", "move", "other" or "end".
    group: str
    cost: str
    range: str
    summary: str
    #: Its numbers, as "+12 ~9.0". Empty if they would only repeat the summary.
    detail: str
    #: Empty if it can be taken now. If not, it has no targets and no choices.
    why_not: str
    #: A proposal must name one of `targets`. If not, there are none.
    needs_target: bool
    targets: list[Target]
    choices: list[Choice]


class Me(TypedDict):
    id: str
    name: str
    #: It is this player's turn, or they may act now.
    my_turn: bool
    #: As "Your turn", "You are next" or "3 turns before yours". It may be empty.
    when: str
    #: What is left of the turn and of their points, as "2 actions", "1 Hero Point".
    left: list[str]
    #: Health, defences and conditions.
    sheet: Card
    #: Skills, items and the like.
    details: list[list[Span]]


class Snapshot(TypedDict):
    #: Send it back with a proposal. It changes whenever anything that the players know does.
    step: str
    title: str
    #: The round, whose turn it is and who is next, as one line.
    status: list[Span]
    round: int
    over: bool
    #: The id of whoever's turn it is, or empty.
    active: str
    characters: list[Character]
    order_title: str
    order: list[OrderRow]
    #: None for the TV, and for a seat whose character is not in this fight.
    me: Me | None
    #: The party's ship: its gauges, stations and conditions.
    ship: Card | None
    #: Under rules with no maps: the threats, the seats, the other ships.
    cards: list[Card]
    #: Each has a `kind` and a `title`, and the rest of the fields of the rule set's own record:
    #: "deck" is `kits.decks.views.DeckMap`, "grid" is `kits.grid.views.GridMap`, and "zones" is a
    #: `ZoneMap`. A range is [first, last], and a block has left, top, right and bottom.
    maps: list[dict[str, Any]]
    clocks: list[Clock]
    goals: list[Goal]
    #: What was last read aloud, or empty.
    read_aloud: str
    #: The oldest first.
    log: list[Span]
    #: Whose `actions` these are: the seat's or, for the TV, the active player's. It may be empty.
    actor: str
    actions: list[Action]


class Preview(TypedDict):
    """What a proposal would do, as far as the players can tell."""

    #: Empty if it can be sent to the GM. If not, the rest is empty.
    refusal: str
    #: The proposal in a few words, as "Strike at Contact 1".
    title: str
    #: What happens before any die is rolled.
    lines: list[Span]
    #: The player's own d20 that comes first, as "Strike +12", or empty if there is none. Only
    #: then may the proposal have a `die`.
    die: str
    #: The names of those whom an area catches.
    caught: list[str]
    #: The `kind` of a map, and the squares to light on it: a path or an area.
    map: str
    squares: list[str]
