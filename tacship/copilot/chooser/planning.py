"""Finding the order of moves and actions that is worth the most, and saying why."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from tacship.copilot.chooser.reasons import for_action, for_move
from tacship.copilot.chooser.weighing import Price, worth
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import DAMAGE, Prospect, Situation, Term
from tacship.core.state.fight import Fight

#: At each place it tries only so many of the actions that are best by themselves.
_MOST_TRIED = 5
#: Less than this is no reason to do anything, or to do it in another order.
_TRIFLE = 1e-6


class Advice(NamedTuple):
    pick: Pick
    why: str
    is_uncertain: bool = True
    #: It neither moves nor deals damage, so it can be passed over if it needs an unknown number.
    is_optional: bool = False


class _Choice(NamedTuple):
    prospect: Prospect
    #: Its worth after each number of attacks.
    values: list[float]
    limit_key: str


#: The worth of the rest of a turn, and its steps.
_Rest = tuple[float, tuple[_Choice, ...]]


def best_turn(
    fight: Fight,
    situation: Situation,
    prices: Mapping[Term, Price],
    refused: Sequence[Pick],
    *,
    explains: bool,
) -> list[Advice]:
    """Unless it `explains`, each step's `why` is empty."""
    search = _Search(situation, prices, refused)
    _, steps = search.best(0, situation.actions, situation.attacks, (), 0)
    steps = (*search.free_actions(), *steps)
    places = [step.prospect.leads_to for step in steps if step.prospect.leads_to is not None]
    start, end = situation.places[0], situation.places[places[-1] if places else 0]
    turn, attacks = [], situation.attacks
    for prospect, _, _ in steps:
        likely = prospect.consequences[min(attacks, len(prospect.consequences) - 1)]
        why = ""
        if explains:
            why = for_action(fight, situation, prospect, likely, prices)
            why = why or for_move(start.outlook, end.outlook, prices)
        is_optional = prospect.leads_to is None and all(each.kind != DAMAGE for each in likely)
        turn.append(Advice(prospect.pick, why, prospect.is_uncertain, is_optional))
        attacks += prospect.attacks
    return turn


class _Search:
    def __init__(
        self, situation: Situation, prices: Mapping[Term, Price], refused: Sequence[Pick]
    ) -> None:
        self._situation, self._prices, self._refused = situation, prices, refused
        self._outlooks = [worth(place.outlook, prices) for place in situation.places]
        self._menus: dict[int, list[_Choice]] = {}
        self._free: list[_Choice] = []
        self._choices: dict[int, tuple[_Choice, float | None]] = {}
        self._known: dict[tuple[int, int, int, tuple[str, ...]], _Rest] = {}

    def free_actions(self) -> list[_Choice]:
        """Those that cost nothing need no planning: it takes the best under each limit."""
        self._menu(0)
        best: dict[str, _Choice] = {}
        for choice in self._free:
            best.setdefault(choice.limit_key, choice)
        return list(best.values())

    def _menu(self, place: int) -> list[_Choice]:
        """Return what is worth trying there: each action at its best target, and every move."""
        if place in self._menus:
            return self._menus[place]
        actions: dict[tuple[str, int], tuple[float, _Choice]] = {}
        others = []
        for prospect in self._situation.places[place].prospects:
            if self._refused and prospect.pick in self._refused:
                continue
            choice, rank = self._choices.get(id(prospect)) or self._weigh(prospect)
            if prospect.leads_to is not None:
                others.append(choice)
            elif rank is not None:
                key = prospect.pick.key, prospect.cost
                if key not in actions or rank > actions[key][0]:
                    actions[key] = rank, choice
        if not actions:
            return self._menus.setdefault(place, others)
        ranked = [choice for _, choice in sorted(actions.values(), key=itemgetter(0), reverse=True)]
        if place == 0:
            self._free = [choice for choice in ranked if not choice.prospect.cost]
        paid = [choice for choice in ranked if choice.prospect.cost]
        # The best single action is kept, or a turn's last action might have nothing to go on.
        spare = [choice for choice in paid[_MOST_TRIED:] if choice.prospect.cost == 1]
        tried = sorted(paid[:_MOST_TRIED] + spare[:2], key=lambda each: not each.prospect.attacks)
        # Where the order makes no odds it moves first and attacks next, to learn the most.
        menu = self._menus[place] = others + tried
        return menu

    def _weigh(self, prospect: Prospect) -> tuple[_Choice, float | None]:
        """Return it with its worth for each action, or with None if it does no good."""
        situation, rank = self._situation, None
        values = [worth(each, self._prices) for each in prospect.consequences]
        now = values[min(situation.attacks, len(values) - 1)]
        if prospect.sets_up:
            now += prospect.sets_up * situation.strengths[situation.body].deals
        if now > _TRIFLE or prospect.sets_up:
            rank = now / max(prospect.cost, 1)
        weighed = _Choice(prospect, values, prospect.limit_key or prospect.pick.key), rank
        self._choices[id(prospect)] = weighed
        return weighed

    def best(
        self, place: int, left: int, attacks: int, used: tuple[str, ...], set_up: float
    ) -> _Rest:
        best: _Rest = self._outlooks[place], ()
        if left <= 0 and place:
            return best
        key = place, left, attacks, used
        if key in self._known:
            return self._known[key]
        for choice in self._menu(place):
            prospect, values, limit_key = choice
            repeats = used.count(limit_key)
            if prospect.cost > left or repeats >= prospect.times:
                continue
            value = values[attacks] if attacks < len(values) else values[-1]
            if prospect.attacks:
                value *= 1 + set_up
            elif repeats and prospect.leads_to is None:
                value = worth(prospect.consequences[0], self._prices, repeats)
            if value <= _TRIFLE and prospect.leads_to is None and not prospect.sets_up:
                continue
            then, more = place, left - prospect.cost
            if prospect.leads_to is not None:
                then = prospect.leads_to
            steps: tuple[_Choice, ...]
            if prospect.ends_turn or (more <= 0 and then):
                rest, steps = self._outlooks[then], ()
            else:
                taken = tuple(sorted((*used, limit_key)))
                rest, steps = self.best(
                    then, more, attacks + prospect.attacks, taken, set_up + prospect.sets_up
                )
            if value + rest > best[0] + _TRIFLE:
                best = value + rest, (choice, *steps)
        self._known[key] = best
        return best
