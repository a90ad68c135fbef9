"""Short phrases for what effects and outcomes do, for the log and the screen."""

from collections.abc import Iterable

from tacship.core.names import counted, listing
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import title
from tacship.rules.narrative.content.actions import Outcome
from tacship.rules.narrative.state.fight import Marked, mark_of

_BONUSES = {
    "checks": "checks",
    "scoring": "to score",
    "targeted": "to target it",
    "threshold": "threshold",
    "dcs": "DCs",
}
_MARKS = {
    "better": "better of two",
    "boarded": "boarded",
    "cover": "in cover",
    "double": "double successes",
    "drawn": "must Open Fire",
    "exposed": "+1 hit if hit",
    "fleeing": "fleeing",
    "foreseen": "must take",
    "guarded": "tactics vs Hard",
    "held": "held, 1 hit a round",
    "mantled": "20% of tactics fail",
    "mined": "mined",
    "worse": "worse of two",
}


def condition_value(effect: Effect) -> int | None:
    """The value that the GM gave a condition. None for an action's effect, whose value is uses."""
    return None if effect.once or mark_of(effect) else effect.value


def _describe(effect: Effect) -> str:
    parts = [f"{n:+} {_BONUSES.get(name) or title(name)}" for name, n in effect.bonus.items()]
    mark = mark_of(effect)
    if mark in _MARKS:
        parts.append(_MARKS[mark])
    if value := condition_value(effect):
        parts.insert(0, f"{effect.name} {value}")
    text = ", ".join(parts) or effect.name
    if not value and (effect.value or 0) > 1:
        text += f" ({effect.value} uses)"
    if effect.part:
        text += f"{'' if mark == 'foreseen' else ' for'} {title(effect.part)}"
    rounds = effect.ends.left if effect.ends else 1
    return f"{text} ({counted(rounds, 'round')})" if rounds > 1 else text


def describe_effects(effects: Iterable[Effect]) -> list[str]:
    """A phrase for each effect, but one phrase for all the skills that are made Hard."""
    listed = list(effects)
    phrases = [_describe(effect) for effect in listed if mark_of(effect) != "hard"]
    if hard := dict.fromkeys(title(e.part or "") for e in listed if mark_of(e) == "hard"):
        phrases.append(f"Hard for {listing(hard, 'and')}")
    return phrases


def describe_outcomes(outcomes: Iterable[Outcome]) -> str:
    """What a plain success does, in a few words."""
    phrases: list[str] = []
    for outcome in outcomes:
        if outcome.margin or outcome.if_hard:
            continue
        if outcome.hits:
            hits = counted(outcome.hits, "hit")
            phrases.append(f"takes {hits}" if outcome.to == "self" else hits)
        if outcome.heal:
            phrases.append(f"+{outcome.heal} HP")
        effects = [Effect(name="", payload=Marked(mark="hard"), part=s) for s in outcome.hard]
        if outcome.bonus or outcome.mark:
            marked = Marked(mark=outcome.mark) if outcome.mark else None
            effects.append(Effect(name="", bonus=outcome.bonus, payload=marked))
        phrases += describe_effects(effects)
    return ", ".join(phrases)
