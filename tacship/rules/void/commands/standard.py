"""How the void rules carry out the standard GM commands."""

from collections.abc import Iterable
from typing import ClassVar

from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.conditions import read_own_name
from tacship.core.gm_commands.set_fields import require
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY
from tacship.kits.decks.commands import DeckCommands
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.plan import square_name
from tacship.rules.void.commands.set_fields import FIELDS, LIVE_FIELDS
from tacship.rules.void.content import CONDITIONS, EXHAUSTION_LEVELS
from tacship.rules.void.mechanics import arrivals, damage, fires_and_breaches, turns
from tacship.rules.void.mechanics.checks import STATISTICS
from tacship.rules.void.mechanics.concentration import concentrate
from tacship.rules.void.mechanics.initiative import CREATURES
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.setup.begin import STAT_BLOCKS
from tacship.rules.void.state.effects import (
    BOOSTED,
    CONCENTRATION,
    COURSE,
    DYING,
    EXHAUSTION,
    WRECKED,
)
from tacship.rules.void.state.fight import Unit, is_tangible
from tacship.rules.void.state.loadout import MISPLACED
from tacship.rules.void.state.sheet import Sheet


class VoidCommands(DeckCommands[VoidPlay, Unit, Sheet]):
    stat_blocks = STAT_BLOCKS
    fields = FIELDS
    setters = LIVE_FIELDS
    conditions = CONDITIONS
    statistics = STATISTICS
    summaries: ClassVar = {
        "fix": "Reactivate a station, or all, at no cost.",
        "next": "Go on to the next ship or creature.",
        "clear": "End a condition, or a drift.",
        "add": "Bring in a reserve, a library entry or someone new: add Hulk size large.",
        "set": "Change any number, or a switch: set table rolls app, set table spells 50.",
        "end": "End the fight, and record how. Quoted words alone are a victory.",
    }

    next_turn = staticmethod(turns.next_turn)
    can_be_hurt = can_be_removed = staticmethod(is_tangible)
    restore_hp = staticmethod(damage.heal)
    raise_shields = staticmethod(damage.raise_shields)
    fix_stations = staticmethod(fires_and_breaches.reactivate)

    def start_condition(self, words: Words, effect: Effect) -> Effect:
        if (name := effect.name) in (COURSE, BOOSTED, DRIFTING, DYING):
            raise Refusal(f"The rules keep track of '{name}' themselves. Choose another name")
        if name == CONCENTRATION and (word := words.peek()) and word.quoted:
            return effect.but(sustained=read_own_name(words))
        return effect

    def give_condition(self, play: VoidPlay, target: str, effect: Effect) -> None:
        if effect.name in (CONCENTRATION, EXHAUSTION) and not play[target].is_creature:
            raise Refusal(f"{play[target].name} is not a creature")
        if effect.name == "stable" and play[target].has(DYING):
            damage.stabilize(play, target)
        elif effect.name == CONCENTRATION:
            concentrate(play, target, effect.sustained, effect.ends)
        elif effect.name == EXHAUSTION:
            level = effect.value or play[target].value(EXHAUSTION) + 1
            if level > len(EXHAUSTION_LEVELS):
                raise Refusal(f"Exhaustion goes up to level {len(EXHAUSTION_LEVELS)}")
            super().give_condition(play, target, effect.but(value=level))
        else:
            super().give_condition(play, target, effect)

    def clearable(self, unit: Unit) -> Iterable[str]:
        kept = (COURSE, DYING, WRECKED) if unit.hp == 0 else (COURSE, DYING)
        return (e.name for e in unit.effects if not e.part and e.name not in kept)

    def end_condition(self, play: VoidPlay, unit: Unit, name: str) -> None:
        play.announce_end(unit.id, play.end_effects(unit.id, name)[0])
        damage.check_hp(play, unit.id)

    def usual_table(self, sheet: Sheet) -> str:
        return "creatures" if sheet.at or sheet.aboard else "enemies"

    def arrive(self, play: VoidPlay, table: str, sheet: Sheet, count: int) -> None:
        before = play.fight.combatants
        for newcomer in arrivals.enlist(play, *arrivals.TABLES[table], sheet, count):
            where = square_name(play[newcomer].square or play[newcomer].position or (0, 0))
            play.log_arrival(newcomer, f"arrives at {where}")
        # A ship may bring gunners with it.
        play.settle()
        for unit in play.everyone():
            if unit.id not in before:
                CREATURES.join(play, unit.id)

    def revised_sheet(self, unit: Unit, field: str, words: Words) -> Sheet:
        if unit.kind == "gunner":
            raise Refusal(f"{unit.name} uses the numbers of its ship")
        require(field.removeprefix("max_") not in MISPLACED[unit.kind], unit, field)
        return self.with_field(unit.sheet, field, words)

    def break_stations(
        self, play: VoidPlay, ship: str, stations: list[str], ends: Ending | None, dc: int | None
    ) -> None:
        fires_and_breaches.disable(play, ship, stations, ends)

    def boarded(self, play: VoidPlay, boarder: str, origin: Unit) -> None:
        play.end_effects(boarder, DRIFTING)

    def foes(self, play: VoidPlay, outcome: str = "") -> list[Unit]:
        foes = [u for u in play.everyone() if u.side != PARTY and (u.is_ship or u.is_creature)]
        # A wreck can be destroyed or can surrender, but it cannot flee.
        return [u for u in foes if outcome != "fled" or not play.fight.vessel(u).has(WRECKED)]

    def evident_outcome(self, play: VoidPlay) -> str:
        """A wreck counts as beaten."""
        outcome = super().evident_outcome(play)
        standing = [foe for foe in self.foes(play) if not foe.out]
        if outcome == "ended" and standing and all(u.out for u in self.foes(play, "fled")):
            return "destroyed"
        return outcome
