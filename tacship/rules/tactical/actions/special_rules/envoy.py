"""The envoy's directives."""

from dataclasses import replace

from tacship.core.commands.words import find
from tacship.core.errors import Refusal
from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY, side_of
from tacship.kits.sf2e.classes import class_number
from tacship.rules.tactical.actions.attempt import Attempt, is_strike
from tacship.rules.tactical.actions.available import own_actions
from tacship.rules.tactical.actions.classes.envoy import allies_free_to_move
from tacship.rules.tactical.actions.classes.extra_damage import LEADING, STRIKE_DAMAGE_TAKEN
from tacship.rules.tactical.actions.special_rules.compound import why_impossible
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.grid import is_within_reach
from tacship.rules.tactical.mechanics.hiding import watchers
from tacship.rules.tactical.mechanics.holds import melee_reach
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Prepared


def get_em(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    envoy = play[attempt.actor]
    effect = Effect(
        name=attempt.action.name,
        source=envoy.id,
        vs=side_of(envoy),
        ends=play.after_rounds(1, envoy.id),
        bonus={"attacked": 1},
        bonus_type="status",
    )
    effect = play.caused_by(envoy.id, effect)
    if attempt.cost > 1:
        # The Strike has the bonus to hit, but only later ones have the bonus to damage.
        play.attach(who, effect)
        attempt.performer.perform(_leading_strike(play, attempt, who))
        while play.answers.typed and play.answers.typed[0].is_amount:
            play.log(f"{GM_ONLY}'{play.answers.typed.popleft().text}' was not needed", "dim")
        play.detach(who, effect.replaces)
        if play[who].out:
            return
        extra = class_number("envoy", "get_em_damage", play.level(envoy.id))
        effect = effect.but(bonus=effect.bonus | {STRIKE_DAMAGE_TAKEN: extra})
    play.give(who, effect)


def _leading_strike(play: TacticalPlay, attempt: Attempt, who: str) -> Attempt:
    """Return the Strike that the line names next, or else the first that can reach the target."""
    fight, typed = play.fight, play.answers.typed
    strikes = {
        each.action.key: replace(each, targets=[who], free=True)
        for each in own_actions(fight, play[attempt.actor])
        if is_strike(each) and each.action.cost == 1
        if each.is_starship_scale(fight) == play[who].in_space
    }
    if not strikes:
        raise Refusal(f"{attempt.action.name}: there is no Strike at {play[who].name} from here")
    key = find(typed[0].text, strikes) if typed and len(typed[0].text) > 2 else None
    if key:
        typed.popleft()
    else:
        possible = (name for name, each in strikes.items() if not why_impossible(fight, each))
        key = next(possible, next(iter(strikes)))
    strike = strikes[key]
    return replace(strike, action=strike.action.but(traits=(*strike.action.traits, LEADING)))


def into_position(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Let each ally near enough hold a move for the rest of the turn, as though readied."""
    fight, envoy = play.fight, play[attempt.actor]
    movers = []
    for ally in allies_free_to_move(fight, envoy):
        foes = watchers(fight, ally)
        engaged = any(is_within_reach(fight, foe, ally, melee_reach(foe)) for foe in foes)
        move = "Step" if engaged else "Stride"
        effect = Effect(
            name=f"may {move}",
            source=envoy.id,
            ends=Ending(who=envoy.id, edge="end"),
            payload=Prepared(action=f"/{move.lower()}", name=move),
            secret=envoy.side != PARTY,
        )
        play.attach(ally.id, effect)
        movers.append(ally.name)
    if movers:
        play.log(f"{GM_ONLY}{listing(movers, 'and')} may move now, with release", "accent")
