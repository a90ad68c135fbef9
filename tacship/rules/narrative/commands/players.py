"""What a player may do from their own device, and the cards of the printed sheet."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tacship.core.commands.player_options import Choices, PlayerChoice, PlayerOption, RulesOption
from tacship.core.names import counted
from tacship.core.player_rules import PlayerRules, PrintedCard
from tacship.core.state.statistics import signed, title
from tacship.core.views.models import SheetView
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
from tacship.rules.narrative.views.cards import sheet_of


class PlayerAction(RulesOption[ActionOption]):
    def __init__(self, option: ActionOption) -> None:
        super().__init__(option)
        # Each takes the round's one action.
        self.cost = ""
        self._usual_roll = ""

    def _attempt(self, target: str | None) -> Attempt:
        foe = target or next(iter(self.option.targets), None)
        return Attempt(self.who, self.option.action, foe)

    def _roll_with(self, attempt: Attempt, skill: str) -> str:
        check = check_for(self.option.fight, attempt, skill)
        modifier = "" if check.modifier.total is None else signed(check.modifier.total)
        parts = (title(skill), modifier, "(hard)" if check.hard else "", percent(check.chance()))
        return " ".join(filter(None, parts))

    def detail(self, target: str | None = None) -> str:
        if self._is_barred:
            return ""
        # The players know no foe's DC, so only its effects can set one foe apart from another.
        foe = self._attempt(target).foe
        if foe and not self.option.fight[foe].effects:
            self._usual_roll = self._usual_roll or self._best_roll(foe)
            return self._usual_roll
        return self._best_roll(foe)

    @cached_property
    def _is_barred(self) -> bool:
        return bool(self.option.why_not_on_turn)

    def _best_roll(self, foe: str | None) -> str:
        attempt = self._attempt(foe)
        return self._roll_with(attempt, allowed_skills(self.option.fight, attempt)[0])

    def find_choices(self) -> Sequence[PlayerChoice]:
        fight, attempt, choices = self.option.fight, self._attempt(None), self.option.choices
        found = []
        if "action" in choices:
            known = actions_aboard(fight.vessel(fight[self.who]))
            actions = {key: known[str(key)].name for key in choices["action"].values or ()}
            found.append(PlayerChoice("action", "Action", True, actions))
        if "ally" in choices:
            allies = choices["ally"].values or ()
            names = {who: fight[str(who)].name for who in allies}
            found.append(PlayerChoice("ally", "Ally", True, names, takes_ids=True))
        # A skill that is neither preferred nor on file has no number to show.
        likely = {*self.option.action.skills, *fight[self.who].sheet.skills}
        skills: dict[int | str, str] = {
            skill: self._roll_with(attempt, skill) if skill in likely else title(skill)
            for skill in allowed_skills(fight, attempt)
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

    def sheet(self, fight: NarrativeFight, who: str) -> SheetView:
        return sheet_of(fight, fight[who], with_actions=False)

    def left(self, fight: NarrativeFight, who: str) -> Iterator[str]:
        unit = fight[who]
        if fight.table.actions:
            yield counted(max(unit.allowed - unit.acted, 0), "action")
        if unit.resolve is not None:
            yield counted(unit.resolve + unit.bonus_resolve, "Resolve Point")

    def printed_cards(self, fight: NarrativeFight) -> Iterator[PrintedCard]:
        actions = actions_aboard(fight[fight.us]).values()
        for role in (*ROLES, "any"):
            own = [
                PlayerAction(ActionOption(fight, fight.us, a)) for a in actions if a.role == role
            ]
            yield PrintedCard(
                "Any role" if role == "any" else role_name(role).capitalize(), (), own
            )
