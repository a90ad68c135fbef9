"""The parts of crew actions that outcomes cannot say. Content names each with `rule`."""

from collections.abc import Callable
from dataclasses import replace

from tacship.core.state.effects import Effect, Ending
from tacship.rules.narrative.actions.legality import SPECIAL, allies, kind_of, tactics_of
from tacship.rules.narrative.actions.outcomes import Deed, Rule, carry_out, give, pick, targetable
from tacship.rules.narrative.content.actions import Action, Ally
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import Marked, mark_of


def _other_allies(play: NarrativePlay, deed: Deed) -> list[str]:
    wanted = deed.move.ally if isinstance(deed.move, Action) else None
    return [
        who for who in allies(play.fight, play[deed.actor], wanted or Ally()) if who != deed.ally
    ]


def _other_roles(play: NarrativePlay, deed: Deed) -> list[str]:
    helped = play[deed.ally or deed.actor].role
    return [who for who in _other_allies(play, deed) if play[who].role != helped]


def _other_enemies(play: NarrativePlay, deed: Deed) -> list[str]:
    return [who for who in targetable(play) if who != deed.target]


def engineers(play: NarrativePlay, deed: Deed) -> list[str]:
    ship = play[deed.actor].aboard
    return [u.id for u in play.fight.able_crew() if (u.role, u.aboard) == ("engineer", ship)]


#: The rules that need someone to work on, and who that could be.
_CANDIDATES: dict[str | None, Callable[[NarrativePlay, Deed], list[str]]] = {
    "second-ally": _other_allies,
    "second-role": _other_roles,
    "second-enemy": _other_enemies,
    "free-patch": engineers,
}


def worth_offering(play: NarrativePlay, action: Action, deed: Deed) -> bool:
    """Say whether a Resolve Point would have anyone to work on."""
    if any(outcome.successes for outcome in action.resolve) and not (
        deed.target or targetable(play)
    ):
        return False
    rules = (outcome.rule for outcome in action.resolve if outcome.rule in _CANDIDATES)
    return all(_CANDIDATES[rule](play, deed) for rule in rules)


def _again(play: NarrativePlay, deed: Deed) -> None:
    """Repeat the success. Its rules are left out, or one could repeat itself without end."""
    carry_out(play, deed, (outcome.but(rule=None) for outcome in deed.move.success))


def _second_ally(play: NarrativePlay, deed: Deed) -> None:
    _again(play, replace(deed, ally=pick(play, deed, "second ally", _other_allies(play, deed))))


def _second_role(play: NarrativePlay, deed: Deed) -> None:
    ally = pick(play, deed, "ally in another role", _other_roles(play, deed))
    _again(play, replace(deed, ally=ally))


def _second_enemy(play: NarrativePlay, deed: Deed) -> None:
    _again(play, replace(deed, target=pick(play, deed, "second enemy", _other_enemies(play, deed))))


def _second_action(play: NarrativePlay, deed: Deed) -> None:
    ally = play[deed.ally or deed.actor]
    # Being ordered twice gives no third action.
    play.change(ally.id, allowed=2)
    play.log(f"{play.called(ally.id)} has a second action this round", "good")


def _expose(play: NarrativePlay, deed: Deed) -> None:
    """One more hit: at once if the enemy has taken one this round, or else with its first."""
    foe = play[deed.target or pick(play, deed, "enemy", targetable(play))]
    if foe.hits_this_round:
        play.hit(foe.id, 1, deed.move.name)
        return
    extra = 1 + sum(effect.value or 1 for effect in foe.marked("exposed"))
    exposure = Effect(
        name=deed.move.name, payload=Marked(mark="exposed"), value=extra, ends=Ending()
    )
    give(play, [foe.id], [exposure], next_round=False)


def _foresee(play: NarrativePlay, deed: Deed) -> None:
    """Have the GM fix next round's tactic, among those that the enemy will be free to take."""
    fight = play.fight
    foe = play[deed.target or pick(play, deed, "enemy", targetable(play))]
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
    foreseen = Effect(name=deed.move.name, payload=Marked(mark="foreseen"), part=key, ends=Ending())
    give(play, [foe.id], [foreseen], next_round=True)


RULES: dict[str, Rule] = {
    "expose": _expose,
    "foresee": _foresee,
    "second-action": _second_action,
    "second-ally": _second_ally,
    "second-enemy": _second_enemy,
    "second-role": _second_role,
}
