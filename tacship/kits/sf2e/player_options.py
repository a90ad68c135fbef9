"""What a player is offered under any of these rules, and what they have left to spend."""

from collections.abc import Iterator, Sequence

from tacship.core.commands.player_options import Choices, PlayerOption
from tacship.core.names import counted
from tacship.core.state.fight import Fight
from tacship.core.views.models import LogLine
from tacship.kits.d20.rolls import HERO
from tacship.kits.sf2e.action_costs import action_glyphs
from tacship.kits.sf2e.attacks import multiple_attack_penalty
from tacship.kits.sf2e.creatures import Sf2eCombatant

COSTS = {
    action_glyphs(1): "one action",
    f"{action_glyphs(1)}+": "one or more",
    action_glyphs(2): "two actions",
    action_glyphs(0): "free",
    "R": "reaction",
}


class HeroPoint(PlayerOption):
    key, name, die = "hero-point", "Hero Point", "Reroll"
    summary = "Reroll the check that you have just made. The new roll stands."

    def __init__(self, fight: Fight, unit: Sf2eCombatant) -> None:
        super().__init__(fight, unit.id)
        self._points = unit.hero_points
        self._name, self._check = unit.name, ""

    def read_log(self, log: Sequence[LogLine]) -> None:
        self._check = next((line.gm for line in log if self._name in line.rerollers), "")
        if self._check:
            self.summary = f"Reroll “{self._check}”. The new roll stands."

    @property
    def why_not(self) -> str | None:
        if not self._points:
            return "no Hero Points are left"
        return None if self._check else "there is no check to reroll"

    def detail(self, target: str | None = None) -> str:
        return f"{self._points} left"

    def line(self, target: str | None, choices: Choices) -> str:
        return f"{HERO} {self.typed_name}"


def left_to_spend(fight: Fight, unit: Sf2eCombatant, attacks: int) -> Iterator[str]:
    """`attacks` is how many it has made, if this is its turn."""
    if fight.active is unit:
        if fight.table.actions:
            yield counted(unit.actions, "action")
        if attacks:
            yield f"Attack penalty {multiple_attack_penalty(attacks)}"
    if fight.underway and fight.table.reactions:
        yield "Reaction ready" if unit.reaction else "No reaction"
    yield counted(unit.hero_points, "Hero Point")
