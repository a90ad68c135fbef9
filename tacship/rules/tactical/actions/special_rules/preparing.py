"""Preparing to Aid, and Readying an action. Each is held until its user's next turn starts."""

from dataclasses import replace

from tacship.core.state.effects import Effect
from tacship.rules.tactical.actions import available, legality
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import AID, Prepared, TacticalFight, Unit

#: Stands for `move` on a deck, which is a command and not one of a creature's actions.
STRIDE = Action.model_construct(name="Stride", traits=("move",))


def aid(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    held = Prepared(action=AID, target=who, numbers=attempt.numbers, words=attempt.words)
    _hold(play, attempt.actor, f"aiding {play[who].name}", held)


def ready(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    fight, actor = play.fight, play[attempt.actor]
    chosen = attempt.to_ready or play.choose(
        "Ready which action", "action", _choices(fight, actor), by=actor.id
    )
    attacks = fight.turn.attacks if fight.active and fight.order.active == actor.id else 0
    chosen.readied_after = attacks
    if reason := _why_not_ready(fight, chosen):
        play.forbid(f"{chosen.action.name} cannot be readied: {reason}")
    held = Prepared(
        action=chosen.key,
        name=chosen.action.name,
        target=next(iter(chosen.targets), None),
        attacks=attacks,
        numbers=chosen.numbers,
        words=chosen.words,
    )
    earlier = actor.readied
    play.end_effects(actor.id, lambda effect: earlier and effect.payload == earlier)
    name = f"readied {chosen.action.name}"
    if chosen.is_attack and attacks:
        name += f" ({'second' if attacks == 1 else 'third'} attack)"
    _hold(play, actor.id, name, held)
    if fight.underway and fight.table.actions:
        # Ready ends the turn.
        play.change(actor.id, actions=0)


def _hold(play: TacticalPlay, who: str, name: str, held: Prepared) -> None:
    play.give(who, Effect(name=name, source=who, ends=play.after_rounds(1, who), payload=held))


def _is_single(action: Action) -> bool:
    return action.cost in (0, 1, "free") and not action.trigger and "survival" not in action.traits


def _choices(fight: TacticalFight, actor: Unit) -> dict[str, Attempt]:
    found = {"move": Attempt(actor.id, STRIDE)} if actor.is_creature else {}
    for attempt in available.granted(fight, actor):
        if _is_single(attempt.action) and not legality.beyond_grade(fight, attempt):
            found.setdefault(attempt.action.key, attempt)
    possible = {
        key: attempt
        for key, attempt in found.items()
        if not _why_not_ready(fight, replace(attempt, readied_after=0))
    }
    # With nothing possible the GM has overruled the rules, and may pick any.
    return possible or found


def _why_not_ready(fight: TacticalFight, chosen: Attempt) -> str | None:
    if not _is_single(chosen.action) or chosen.cost > 1:
        return "it is not a single action"
    trial = replace(chosen, numbers=dict(chosen.numbers))
    adjust(fight, trial)
    # What it waits for may be what meets its requirements, as a malfunction does for a repair.
    if not trial.is_attack:
        trial.action = trial.action.but(needs=(), requires=None)
    return legality.why_not(fight, trial)
