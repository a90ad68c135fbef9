"""Taking a role, as a player is offered it under rules that have roles in place of a deck."""

from collections.abc import Iterable, Sequence

from tacship.core.commands.player_options import Choices, PlayerChoice, PlayerOption
from tacship.core.state.fight import Fight


class TakeRole(PlayerOption):
    key, name, can_be_tried = "role", "Take a role", True

    def __init__(self, fight: Fight, who: str, free: Iterable[str], summary: str) -> None:
        """`free` holds the roles that it could take now."""
        super().__init__(fight, who)
        self._free, self.summary = list(free), summary

    @property
    def why_not(self) -> str | None:
        return None if self._free else "no other role can be taken now"

    def find_choices(self) -> Sequence[PlayerChoice]:
        labels: dict[int | str, str] = {r: r.replace("-", " ").capitalize() for r in self._free}
        return [PlayerChoice("role", "Role", True, labels)]

    def line(self, target: str | None, choices: Choices) -> str:
        return f"role {self.typed_name} {choices['role']}"
