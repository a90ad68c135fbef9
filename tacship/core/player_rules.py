"""What a rule set tells the players' devices, beyond its options and its views."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from tacship.core.commands.options import AnyOption, Option, Pick
from tacship.core.errors import Refusal
from tacship.core.state.fight import PARTY, Combatant, F


class CommandOption(Option[F, Any]):
    """One of the GM's commands, such as `next`, as a player's option. It is run by its line."""

    group = "other"

    def perform(self, play: Any, pick: Pick) -> None:
        raise Refusal(f"{self.name} is done by its command: {self.line(pick)}")


class EndTurn(CommandOption[F]):
    key, name, cost, group = "end-turn", "End turn", "", "end"
    summary = "Pass the turn on."

    @property
    def why_unavailable(self) -> str | None:
        active = self.fight.active
        return None if active and active.id == self.who else "it is not your turn"

    @property
    def opening(self) -> str:
        return "next"


class PlayerRules(Generic[F]):
    """The defaults suit rules with an initiative order. Unless it says otherwise, each method
    takes the real fight and the players' copy alike."""

    def known(self, fight: F) -> list[Combatant]:
        """Those of the real fight who are in the players' copy."""
        return [unit for unit in fight.combatants.values() if not unit.secret]

    def characters(self, fight: F) -> Sequence[Combatant]:
        """Those whom a player can pick."""
        return [u for u in fight.combatants.values() if u.side == PARTY and u.is_creature]

    def options(self, fight: F, who: str, own: Iterable[AnyOption]) -> Iterable[AnyOption]:
        """All that a character's player is offered, given the character's `own` options."""
        yield from (option for option in own if option.is_listed)
        yield EndTurn(fight, who)
