"""The upgrades that a crew chooses to use, each once in a fight."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tacship.core.commands.answers import ROLL
from tacship.core.commands.words import Word, find
from tacship.core.dice.expressions import is_dice, read_dice
from tacship.core.names import slug
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY
from tacship.rules.narrative.actions.outcomes import give
from tacship.rules.narrative.content import UPGRADES
from tacship.rules.narrative.mechanics.checks import ShipCheck, roll
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import for_one_round

_MANTLE_CHANCE = 20


def _clause_for(play: NarrativePlay, upgrade: str) -> list[Word] | None:
    """Take the line's `react [WHO] UPGRADE [ANSWER...]`, and return its answers."""
    for clause in play.reactions:
        named = bool(clause) and slug(clause[0].text) in ("us", *play.names())
        for start in (1, 0) if named else (0, 1):
            if clause[start:] and find(clause[start].text, [upgrade]):
                play.reactions.remove(clause)
                return clause[start + 1 :]
    return None


@contextmanager
def _offered(
    play: NarrativePlay, ship: str, upgrade: str, occasion: str, by: str
) -> Iterator[bool]:
    """Offer an upgrade and yield whether it is used. If so, answers come from its `react`."""
    answers = None
    if play[ship].has_ready(upgrade):
        about = UPGRADES[upgrade]
        answers = _clause_for(play, upgrade)
        if (
            answers is None
            and play.offer(occasion, [about.name], about.summary, by=[by], subjects=[upgrade])
            is not None
        ):
            answers = []
    if answers is None:
        yield False
        return
    play.spend(ship, upgrade)
    play.log(f"{play.called(ship)} uses its {UPGRADES[upgrade].name}", "accent")
    with play.answers.given(answers):
        yield True


def rerolled(
    play: NarrativePlay, ship: str, upgrade: str, occasion: str, label: str, check: ShipCheck
) -> int | None:
    """Offer a reroll. Return the new margin, if it is taken."""
    with _offered(play, ship, upgrade, occasion, check.modifier.owner) as used:
        return roll(play, f"{label} reroll", check) if used else None


def displaced(play: NarrativePlay, ship: str, occasion: str) -> bool:
    """Say whether a Displacement Mantle makes a tactic aimed at this ship fail."""
    with _offered(play, ship, "displacement-mantle", occasion, ship) as used:
        if used:
            play.attach(ship, for_one_round("Displacement Mantle", "mantled"))
            return _mantle_holds(play, ship)
    return bool(play[ship].marked("mantled")) and _mantle_holds(play, ship)


def _mantle_holds(play: NarrativePlay, ship: str) -> bool:
    label = f"Displacement Mantle, {_MANTLE_CHANCE} or less on d100"
    rolled, _ = play.amount(label, read_dice("1d100"), side=PARTY, exact=True, by=ship)
    holds = rolled <= _MANTLE_CHANCE
    play.log(f"Displacement Mantle {rolled}: {'the tactic fails' if holds else 'no help'}")
    return holds


def _lay_mines(play: NarrativePlay, ship: str, foe: str) -> None:
    give(play, [foe], [for_one_round("Mine Layer", "mined").but(vs=ship)], next_round=True)


def _scramble(play: NarrativePlay, ship: str, foe: str) -> None:
    typed = play.answers.typed
    # The line may go on to a choice or to `resolve`, and leave this roll out.
    if typed and not is_dice(typed[0].text) and typed[0].keyword != ROLL:
        typed.appendleft(Word(ROLL))
    rounds, _ = play.amount(
        "Nav-Scram Module, rounds", read_dice("1d4"), side=PARTY, exact=True, by=ship
    )
    ends = Ending(left=max(rounds, 1))
    scrambled = Effect(name="Nav-Scram Module", bonus={"checks": -2}, ends=ends)
    give(play, [foe], [scrambled], next_round=True)


#: What `with` can add to an action against an enemy, whether or not the action succeeds.
ADD_ONS: dict[str, Callable[[NarrativePlay, str, str], None]] = {
    "mine-layer": _lay_mines,
    "nav-scram-module": _scramble,
}
