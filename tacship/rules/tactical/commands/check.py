"""What the tactical rules add to `check`: stations' bonuses, attack rolls and Aid."""

from collections.abc import Mapping

from tacship.core.state.statistics import Stat, title
from tacship.kits.d20.check_line import CheckLine
from tacship.kits.sf2e.check_command import Sf2eChecks
from tacship.rules.tactical.actions import legality
from tacship.rules.tactical.actions.aid import aided
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import armor_class, check_modifier

_ATTACKS = ("attack", "spell-attack", "gunnery")


class TacticalChecks(Sf2eChecks[TacticalPlay]):
    def statistics(self, play: TacticalPlay, rollers: list[str]) -> Mapping[str, str]:
        known = super().statistics(play, rollers)
        if all(play[roller].is_creature for roller in rollers):
            return {**known, **{name: name for name in _ATTACKS}}
        return known

    def modifier(self, play: TacticalPlay, roller: str, statistic: str, other: str | None) -> Stat:
        also = (statistic, "attack") if statistic in _ATTACKS else ()
        against = play[other] if other else None
        return check_modifier(play.fight, play[roller], statistic, against, *also)

    def dc_of(self, play: TacticalPlay, target: str, defence: str, roller: str) -> Stat:
        if defence == "ac":
            return armor_class(play.fight, play[target], play[roller])
        return super().dc_of(play, target, defence, roller)

    def spend(self, play: TacticalPlay, line: CheckLine, roller: str) -> None:
        super().spend(play, line, roller)
        # It comes between two actions, of which one may have to follow the other directly.
        legality.record(play, _as_attempt(line, roller))

    def aided(self, play: TacticalPlay, line: CheckLine, roller: str, modifier: Stat) -> Stat:
        return aided(play, _as_attempt(line, roller), modifier)


def _as_attempt(line: CheckLine, roller: str) -> Attempt:
    return Attempt(roller, Action.model_construct(name=title(line.statistic), cost=line.actions))
