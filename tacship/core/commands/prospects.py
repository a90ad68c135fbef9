"""The common terms in which a rule set says what a combatant's options are likely to do.

A rule set only describes. `tacship.copilot.chooser` weighs the descriptions and plans the turn.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tacship.core.commands.options import Pick

#: In points.
DAMAGE, HEALING, PROTECTION = "damage", "healing", "protection"
#: In rounds' worth: of the damage that it deals, of the damage that it takes, and of movement lost.
OFFENCE, EXPOSURE, DELAY = "offence", "exposure", "delay"
#: The chance that it is out of the fight.
FALL = "fall"
#: How far a clock moves. `who` is the clock's key.
TICK = "tick"
#: The share of a victory that the user's side gains by its goals.
PROGRESS = "progress"
#: Rounds of flight from the foe. It counts only for one who has lost heart.
ESCAPE = "escape"


class Consequence(NamedTuple):
    """Something that an option does to someone, on average."""

    kind: str
    who: str
    amount: float
    #: A few words for it in a suggestion, if its kind and amount would not say enough.
    words: str = ""


Consequences = tuple[Consequence, ...]
#: A kind of consequence, and whom it is for.
Term = tuple[str, str]


class Prospect(NamedTuple):
    """One way to take an option, and what is likely to come of it."""

    pick: Pick
    #: After no attack this turn, after one, and so on. The last stands for any more.
    consequences: tuple[Consequences, ...]
    cost: int = 1
    #: How many attacks it counts as.
    attacks: int = 0
    #: How many more times this turn it can be taken, or anything else that has its `limit_key`.
    times: int = 1
    #: By default, its pick's key.
    limit_key: str = ""
    #: The index of the place where it leaves its user, if it moves them.
    leads_to: int | None = None
    #: The share that it adds to its user's later attacks this turn.
    sets_up: float = 0
    #: What is best next depends on how it turns out, so the rest of the turn is planned again.
    is_uncertain: bool = False
    ends_turn: bool = False


class Place(NamedTuple):
    """Somewhere that a combatant is, or can get to this turn."""

    prospects: Sequence[Prospect]
    #: What comes of ending the turn there.
    outlook: Consequences = ()


class Aim(NamedTuple):
    """One test of a goal, as a side sees it."""

    #: As a `WhenTest` has it, such as "WHO hp N".
    usage: str
    who: tuple[str, ...]
    #: The key of the clock that it is about, if any.
    clock: str
    values: tuple[str | int, ...]
    #: The share of a victory that it is worth. It is negative if the side must prevent it.
    weight: float
    goal: str
    #: It is met by getting somewhere.
    is_journey: bool = False

    def names(self, who: str) -> bool:
        """Say whether it singles this combatant out."""
        return who in self.who and len(self.who) == 1


class Strength(NamedTuple):
    """The damage that a combatant is expected to deal in a round, and to take."""

    deals: float
    takes: float


class Situation:
    """All that one combatant could do with the rest of its turn, as far as its side knows.

    It says nothing of anyone's exact health, so a rule set may give the same one many times.
    """

    def __init__(
        self,
        who: str,
        places: Sequence[Place],
        strengths: Mapping[str, Strength],
        *,
        actions: int = 1,
        attacks: int = 0,
        aims: Sequence[Aim] = (),
        body: str = "",
        retreat: str = "",
        temperament: str = "steady",
        frail: Collection[str] = (),
        usual_hp: int = 0,
        spare_protection: int = 0,
    ) -> None:
        self.who = who
        #: Whose Hit Points and temperament count as its own: its ship, or else itself.
        self.body = body or who
        #: The first is where it stands.
        self.places = places
        #: For the combatant itself, and for each of the others in the fight that it knows of.
        self.strengths = strengths
        self.actions = actions
        #: How many it has made this turn.
        self.attacks = attacks
        self.aims = aims
        #: What it does if it loses heart: RUNS, FLED or SURRENDERED. If empty, it fights on.
        self.retreat = retreat
        #: The one that it has if its stat block gives none.
        self.temperament = temperament
        #: Those who look as if they would take little beating.
        self.frail = frail
        #: The Hit Points that it takes an unharmed foe to have, or 0 if it makes no guess.
        self.usual_hp = usual_hp
        #: How many points of its own protection it can do without.
        self.spare_protection = spare_protection
        #: The chooser's own: the terms that it has found here, and its plan for each set of prices.
        self.terms: dict[Term, float] | None = None
        self.plans: dict[object, Any] = {}


#: It takes the prospects that lead to an ESCAPE. The other two are fates, which end its fight.
RUNS, FLED, SURRENDERED = "runs", "fled", "surrendered"


def even_match(friends: Mapping[str, float], foes: Sequence[str]) -> dict[str, Strength]:
    """Return everyone's strength, given what each friend deals, if the two sides are a match."""
    total = sum(friends.values())
    ours = {who: Strength(deals, total / len(friends)) for who, deals in friends.items()}
    # A side tends to gang up on whichever foe is exposed.
    return ours | {who: Strength(total / len(foes), total / len(foes) ** 0.5) for who in foes}


def taking_offer(
    who: str, consequences: Iterable[Consequence], strengths: Mapping[str, Strength]
) -> Situation:
    """Describe a reaction or a reroll, by what comes of taking it."""
    return Situation(who, [Place((), tuple(consequences))], strengths)


def scaled(consequences: Iterable[Consequence], share: float) -> list[Consequence]:
    return [
        Consequence(kind, who, amount * share, words) for kind, who, amount, words in consequences
    ]


def expected(chances: Iterable[float], results: Iterable[Iterable[Consequence]]) -> Consequences:
    """Add up what each result of a roll does, by its chance."""
    totals: dict[tuple[str, str, str], float] = {}
    for chance, result in zip(chances, results, strict=True):
        for kind, who, amount, words in result if chance else ():
            totals[kind, who, words] = totals.get((kind, who, words), 0) + chance * amount
    return tuple([Consequence(kind, who, n, why) for (kind, who, why), n in totals.items() if n])
