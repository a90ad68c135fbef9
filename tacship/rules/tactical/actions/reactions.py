"""Reactions: finding those that an event triggers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial

from tacship.core.commands.player_questions import seen_as
from tacship.core.names import counted
from tacship.core.state.effects import Edge
from tacship.rules.tactical.actions.attempt import (
    AboutToBeDamaged,
    Attempt,
    FailedSave,
    Hit,
    Missed,
    Provoking,
    SpellCast,
    Targeted,
)
from tacship.rules.tactical.actions.auras import has_auras, update_auras
from tacship.rules.tactical.actions.available import triggered
from tacship.rules.tactical.actions.classes.tinkering import note_slot_cast
from tacship.rules.tactical.actions.offers import is_automatic, is_unaimed, offer
from tacship.rules.tactical.actions.provoking import provoked
from tacship.rules.tactical.actions.targeting import measure
from tacship.rules.tactical.mechanics.events import (
    Boarded,
    Boosted,
    Entered,
    Event,
    Grabbed,
    Journey,
    Leaving,
    TurnReached,
)
from tacship.rules.tactical.mechanics.grid import is_behind_wall
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: Only a sheet's own actions have these triggers, so stations need not be searched for them.
_DECLARED_ONLY = (
    "critically-hit",
    "starts-turn",
    "ends-turn",
    "own-turn-starts",
    "own-turn-ends",
    "ally-hit",
    "destroyed",
    "drops-to-zero",
    "fails-save",
)
_ON_ENTERING = ("enters", "enters-or-starts-turn", "enters-or-ends-turn")
_OWN_TURN = {"start": "own-turn-starts", "end": "own-turn-ends"}
_OTHERS_TURN = {
    "start": ("starts-turn", "enters-or-starts-turn"),
    "end": ("ends-turn", "enters-or-ends-turn"),
}

_AttackEvent = Targeted | Hit | Missed | AboutToBeDamaged


class ReactingPlay(TacticalPlay):
    """A play that answers each announced event by offering the reactions that it triggers."""

    @cached_property
    def _moves(self) -> dict[Journey, "_MoveTriggers"]:
        return {}

    @cached_property
    def _felled_by(self) -> dict[str, tuple[str, ...]]:
        return {}

    def note_felling(self, who: str, types: Iterable[str]) -> None:
        self._felled_by[who] = tuple(types)

    def stays_up(self, who: str) -> bool:
        if not (ready := _reactions_of(self.fight, [self[who]], "drops-to-zero")):
            return False
        # At 0 it could not react.
        self.change(who, hp=1)
        occasion = _does(self, who, "is about to fall")
        if not offer(self, ready, who, occasion, felled_by=self._felled_by[who]):
            self.change(who, hp=0)
            return False
        self.log(f"{self.called(who)} stays up", "warning")
        return True

    def take_out(self, who: str, reason: str = "") -> None:
        was_in = not self[who].out
        super().take_out(who, reason)
        if was_in and self[who].out in ("dead", "destroyed"):
            ready = _reactions_of(self.fight, [self[who]], "destroyed")
            occasion = _does(self, who, f"is {self[who].out}")
            offer(self, ready, who, occasion, felled_by=self._felled_by.get(who, ()))
        if self[who].sheet.auras:
            update_auras(self)

    def announce(self, event: Event) -> None:
        # The commonest come first.
        match event:
            case TurnReached():
                _answer_turn(self, event.who, event.edge)
            case Targeted() | Hit() | Missed() | AboutToBeDamaged():
                _answer_attack(self, event)
            case Provoking():
                self._answer_provocation(event)
            case Boarded(who, ship):
                ready = _own_reactions(self.fight, ship, "boards")
                offer(self, ready, who, _does(self, who, "has boarded"))
            case Grabbed(who, by):
                ready = _own_reactions(self.fight, who, "hit")
                ready = [each for each in ready if "when-grabbed" in each.action.traits]
                offer(self, ready, by, _does(self, who, "is grabbed"))
            case Boosted(ship):
                ready = _own_reactions(self.fight, ship, "boosts")
                offer(self, ready, ship, _does(self, ship, "has boosted"))
            case Leaving(journey, after):
                if journey not in self._moves:
                    self._moves[journey] = _MoveTriggers(self.fight, journey)
                ready = self._moves[journey].step(self.fight, after)
                offer(self, ready, journey.who, _does(self, journey.who, "moves on"))
            case Entered(journey, place):
                if self._moves[journey].has_auras:
                    update_auras(self)
                ready = self._moves[journey].entering
                offer(self, ready, journey.who, _does(self, journey.who, f"reaches {place}"))
            case FailedSave():
                self._answer_failed_save(event)
            case SpellCast(attempt):
                note_slot_cast(self, attempt.actor)

    def _answer_failed_save(self, event: FailedSave) -> None:
        who = event.who
        triggers = ["fails-save", "critically-fails-save"] if event.is_critical else ["fails-save"]
        ready = _reactions_of(self.fight, [self[who]], *triggers)
        occasion = _does(self, who, "critically fails" if event.is_critical else "fails")
        for reaction in offer(self, ready, who, occasion):
            event.steps.extend(steps for _, steps in reaction.save_shifts)

    def _answer_provocation(self, event: Provoking) -> None:
        who, name = event.attempt.actor, event.attempt.action.name
        if event.in_place and any(journey.who == who for journey in self._moves):
            # It tried to leave its square, and has provoked already.
            return
        if found := provoked(self.fight, who):
            ready = [replace(each, cause=event) for each in _offered(self.fight, found)]
            offer(self, ready, who, _does(self, who, f"uses {self.ability(who, name)}"))


def _does(play: TacticalPlay, who: str, deed: str) -> Callable[[], str]:
    """Word an occasion only if there is something to offer, as there seldom is."""
    return lambda: f"{seen_as(play, who)} {deed}"


def _answer_lasting_effects(play: TacticalPlay, who: str) -> None:
    for effect in play[who].effects:
        source = play.fight.combatants.get(effect.source or "")
        for action in source.sheet.actions if source else ():
            if source and action.name == effect.name and effect.value in action.each_round:
                # Imported here, since setting a fight up at launch needs none of it.
                from tacship.rules.tactical.actions.afflictions import save_again

                save_again(play, who, Attempt(source.id, action, targets=[who]))
            elif source and action.name == effect.name and action.at_turn_end:
                from tacship.rules.tactical.actions.turn_end import apply_at_turn_end

                apply_at_turn_end(play, source.id, action, who)


def _answer_turn(play: TacticalPlay, who: str, edge: Edge) -> None:
    """Offer the combatant's own upkeep, then what others do at this edge of its turn."""
    if edge == "start" and has_auras(play.fight):
        # Not every way of coming or going is a move.
        update_auras(play)
    if edge == "end" and play[who].effects:
        _answer_lasting_effects(play, who)
    if (trigger := _OWN_TURN[edge]) in play[who].sheet.triggers:
        ready = _reactions_of(play.fight, [play[who]], trigger)
        offer(play, ready, who, _does(play, who, f"{edge}s its turn"))
    if others := _others_reactions(play.fight, play[who], *_OTHERS_TURN[edge]):
        ready = [each for each in others if _is_near(play.fight, each, play[who])]
        offer(play, ready, who, _does(play, who, f"{edge}s its turn"))


