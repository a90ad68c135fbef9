"""Recovering: Retch, Assist Recovery, Refocus and Rest."""

from tacship.core.errors import Refusal
from tacship.core.secrets import GM_ONLY
from tacship.core.state.fight import PARTY
from tacship.kits.resources import regain
from tacship.kits.sf2e import lasting_conditions
from tacship.kits.sf2e.content import PersistentDamage, Sickness
from tacship.kits.sf2e.creatures import FOCUS
from tacship.kits.sf2e.turns import check_persistent_damage
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.class_counts import refill
from tacship.rules.tactical.mechanics.devices import MINES
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.vitality import VITALITY, pool, set_pool


def learn_sickness_dc(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Ask for the DC of what sickened it, if that is not known, and keep it with the condition."""
    dc = attempt.action.dc
    if not isinstance(dc, int):
        dc = play.fact(f"The DC of what sickened {play[who].name}", "add dc N")
        attempt.action = attempt.action.but(dc=dc)
    for effect in play.detach(who, lambda each: each.name == "sickened" and not each.payload):
        play.attach(who, effect.but(payload=Sickness(dc=dc)))


def ease_condition(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    play.ease(who, outcome.condition or "", outcome.value or 1)


def assist_recovery(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Give an extra flat check against one type of persistent damage."""
    by_type = {
        effect.payload.type or "untyped": effect
        for effect in play[who].effects
        if isinstance(effect.payload, PersistentDamage)
    }
    if not by_type:
        raise Refusal(f"{play[who].name} has no persistent damage")
    effect = play.choose(
        f"{attempt.action.name}: which damage", "type of damage", by_type, by=attempt.actor
    )
    check_persistent_damage(play, who, effect)


def refocus(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if most := play[who].sheet.focus:
        regain(play, who, FOCUS, most)
        secrecy = "" if play[who].side == PARTY else GM_ONLY
        play.log(f"{secrecy}{play.called(who)}: Focus Points {most}/{most}", "dim")
    if held := pool(play.fight, play[who]):
        set_pool(play, who, held[1], held[1])


def rest(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    recover_overnight(play, who)


def recover_overnight(play: TacticalPlay, who: str) -> None:
    """Ease its lasting conditions, and give back its slots and whatever else is renewed daily."""
    lasting_conditions.rest(play, who)
    refill(play, who, VITALITY, MINES)
    sheet = play[who].sheet
    for key, most in sheet.resources.items():
        if key not in sheet.items:
            regain(play, who, key, most)
