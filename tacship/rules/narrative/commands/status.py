"""The GM's pencil on a combatant: hits, repairs, successes and conditions."""

from tacship.core.commands.targets import usual_target, usual_victim, who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.amounts import (
    at_target,
    helped,
    read_amount,
    read_target,
    read_targets,
)
from tacship.core.gm_commands.conditions import give_condition, read_effect, read_held, read_terms
from tacship.core.state.fight import PARTY
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import HELPLESS
from tacship.rules.narrative.state.sheet import STATISTICS


def damage(play: NarrativePlay, words: Words) -> None:
    ships = list(read_targets(play, words, "ship", lambda unit: unit.is_ship))
    hits = read_amount(play, words, "Hits")
    for ship in dict.fromkeys(ships or [usual_victim(play.fight)]):
        if play[ship].out:
            raise Refusal(f"{play[ship].name} is already {play[ship].out}")
        play.hit(ship, hits)


def heal(play: NarrativePlay, words: Words) -> None:
    ship = helped(play, words, lambda unit: unit.is_ship)
    play.repair(ship, read_amount(play, words, "Repairs"))


def score(play: NarrativePlay, words: Words) -> None:
    foes = [foe.id for foe in play.fight.foes()]
    detected = [foe for foe in foes if not play[foe].hidden]
    foe = None if at_target(play, words) else usual_target(play.fight, PARTY, detected)
    foe = foe or read_target(play, words, "enemy", lambda unit: unit.id in foes)
    play.score(foe, read_amount(play, words, "Successes"))
    play.tally(foe)


def cond(play: NarrativePlay, words: Words) -> None:
    target = who(play, words, "target")
    effect = read_terms(play, words, read_effect(play, words, target, HELPLESS), STATISTICS)
    if effect.vs not in play.fight.combatants:
        # Every check is against the other side, so naming that side narrows nothing.
        effect = effect.but(vs=None)
    give_condition(play, target, effect)


def clear(play: NarrativePlay, words: Words) -> None:
    unit = play[who(play, words, "target")]
    name = read_held(words, unit, (effect.name for effect in unit.effects + unit.pending))
    ended = play.detach(unit.id, lambda effect: effect.name == name)
    play.change(unit.id, pending=tuple(effect for effect in unit.pending if effect.name != name))
    ended += [effect for effect in unit.pending if effect.name == name]
    play.log(f"{play.called(unit.id)}: {ended[0].for_log(lambda each: each.name)} ends", "dim")
