"""Crew action outcomes that need code. An outcome in TOML names one with its `rule` key."""

from collections.abc import Callable
from dataclasses import replace

from tacship.rules.narrative.actions.legality import SPECIAL, allies, kind_of, tactics_of
from tacship.rules.narrative.actions.outcomes import Rule, SuccessfulMove, carry_out, give
from tacship.rules.narrative.content.actions import Action, Ally
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import for_one_round, mark_of


def _other_allies(play: NarrativePlay, result: SuccessfulMove) -> list[str]:
    wanted = result.move.ally if isinstance(result.move, Action) else None
    found = allies(play.fight, play[result.actor], wanted or Ally())
    return [who for who in found if who != result.ally]


def _other_roles(play: NarrativePlay, result: SuccessfulMove) -> list[str]:
    helped = play[result.ally or result.actor].role
    return [who for who in _other_allies(play, result) if play[who].role != helped]


def _other_enemies(play: NarrativePlay, result: SuccessfulMove) -> list[str]:
    return [who for who in play.fight.targetable() if who != result.target]


def engineers(play: NarrativePlay, result: SuccessfulMove) -> list[str]:
    aboard = (unit for unit in play.fight.crew() if unit.aboard == play[result.actor].aboard)
    return [unit.id for unit in aboard if unit.role == "engineer" and not play.fight.helpless(unit)]


#: The rules that need someone to work on, and who that could be.
_CANDIDATES: dict[str | None, Callable[[NarrativePlay, SuccessfulMove], list[str]]] = {
    "second-ally": _other_allies,
    "second-role": _other_roles,
    "second-enemy": _other_enemies,
    "free-patch": engineers,
}


def worth_offering(play: NarrativePlay, action: Action, result: SuccessfulMove) -> bool:
    """Say whether a Resolve Point would have anyone to work on."""
    scores = any(outcome.successes for outcome in action.resolve)
    if scores and not result.target and not play.fight.targetable():
        return False
    rules = (outcome.rule for outcome in action.resolve if outcome.rule in _CANDIDATES)
    return all(_CANDIDATES[rule](play, result) for rule in rules)


def _repeat(play: NarrativePlay, result: SuccessfulMove) -> None:
    """Repeat the success. Its rules are left out, or one could repeat itself without end."""
    carry_out(play, result, (outcome.but(rule=None) for outcome in result.move.success))


def _second_ally(play: NarrativePlay, result: SuccessfulMove) -> None:
    ally = result.choose(play, "second ally", _other_allies(play, result))
    _repeat(play, replace(result, ally=ally))


def _second_role(play: NarrativePlay, result: SuccessfulMove) -> None:
    ally = result.choose(play, "ally in another role", _other_roles(play, result))
    _repeat(play, replace(result, ally=ally))


def _second_enemy(play: NarrativePlay, result: SuccessfulMove) -> None:
    enemy = result.choose(play, "second enemy", _other_enemies(play, result))
    _repeat(play, replace(result, target=enemy))


def _second_action(play: NarrativePlay, result: SuccessfulMove) -> None:
    ally = play[result.ally or result.actor]
    # Being ordered twice gives no third action.
    play.change(ally.id, allowed=2)
    play.log(f"{play.called(ally.id)} has a second action this round", "good")


def _expose(play: NarrativePlay, result: SuccessfulMove) -> None:
    """One more hit: at once if the enemy has taken one this round, or else with its first."""
    foe = play[result.enemy(play)]
    if foe.hits_this_round:
        play.hit(foe.id, 1, result.move.name)
        return
    extra = 1 + sum(effect.value or 1 for effect in foe.marked("exposed"))
    exposure = for_one_round(result.move.name, "exposed").but(value=extra)
    give(play, [foe.id], [exposure], next_round=False)


def _foresee(play: NarrativePlay, result: SuccessfulMove) -> None:
    """Have the GM fix next round's tactic, among those that the enemy will be free to take."""
    fight = play.fight
    foe = play[result.enemy(play)]
    if any(mark_of(effect) == "foreseen" for effect in foe.pending):
        play.log(f"{play.called(foe.id)}'s next tactic is already fixed", "dim")
        return
    fixed = {
        kind_of(other, effect.part)
        for other in fight.foes()
        for effect in other.pending
        if mark_of(effect) == "foreseen" and effect.part
    }
    options = {
        key: key
        for key in tactics_of(fight, foe)
        if key != SPECIAL and kind_of(foe, key) not in fixed
        if fight.lockouts.get(key, 0) <= fight.round
    }
    key = play.choose(f"{foe.name}'s tactic for next round", "tactic", options)
    foreseen = for_one_round(result.move.name, "foreseen").but(part=key)
    give(play, [foe.id], [foreseen], next_round=True)


RULES: dict[str, Rule] = {
    "expose": _expose,
    "foresee": _foresee,
    "second-action": _second_action,
    "second-ally": _second_ally,
    "second-enemy": _second_enemy,
    "second-role": _second_role,
}
