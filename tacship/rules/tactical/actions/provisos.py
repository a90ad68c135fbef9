"""Asking the GM what the rules cannot tell: whether an `if` holds, and who aboard is picked."""

from collections.abc import Collection, Iterable

from tacship.core.commands.answers import Mode, by_digit
from tacship.core.commands.words import find
from tacship.core.dice.expressions import Dice
from tacship.core.errors import unknown
from tacship.core.names import slug
from tacship.kits.d20.rolls import is_d20_result
from tacship.kits.sf2e.content import DAMAGE_TYPES, PHYSICAL
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: A proviso that names one of these traits is expected to hold for those who have it.
_TRAITS = frozenset(("tech", "undead", "construct", "robot", "plant", "fungus", "holy", "unholy"))
_NEGATIONS = frozenset(("non", "not", "without", "isn", "doesn", "lacks"))
_DAMAGE_GROUPS = {
    "physical": PHYSICAL,
    "energy": ("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void"),
}


def holds(play: TacticalPlay, attempt: Attempt, words: str, who: str, *, usually: bool) -> bool:
    """Ask once whether a proviso is so. With no answer, take the likelier."""
    if (words, who) not in attempt.provisos:
        if play.answers.skip("yes"):
            is_so = True
        elif play.answers.skip("no"):
            is_so = False
        else:
            about = "" if who == attempt.actor else f", {play[who].name}"
            occasion = f"{attempt.action.name}{about}: “{words}”"
            expected = _is_expected(words, play[who], usually=usually)
            is_so = play.offer(occasion, ["Is that so"], expected=expected) is not None
            if play.answers.mode is Mode.PREVIEW:
                is_so = expected
        attempt.provisos[words, who] = is_so
    return attempt.provisos[words, who]


def _is_expected(words: str, unit: Unit, *, usually: bool) -> bool:
    said = set(slug(words).split("-"))
    if named := (said | {word.removesuffix("s") for word in said}) & _TRAITS:
        return named.isdisjoint(unit.sheet.traits) == bool(said & _NEGATIONS)
    return usually


def fits_damage(words: str, types: Collection[str]) -> bool:
    """Say whether words such as "killed by fire" seem to hold of damage of these types."""
    said = set(slug(words).split("-"))
    named = said.intersection(DAMAGE_TYPES)
    for group, members in _DAMAGE_GROUPS.items():
        if group in said:
            named.update(members)
    is_negated = bool(said & (_NEGATIONS | {"other", "except", "unless"}))
    return bool(named) and named.isdisjoint(types) == is_negated


def allows(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> bool:
    """Say whether an outcome's `if` and `unless` let it apply to `who`."""
    if outcome.proviso and not holds(play, attempt, outcome.proviso, who, usually=False):
        return False
    return not (outcome.unless and holds(play, attempt, outcome.unless, who, usually=False))


def meant_aboard(fight: TacticalFight, attempt: Attempt, aboard: Iterable[Unit]) -> list[Unit]:
    """Narrow those aboard ships to the creatures that an action is for."""
    action, side = attempt.action, fight[attempt.actor].side
    meant = [unit for unit in aboard if unit.is_creature]
    if "crew-only" in action.traits:
        meant = [unit for unit in meant if unit.side == fight.vessel(unit).side]
    if action.catches == "foes":
        return [unit for unit in meant if unit.side != side]
    return [unit for unit in meant if unit.side == side or action.aim != "ally"]


def one_aboard(play: TacticalPlay, attempt: Attempt, ship: str) -> list[str]:
    """Return the creature that the action picks on a ship, or no one if it has no crew on file."""
    if ship not in attempt.picked:
        aboard = meant_aboard(play.fight, attempt, play.fight.aboard(play[ship]))
        foes = [unit for unit in aboard if unit.side != play[attempt.actor].side] or aboard
        options = {slug(unit.name): unit.id for unit in foes}
        attempt.picked[ship] = [_pick(play, attempt, options)] if options else []
    return attempt.picked[ship]


def _pick(play: TacticalPlay, attempt: Attempt, options: dict[str, str]) -> str:
    """Ask for a name. With none, the app picks at random."""
    names, typed = list(options), play.answers.typed
    menu, expected = by_digit(names)
    word = None
    # A roll on the line is for the question after.
    if len(names) > 1 and not (typed and is_d20_result(typed[0])):
        prompt = f"{attempt.action.name}: who aboard"
        word = play.answers.next(
            expected, prompt, lambda: f"{menu}  Enter: at random", tuple(names)
        )
    if word is None:
        return options[names[play.roll(Dice(((1, len(names)),)), "A random creature") - 1]]
    name = find(word.text, options)
    if name is None:
        raise unknown(word.text, "creature", options)
    return options[name]
