"""Sustain: extending an action's effects, and doing whatever else it does when Sustained."""

from dataclasses import replace

from tacship.core.names import slug
from tacship.kits.sf2e.sustaining import extend, sustainable
from tacship.rules.tactical.actions import available
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import SPELLS
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay


def sustain(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    fight, actor = play.fight, play[attempt.actor]
    found = sustainable(fight, actor.id)
    names = {slug(each): each for each in found}
    name = play.choose("Sustain which", "effect to Sustain", names, by=actor.id)
    lasts = " to the end of its next turn" if extend(play, actor.id, name) else ""
    secrecy = found[name][0][1].log_prefix
    play.log(f"{secrecy}{play.called(actor.id)} keeps up {play.ability(actor.id, name)}{lasts}")
    known = (*available.granted(fight, actor), *available.elsewhere(fight, actor))
    origin = next((each for each in known if each.action.name == name), None)
    if origin is None and slug(name) in SPELLS:
        origin = Attempt(actor.id, SPELLS[slug(name)])
    if origin is not None and origin.action.on_sustain:
        holders = list(dict.fromkeys(holder for holder, _ in found[name]))
        again = Action(name=name).but(effect=origin.action.on_sustain, target="any")
        attempt.performer.resolve(replace(origin, action=again, targets=holders, free=True))
