"""What each consequence is worth to a side, in points of damage dealt to a healthy foe.

Of a foe's health it uses only the word that anyone can see.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from tacship.core.commands.prospects import (
    DAMAGE,
    DELAY,
    ESCAPE,
    EXPOSURE,
    FALL,
    HEALING,
    OFFENCE,
    PROGRESS,
    PROTECTION,
    TICK,
    Consequence,
    Situation,
    Term,
)
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.views.wording import health_word

#: A victory is worth this many rounds of a side's damage.
_VICTORY_ROUNDS = 5
#: Of two foes, the one that is nearer to beaten is the better target by this much.
_FINISHING = {"unharmed": 1.0, "scratched": 1.2, "damaged": 1.45, "crippled": 1.8}
#: So is one that looks frail.
_FRAIL = 2
#: While a foe is crippled, a side presses its attack by this much.
_PRESSING = 1.2
#: How much each temperament cares for its own safety. Any other counts it as 1.
_CARE = {"cautious": 1.25, "reckless": 0.6}
_FRIENDLY_FIRE = 1.5
#: The share of a round's damage that it is worth to stop someone moving for a round.
_PINNING = 0.3
_UNLIMITED = 10**6


class Price(NamedTuple):
    each: float
    #: How many points can do any good, for healing, shields and a foe that is nearly beaten.
    room: int = _UNLIMITED


def terms_of(situation: Situation) -> Mapping[Term, float]:
    """Map each kind of consequence, and whom it is for, to the most that a turn could give."""
    if situation.terms is None:
        terms = situation.terms = {}
        turn = max(situation.actions, 1)
        # Many places share a prospect.
        prospects = {id(each): each for place in situation.places for each in place.prospects}
        given = [(place.outlook, 1) for place in situation.places]
        for prospect in prospects.values():
            given += [(each, turn + 1) for each in prospect.consequences]
        for consequences, times in given:
            for kind, who, amount, _ in consequences:
                terms[kind, who] = max(terms.get((kind, who), 0), amount * times)
    return situation.terms


def worth(
    consequences: Iterable[Consequence], prices: Mapping[Term, Price], repeats: int = 0
) -> float:
    """`repeats` is how often the same has been done this turn, which leaves less to restore."""
    total = 0.0
    for kind, who, amount, _ in consequences:
        each, room = prices[kind, who]
        if room != _UNLIMITED:
            amount = min(amount, max(room - repeats * amount, 0))
        total += each * amount
    return total


def _roughly(number: int) -> int:
    """Round down to three binary digits, so that like situations get the same prices."""
    dropped = max(number.bit_length() - 3, 0)
    return number >> dropped << dropped


def _need(friend: Combatant) -> float:
    """How much a point of a friend's health matters."""
    most = friend.max_hp
    if friend.hp is None or not most or 2 * friend.hp > most:
        return 0.75
    if not friend.hp:
        return 3
    return 1.1 if 4 * friend.hp > most else 1.3


