"""The verbs that drive the order of play: `init`, `next`, `delay`, `resume` and `end`."""

from tacship.core.commands.targets import mover, who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.roster import close_fight, read_outcome
from tacship.core.secrets import GM_ONLY
from tacship.rules.tactical.mechanics import turns
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.xp import foes, lacking_levels, xp_for


def next_(play: TacticalPlay, words: Words) -> None:
    play.answers.typed.extend(words.rest())
    turns.next_turn(play)


def delay(play: TacticalPlay, words: Words) -> None:
    play.answers.typed.extend(words.rest())
    turns.delay(play, mover(play).id)


def resume(play: TacticalPlay, words: Words) -> None:
    delaying = {slot.who for slot in play.fight.order.slots if slot.delayed_in is not None}
    if not delaying & play.fight.combatants.keys():
        raise Refusal("No one is delaying")
    turns.resume(play, who(play, words, "delaying combatant", lambda unit: unit.id in delaying))


def end(play: TacticalPlay, words: Words) -> None:
    outcome = read_outcome(play, words, [u for u in foes(play.fight) if u.kind != "hazard"])
    # A hazard that the party has met and come through is overcome too.
    won = outcome != "defeated"
    met = [u for u in foes(play.fight) if u.out or (won and u.kind == "hazard" and not u.hidden)]
    xp = xp_for(play.fight, met)
    close_fight(play, outcome, xp)
    if xp is None:
        play.log(f"{GM_ONLY}XP is {lacking_levels(play.fight)}", "warning")
    else:
        shares = ", ".join(f"{unit.name} {xp_for(play.fight, [unit])}" for unit in met)
        play.log(f"{GM_ONLY}Overcome: {shares or 'nothing'}", "dim")
        play.log(f"Each of the crew earns {xp} XP", "good")