def _answer_attack(play: TacticalPlay, event: _AttackEvent) -> None:
    fight, shot = play.fight, event.shot
    if ready := _triggered_by_attack(fight, event):
        attacker = shot.attempt.source(fight).id
        ready = [each for each in ready if _is_attacker_near(fight, each, fight[attacker])]
        occasion = partial(_attack_occasion, play, event, attacker, shot.target)
        still_triggered = event.still_hits if isinstance(event, Hit) else lambda: True
        offer(play, ready, attacker, occasion, shot, still_triggered)


def _is_attacker_near(fight: TacticalFight, reaction: Attempt, attacker: Unit) -> bool:
    """Test the range of a reaction that is not aimed. One that is has its target's range tested."""
    action = reaction.action
    if action.trigger == "ally-hit" or not isinstance(action.range, int):
        return True
    return not is_unaimed(action) or _is_near(fight, reaction, attacker)


def _triggered_by_attack(fight: TacticalFight, event: _AttackEvent) -> list[Attempt]:
    who = event.shot.target
    match event:
        case Targeted():
            ready = _own_reactions(fight, who, "targeted")
            if event.by_burst:
                return [each for each in ready if "against-areas" in each.action.traits]
            return ready
        case Hit():
            ready = _own_reactions(fight, who, "hit") + _allies_reactions(fight, who)
            if event.is_critical:
                ready += _own_reactions(fight, who, "critically-hit")
            return ready
        case Missed():
            return _own_reactions(fight, event.who, "missed")
        case AboutToBeDamaged():
            return _own_reactions(fight, who, "damaged")


def _attack_occasion(play: TacticalPlay, event: _AttackEvent, attacker: str, target: str) -> str:
    if isinstance(event, AboutToBeDamaged):
        return f"{seen_as(play, target)} is about to take {counted(event.amount, 'point')}"
    if isinstance(event, Targeted) and event.by_burst:
        return f"A burst is coming at {seen_as(play, target)}"
    attempt = event.shot.attempt
    name = play.ability(attempt.actor, attempt.action.name, "attack")
    does = {Targeted: "is coming", Hit: "hits", Missed: "misses"}[type(event)]
    return f"{seen_as(play, attacker)}'s {name} {does}"


