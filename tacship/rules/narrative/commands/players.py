"""What a player may do from their own device, and the cards of the printed sheet."""

from collections.abc import Iterator, Sequence

from tacship.core.commands.player_options import Choices, PlayerChoice, PlayerOption, RulesOption
from tacship.core.names import counted
from tacship.core.player_rules import PlayerRules, StationCard
from tacship.core.state.statistics import signed, title
from tacship.kits.roles import TakeRole
from tacship.rules.narrative.actions.attempt import (
    Attempt,
    allowed_skills,
    check_for,
    default_skill,
)
from tacship.rules.narrative.actions.legality import actions_aboard, role_name, why_no_role
from tacship.rules.narrative.actions.options import ActionOption, action_options
from tacship.rules.narrative.content.actions import ROLES
from tacship.rules.narrative.mechanics.checks import percent
from tacship.rules.narrative.state.fight import NarrativeFight


class PlayerAction(RulesOption[ActionOption]):
    def __init__(self, option: ActionOption) -> None:
        super().__init__(option)
        # Each takes the round's one action.
        self.cost = ""

    def _attempt(self, target: str | None) -> Attempt:
        return Attempt(
            self.who, self.option.action, target or next(iter(self.option.targets), None)
        )

    def _roll_with(self, attempt: Attempt, skill: str) -> str:
        check = check_for(self.option.fight, attempt, skill)
        modifier = "" if check.modifier.total is None else signed(check.modifier.total)
        parts = (title(skill), modifier, "(hard)" if check.hard else "", percent(check.chance()))
        return " ".join(filter(None, parts))

    def detail(self, target: str | None = None) -> str:
        attempt = self._attempt(target)
        if self.option.why_not_on_turn:
            return ""
        return self._roll_with(attempt, allowed_skills(self.option.fight, attempt)[0])

    def find_choices(self) -> Sequence[PlayerChoice]:
        fight, attempt, choices = self.option.fight, self._attempt(None), self.option.choices
        found = [choice for choice in super().find_choices() if choice.name == "action"]
        if "ally" in choices:
            allies = choices["ally"].values or ()
            names = {who: fight[str(who)].name for who in allies}
            found.append(PlayerChoice("ally", "Ally", True, names, takes_ids=True))
        skills: dict[int | str, str] = {
            skill: self._roll_with(attempt, skill) for skill in allowed_skills(fight, attempt)
        }
        if len(skills) > 1:
            is_a_guess = default_skill(fight, attempt) is None
            found.append(PlayerChoice("skill", "Skill", is_a_guess, skills))
        return found

    def usual_choices(self, target: str | None) -> Choices:
        skill = default_skill(self.option.fight, self._attempt(target))
        return {"skill": skill} if skill else {}

    @property
    def terms(self) -> str:
        action = self.option.action
        skills = ", ".join(map(title, action.skills)) or "Any skill"
        return f"{skills} (hard)" if action.hard else skills


class NarrativePlayers(PlayerRules[NarrativeFight]):
    CARDS_TITLE = "Roles"

    def options(self, fight: NarrativeFight, who: str) -> Iterator[PlayerOption]:
        yield from map(PlayerAction, action_options(fight, who))
        unit = fight[who]
        free = (role for role in ROLES if role != unit.role and not why_no_role(fight, unit, role))
        yield TakeRole(fight, who, free, "Roles change as a round begins, before any tactic.")

    def player_on_turn(self, fight: NarrativeFight) -> str | None:
        waiting = () if fight.halted or fight.decided else fight.yet_to_act()
        return waiting[0].id if waiting and not self._foes_go_first(fight) else None

    def _foes_go_first(self, fight: NarrativeFight) -> bool:
        return bool(fight.awaiting_tactic()) and not fight.crew_has_begun

    def may_act(self, fight: NarrativeFight, who: str) -> bool:
        """The crew acts in any order."""
        return self.player_on_turn(fight) is not None and fight[who] in fight.yet_to_act()

    def when(self, fight: NarrativeFight, who: str) -> str:
        if fight.halted or fight.decided or fight.helpless(fight[who]):
            return ""
        if not fight[who].has_action:
            return "You have acted this round"
        return "Your turn" if self.may_act(fight, who) else "You act after the enemy's tactics"

    def left(self, fight: NarrativeFight, who: str) -> Iterator[str]:
        unit = fight[who]
        if fight.table.actions:
            yield counted(max(unit.allowed - unit.acted, 0), "action")
        if unit.resolve is not None:
            yield counted(unit.resolve + unit.bonus_resolve, "Resolve Point")

    def station_cards(self, fight: NarrativeFight) -> Iterator[StationCard]:
        actions = actions_aboard(fight[fight.us]).values()
        for role in (*ROLES, "any"):
            own = [
                PlayerAction(ActionOption(fight, fight.us, a)) for a in actions if a.role == role
            ]
            yield StationCard(
                "Any role" if role == "any" else role_name(role).capitalize(), (), own
            )
