"""A command being carried out under the void rules."""

from collections import deque
from collections.abc import Callable

from tacship.core.commands.answers import Answers
from tacship.core.commands.stat_blocks import newcomers
from tacship.core.commands.words import Word
from tacship.core.library import Library
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Edge, Effect
from tacship.core.state.fight import PARTY
from tacship.core.views.models import Tone
from tacship.kits.decks.plan import read_square
from tacship.kits.decks.sight import DeckPlay, in_view
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square
from tacship.rules.void.mechanics import conditions as rules
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Sheet


class VoidPlay(DeckPlay[VoidFight, Unit]):
    def __init__(self, fight: VoidFight, answers: Answers, library: Library) -> None:
        super().__init__(fight, answers, library)
        #: The critical effects that the line names, each with its own answers, until one is due.
        self.wanted: deque[list[Word]] = deque()

    def known_to_party(self, who: str) -> bool:
        return rules.known_to_party(self.fight, self[who])

    def log_aboard(self, ship: str, square: Square | None, text: str, tone: Tone) -> None:
        """Something that happens inside a ship, where the players may not be able to see."""
        unseen = "" if in_view(self.fight, self[ship], square) else GM_ONLY
        self.log(f"{unseen}{self.called(ship)}: {text}", tone)

    def light(self, ship: str, *squares: Square) -> None:
        """Squares are lit on whichever deck is showing, so those of any other are left dark."""
        if ship == deck_in_view(self.fight, self.fight.active).id:
            self.lit.extend(map(LitSquare, squares))

    def count_down(self, clock: str | None, edge: Edge) -> None:
        for holder, effect in self.tick(clock, edge):
            if not self[holder].out:
                self.announce_end(holder, effect)

    def announce_end(self, holder: str, effect: Effect) -> None:
        square = read_square(effect.part or "")
        if effect.name == rules.FIRE and effect.part:
            self.log_aboard(holder, square, f"the fire at {effect.part} is out", "good")
        elif effect.name == rules.VENTING:
            news = f"the room breached at {effect.part} is out of air"
            self.log_aboard(holder, square, news, "danger")
        elif effect.name == rules.DISABLED:
            if not self[holder].has(rules.DISABLED, effect.part):
                self.log(f"{self.called(holder)}: {effect.part} is back", "good")
        elif effect.name not in (rules.COURSE, rules.BOOSTED):
            news = self.effect_news(holder, effect, lambda each: f"is no longer {each.name}")
            self.log(f"{self.called(holder)} {news}", "dim")

    def effect_news(self, holder: str, effect: Effect, worded: Callable[[Effect], str]) -> str:
        """What an unseen crew does for its own side, the players do not hear of at all."""
        unseen = effect.secret_of and self[holder].side != PARTY
        return (GM_ONLY if unseen else "") + effect.for_log(worded)

    def take_out(self, who: str, reason: str = "") -> None:
        """An enemy ship takes its own crew with it."""
        super().take_out(who, reason or "destroyed" * (self[who].kind == "object"))
        unit = self[who]
        for hand in self.fight.aboard(unit):
            if hand.is_creature and hand.side == unit.side != PARTY:
                self.change(hand.id, out="dead" if unit.out == "destroyed" else unit.out)

    def bring_back(self, who: str) -> None:
        """A crew that only fled or surrendered with its ship comes back with it."""
        ship = self[who]
        super().bring_back(who)
        for hand in self.everyone():
            if hand.aboard == who and hand.side == ship.side != PARTY and hand.out == ship.out:
                self.change(hand.id, out=None)

    def settle(self) -> None:
        super().settle()
        for unit in self.everyone():
            if unit.is_ship:
                self._muster(unit)
            if not unit.effects:
                continue
            if unit.sp and rules.has_lost(unit, "shields"):
                self.change(unit.id, sp=0)
            if unit.is_creature and unit.has("unconscious") and not unit.has("prone"):
                self.attach(unit.id, Effect(name="prone"))
                self.log(f"{self.called(unit.id)} falls prone", "warning")
            if unit.has(rules.DRIFTING) and rules.is_held(unit):
                self.detach(unit.id, lambda effect: effect.name == rules.DRIFTING)
                self.log(f"{self.called(unit.id)} stops drifting", "dim")
            elif unit.has(rules.DRIFTING) and "weightless" not in rules.conditions(
                self.fight, unit
            ):
                self.detach(unit.id, lambda effect: effect.name == rules.DRIFTING)
                self.log(f"{self.called(unit.id)} comes down on the deck", "dim")

    def _muster(self, ship: Unit) -> None:
        """Work out who takes turns for a ship: its crew, its gunners or the ship as a whole."""
        aboard = self.fight.aboard(ship)
        if (
            aboard
            and not ship.crewed
            and any(u.is_creature and u.side == ship.side for u in aboard)
        ):
            self.change(ship.id, crewed=True)
            ship = self[ship.id]
        if ship.sheet.crew == "weapon":
            aboard += self._post_gunners(ship)
        for unit in (ship, *aboard):
            if _is_idle(ship, unit) != unit.idle:
                self.change(unit.id, idle=not unit.idle)

    def _post_gunners(self, ship: Unit) -> list[Unit]:
        gunners = (unit for unit in self.everyone() if unit.kind == "gunner")
        manned = {unit.square for unit in gunners if unit.aboard == ship.id}
        posted = []
        for station in ship.stations:
            if station.armament and station.square not in manned:
                sheet = Sheet(name=f"{station.armament.name:.60} Gunner", init=ship.sheet.init)
                (common,) = newcomers(self, sheet, ship.side, 1)
                posted.append(Unit(**common, kind="gunner", aboard=ship.id, square=station.square))
                self.put(posted[-1])
        return posted


def _is_idle(ship: Unit, unit: Unit) -> bool:
    """Say whether a ship, or someone aboard it, goes without a turn of their own."""
    crewing = ship.crewing
    if unit.is_creature:
        return unit.side == ship.side and crewing != "each"
    # With no weapon to roll for, the crew rolls as a whole.
    by_weapon = crewing == "weapon" and any(s.armament for s in ship.stations)
    wrecked = bool(ship.effects) and ship.has(rules.WRECKED)
    if unit.is_ship:
        dark = wrecked and not any(station.emergency for station in ship.stations)
        return crewing == "each" or by_weapon or dark
    manned = any(s.square == unit.square and (s.emergency or not wrecked) for s in ship.stations)
    return not (by_weapon and manned) or bool(ship.out)


def deck_in_view(fight: VoidFight, shown: Unit | None) -> Unit:
    """Another ship's deck comes up only while someone is on it, so that ours stays in view."""
    ship = fight.vessel(shown) if shown else None
    if ship and any(unit.is_creature for unit in fight.aboard(ship)):
        return ship
    return fight[fight.us]
