"""What a player may do from their own device, and the cards of the printed sheet."""

from collections.abc import Iterator, Sequence

from tacship.core.commands.player_options import (
    Choices,
    EndTurn,
    PlayerChoice,
    PlayerOption,
    RulesOption,
)
from tacship.core.names import counted, listing
from tacship.core.player_rules import PlayerRules, PrintedCard
from tacship.core.state.statistics import signed, title
from tacship.core.views.models import SheetView
from tacship.kits.roles import TakeRole
from tacship.kits.sf2e.player_options import COSTS, HeroPoint, left_to_spend
from tacship.rules.cinematic.actions.attempt import Attempt, actions_of, modifier_for, skill_for
from tacship.rules.cinematic.actions.options import ActionOption
from tacship.rules.cinematic.content import AID, COMMON_ACTIONS
from tacship.rules.cinematic.mechanics.seats import role_name, why_no_seat
from tacship.rules.cinematic.state.fight import CinematicFight
from tacship.rules.cinematic.views.cards import sheet_of, state_lines


class PlayerAction(RulesOption[ActionOption]):
    def _roll_with(self, skill: str, target: str | None = None) -> str:
        modifier = modifier_for(
            self.option.fight, Attempt(self.who, self.option.action, target, skill)
        )
        bonus = "" if modifier.total is None else signed(modifier.total)
        return f"{modifier.label} {bonus}".strip()

    def detail(self, target: str | None = None) -> str:
        action = self.option.action
        if action.save:
            roll = f"{title(action.save)} save"
        else:
            roll = self._roll_with("", target) if action.is_attack or action.skills else ""
        return ", ".join(filter(None, (roll, action.damage)))

    def find_choices(self) -> Sequence[PlayerChoice]:
        skills = self.option.actor.sheet.skills if self.key == AID else self.option.action.skills
        labels: dict[int | str, str] = {skill: self._roll_with(skill) for skill in skills}
        return [PlayerChoice("skill", "Skill", False, labels)] if len(labels) > 1 else []

    def usual_choices(self, target: str | None) -> Choices:
        action = self.option.action
        if len(action.skills) < 2:
            return {}
        return {"skill": skill_for(self.option.fight, Attempt(self.who, action, target))}

    @property
    def terms(self) -> str:
        action = self.option.action
        return ", ".join(filter(None, (listing(map(title, action.skills)), action.damage)))


class CinematicPlayers(PlayerRules[CinematicFight]):
    COSTS = COSTS

    def options(self, fight: CinematicFight, who: str) -> Iterator[PlayerOption]:
        unit = fight[who]
        for action in actions_of(fight, unit).values():
            yield PlayerAction(ActionOption(fight, who, action))
        roles = (role for role in fight.ship.sheet.roles if role != unit.role)
        free = (role for role in roles if not why_no_seat(fight, unit, role))
        summary = (
            "An action takes its role's seat by itself. Before the scene, pick where you start."
        )
        yield TakeRole(fight, who, free, summary)
        yield from (HeroPoint(fight, unit), EndTurn(fight, who))

    def sheet(self, fight: CinematicFight, who: str) -> SheetView:
        sheet = sheet_of(fight, fight[who], with_actions=False)
        return sheet._replace(lines=tuple(state_lines(fight, fight[who])))

    def left(self, fight: CinematicFight, who: str) -> Iterator[str]:
        return left_to_spend(fight, fight[who], fight[who].attacks)

    def printed_cards(self, fight: CinematicFight) -> Iterator[PrintedCard]:
        actions = (*fight.ship.sheet.own_actions.values(), COMMON_ACTIONS[AID])
        found = [PlayerAction(ActionOption(fight, fight.us, action)) for action in actions]
        for role, seats in fight.ship.sheet.roles.items():
            own = [each for each in found if role in each.option.action.role]
            yield PrintedCard(role_name(role).capitalize(), [counted(seats, "seat")], own)
        yield PrintedCard("Any role", (), [each for each in found if not each.option.action.role])
