"""`delay` and `resume`."""

from tacship.core.commands.targets import mover, who
from tacship.core.commands.words import Words
from tacship.core.errors import NotNow, Refusal
from tacship.rules.tactical.mechanics import turns
from tacship.rules.tactical.mechanics.play import TacticalPlay


def delay(play: TacticalPlay, words: Words) -> None:
    play.answers.typed.extend(words.rest())
    turns.delay(play, mover(play).id)


def resume(play: TacticalPlay, words: Words) -> None:
    delaying = {slot.who for slot in play.fight.order.slots if slot.delayed_in is not None}
    if not delaying & play.fight.combatants.keys():
        raise NotNow("No one is delaying")
    chosen = who(play, words, "delaying combatant", lambda unit: unit.id in delaying)
    if chosen not in delaying or play.fight.active is None:
        raise Refusal(f"{play[chosen].name} is not delaying")
    play.update(order=play.fight.order.resume(chosen))
    play.log(f"{play.called(chosen)} returns to the order, and acts next")
