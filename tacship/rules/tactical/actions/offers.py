"""Offering the GM the reactions that have been triggered, and performing those chosen."""

from collections.abc import Callable, Collection
from dataclasses import replace

from tacship.core.commands.react_clauses import called_for
from tacship.core.secrets import redact
from tacship.rules.tactical.actions.attempt import (
    Attempt,
    Shot,
)
from tacship.rules.tactical.actions.available import named
from tacship.rules.tactical.actions.legality import why_not
from tacship.rules.tactical.actions.modifiers import is_immune
from tacship.rules.tactical.actions.provisos import fits_damage
from tacship.rules.tactical.actions.targeting import how_far_off, measure, out_of_reach
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight


def is_automatic(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether it happens unless the GM declines, as passives and hazards' reactions do."""
    return attempt.action.happens_unchosen or fight[attempt.actor].kind == "hazard"


def offer(
    play: TacticalPlay,
    reactions: list[Attempt],
    provoker: str,
    occasion: Callable[[], str],
    shot: Shot | None = None,
    still_triggered: Callable[[], bool] = lambda: True,
    *,
    felled_by: Collection[str] = (),
) -> list[Attempt]:
    """Offer each legal reaction once. Perform and return those that the GM or the line chooses."""
    taken: list[Attempt] = []
    if not reactions:
        return taken
    waiting = [_aimed(each, provoker, shot) for each in reactions]
    while still_triggered() and (waiting := [a for a in waiting if _is_legal(play.fight, a)]):
        chosen, words = called_for(play, waiting)
        if chosen is None:
            automatic = [each for each in waiting if is_automatic(play.fight, each)]
            menu = automatic[:1] or waiting
            options = tuple(f"{play[each.actor].name}: {each.action.name}" for each in menu)
            about, by = [each.action.summary for each in menu], [each.actor for each in menu]
            worded = ""
            if play.answers.keeps_log:
                worded = occasion()
                about[0] = _how_far(play.fight, menu[0]) + about[0]
            expected, subjects = bool(automatic), menu
            if words_to_meet := menu[0].action.trigger_if:
                about[0] = redact(f"Only if {words_to_meet}. ") + about[0]
            if words_to_meet and automatic:
                # It is a matter of fact, and not a choice for the co-pilot to weigh.
                expected, subjects = fits_damage(words_to_meet, felled_by), []
            index = play.offer(worded, options, about, expected=expected, by=by, subjects=subjects)
            if index is None:
                waiting = [each for each in waiting if not any(each is m for m in menu)]
                continue
            chosen = menu[index]
        waiting = [each for each in waiting if each is not chosen]
        with play.answers.given(words):
            # Imported here, since setting a fight up at launch needs none of it.
            from tacship.rules.tactical.actions.perform import perform

            perform(play, chosen)
        taken.append(chosen)
    return taken


def _how_far(fight: TacticalFight, reaction: Attempt) -> str:
    """Tell the GM how far off its target is, since a trigger's words may turn on that."""
    if not reaction.targets:
        return ""
    target = fight[reaction.targets[0]]
    away = measure(fight, reaction, target)
    if away is None:
        return ""
    return redact(f"{target.name} is {how_far_off(away, in_space=target.in_space)}. ")


def is_unaimed(action: Action) -> bool:
    return action.aim == "self" or (action.area or "").startswith("emanation")


def _aimed(reaction: Attempt, provoker: str, shot: Shot | None) -> Attempt:
    who, action = reaction.actor, reaction.action
    targets = [] if is_unaimed(action) or provoker == who else [provoker]
    aimed = Attempt(who, action, reaction.station, targets, provoker=provoker, shot=shot)
    aimed.cause = reaction.cause
    return aimed


def _is_legal(fight: TacticalFight, attempt: Attempt) -> bool:
    if attempt.provoker not in fight.combatants or why_not(fight, attempt):
        return False
    if any(out_of_reach(fight, attempt, fight[who]) for who in attempt.targets):
        return False
    is_passive = attempt.action.cost == "passive"
    if is_passive and any(is_immune(attempt, fight[who]) for who in attempt.targets):
        return False
    return not _has_nothing_to_use(fight, attempt)


def _has_nothing_to_use(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether all that it does is to take other actions, none of which can be taken."""
    action = attempt.action
    if action.damage or not action.outcomes or not all(each.use for each in action.outcomes):
        return False
    keys = (key for outcome in action.outcomes for key in outcome.use)
    steps = filter(None, (named(fight, fight[attempt.actor], key) for key in keys))
    return all(why_not(fight, replace(s, provoker=attempt.provoker, free=True)) for s in steps)
