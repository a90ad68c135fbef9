"""Rolling one save: an action's own, or the further one that an outcome calls for."""

from dataclasses import replace
from functools import partial

from tacship.kits.sf2e.checks import Degree, check
from tacship.kits.sf2e.content import SAVES
from tacship.rules.tactical.actions import modifiers
from tacship.rules.tactical.actions.attempt import Attempt, FailedSave
from tacship.rules.tactical.actions.classes import soldier
from tacship.rules.tactical.actions.cover import log_note
from tacship.rules.tactical.actions.odds import odds
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay


def roll_save(play: TacticalPlay, attempt: Attempt, who: str) -> Degree:
    modifier = modifiers.save_modifier(play.fight, attempt, play[who])
    if attempt.save_bonuses:
        # A bonus that a ship is given counts for those aboard.
        own = (who, play[who].aboard)
        modifier = modifier.plus([bonus for whose, bonus in attempt.save_bonuses if whose in own])
    dc = modifiers.save_dc(play.fight, attempt)
    chance = partial(odds, play.fight, attempt, play[who])
    roll = check(play, play.called(who), who, modifier, dc, odds=chance, offers_reroll=True)
    if attempt.action.save == "flat":
        # It is only passed or failed.
        passed = roll.passed if roll.total is None else roll.total >= (dc.total or 0)
        roll = roll._replace(degree=Degree.SUCCESS if passed else Degree.FAILURE)
    rolled = modifiers.incapacitation(play.fight, attempt, play[who], roll.degree)
    for whose, steps in attempt.save_shifts:
        if whose == who:
            rolled = rolled.shifted(steps)
    degree = soldier.after_primary_hit(attempt, play[who], rolled)
    if play.answers.keeps_log:
        text = roll.worded(play, who, attempt.actor) + log_note(modifier)
        if degree != rolled:
            text += ", as the primary target"
        play.log(f"{play.called(who)}: {modifier.label}{text}: {degree}")
    if degree <= Degree.FAILURE and attempt.action.save in SAVES:
        return _after_reactions(play, who, degree)
    return degree


def _after_reactions(play: TacticalPlay, who: str, degree: Degree) -> Degree:
    if play[who].sheet.triggers.isdisjoint(("fails-save", "critically-fails-save")):
        return degree
    failed = FailedSave(who, degree is Degree.CRITICAL_FAILURE, [])
    play.announce(failed)
    if failed.steps:
        degree = degree.shifted(sum(failed.steps))
        play.log(f"{play.called(who)}'s save is now a {degree}")
    return degree


class FurtherSaves:
    """The saves that a list of outcomes calls for. Outcomes with the same save share one roll."""

    def __init__(self, play: TacticalPlay, attempt: Attempt) -> None:
        self._play, self._attempt = play, attempt
        self._rolled: dict[tuple[str, object, object], Degree] = {}

    def degree(self, outcome: Outcome, who: str) -> Degree:
        key = who, outcome.save, outcome.dc
        if key not in self._rolled:
            self._rolled[key] = roll_save(self._play, as_save(self._attempt, outcome), who)
        return self._rolled[key]


def as_save(attempt: Attempt, outcome: Outcome) -> Attempt:
    """Return the attempt as if the outcome's save were its only roll."""
    action = attempt.action
    traits = tuple(trait for trait in action.traits if trait != "attack")
    save = Action(name=action.name, save=outcome.save, dc=outcome.dc or "class-dc", traits=traits)
    return replace(attempt, action=save)
