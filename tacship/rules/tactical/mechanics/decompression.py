"""A breach of the hull, and what the rush of air does to those in the room."""

from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.statistics import Stat
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.sight import in_view
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square, heading, squares_between
from tacship.kits.sf2e.checks import Degree, check
from tacship.kits.sf2e.damage import DamageEvent, harm
from tacship.rules.tactical.mechanics import short_moves
from tacship.rules.tactical.mechanics.environment import BREACH, breaches, is_airless, vented_by
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import check_modifier

_DC, _SQUARES_PULLED = Stat(20), 2
_DAMAGE = {Degree.FAILURE: Dice(((2, 6),)), Degree.CRITICAL_FAILURE: Dice(((4, 6),))}


def _called(play: TacticalPlay, ship: str, square: Square) -> str:
    """The ship's name, in a line that is the GM's alone if the party cannot see the square."""
    return ("" if in_view(play.fight, play[ship], square) else GM_ONLY) + play.called(ship)


def breach(play: TacticalPlay, ship: str, square: Square) -> None:
    fight, name = play.fight, square_name(square)
    if square in breaches(play[ship]):
        raise Refusal(f"There is a breach at {name} already")
    room = vented_by(play[ship], square)
    inside = (u for u in fight.aboard(play[ship]) if u.is_creature and u.square in room)
    caught = [unit.id for unit in inside if not is_airless(fight, unit)]
    play.lit.extend(map(LitSquare, room))
    play.attach(ship, Effect(name=BREACH, part=name))
    play.log(f"{_called(play, ship, square)} is breached at {name}", "danger")
    with play.answers.at_once():
        degrees = {who: _save(play, who) for who in caught}
    for degree, dice in _DAMAGE.items():
        if victims := [who for who in caught if degrees[who] is degree]:
            first = play[victims[0]]
            amount, _ = play.amount(
                "Decompression, bludgeoning", dice, side=first.side, by=first.id
            )
            for who in victims:
                _pull(play, who, square)
                event = DamageEvent(who, critical=degree is Degree.CRITICAL_FAILURE)
                harm(play, event, [(amount, "bludgeoning")])


def _save(play: TacticalPlay, who: str) -> Degree:
    label = f"{play.called(who)}: decompression"
    roll = check(play, label, who, check_modifier(play.fight, play[who], "reflex"), _DC)
    play.log(f"{label}{roll.worded(play, who, who)}: {roll.degree}")
    return roll.degree


def _pull(play: TacticalPlay, who: str, to: Square) -> None:
    start = play[who].square or to
    if squares := min(squares_between(start, to), _SQUARES_PULLED):
        short_moves.push(play, who, heading(start, to), squares, "pulled")


def seal(play: TacticalPlay, ship: str, square: Square) -> None:
    name = square_name(square)
    play.detach(ship, lambda effect: (effect.name, effect.part) == (BREACH, name))
    play.log(f"{_called(play, ship, square)}: the breach at {name} is sealed", "good")