class _MoveTriggers:
    """The reactions that one journey could trigger, followed from step to step."""

    def __init__(self, fight: TacticalFight, journey: Journey) -> None:
        triggers = _ON_ENTERING if journey.forced else (*_ON_ENTERING, "leaves", "passes")
        self._reactions = _others_reactions(fight, fight[journey.who], *triggers)
        self.has_auras = has_auras(fight)
        self._provokes = not journey.forced
        #: The reactions that it has provoked already, by their users' ids and their keys.
        self._provoked: set[tuple[str, str]] = set()
        #: Those whose range the mover has come into on the way.
        self._reached: list[Attempt] = []
        #: What the latest step triggers once it is taken.
        self.entering: list[Attempt] = []

    def step(self, fight: TacticalFight, after: Unit) -> list[Attempt]:
        """Return what the mover triggers by leaving its place to stand as `after`."""
        leaving, arriving = [], []
        for each in self._reactions:
            near = _is_near(fight, each, fight[after.id]), _is_near(fight, each, after)
            trigger = each.action.trigger
            passed = trigger == "passes" and each in self._reached
            if near == (True, False) and (trigger == "leaves" or passed):
                leaving.append(each)
            elif near == (False, True):
                arriving.append(each)
        self._reached += arriving
        # A reaction with no range of its own, such as a mine's, judges each step for itself.
        arriving += [each for each in self._reactions if each.action.range == "any"]
        self.entering = [each for each in arriving if each.action.trigger in _ON_ENTERING]
        return leaving + self._newly_provoked(fight, after)

    def _newly_provoked(self, fight: TacticalFight, after: Unit) -> list[Attempt]:
        if not (self._provokes and after.square):
            return []
        found = _offered(fight, provoked(fight, after.id, after.square))
        new = [each for each in found if (each.actor, each.key) not in self._provoked]
        self._provoked.update((each.actor, each.key) for each in new)
        return new


def _reactions_of(fight: TacticalFight, units: Iterable[Unit], *triggers: str) -> list[Attempt]:
    is_declared_only, found = triggers[0] in _DECLARED_ONLY, []
    for unit in units:
        if not (is_declared_only and unit.sheet.triggers.isdisjoint(triggers)):
            found += triggered(fight, unit, triggers)
    return found and _offered(fight, found)


def _everyones_reactions(fight: TacticalFight, *triggers: str) -> list[Attempt]:
    return _reactions_of(fight, [u for u in fight.combatants.values() if not u.out], *triggers)


def _offered(fight: TacticalFight, reactions: Iterable[Attempt]) -> list[Attempt]:
    """A table that does not track reactions gets only those that happen by themselves."""
    return [each for each in reactions if fight.table.reactions or is_automatic(fight, each)]


def _own_reactions(fight: TacticalFight, who: str, trigger: str) -> list[Attempt]:
    """The reactions of a combatant and, for a ship, of those who helm it."""
    return _reactions_of(fight, [fight[who], *helmers(fight, fight[who]).values()], trigger)


def _allies_reactions(fight: TacticalFight, who: str) -> list[Attempt]:
    """The reactions of allies near enough to answer a hit on this combatant."""
    ally = fight[who]
    return [
        attempt
        for attempt in _everyones_reactions(fight, "ally-hit")
        if attempt.actor != who and fight[attempt.actor].side == ally.side
        if attempt.is_starship_scale(fight) == ally.in_space and _is_near(fight, attempt, ally)
    ]


def _others_reactions(fight: TacticalFight, mover: Unit, *triggers: str) -> list[Attempt]:
    """Return the reactions of others that this combatant's position could trigger."""
    if not (mover.is_ship or mover.is_creature):
        return []
    found = _everyones_reactions(fight, *triggers)
    return found and [
        attempt
        for attempt in found
        if attempt.actor != mover.id
        if attempt.is_starship_scale(fight) == mover.in_space
        if _is_set_off_by(attempt, is_ally=fight[attempt.actor].side == mover.side)
    ]


def _is_set_off_by(attempt: Attempt, *, is_ally: bool) -> bool:
    action = attempt.action
    is_for_allies = action.aim == "ally" and not action.area
    return action.aim == "any" or is_ally == is_for_allies


def _is_near(fight: TacticalFight, attempt: Attempt, mover: Unit) -> bool:
    """Say whether the mover is within a trigger's range, 0 by default, and line of effect."""
    away, most = measure(fight, attempt, mover), attempt.action.range
    if away is None:
        return False
    if isinstance(most, str):
        return True
    return away <= (most or 0) and not is_behind_wall(fight, fight[attempt.actor], mover)
