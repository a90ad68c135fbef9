"""`check` under the narrative rules: any skill or save, against a number or a ship's DC."""

from collections.abc import Mapping
from dataclasses import replace

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.state.statistics import Stat, plain, title
from tacship.kits.d20.check_command import CheckCommand
from tacship.kits.d20.check_line import CheckLine, read_statistic
from tacship.kits.d20.checks import PASS_OR_FAIL, Check, Roll, as_dc
from tacship.rules.narrative.actions import legality
from tacship.rules.narrative.actions.attempt import Attempt, check_for, relevant_effects
from tacship.rules.narrative.actions.perform import spend_action, use_up
from tacship.rules.narrative.actions.tactics import tactic_check
from tacship.rules.narrative.content.actions import Action
from tacship.rules.narrative.mechanics.checks import ShipCheck
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.mechanics.statistics import dc_of, skill_bonus
from tacship.rules.narrative.state.fight import mark_of
from tacship.rules.narrative.state.sheet import SAVES, SKILLS

_AVERAGE, _HARD = "average", "hard"
_SHIP_DCS = {_AVERAGE: _AVERAGE, "average-dc": _AVERAGE, _HARD: _HARD, "hard-dc": _HARD}
#: Stands for a check among the crew actions: any role can take it, with any skill.
_ANY_ACTION = Action.model_construct(name="Check")


class _CheckAtFixedDc(ShipCheck):
    """A check whose DC is no ship's."""

    def known_dc(self, play: AnyPlay) -> int:
        return Check.known_dc(self, play)


class NarrativeChecks(CheckCommand[NarrativePlay, bool]):
    def statistics(self, play: NarrativePlay, rollers: list[str]) -> Mapping[str, str]:
        own = (skill for roller in rollers for skill in play[roller].sheet.skills)
        return {name: name for name in (*own, *SKILLS, *SAVES)}

    def read_statistic(self, play: NarrativePlay, words: Words, rollers: list[str]) -> str:
        if any(play[roller].is_ours for roller in rollers):
            raise Refusal("A party ship makes no checks: name one of its crew, or crew")
        return super().read_statistic(play, words, rollers)

    def read_defence(self, play: NarrativePlay, words: Words, target: str) -> str:
        known = _SHIP_DCS if play[target].is_ship else {}
        if not play[target].is_ours:
            known = {**known, **self.statistics(play, [target])}
        return read_statistic(words, known)

    def joins_in(self, play: NarrativePlay, line: CheckLine, roller: str) -> bool:
        return line.statistic in SAVES or not play.fight.helpless(play[roller])

    def named_dcs(self, play: NarrativePlay, line: CheckLine) -> Mapping[str, int]:
        """The DCs of the roller's ship, or of the party's if an enemy rolls."""
        fight, roller = play.fight, play[line.rollers[0]]
        ship = fight[fight.us] if roller.is_foe else fight.vessel(roller)
        dcs = {name: dc_of(fight, ship, hard=name == _HARD).total for name in (_AVERAGE, _HARD)}
        return {name: dc for name, dc in dcs.items() if dc is not None}

    def usual_dc(self, play: NarrativePlay, line: CheckLine) -> str | None:
        if not self.named_dcs(play, line):
            return None
        return _HARD if _ship_check(play, line, line.rollers[0]).hard else _AVERAGE

    def spend(self, play: NarrativePlay, line: CheckLine, roller: str) -> None:
        unit = play[roller]
        if unit.is_ship:
            raise Refusal(f"{unit.name} has a tactic each round, and no actions to spend")
        play.forbid(play.fight.halted or legality.why_cannot_act(play.fight, unit, _ANY_ACTION))
        if line.statistic in SKILLS:
            play.forbid(legality.why_cannot_use(unit, _ANY_ACTION, line.statistic))
            play.change(roller, skills_used=(*unit.skills_used, line.statistic))
        spend_action(play, roller)

    def check(self, play: NarrativePlay, line: CheckLine, roller: str) -> ShipCheck:
        fight, check = play.fight, _ship_check(play, line, roller)
        modifier, modes = check.modifier, [*check.roll_modes, *line.roll_modes]
        if line.target is None:
            dc = Stat(line.dc)
        elif line.defence in (_AVERAGE, _HARD):
            hard = check.hard or line.defence == _HARD
            dc = dc_of(fight, play[line.target], hard=hard)
            return replace(check, dc=dc, roll_modes=modes, ship=line.target, hard=hard)
        else:
            unit = play[line.target]
            theirs = skill_bonus(fight, unit) if unit.is_foe else plain(unit, line.defence)
            dc = as_dc(theirs._replace(label=title(line.defence)))
        return _CheckAtFixedDc(modifier, dc, PASS_OR_FAIL, modes, ship=check.ship, hard=False)

    def roll(self, play: NarrativePlay, line: CheckLine, roller: str) -> Roll[bool]:
        roll = super().roll(play, line, roller)
        if not play[roller].is_ship and line.statistic in SKILLS:
            attempt = _as_attempt(play, line, roller)
            for holder, effect in relevant_effects(play.fight, attempt, line.statistic):
                # Doubled successes wait for an action that scores.
                if mark_of(effect) != "double":
                    use_up(play, holder, effect)
        return roll


def _as_attempt(play: NarrativePlay, line: CheckLine, roller: str) -> Attempt:
    is_foe = line.target is not None and play[line.target].is_foe
    return Attempt(roller, _ANY_ACTION, line.target if is_foe else None)


def _ship_check(play: NarrativePlay, line: CheckLine, roller: str) -> ShipCheck:
    """The check as a tactic or a crew action would make it, with every effect that bears on it."""
    fight, unit = play.fight, play[roller]
    ship = fight.vessel(play[line.target or fight.us])
    if unit.is_foe:
        check = tactic_check(fight, unit, ship, hard=False)
        return replace(check, modifier=check.modifier._replace(label=title(line.statistic)))
    if line.statistic in SAVES:
        # What helps or hinders the crew's checks does nothing to a save.
        return ShipCheck(
            plain(unit, line.statistic), Stat(None), PASS_OR_FAIL, ship=ship.id, hard=False
        )
    return check_for(fight, _as_attempt(play, line, roller), line.statistic)
