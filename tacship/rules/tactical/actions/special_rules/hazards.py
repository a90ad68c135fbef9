"""Dealing with hazards, magic and boarders."""

from dataclasses import replace

from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import Stat, plain
from tacship.kits.sf2e.checks import check
from tacship.rules.tactical.actions.aid import aided
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import granted
from tacship.rules.tactical.actions.modifiers import skill_modifier
from tacship.rules.tactical.actions.multipliers import half_up
from tacship.rules.tactical.actions.special_rules.compound import take_subordinate
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Snare


def disable(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    hazard, actor = play[who], play[attempt.actor]
    if attempt.numbers.get("avoids"):
        safe = play.fight.vessel(actor) if hazard.in_space else actor
        play.give(who, Effect(name="avoided", vs=safe.id, ends=play.after_rounds(1, actor.id)))
        return
    successes = hazard.value("disabling") + (outcome.value or 1)
    play.set_value(who, "disabling", successes)
    needed = attempt.numbers.get("successes", hazard.sheet.successes)
    if successes >= needed:
        play.take_out(who, "disabled")
    else:
        play.log(f"{GM_ONLY}{hazard.name}: {successes} of {needed} successes", "good")


def set_off(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    actor = play[attempt.actor]
    victim = play.fight.vessel(actor) if play[who].in_space else actor
    for reaction in granted(play.fight, play[who]):
        if reaction.action.cost == "reaction":
            provoked = replace(reaction, provoker=victim.id)
            provoked.performer = attempt.performer
            with play.answers.given():
                take_subordinate(play, provoked, reaction.action.key, victim.id)
            return


def counteract(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    target, label = play[who], f"{play.called(attempt.actor)}: counteract"
    dc = plain(target, "counteract-dc")._replace(label="DC").plus(target.sheet.adjustment_modifiers)
    if isinstance(attempt.action.dc, int):
        dc = Stat(attempt.action.dc)
    modifier = aided(play, attempt, skill_modifier(play.fight, attempt, ("spell-attack",)))
    roll = check(play, label, attempt.actor, modifier, dc)
    rank = half_up(play.number(attempt.source(play.fight).id, "level"))
    highest = (0, rank - 1, rank + 1, rank + 3)[roll.degree]
    reach = f"It ends magic up to rank {highest}" if highest else "It ends nothing"
    play.log(f"{label}{roll.worded(play, attempt.actor, who)}: {roll.degree}. {reach}")
    if highest and target.kind == "hazard" and "magical" in target.sheet.traits:
        own = target.sheet.counteract_rank
        if (half_up(play.number(who, "level")) if own is None else own) <= highest:
            play.take_out(who, "disabled")


def snare(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    ship = attempt.source(play.fight)
    level = ship.sheet.level or 0
    ends = play.after_rounds(10 if level >= 16 else 2 if level >= 11 else 1, attempt.actor)
    area = Snare(centre=play[who].square or (0, 0))
    play.give(ship.id, Effect(name="snared deck", payload=area, ends=ends))
    slowed = Effect(name="Snared", bonus={"initiative": -1}, bonus_type="circumstance", ends=ends)
    play.give(who, slowed)
