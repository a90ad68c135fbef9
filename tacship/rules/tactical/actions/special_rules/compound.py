"""Actions that take other actions: subordinate actions, routines and granted Strikes."""

from dataclasses import replace

from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.fight import side_of
from tacship.kits.sf2e.content import read_damage
from tacship.rules.tactical.actions import available
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt, is_ranged_strike, is_strike
from tacship.rules.tactical.actions.legality import why_not
from tacship.rules.tactical.actions.requirements import ships_in_zone
from tacship.rules.tactical.actions.targeting import all_in_reach, out_of_reach
from tacship.rules.tactical.content.actions import STRIKES_BY_KIND, Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight

#: An action's traits that hold for the Strikes that it makes.
_PASSED_ON = ("bypassing", "ignores-resistances", "ignores-starship-immunities")


def why_impossible(fight: TacticalFight, attempt: Attempt) -> str | None:
    trial = replace(attempt, numbers=dict(attempt.numbers))
    adjust(fight, trial)
    misses = (out_of_reach(fight, trial, fight[who]) for who in trial.targets)
    return why_not(fight, trial) or next(filter(None, misses), None)


def take_subordinate(
    play: TacticalPlay, whole: Attempt, key: str, who: str, terms: Outcome | None = None
) -> None:
    """Take the action `key` for free as part of `whole`, or log why it is no longer possible."""
    step = available.named(play.fight, play[whole.actor], key)
    if step is None and key in STRIKES_BY_KIND:
        step = _strike_of_kind(play.fight, whole, who, melee=key == "melee-strike")
    if step is None:
        raise Refusal(f"{whole.action.name} uses '{key}', which {play[whole.actor].name} lacks")
    if whole.action.attack is not None and step.action.follows(whole.action, critical=True):
        # The hit sets it off by itself.
        return
    if terms and step.action.attack is not None:
        step = _on_terms(play.fight, whole, step, terms)
        whole.has_struck = True
    take_step(play, whole, step, who)


def _on_terms(fight: TacticalFight, whole: Attempt, strike: Attempt, terms: Outcome) -> Attempt:
    """Return a Strike with what the outcome that makes it adds."""
    action = strike.action
    if passed_on := tuple(trait for trait in whole.action.traits if trait in _PASSED_ON):
        action = action.but(traits=action.traits + passed_on)
    if terms.strike_dice and action.damage:
        first, *rest = read_damage(action.damage)
        parts = (first._replace(dice=read_dice(terms.strike_dice)), *rest)
        action = action.but(damage=" plus ".join(map(str, parts)))
    if terms.extra and action.damage:
        action = action.but(damage=f"{action.damage} plus {terms.extra}")
    if terms.same_penalty and whole.attacks_before is None:
        whole.attacks_before = fight.turn.attacks
    numbers = strike.numbers | {"attack-bonus": terms.attack_bonus}
    words = strike.words | {"off-guard": "yes"} if terms.off_guard else strike.words
    return replace(
        strike, action=action, numbers=numbers, words=words, attacks_before=whole.attacks_before
    )


def _strike_of_kind(
    fight: TacticalFight, whole: Attempt, who: str, *, melee: bool
) -> Attempt | None:
    """Return the first melee or ranged Strike that reaches `who`, or else the first of any."""
    strikes = [each for each in available.own_actions(fight, fight[whole.actor]) if is_strike(each)]
    fitting = [each for each in strikes if is_ranged_strike(each, fight[who]) != melee] or strikes
    aimed = (
        each
        for each in fitting
        if not why_impossible(fight, replace(each, targets=[who], free=True))
    )
    return next(aimed, next(iter(fitting), None))


def take_step(play: TacticalPlay, whole: Attempt, step: Attempt, who: str) -> None:
    aimed = step.action.aim != "self" and who != whole.source(play.fight).id
    step = replace(step, targets=[who] if aimed else [], provoker=whole.provoker, free=True)
    step.cause = whole.cause
    takes_all = "everyone" in step.action.traits or "emanation" in (step.action.area or "")
    if aimed and takes_all and out_of_reach(play.fight, step, play[who]):
        # It goes on for the others.
        step.targets = all_in_reach(play.fight, replace(step, targets=[])) or [who]
    # A step may be taken again, and each time starts afresh.
    step.provisos, step.picked, step.unseated = {}, {}, {}
    if reason := why_impossible(play.fight, step):
        play.log(f"{GM_ONLY}No {step.action.name}: {reason}", "dim")
    else:
        whole.performer.perform(step)
        for victim, critical in step.hits.items():
            whole.hits[victim] = critical or whole.hits.get(victim, False)
            if step.got_past_shields(victim):
                whole.breached += (victim,)


def routine(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    for key in play[attempt.actor].sheet.routine:
        if not play[attempt.actor].out:
            take_subordinate(play, attempt, key, who)
    play.change(attempt.actor, actions=0)


def redirect(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Resolve a Strike that missed again, against another ship in the zone (Smoke and Mirrors)."""
    if attempt.shot is None:
        raise Refusal(f"{attempt.action.name} is offered when a Strike misses")
    ships = {slug(ship.name): ship.id for ship in ships_in_zone(play.fight, attempt)}
    other = play.choose("Draw the Strike onto", "ship", ships, by=attempt.actor)
    missed = attempt.shot.attempt
    action = missed.action.but(first=(), effect=())
    attempt.performer.resolve(replace(missed, targets=[other], action=action))


def clear_a_path(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    pilot, bonus = play[attempt.actor], outcome.value or 1
    options: dict[str, Attempt | None] = {"bonus": None}
    for ally in play.fight.present():
        friend = ally.side == pilot.side and ally.id != pilot.id
        strike = available.named(play.fight, ally, "strike") if friend else None
        if strike is not None and strike.is_starship_scale(play.fight):
            action = strike.action.but(cost="reaction")
            strike = replace(strike, action=action, targets=[who], numbers={"penalty": bonus - 2})
            if not why_impossible(play.fight, strike):
                options[slug(ally.name)] = strike
    chosen = play.choose(
        "A bonus to the next Strike, or who Strikes now", "choice", options, by=attempt.actor
    )
    if chosen is not None:
        attempt.performer.perform(chosen)
        return
    effect = Effect(
        name=attempt.action.name,
        source=pilot.id,
        vs=side_of(pilot),
        ends=play.after_rounds(1, pilot.id),
        bonus={"attacked": bonus},
        bonus_type="circumstance",
        once=True,
    )
    play.give(who, effect)
