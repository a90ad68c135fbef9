"""The keys that an action's outcome has under any of these rules, and the effects that it gives."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, TypeVar

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.ticks import Ticks, preview_ticks, read_tick
from tacship.core.dice.damage_notation import DamagePart, DiceText
from tacship.core.models import ANY_CASE, Form, Keyword, Name, Number, Positive, Text
from tacship.core.names import slug
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import F
from tacship.core.state.goals import Clock
from tacship.core.views.condition_wording import effect_label
from tacship.kits.sf2e.checks import Degree
from tacship.kits.sf2e.content import DamageText, PersistentDamage
from tacship.kits.sf2e.play import PERSISTENT, C, Sf2ePlay

BonusType = Annotated[Literal["circumstance", "item", "status", "untyped"], ANY_CASE]
Until = Annotated[
    Literal[
        "turn-end",
        "next-turn-end",
        "target-turn",
        "target-turn-end",
        "target-this-turn",
        "round-end",
    ],
    ANY_CASE,
]
#: The keys of an action that hold the outcomes of each degree, from critical failure up.
DEGREE_KEYS = ("critical_failure", "failure", "success", "critical_success")
T = TypeVar("T")


class Sf2eOutcome(Form, defer_build=True):
    """One thing that an action does. A rule set says whom it is `on`, and adds its own keys."""

    damage: DamageText | None = None
    heal: DiceText | None = None
    shields: DiceText | None = None
    #: Takes away Shield Points, and never touches Hit Points.
    drain: DiceText | None = None
    condition: Name | None = None
    value: Positive | None = None
    bonus: dict[Keyword, Number] = {}
    type: BonusType = "circumstance"
    once: bool = False
    rounds: Positive | None = None
    until: Until | None = None
    clear: Keyword | None = None
    tick: Ticks = ()
    reveal: bool = False
    spawn: Name | None = None
    count: Positive = 1
    out: Keyword | None = None
    note: Text = ""


def with_criticals(listed: Sequence[tuple[T, ...]], *, is_save: bool) -> tuple[tuple[T, ...], ...]:
    """Complete the outcomes of each degree: the user's best defaults to its second best."""
    worst, failure, success, best = listed
    if is_save:
        return worst or failure, failure, success, best
    return worst, failure, success, best or success


def preview_stakes(
    play: AnyPlay, by_degree: Sequence[Iterable[Sf2eOutcome]], always: Iterable[Sf2eOutcome]
) -> None:
    """Say above a preview how each degree of an action's roll would move the clocks."""
    results = {str(degree): by_degree[degree] for degree in reversed(Degree)}
    results["whatever the roll"] = always
    ticks = {name: [t for each in listed for t in each.tick] for name, listed in results.items()}
    preview_ticks(play, ticks)


def ending_of(play: Sf2ePlay[F, C], outcome: Sf2eOutcome, actor: str, who: str) -> Ending | None:
    """Return when the effect that `actor` gives `who` ends."""
    if outcome.rounds:
        return play.after_rounds(outcome.rounds, actor)
    until = outcome.until
    if until is None:
        return None
    whose_turn = who if until.startswith("target") else actor
    if until == "round-end" or not play[whose_turn].takes_turns:
        return Ending(edge="end")
    if until == "target-turn":
        return Ending(who=whose_turn)
    this_one_too = (
        until not in ("turn-end", "target-this-turn") and play.fight.order.active == whose_turn
    )
    return Ending(who=whose_turn, edge="end", left=1 + this_one_too)


def effect_of(
    play: Sf2ePlay[F, C], outcome: Sf2eOutcome, name: str, actor: str, who: str
) -> Effect:
    """Return the condition or bonus of an outcome. `name` is for a bonus with no condition."""
    name = outcome.condition or name
    condition = play[who].CONDITIONS.get(slug(name))
    effect = Effect(
        name=slug(name) if condition else name,
        value=outcome.value or (1 if condition and condition.valued else None),
        source=actor,
        ends=ending_of(play, outcome, actor, who),
        bonus=outcome.bonus,
        bonus_type=outcome.type,
        once=outcome.once,
    )
    return effect if condition else play.caused_by(actor, effect)


def give_persistent(
    play: Sf2ePlay[F, C], who: str, parts: Iterable[DamagePart], times: int = 1
) -> None:
    """Give `who` persistent damage for each of the parts that is persistent."""
    for part in parts:
        if part.persistent and not play[who].out:
            damage = PersistentDamage(dice=part.dice.times(times), type=part.type)
            play.give(who, Effect(name=PERSISTENT, payload=damage))


def describe_outcome(outcome: Sf2eOutcome, clocks: Mapping[str, Clock]) -> str:
    """What an outcome does, in a few words for the GM."""
    effect = Effect(name=outcome.condition or "", value=outcome.value, bonus=outcome.bonus)
    ticks = (read_tick(line, clocks) for line in outcome.tick)
    parts = (
        *(f"{clocks[key].name} {amount:+}" for key, amount in ticks if key),
        outcome.damage and f"{outcome.damage} damage",
        outcome.heal and f"+{outcome.heal} HP",
        outcome.shields and f"+{outcome.shields} SP",
        outcome.drain and f"-{outcome.drain} SP",
        effect_label(effect),
        outcome.clear and f"ends {outcome.clear.replace('-', ' ')}",
        outcome.spawn and f"brings in {outcome.spawn}",
        "reveals" if outcome.reveal else "",
        outcome.out,
        outcome.note,
    )
    return ", ".join(filter(None, parts))
