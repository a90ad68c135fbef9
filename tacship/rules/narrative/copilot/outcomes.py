"""The outcomes of tactics and crew actions in the co-pilot's common terms. Damage is in hits."""

from collections.abc import Iterable, Iterator

from tacship.core.caching import by_identity
from tacship.core.commands.prospects import (
    DAMAGE,
    ESCAPE,
    EXPOSURE,
    HEALING,
    OFFENCE,
    TICK,
    Consequence,
    scaled,
)
from tacship.core.commands.ticks import read_tick
from tacship.rules.narrative.content.actions import Move, Outcome
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: A foe's real threshold is not the crew's to know.
_USUAL_THRESHOLD = 3
#: A crew of this many deals at least a hit in most rounds.
_CREW_TO_A_HIT = 3
#: What +1 to each statistic changes for a round, and by what share. Any other is a skill.
_PER_POINT = {
    "checks": (OFFENCE, 0.08),
    "scoring": (OFFENCE, 0.08),
    "targeted": (EXPOSURE, 0.08),
    "threshold": (EXPOSURE, -0.25),
    "dcs": (EXPOSURE, -0.08),
}
_SKILL = (OFFENCE, 0.02)
#: What each mark does to whoever bears it, and the words for that.
_MARKS = {
    "better": (OFFENCE, 0.35, "the better of two rolls"),
    "double": (OFFENCE, 1.0, "double successes"),
    "worse": (OFFENCE, -0.35, "the worse of two rolls"),
    "drawn": (OFFENCE, -0.05, "draws its fire"),
    "cover": (EXPOSURE, -0.4, "cannot be targeted"),
    "held": (DAMAGE, 1.0, ""),
    "fleeing": (ESCAPE, 1.0, "it has had enough"),
}
_RULES = {
    "second-action": (OFFENCE, 1.0, "a second action"),
    "expose": (EXPOSURE, 0.5, "doubles the next hit"),
    "free-patch": (HEALING, 0.5, ""),
}
_HARD_SKILL, _GUARDED = 0.06, 0.4


@by_identity
def is_played(move: Move) -> bool:
    """A boarding is fought out at the table, so the co-pilot never starts one."""
    outcomes = move.success
    if any(outcome.mark == "boarded" for outcome in outcomes):
        return False
    return any(
        each.hits or each.heal or each.successes or each.tick or each.bonus or each.hard
        or each.mark or each.rule in _RULES
        for each in outcomes
    )  # fmt: skip


def of_outcomes(
    fight: NarrativeFight,
    actor: Unit,
    outcomes: Iterable[Outcome],
    target: str | None,
    ally: str | None = None,
) -> Iterator[Consequence]:
    ship = fight.vessel(actor)
    for outcome in outcomes:
        crew = target if actor.is_foe else ship.id
        who = {"self": ship.id, "ally": ally, "target": target, "crew": crew}[outcome.to]
        if outcome.successes and (foe := target or next(iter(fight.targetable()), None)):
            yield Consequence(DAMAGE, foe, outcome.successes / _USUAL_THRESHOLD)
        for line in outcome.tick:
            key, amount = read_tick(line, fight.clocks)
            if key:
                yield Consequence(TICK, key, amount)
        if who is None:
            continue
        if outcome.hits:
            yield Consequence(DAMAGE, who, outcome.hits)
        if outcome.heal and not (actor.is_foe and _is_outpaced(fight, outcome.heal)):
            yield Consequence(HEALING, who, outcome.heal)
        if outcome.bonus or outcome.hard or outcome.mark or outcome.rule:
            rounds = min(outcome.rounds, 2) or (1 if outcome.mark else 2)
            share = rounds * _share_to_come(fight, actor, outcome, fight[who])
            yield from scaled(_of_effects(outcome, fight[who], ship), share)


def _is_outpaced(fight: NarrativeFight, healed: int) -> bool:
    """An enemy that is hit faster than it mends only loses its shot by mending."""
    return sum(not each.is_ship for each in fight.present()) >= _CREW_TO_A_HIT * healed


def _share_to_come(fight: NarrativeFight, actor: Unit, outcome: Outcome, holder: Unit) -> float:
    """What the crew does for this round helps only those of them who have yet to act."""
    if actor.is_foe or outcome.next_round or not holder.is_ship or outcome.rule == "free-patch":
        return 1
    others = len(fight.yet_to_act()) - 1
    return (min(others, outcome.uses or others) if outcome.mark != "double" else others > 0) / max(
        len(fight.crew()), 1
    )


def _of_effects(outcome: Outcome, holder: Unit, ship: Unit) -> Iterator[Consequence]:
    for statistic, amount in outcome.bonus.items():
        kind, share = _PER_POINT.get(statistic, _SKILL)
        yield Consequence(kind, holder.id, share * amount, f"{amount:+} {statistic}")
    if outcome.hard:
        kind = EXPOSURE if holder is ship else OFFENCE
        yield Consequence(kind, holder.id, -_HARD_SKILL * len(outcome.hard), "harder checks")
    if outcome.mark == "guarded":
        yield Consequence(
            EXPOSURE if holder is ship else OFFENCE, holder.id, -_GUARDED, "a Hard DC"
        )
    for found in (_MARKS.get(outcome.mark or ""), _RULES.get(outcome.rule or "")):
        if found:
            yield Consequence(found[0], holder.id, *found[1:])
