"""How the tactical rules carry out the standard GM commands."""

from typing import ClassVar

from tacship.core.commands.words import Words
from tacship.core.dice.damage_notation import Amounts
from tacship.core.errors import Refusal
from tacship.core.gm_commands.roster import close_fight
from tacship.core.names import counted, slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.goals import VICTORY
from tacship.core.views.wording import OUTCOMES
from tacship.kits.decks.commands import DeckCommands
from tacship.kits.sf2e import damage as harming
from tacship.kits.sf2e.breath import VACUUM, use_breath
from tacship.kits.sf2e.gm_commands import Sf2eCommands
from tacship.rules.tactical.actions.attempt import AboutToBeDamaged, Attempt, Shot
from tacship.rules.tactical.actions.perform import perform
from tacship.rules.tactical.actions.spells import SHIELD
from tacship.rules.tactical.actions.user_conditions import end_fascination
from tacship.rules.tactical.commands.set_fields import (
    DEFENCES,
    DYING_FIELDS,
    FIELDS,
    LIVE_FIELDS,
)
from tacship.rules.tactical.content import BASIC_ACTIONS, CONDITIONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics import arrivals, turns
from tacship.rules.tactical.mechanics.environment import (
    ANCHORED,
    BREACH,
    UNTETHERED,
    ZERO_GRAVITY,
    breaches,
    is_airless,
    leave_ship,
)
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import zones_to
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.xp import foes, lacking_levels, xp_for
from tacship.rules.tactical.setup.begin import STAT_BLOCKS
from tacship.rules.tactical.setup.validation import DEFENCE_TYPES, STATISTICS
from tacship.rules.tactical.state.fight import MALFUNCTIONING, Unit
from tacship.rules.tactical.state.sheet import Sheet


