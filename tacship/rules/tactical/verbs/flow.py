"""The verbs that drive the order of play: `init`, `next`, `delay`, `resume` and `end`."""

from tacship.core.errors import Refusal
from tacship.core.language.answers import ROLL, is_called, read_called
from tacship.core.language.words import Word, Words
from tacship.core.naming import mover, who
from tacship.core.pencil.roster import close_fight, read_outcome
from tacship.core.secrets import GM_ONLY
from tacship.core.stats import signed
from tacship.rules.tactical import initiative, turns
from tacship.rules.tactical.forms.sheet import SKILLS
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.rewards import foes, xp_for


def next_(play: BattlePlay, words: Words) -> None:
    play.answers.typed.extend(words.rest())
    turns.next_turn(play)


def init(play: BattlePlay, words: Words) -> None:
    if not words:
        words.offer(play.names(turns.has_turns))
        _ask_down_the_roster(play)
    while words:
        unit = play[who(play, words)]
        if not turns.has_turns(unit):
            raise Refusal(f"{unit.name} {'is out' if unit.out else 'does not roll initiative'}")
        skill = words.keyword("perception", *SKILLS)
        word = words.peek()
        answer = words.take("the total") if word and is_called(word) else None
        skill = skill or words.keyword("perception", *SKILLS)
        if answer is None and skill is None:
            words.number("the total")
        if skill and skill not in initiative.skills_for(play.fight, unit):
            play.forbid(f"{unit.name} is not helming a station that uses {skill}")
        _place(play, unit.id, answer, skill)


def _ask_down_the_roster(play: BattlePlay) -> None:
    waiting = initiative.unplaced(play.fight)
    if not waiting:
        raise Refusal("Everyone has an initiative. To change one: init NAME TOTAL")
    for unit in sorted(waiting, key=lambda each: each.kind != "crew"):
        stat = initiative.modifier(play.fight, unit)
        prompt = f"{unit.name}'s initiative, {stat.label} {signed(stat.total)}"
        _place(play, unit.id, play.answers.next("total", prompt), None)


def _place(play: BattlePlay, unit: str, answer: Word | None, skill: str | None) -> None:
    if answer is None or answer.keyword == ROLL:
        initiative.roll_initiative(play, unit, skill)
    else:
        stat = initiative.modifier(play.fight, play[unit], skill)
        initiative.set_initiative(play, unit, play.total_of(read_called(answer), stat))


def delay(play: BattlePlay, words: Words) -> None:
    play.answers.typed.extend(words.rest())
    turns.delay(play, mover(play).id)


def resume(play: BattlePlay, words: Words) -> None:
    delaying = {slot.who for slot in play.fight.order.slots if slot.delayed_in is not None}
    if not delaying & play.fight.combatants.keys():
        raise Refusal("No one is delaying")
    turns.resume(play, who(play, words, "delaying combatant", lambda unit: unit.id in delaying))


def end(play: BattlePlay, words: Words) -> None:
    outcome = read_outcome(play, words, [u for u in foes(play.fight) if u.kind != "hazard"])
    # A hazard that the party has met and come through is overcome too.
    won = outcome != "defeated"
    met = [u for u in foes(play.fight) if u.out or (won and u.kind == "hazard" and not u.hidden)]
    xp = xp_for(play.fight, met)
    close_fight(play, outcome, xp)
    if xp is None:
        play.log(f"{GM_ONLY}XP needs the level of the party's ship and of each foe", "dim")
    else:
        shares = ", ".join(f"{unit.name} {xp_for(play.fight, [unit])}" for unit in met)
        play.log(f"{GM_ONLY}Overcome: {shares or 'nothing'}", "dim")
        play.log(f"Each of the crew earns {xp} XP", "good")
