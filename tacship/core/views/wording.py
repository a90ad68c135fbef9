"""Short phrases for a combatant's health and fate, and for how a fight ended."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tacship.core.names import listing
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.state.goals import DEFEAT, VICTORY, Goal
from tacship.core.views.models import Span, Spans, Tone

OUTCOMES = {
    "destroyed": "the enemy is destroyed",
    "fled": "the enemy has fled",
    "surrendered": "the enemy has surrendered",
    "defeated": "the party is defeated",
    "escaped": "the party has escaped",
}
#: The outcomes that take the remaining foes out.
VICTORIES = ("destroyed", "fled", "surrendered")
_WON = "the party has won"
#: The fate of a foe who is not out when the fight ends.
STILL_THERE = "still at large"
#: What `health_word` may say, from the best to the worst.
HEALTH_WORDS = ("unharmed", "scratched", "damaged", "crippled")
_GAP = Span("  ")


def fate_words(fate: str, *, several: bool = False) -> str:
    """Such as "is destroyed" or "have fled"."""
    if fate in ("fled", "surrendered", "escaped"):
        return f"{'have' if several else 'has'} {fate}"
    return f"{'are' if several else 'is'} {fate}"


def outcome_clause(
    outcome: str | None, fates: Iterable[tuple[str, str | None]], met: Sequence[Goal] = ()
) -> str:
    """Return ": ", why a fight is over and what became of the foes; or "" with nothing to tell.

    `fates` holds each foe's name and fate, and `met` the goals that were met.
    """
    names: dict[str | None, list[str]] = {}
    for name, fate in fates:
        names.setdefault(fate, []).append(name)
    result = DEFEAT if outcome == "defeated" else outcome
    deciding = listing((goal.name for goal in met if goal.result == result), "and")
    clauses = []
    if outcome in VICTORIES:
        names.pop(None, None)
    elif why := _WON if outcome == VICTORY else OUTCOMES.get(outcome or ""):
        clauses.append(f"{why} ({deciding})" if deciding else why)
    # With no goal behind it, it goes without saying that foes who met no fate are still there.
    if any(names) or (names and (met or outcome == VICTORY)):
        clauses += _fate_clauses(names)
    return f": {'; '.join(clauses)}" if clauses else ""


def _fate_clauses(names: Mapping[str | None, list[str]]) -> list[str]:
    if set(names) <= {"destroyed", "dead"}:
        return [OUTCOMES["destroyed"]]
    if len(names) == 1:
        return [f"the enemy {fate_words(next(iter(names)) or STILL_THERE)}"]
    return [
        f"{listing(foes, 'and')} {fate_words(fate or STILL_THERE, several=len(foes) > 1)}"
        for fate, foes in sorted(names.items(), key=lambda each: each[0] is None)
    ]


def how_it_ended(fight: Fight, *, briefly: bool = False) -> str:
    """`briefly` leaves out the foes' fates, unless all met the same one and that ended it."""
    outcome, fates = fight.outcome, [(foe.name, foe.fate) for foe in fight.opposition()]
    if briefly and outcome not in VICTORIES:
        fates = []
    elif briefly and ";" in outcome_clause(outcome, fates):
        outcome, fates = VICTORY, []
    met = [goal for goal in fight.goals.values() if goal.met]
    when = f"in round {fight.round}" if fight.round else "before round 1"
    return f"Over {when}{outcome_clause(outcome, fates, met)}"


def side_tone(unit: Combatant) -> Tone:
    if unit.out:
        return "dim"
    return "party" if unit.side == PARTY else "enemy"


def health_tone(value: int, most: int | None) -> Tone:
    if not value or (most and value <= most / 4):
        return "danger"
    return "warning" if most and value <= most / 2 else "good"


def health_word(unit: Combatant) -> str:
    """All that the players are told of an enemy's damage."""
    most = unit.max_hp
    if unit.hp is None or most is None:
        return "damaged" if unit.taken else "unharmed"
    if unit.hp >= most:
        return "unharmed"
    if unit.hp > most * 0.75:
        return "scratched"
    return "damaged" if unit.hp > most / 4 else "crippled"


def health(unit: Combatant, unknown: str = "?") -> Span:
    if unit.out or unit.looks:
        return Span(unit.out or unit.looks, "dim")
    temp = f"+{unit.temp_hp}" if unit.temp_hp else ""
    if unit.hp is None and unit.taken:
        return Span(f"{unit.taken} dmg {temp}".rstrip(), "warning")
    if unit.hp is None:
        return Span(unknown + temp, "dim")
    most = unit.max_hp
    return Span(f"{unit.hp}{temp}/{'?' if most is None else most}", health_tone(unit.hp, most))


def fate_lines(unit: Combatant) -> tuple[Spans, ...]:
    """A sheet's line for what has put it out of the fight, if anything has."""
    return ((Span(unit.out.capitalize(), "danger"),),) if unit.out else ()


def brief_health(unit: Combatant, unknown: str = "?") -> Spans:
    """Its health with the name of the pool, for a headline. Empty if there is nothing to say."""
    text, tone = health(unit, unknown)
    return (Span(f"{unit.pool_name} {text}", tone),) if text else ()


def listed(notes: Iterable[str], tone: Tone = "warning") -> Spans:
    """Join notes with commas. Each stays a span of its own, so that it can be highlighted."""
    return joined(((Span(note, tone),) for note in notes), Span(", ", tone))


def labelled(groups: Mapping[str, Iterable[str]]) -> Spans:
    """Such as "Weak cold 5  Immune fire, poison". An empty group is left out."""

    def each_group() -> Iterator[Spans]:
        for label, items in groups.items():
            if text := ", ".join(items):
                yield Span(f"{label} ", "dim"), Span(text)

    return joined(each_group())


def joined(parts: Iterable[Spans], between: Span = _GAP) -> Spans:
    """Put parts on one line, leaving out the empty ones."""
    line: Spans = ()
    for part in filter(None, parts):
        line += (between, *part) if line else part
    return line


def hidden_notes(unit: Combatant) -> list[str]:
    """The note for someone that the other side has not noticed, if it applies."""
    return ["undetected"] if unit.hidden else []