class TacticalCommands(
    Sf2eCommands[TacticalPlay, Unit, Sheet], DeckCommands[TacticalPlay, Unit, Sheet]
):
    stat_blocks = STAT_BLOCKS
    fields = FIELDS
    setters = LIVE_FIELDS
    conditions = CONDITIONS
    statistics = STATISTICS
    dying_fields = DYING_FIELDS
    break_options = ("dc", "rounds")
    summaries: ClassVar = {
        "next": "Begin the fight, or end this turn.",
        "heal": "Restore Hull or Hit Points.",
        "break": "Make a station, or all, malfunction.",
        "add": "Bring in a reserve, a library entry, a typical ship (add ship level 5) "
        "or someone new.",
    }

    next_turn = staticmethod(turns.ROUNDS.next_turn)
    skip_turn = staticmethod(turns.ROUNDS.skip_turn)
    arrive = staticmethod(arrivals.add)
    before_damage = staticmethod(end_fascination)

    def can_be_hurt(self, unit: Unit) -> bool:
        return unit.kind not in ("feature", "mine")

    def harm(self, play: TacticalPlay, event: harming.DamageEvent, amounts: Amounts) -> None:
        if play[event.victim].has(SHIELD):
            event.cancelled = _blocked(play, event.victim, amounts)
        super().harm(play, event, amounts)
        if event.critical:
            use_breath(play, event.victim, 1)

    def start_condition(self, words: Words, effect: Effect) -> Effect:
        if effect.name == MALFUNCTIONING:
            raise Refusal("A malfunction is on a station: use break")
        return super().start_condition(words, effect)

    def parts_for(self, unit: Unit, condition: str) -> list[str]:
        items = [action.key for action in (*unit.sheet.strikes, *unit.sheet.actions)]
        if condition == "glitching":
            return [*(station.id for station in unit.stations), *items]
        return items if condition == "broken" else []

    def give_condition(self, play: TacticalPlay, target: str, effect: Effect) -> None:
        name = effect.name
        if name in ("zero-gravity", "no-air") and not play[target].is_ship:
            raise Refusal("That is for a ship. A creature can be untethered, or in vacuum")
        if name == "broken" and not effect.part:
            _break_whole(play, target, effect)
        else:
            super().give_condition(play, target, effect)

    def end_condition(self, play: TacticalPlay, unit: Unit, name: str) -> None:
        if name == BREACH and breaches(unit):
            raise Refusal("A breach is closed with seal")
        if name == VACUUM and is_airless(play.fight, unit):
            raise Refusal(f"There is no air where {unit.name} is. You can cond {unit.id} sealed")
        if name == UNTETHERED and play.fight.vessel(unit).has(ZERO_GRAVITY):
            # It would only be untethered again at once.
            play.detach(unit.id, lambda e: e.name == name and e.source != unit.aboard)
            play.give(unit.id, Effect(name=ANCHORED))
        else:
            super().end_condition(play, unit, name)

    def heading(self, sheet: Sheet) -> str:
        name = f"{sheet.name} ({sheet.adjustment})" if sheet.adjustment else sheet.name
        return name if sheet.level is None else f"{name}, level {sheet.adjusted_level}"

    def read_stat_block(
        self, play: TacticalPlay, words: Words, table: str | None, sheet: Sheet
    ) -> tuple[str, Sheet]:
        is_stock = table is None and slug(sheet.name) == FIELDS.stock_name
        if is_stock and words.peek(1) and words.keyword("level"):
            table, sheet = "enemies", arrivals.typical_ship(words.number("the level"))
        return super().read_stat_block(play, words, table, sheet)

    def usual_table(self, sheet: Sheet) -> str:
        if sheet.at or sheet.aboard:
            return "crew" if sheet.side == "party" else "creatures"
        return "ships" if sheet.frame else "enemies"

    def revised_sheet(self, unit: Unit, field: str, words: Words) -> Sheet:
        sheet = self.with_field(unit.sheet, field, words)
        return sheet.but(level=1) if sheet.frame and sheet.level is None else sheet

    def with_field(self, sheet: Sheet, field: str, words: Words) -> Sheet:
        if field not in DEFENCES:
            return FIELDS.with_value(sheet, "character_class" if field == "class" else field, words)
        kind = words.one_of("damage type", DEFENCE_TYPES)
        if (word := words.peek()) and word.is_signed:
            raise Refusal(f"Give the whole {field}, with no sign")
        table = DEFENCES[field]
        return sheet.revised(**{table: {**getattr(sheet, table), kind: words.number(field, 0)}})

    def break_stations(
        self,
        play: TacticalPlay,
        ship: str,
        stations: list[str],
        ends: Ending | None,
        dc: int | None,
    ) -> None:
        play.break_stations(ship, stations, dc, ends, regardless=True)

    def fix_stations(self, play: TacticalPlay, ship: str, stations: list[str]) -> None:
        if play[ship].out == "destroyed":
            play.forbid(f"{play[ship].name} is destroyed, and past repair here")
        if set(stations).isdisjoint(broken(play[ship])):
            play.log(f"{play.called(ship)}: nothing there needs fixing", "dim")
        play.fix_stations(ship, stations)

    def work_door(self, play: TacticalPlay, who: str) -> bool:
        """It is an Interact, which can be barred, lost or disrupted as any other can."""
        interact = Attempt(who, BASIC_ACTIONS["interact"].but(effect=(), summary=""))
        perform(play, interact)
        return interact.went_ahead

    def boarded(self, play: TacticalPlay, boarder: str, origin: Unit) -> None:
        ship = play.fight.vessel(play[boarder])
        if zones := abs(zones_to(play.fight, origin, ship)):
            play.log(f"{GM_ONLY}{ship.name} is {counted(zones, 'zone')} away", "warning")
        play.change(boarder, arrival=0)
        leave_ship(play, boarder, origin.id)
        arrivals.announce_boarder(play, boarder, ship.id)

    def foes(self, play: TacticalPlay, outcome: str = "") -> list[Unit]:
        return [unit for unit in foes(play.fight) if unit.kind != "hazard"]

    def finish(self, play: TacticalPlay, outcome: str) -> None:
        by_goal = outcome == VICTORY and play.fight.has_met(VICTORY)
        met = [unit for unit in foes(play.fight) if _is_overcome(unit, outcome, by_goal)]
        xp = xp_for(play.fight, met)
        close_fight(play, outcome, xp)
        if xp is None:
            what = "XP for the foes" if play.fight.xp else "XP"
            play.log(f"{GM_ONLY}{what} is {lacking_levels(play.fight)}", "warning")
        else:
            shares = ", ".join(f"{unit.name} {xp_for(play.fight, [unit])}" for unit in met)
            play.log(f"{GM_ONLY}Overcome: {shares or 'nothing'}", "dim")
            play.log(f"Each of the crew earns {play.fight.xp} XP", "good")


def _blocked(play: TacticalPlay, who: str, amounts: Amounts) -> int:
    """Offer the Shield spell's block against typed damage, and return how much it stops."""
    shot = Shot(Attempt(who, Action(name="damage")), who)
    if total := sum(amount for amount, _ in amounts):
        play.announce(AboutToBeDamaged(shot, total))
    return shot.cancelled


def _break_whole(play: TacticalPlay, target: str, effect: Effect) -> None:
    """Give broken to a whole combatant: a creature's armor, or an object."""
    unit = play[target]
    if unit.is_ship:
        raise Refusal("On a ship it is a station that breaks: use break")
    if not unit.is_creature:
        play.take_out(target, "broken")
    elif effect.value not in (1, 2, 3):
        raise Refusal("Write broken 1, 2 or 3 for light, medium or heavy armor, or broken on NAME")
    else:
        play.detach(target, lambda other: other.name == "broken" and not other.part)
        play.give(target, effect)


def _is_overcome(foe: Unit, outcome: str, by_goal: bool) -> bool:
    """Say whether a foe gives XP: it is out, a hazard survived, or the GM named the outcome."""
    if foe.out or foe.hidden:
        return bool(foe.out)
    if foe.kind == "hazard":
        return outcome != "defeated"
    # A goal has XP of its own.
    return not by_goal and outcome not in (*OUTCOMES, "ended")
