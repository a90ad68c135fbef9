"""The cinematic `Play`: whose Hero Points pay for the ship's rolls, and a disabled ship."""

from tacship.kits.sf2e.lasting_conditions import settle_drained
from tacship.kits.sf2e.play import Sf2ePlay
from tacship.rules.cinematic.state.fight import CinematicFight, Unit


class CinematicPlay(Sf2ePlay[CinematicFight, Unit]):
    def hero_points_for(self, roller: str) -> dict[str, int]:
        """Any PC may roll the ship's saves, and so reroll them."""
        payers = self.fight.crew() if roller == self.fight.us else [self[roller]]
        return {unit.id: unit.hero_points for unit in payers}

    def take_out(self, who: str, reason: str = "") -> None:
        super().take_out(who, reason or self[who].dying_track.fate)
        self.change(who, role=None)

    def settle(self) -> None:
        for unit in self.fight.crew():
            settle_drained(self, unit.id, unit.sheet.level)
        super().settle()
