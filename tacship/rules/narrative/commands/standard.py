"""How the narrative rules carry out the standard GM commands."""

from collections.abc import Iterable
from typing import ClassVar

from tacship.core.errors import Refusal
from tacship.core.gm_commands.standard import GmCommands
from tacship.core.state.effects import Effect
from tacship.rules.narrative.commands.set_fields import FIELDS, LIVE_FIELDS
from tacship.rules.narrative.mechanics import turns
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.begin import STAT_BLOCKS
from tacship.rules.narrative.state.fight import HELPLESS, Unit
from tacship.rules.narrative.state.sheet import STATISTICS, Sheet


class NarrativeCommands(GmCommands[NarrativePlay, Unit, Sheet]):
    stat_blocks = STAT_BLOCKS
    fields = FIELDS
    setters = LIVE_FIELDS
    conditions = HELPLESS
    statistics = STATISTICS
    still_aboard = "Crew are aboard {ship}. Move them with set WHO aboard SHIP first"
    healing = "Repairs"
    summaries: ClassVar = {
        "next": "End the round, or resume after a boarding.",
        "clear": "End a condition, or what a tactic or action did.",
        "add": "Bring in a reserve, a library entry or someone new: add Hulk tier 4.",
    }

    restore_hp = staticmethod(NarrativePlay.repair)
    finish = staticmethod(turns.finish)

    def next_turn(self, play: NarrativePlay) -> None:
        if play.fight.outcome:
            raise Refusal("The fight is over")
        turns.next_round(play)

    def can_be_hurt(self, unit: Unit) -> bool:
        return unit.is_ship

    def give_condition(self, play: NarrativePlay, target: str, effect: Effect) -> None:
        if effect.vs not in play.fight.combatants:
            # Every check is against the other side, so naming that side narrows nothing.
            effect = effect.but(vs=None)
        super().give_condition(play, target, effect)

    def clearable(self, unit: Unit) -> Iterable[str]:
        return (effect.name for effect in unit.effects + unit.pending)

    def end_condition(self, play: NarrativePlay, unit: Unit, name: str) -> None:
        ended = play.detach(unit.id, lambda effect: effect.name == name)
        ended += [effect for effect in unit.pending if effect.name == name]
        play.change(unit.id, pending=tuple(each for each in unit.pending if each.name != name))
        play.log(f"{play.called(unit.id)}: {ended[0].for_log(lambda each: each.name)} ends", "dim")

    def usual_table(self, sheet: Sheet) -> str:
        return "crew" if sheet.role or sheet.aboard else "enemies"

    def arrive(self, play: NarrativePlay, table: str, sheet: Sheet, count: int) -> None:
        for newcomer in STAT_BLOCKS.enlist(play, *STAT_BLOCKS.tables[table], sheet, count):
            play.log_arrival(newcomer, "joins the fight")

    def foes(self, play: NarrativePlay, outcome: str = "") -> list[Unit]:
        return play.fight.all_foes()

    def evident_outcome(self, play: NarrativePlay) -> str:
        return turns.outcome_so_far(play.fight)