class Prices:
    def __init__(
        self,
        fight: Fight,
        situation: Situation,
        protection_room: Callable[[Combatant], int],
        *,
        runs: bool = False,
    ) -> None:
        self._fight, self._situation, self._protection_room = fight, situation, protection_room
        self._side, self._runs = fight.combatants[situation.who].side, runs
        self._finishing: dict[str, tuple[bool, float]] = {}
        self._care = _CARE.get(fight.combatants[situation.body].sheet.temperament or "", 1)

    def of(self, terms: Mapping[Term, float]) -> dict[Term, Price]:
        prices = {}
        for term, most in terms.items():
            price = self._price(*term)
            # More room than it could fill is all the same, and then so is its plan.
            prices[term] = Price(price.each) if most <= price.room < _UNLIMITED else price
        return prices

    @property
    def _victory(self) -> float:
        strengths, units = self._situation.strengths, self._fight.combatants
        # A ship's strength is its crew's, so the two are not added up.
        deals = {True: 0.0, False: 0.0}
        for who, strength in strengths.items():
            if units[who].side == self._side:
                deals[units[who].is_ship] += strength.deals
        return _VICTORY_ROUNDS * max(deals.values())

    def _price(self, kind: str, who: str) -> Price:
        if kind == TICK:
            return Price(self._tick(who))
        if kind == PROGRESS:
            return Price(0 if self._runs else self._victory)
        if kind == ESCAPE:
            return Price(self._victory if self._runs else 0)
        unit = self._fight.combatants[who]
        if unit.side == self._side:
            return self._for_friend(kind, unit)
        if kind == DAMAGE:
            return Price(self._for_foe(kind, unit), self._most_left(unit))
        return Price(self._for_foe(kind, unit))

    def _most_left(self, foe: Combatant) -> int:
        """Guess from its looks how much damage would finish it."""
        usual = self._situation.usual_hp
        if not usual or foe.hp == 0:
            return _UNLIMITED
        if foe.id in self._situation.frail:
            return usual // 5
        # It has a quarter at most, but it may have had twice the usual.
        return usual // 2 if health_word(foe) == "crippled" else _UNLIMITED

    def _for_friend(self, kind: str, friend: Combatant) -> Price:
        if kind == PROTECTION:
            room = self._protection_room(friend)
            if friend.id == self._situation.body:
                room = max(room - self._situation.spare_protection, 0)
            return Price(self._care, _roughly(room))
        if kind == HEALING:
            lost = friend.taken if friend.hp is None else (friend.max_hp or 0) - friend.hp
            return Price(self._care * _need(friend) * self._stake(friend), _roughly(max(lost, 0)))
        if kind == DAMAGE:
            return Price(-_FRIENDLY_FIRE * self._care * max(_need(friend), 1))
        deals, takes = self._situation.strengths[friend.id]
        if kind == OFFENCE:
            return Price(deals)
        if kind == EXPOSURE:
            return Price(-self._care * takes)
        if kind == DELAY:
            return Price(-self._delay(friend.id, deals))
        # A ship that is the last of its side would lose the fight by it.
        units = self._fight.combatants
        company = sum(units[who].side == self._side for who in self._situation.strengths) - 1
        rounds = 0.12 if friend.is_creature else 0.4 if company else _VICTORY_ROUNDS
        return Price(-deals * rounds / _need(friend) ** 2)

    def _for_foe(self, kind: str, foe: Combatant) -> float:
        if kind in (DAMAGE, HEALING, PROTECTION):
            value = self._priority(foe) if foe.hp != 0 else 0.8
            value *= self._stake(foe)
            return value if kind == DAMAGE else -value
        deals, takes = self._situation.strengths[foe.id]
        if kind == OFFENCE:
            return -deals
        if kind == EXPOSURE:
            return takes
        return deals * _VICTORY_ROUNDS if kind == FALL else self._delay(foe.id, deals)

    def _priority(self, foe: Combatant) -> float:
        """About 1 for the best target of its kind, and less for the others."""
        if not self._finishing:
            units = (self._fight.combatants[who] for who in self._situation.strengths)
            foes = (unit for unit in units if unit.side != self._side and unit.hp != 0)
            self._finishing = {u.id: (u.is_ship, _FINISHING[health_word(u)]) for u in foes}
        is_ship, own = self._finishing.get(foe.id, (foe.is_ship, 1.0))
        alike = {who: each for who, (kind, each) in self._finishing.items() if kind == is_ship}
        best = max((each * self._frailty(who) for who, each in alike.items()), default=1)
        pressing = _PRESSING if _FINISHING["crippled"] in alike.values() else 1
        return min(own * self._frailty(foe.id) / best, 1) * pressing

    def _frailty(self, who: str) -> int:
        return _FRAIL if who in self._situation.frail else 1

    def _stake(self, unit: Combatant) -> float:
        """Harm matters more to a foe that a goal names, and to a friend whose fall is a defeat."""
        most = 0.0
        for aim in self._situation.aims:
            if aim.names(unit.id) and (unit.side != self._side or not aim.is_journey):
                most = max(most, abs(aim.weight))
        return 1 + most

    def _delay(self, who: str, deals: float) -> float:
        """A round of movement matters far more to one whom a goal has going somewhere."""
        for aim in self._situation.aims:
            if aim.is_journey and who in aim.who:
                return abs(aim.weight) * self._victory / 3
        return _PINNING * deals

    def _tick(self, key: str) -> float:
        clock = self._fight.clocks.get(key)
        ours = 1 if self._side == PARTY else -1
        if clock is None or (clock.hidden and self._side == PARTY):
            return 0
        rising = 0.0
        for aim in self._situation.aims:
            if aim.clock == key:
                rising += -aim.weight if aim.usage.endswith("empty") else aim.weight
        if not rising:
            # One that moves by itself is a countdown. Any other is there for the party to fill.
            rising = -ours * clock.each_round / abs(clock.each_round) if clock.each_round else ours
            rising *= 0.6
        if clock.is_full if rising > 0 else not clock.value and not clock.each_round:
            return 0
        # A countdown has to be held back again and again, so a step of it is worth less.
        return rising * self._victory / max(clock.size, 4) / (2 if clock.each_round else 1)
