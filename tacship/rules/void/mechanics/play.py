"""VoidPlay: one command being carried out, and the bookkeeping after each one."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from tacship.core.commands.answers import Answers
from tacship.core.commands.stat_blocks import newcomers
from tacship.core.commands.words import Word
from tacship.core.dice.expressions import read_dice
from tacship.core.library import Library
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Edge, Effect
from tacship.core.state.fight import PARTY
from tacship.core.views.models import Tone
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.plan import read_square
from tacship.kits.decks.sight import DeckPlay, in_view
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square
from tacship.rules.void.mechanics.conditions import (
    breaks_concentration,
    exhaustion_levels,
    is_held,
    is_weightless,
    known_to_party,
)
from tacship.rules.void.state.effects import (
    BOOSTED,
    CONCENTRATION,
    COURSE,
    DISABLED,
    DISENGAGED,
    EXHAUSTION,
    FIRE,
    VENTING,
    WRECKED,
)
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Sheet

if TYPE_CHECKING:
    from tacship.core.state.when import WhenTest

#: The effects that `_settle_effects` looks for.
_UNSETTLING = (EXHAUSTION, CONCENTRATION, "unconscious", DRIFTING)


class VoidPlay(DeckPlay[VoidFight, Unit]):
    def __init__(self, fight: VoidFight, answers: Answers, library: Library) -> None:
        super().__init__(fight, answers, library)
        #: The critical effects that the line names, each with its own answers, until one is due.
        self.named_effects: deque[list[Word]] = deque()

    def known_to_party(self, who: str) -> bool:
        return known_to_party(self.fight, self[who])

    @classmethod
    def when_tests(cls) -> "tuple[WhenTest, ...]":
        from tacship.rules.void.mechanics.when import VOID_TESTS  # Many fights need none.

        return (*super().when_tests(), *VOID_TESTS)

    def rolled(self, label: str, dice: str, side: str, by: str | None = None) -> int:
        """Ask for, or roll, dice that take no bonus. The party's are its ship's, or else `by`'s."""
        return self.amount(label, read_dice(dice), side=side, exact=True, by=by or self.fight.us)[0]

    def forget_turn(self) -> None:
        """Clear what can happen only once in a turn."""
        if self.fight.stricken or self.fight.scorched:
            self.update(stricken=(), scorched=())

    def end_effects(self, who: str, *names: str) -> list[Effect]:
        if self[who].effect_names.isdisjoint(names):
            return []
        return self.detach(who, lambda effect: effect.name in names)

    def log_aboard(self, ship: str, square: Square | None, text: str, tone: Tone) -> None:
        """Log what happens inside a ship, for the GM only if the party cannot see the square."""
        if not self.answers.keeps_log:
            return
        unseen = "" if in_view(self.fight, self[ship], square) else GM_ONLY
        self.log(f"{unseen}{self.called(ship)}: {text}", tone)

    def highlight(self, ship: str, *squares: Square) -> None:
        """Highlight squares of a ship's deck, if that is the deck on screen."""
        if self.answers.keeps_log and ship == deck_in_view(self.fight, self.fight.active).id:
            self.lit.extend(map(LitSquare, squares))

    def count_down(self, clock: str | None, edge: Edge) -> None:
        for holder, effect in self.tick(clock, edge):
            # These may be taken round after round, so that running out is not news.
            if not self[holder].out and effect.name not in ("evading", DISENGAGED):
                self.announce_end(holder, effect)

    def announce_end(self, holder: str, effect: Effect) -> None:
        if not self.answers.keeps_log:
            return
        square = read_square(effect.part or "")
        if effect.name == FIRE and effect.part:
            self.log_aboard(holder, square, f"the fire at {effect.part} is out", "good")
        elif effect.name == VENTING:
            news = f"the room breached at {effect.part} is out of air"
            self.log_aboard(holder, square, news, "danger")
        elif effect.name == DISABLED:
            if not self[holder].has(DISABLED, effect.part):
                self.log(f"{self.called(holder)}: {effect.part} is back", "good")
        elif effect.name == CONCENTRATION:
            news = f"stops concentrating{self.on_spell(holder, effect)}"
            self.log(f"{self.called(holder)} {news}", "warning")
        elif effect.name == EXHAUSTION:
            level = self[holder].value(EXHAUSTION)
            news = f"is back to exhaustion {level}" if level else "is no longer exhausted"
            self.log(f"{self.called(holder)} {news}", "dim")
        elif effect.name not in (COURSE, BOOSTED):
            news = self.effect_news(holder, effect, lambda each: f"is no longer {each.name}")
            self.log(f"{self.called(holder)} {news}", "dim")

    def on_spell(self, holder: str, concentration: Effect) -> str:
        """Such as " on Bless", for the log. The players are not told what a foe keeps up."""
        spell = concentration.sustained
        return self.if_ours(holder, f" on {spell}") if spell else ""

    def end_concentration(self, who: str) -> None:
        for effect in self.end_effects(who, CONCENTRATION):
            self.announce_end(who, effect)

    def effect_news(self, holder: str, effect: Effect, worded: Callable[[Effect], str]) -> str:
        """Word an effect for the log, for the GM only if an unseen foe gave it to a foe."""
        unseen = effect.secret_of and self[holder].side != PARTY
        return (GM_ONLY if unseen else "") + effect.for_log(worded)

    def take_out(self, who: str, reason: str = "") -> None:
        """An enemy ship takes its own crew with it."""
        super().take_out(who, reason or ("destroyed" if self[who].kind == "object" else ""))
        unit = self[who]
        for member in self.fight.aboard(unit):
            if member.is_creature and member.side == unit.side != PARTY:
                self.change(member.id, out="dead" if unit.out == "destroyed" else unit.out)

    def bring_back(self, who: str) -> None:
        """A crew that only fled or surrendered with its ship comes back with it."""
        ship = self[who]
        super().bring_back(who)
        for member in self.everyone():
            if (
                member.aboard == who
                and member.side == ship.side != PARTY
                and member.out == ship.out
            ):
                self.change(member.id, out=None)

    def remove(self, who: str) -> None:
        """A ship keeps its place among the ships, so that the keys to close on the rest stay."""
        if self[who].is_ship:
            self.update(earlier_ships=self.fight.every_ship())
        super().remove(who)

    def settle(self) -> None:
        super().settle()
        for unit in self.everyone():
            if unit.is_ship:
                self._assign_turns(unit)
            if unit.sp and unit.has_lost("shields"):
                self.change(unit.id, sp=0)
            if unit.max_hp_lost or not unit.effect_names.isdisjoint(_UNSETTLING):
                self._settle_effects(unit)

    def _settle_effects(self, unit: Unit) -> None:
        if unit.max_hp_lost or unit.has(EXHAUSTION):
            self._settle_exhaustion(unit)
        if unit.has(CONCENTRATION) and breaks_concentration(self.fight, self[unit.id]):
            self.end_concentration(unit.id)
        if unit.is_creature and unit.has("unconscious") and not unit.has("prone"):
            self.attach(unit.id, Effect(name="prone"))
            self.log(f"{self.called(unit.id)} falls prone", "warning")
        if unit.has(DRIFTING) and (is_held(unit) or not is_weightless(self.fight, unit)):
            self.end_effects(unit.id, DRIFTING)
            news = "stops drifting" if is_held(unit) else "comes down on the deck"
            self.log(f"{self.called(unit.id)} {news}", "dim")

    def _settle_exhaustion(self, unit: Unit) -> None:
        """Make its maximum HP agree with its level, or kill it. HP that it loses stay lost."""
        levels, full = exhaustion_levels(unit), unit.sheet.hp or 0
        lost = full - full // 2 if any(level.halves_max_hp for level in levels) else 0
        if lost != unit.max_hp_lost:
            self.change(unit.id, max_hp_lost=lost)
            most = self[unit.id].max_hp
            if unit.hp and most:
                self.change(unit.id, hp=min(unit.hp, most))
            prefix = "" if unit.side == PARTY else GM_ONLY
            self.log(f"{prefix}{self.called(unit.id)}: HP {self[unit.id].hp} of {most}")
        if any(level.kills for level in levels) and not unit.out:
            self.take_out(unit.id)

    def _assign_turns(self, ship: Unit) -> None:
        """Work out who takes turns for a ship: its crew, its gunners or the ship as a whole."""
        aboard = self.fight.aboard(ship)
        if not ship.crewed and ship.side in [unit.side for unit in aboard if unit.is_creature]:
            self.change(ship.id, crewed=True)
            ship = self[ship.id]
        if ship.sheet.crew == "weapon":
            aboard += self._post_gunners(ship)
        crewing = ship.crewing
        by_weapon = crewing == "weapon" and bool(ship.bays)
        wrecked = ship.has(WRECKED)
        # With no weapon to roll for, the crew rolls as a whole.
        dark = wrecked and not any(station.emergency for station in ship.stations)
        if ship.idle != (crewing == "each" or by_weapon or dark):
            self.change(ship.id, idle=not ship.idle)
        for unit in aboard:
            if unit.is_creature:
                idle = crewing != "each" and unit.side == ship.side
            else:
                idle = not by_weapon or bool(ship.out) or not _has_power(ship, unit, wrecked)
            if idle != unit.idle:
                self.change(unit.id, idle=idle)

    def _post_gunners(self, ship: Unit) -> list[Unit]:
        manned = {u.square for u in self.everyone() if u.kind == "gunner" and u.aboard == ship.id}
        posted = []
        for station in ship.stations:
            if station.armament and station.square not in manned:
                sheet = Sheet(name=f"{station.armament.name:.60} Gunner", init=ship.sheet.init)
                (common,) = newcomers(self, sheet, ship.side, 1)
                posted.append(Unit(**common, kind="gunner", aboard=ship.id, square=station.square))
                self.put(posted[-1])
        return posted


def _has_power(ship: Unit, gunner: Unit, wrecked: bool) -> bool:
    station = ship.station_at(gunner.square)
    return station is not None and (station.emergency or not wrecked)


def deck_in_view(fight: VoidFight, shown: Unit | None) -> Unit:
    """The ship whose deck is drawn: `shown`'s if any creature is aboard it, or else ours."""
    return fight.vessel(shown) if shown and fight.creatures_aboard(shown) else fight[fight.us]
