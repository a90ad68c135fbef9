"""The `damage` and `score` commands, which deal hits and successes directly."""

from tacship.core.commands.targets import usual_target, usual_victim
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.amounts import at_target, read_amount, read_target, read_targets
from tacship.core.state.fight import PARTY
from tacship.rules.narrative.mechanics.play import NarrativePlay


def damage(play: NarrativePlay, words: Words) -> None:
    ships = list(read_targets(play, words, "ship", lambda unit: unit.is_ship))
    hits = read_amount(play, words, "Hits")
    for ship in dict.fromkeys(ships or [usual_victim(play.fight)]):
        if play[ship].out:
            raise Refusal(f"{play[ship].name} is already {play[ship].out}")
        play.hit(ship, hits)


def score(play: NarrativePlay, words: Words) -> None:
    foes = [foe.id for foe in play.fight.foes()]
    detected = [foe for foe in foes if not play[foe].hidden]
    foe = None if at_target(play, words) else usual_target(play.fight, PARTY, detected)
    foe = foe or read_target(play, words, "enemy", lambda unit: unit.id in foes)
    play.score(foe, read_amount(play, words, "Successes"))
    play.convert_successes(foe)
