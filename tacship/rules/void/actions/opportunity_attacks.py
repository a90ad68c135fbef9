"""Opportunity attacks: offering one when a creature leaves a foe's reach."""

from functools import partial

from tacship.core.commands.player_questions import seen_as
from tacship.core.commands.react_clauses import called_for
from tacship.core.secrets import redact
from tacship.kits.decks.provoking import foes_in_reach, provoked_by_step
from tacship.kits.grid.geometry import Square
from tacship.rules.void.actions.attempt import ANY_WEAPON, Attempt
from tacship.rules.void.actions.legality import why_not
from tacship.rules.void.actions.odds import describe_odds
from tacship.rules.void.actions.perform import perform
from tacship.rules.void.actions.weapons import melee_reach
from tacship.rules.void.content.actions import Action, Weapon
from tacship.rules.void.mechanics.conditions import can_see
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import DISENGAGED
from tacship.rules.void.state.fight import Unit, VoidFight

_ACTION = Action.model_construct(
    name="Opportunity Attack", cost="reaction", target="foe", rule="attack"
)


def _weapon_that_reaches(fight: VoidFight, foe: Unit, mover: Unit) -> Weapon | None:
    """The foe's first melee weapon that reaches. Anyone can strike with none."""
    if not foe.is_creature or foe.hp == 0:
        return None
    feet = fight.feet_apart(foe, mover)
    return next((w for w in (*foe.sheet.weapons, ANY_WEAPON) if feet <= melee_reach(w)), None)


def is_in_reach_of_foe(fight: VoidFight, unit: Unit) -> bool:
    foes = foes_in_reach(fight, unit, partial(_weapon_that_reaches, fight))
    return any(not foe.hidden for foe in foes)


def offer(play: VoidPlay, who: str, to: Square) -> None:
    """Offer an attack to each foe whose reach a creature is about to leave by stepping `to`."""
    fight, mover = play.fight, play[who]
    if not (fight.underway and fight.table.reactions) or mover.hidden or mover.has(DISENGAGED):
        return
    reaches = partial(_weapon_that_reaches, fight)
    for foe in provoked_by_step(fight, mover, to, reaches, only_on_leaving=True):
        if play[who].out or play[who].hp == 0:
            return
        ship, weapon = fight.vessel(foe).id, reaches(foe, mover)
        attempt = Attempt(foe.id, ship, _ACTION, weapon=weapon, target=who)
        if can_see(play.fight, foe, mover) and not why_not(play.fight, attempt):
            _offer_one(play, attempt, mover)


def _offer_one(play: VoidPlay, attempt: Attempt, mover: Unit) -> None:
    chosen, answers = called_for(play, [attempt])
    if chosen is None:
        occasion = f"{seen_as(play, mover.id)} leaves {play[attempt.actor].name}'s reach"
        odds = redact(describe_odds(play.fight, attempt))
        if (
            play.offer(occasion, [attempt.name], odds, by=[attempt.actor], subjects=[attempt])
            is None
        ):
            return
    with play.answers.given(answers):
        perform(play, attempt)
