"""What a combatant can do now: its actions and, for a threat, its whole routine."""

from collections.abc import Mapping, Sequence

from tacship.core.commands.options import NO_TARGET, Choice, Pick, by_key
from tacship.core.commands.targets import usual_target
from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY
from tacship.core.state.statistics import shown, signed
from tacship.kits.choosing import ask_target
from tacship.kits.d20.rolls import D20Option
from tacship.kits.sf2e.action_costs import action_glyphs
from tacship.kits.sf2e.checks import chances
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.content import SKILLS
from tacship.rules.cinematic.actions import attempt as attempts
from tacship.rules.cinematic.actions import perform
from tacship.rules.cinematic.actions.attempt import Attempt
from tacship.rules.cinematic.content import AID, SHIPS_AI
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.statistics import check_modifier
from tacship.rules.cinematic.state.fight import Aiding, CinematicFight

CinematicOption = D20Option[CinematicFight, CinematicPlay]
ROUTINE = "routine"
#: What a helper's training adds to the bonus from a critical success.
_AID_TRAINING = {"trained": 0, "master": 1, "legendary": 2}


def options(fight: CinematicFight, who: str) -> dict[str, CinematicOption]:
    found: list[CinematicOption] = [RoutineOption(fight, who)] if fight[who].is_threat else []
    actions = attempts.actions_of(fight, fight[who]).values()
    return by_key([*found, *(ActionOption(fight, who, action) for action in actions)])


class ActionOption(CinematicOption):
    def __init__(self, fight: CinematicFight, who: str, action: Action) -> None:
        super().__init__(fight, who)
        self.action, self.key, self.name = action, action.key, action.name
        self.actor, self.summary = fight[who], action.summary
        self.cost = "" if self.actor.is_threat else action_glyphs(action.cost)

    @property
    def why_unavailable(self) -> str | None:
        return attempts.why_not(self.fight, Attempt(self.who, self.action))

    @property
    def why_not_on_turn(self) -> str | None:
        reason = attempts.why_not(self.fight, Attempt(self.who, self.action), on_turn=True)
        return reason or (NO_TARGET if self.needs_target and not self.targets else None)

    @property
    def needs_target(self) -> bool:
        return self.action.aim in ("foe", "ally", "friend")

    @property
    def candidates(self) -> list[str]:
        return [unit.id for unit in attempts.candidates(self.fight, self.actor, self.action)]

    @property
    def default_target(self) -> str | None:
        if self.key == SHIPS_AI and self.who in self.targets:
            return self.who
        if self.action.aim != "foe":
            return self.targets[0] if len(self.targets) == 1 else None
        return usual_target(self.fight, self.actor.side, self.targets)

    @property
    def choices(self) -> Mapping[str, Choice]:
        if self.key == AID:
            skills = dict.fromkeys((*self.actor.sheet.skills, "perception", *SKILLS))
            return {"skill": Choice(list(skills)), "training": Choice(list(_AID_TRAINING))}
        return {"skill": Choice(self.action.skills)} if self.action.skills else {}

    def steps(self, target: str | None) -> Mapping[str, Sequence[int | str]]:
        likeliest = attempts.skill_for(self.fight, Attempt(self.who, self.action, target))
        skills = self.actor.sheet.skills if self.key == AID else self.action.skills
        others = [skill for skill in skills if skill != likeliest]
        return {"skill": others} if others else {}

    def odds(self, target: str | None = None, skill: str = "") -> str:
        fight, action = self.fight, self.action
        target = target or self.default_target or next(iter(self.targets), None)
        attempt = Attempt(
            self.who, action, target or (fight.us if self.actor.is_threat else None), skill
        )
        damage, dc = attempts.damage_of(fight, attempt) or "", attempts.dc_for(fight, attempt)
        if action.save:
            victim = check_modifier(fight, fight[attempt.target or fight.us], action.save)
            odds = chances(victim, dc)
            failing = f"{odds[0] + odds[1]:.0%} to fail" if odds else ""
            return f"{victim.label} DC {shown(dc.total)} {failing} {damage}".strip()
        if not (action.is_attack or action.skills):
            return damage or action.summary.partition(".")[0]
        modifier = attempts.modifier_for(fight, attempt)
        odds = chances(modifier, dc)
        passing = f"{odds[2] + odds[3]:.0%}" if odds else ""
        numbers = f"{modifier.label} {signed(modifier.total)} {dc.label} {shown(dc.total)}"
        return " ".join(filter(None, (numbers, passing, damage)))

    @property
    def is_listed(self) -> bool:
        if self.actor.kind == "ship" and self.actor.sheet.ai is None:
            return False
        return self.actor.is_threat or not attempts.has_nothing_to_clear(self.fight, self.action)

    @property
    def opening(self) -> str:
        return f"{self.prefix}use {self.key}"

    def perform(self, play: CinematicPlay, pick: Pick) -> None:
        attempt = Attempt(self.who, self.action, pick.target, str(pick.choices.get("skill", "")))
        play.forbid(attempts.why_not(play.fight, attempt))
        if self.needs_target and attempt.target is None:
            what = "ally" if self.action.aim == "ally" else "target"
            target = self.default_target or ask_target(play, self.actor.side, self.targets, what)
            attempt = attempt._replace(target=target)
        elif attempt.target and attempt.target not in self.targets:
            play.forbid(f"{self.name} cannot be aimed at {play[attempt.target].name}")
        perform.pay(play, attempt)
        if self.key == AID:
            extra = _AID_TRAINING[str(pick.choices.get("training", "trained"))]
            aiding = Aiding(ally=str(attempt.target), skill=attempt.skill, extra=extra)
            perform.prepare_aid(play, self.who, aiding)
        else:
            perform.resolve(play, attempt)


class RoutineOption(CinematicOption):
    """All that a threat does on its turn. Its steps share one target for as long as they can."""

    key, name, cost = ROUTINE, "Routine", ""

    @property
    def why_unavailable(self) -> str | None:
        is_waiting = self.fight.table.actions and self.fight.order.active != self.who
        if self.fight.underway and is_waiting:
            return f"it is not {self.fight[self.who].name}'s turn"
        return self.why_not_on_turn

    @property
    def why_not_on_turn(self) -> str | None:
        fight, threat = self.fight, self.fight[self.who]
        if state := helpless(fight, threat):
            return f"{threat.name} is {state}"
        if not threat.sheet.routine_steps:
            return f"{threat.name} has no routine"
        is_spent = fight.table.actions and fight.active is threat and not threat.actions
        return f"{threat.name} has no actions left" if is_spent else None

    @property
    def candidates(self) -> list[str]:
        return [foe.id for foe in self.fight.foes_of(self.fight[self.who]) if foe.is_ship]

    def odds(self, target: str | None = None) -> str:
        return listing((step.name for step in self.fight[self.who].sheet.routine_steps), "then")

    @property
    def opening(self) -> str:
        return f"{self.prefix}{ROUTINE}"

    def perform(self, play: CinematicPlay, pick: Pick) -> None:
        play.forbid(self.why_unavailable)
        play.change(self.who, actions=0)
        prey = self.fight.threats_called(play[self.who].sheet.aims_at)
        target = pick.target or (prey[0].id if prey else self.fight.us)
        for step in play[self.who].sheet.routine_steps:
            option = ActionOption(play.fight, self.who, step)
            if not option.why_not:
                option.perform(play, option.pick(target if target in option.targets else None))
            elif not play[self.who].out:
                play.log(f"{GM_ONLY}{step.name} is passed over: {option.why_not}", "dim")
