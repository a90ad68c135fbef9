"""Wording a question for the players who may answer it.

A question goes to a player only by way of these. Each takes log text, which may be redacted, and
a question whose text is only the GM's stays with the GM.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from tacship.core.commands.answers import ForPlayers, Wording
from tacship.core.commands.summaries import without_commands
from tacship.core.dice.expressions import Dice
from tacship.core.secrets import GM_ONLY, for_players, redact
from tacship.core.state.fight import PARTY, Fight

_MODIFIERS = (-10, 60)


class Scene(Protocol):
    """As much of a Play as the wording needs."""

    @property
    def fight(self) -> Fight: ...

    def known_to_party(self, who: str) -> bool: ...


def players_of(fight: Fight, who: str | None) -> tuple[str, ...]:
    """Return the PCs who may answer for a combatant.

    For one of the party's ships that is whoever aboard has the turn, or else anyone aboard.
    """
    unit = fight.combatants.get(who or "")
    if unit is None or unit.side != PARTY:
        return ()
    if not unit.is_ship:
        return (unit.id,) if unit.is_creature else ()
    aboard = [pc.id for pc in fight.party_creatures() if not pc.out and pc.aboard in (who, None)]
    active = fight.active
    return (active.id,) if active and active.id in aboard else tuple(aboard)


def seen_as(play: Scene, who: str) -> str:
    """Return a combatant's name as `Play.called` does, but without numbering a new contact."""
    unit = play.fight.combatants[who]
    if not play.known_to_party(who) or (unit.unidentified and not unit.contact):
        return unit.name + GM_ONLY
    return redact(unit.name, unit.contact_name)


def all_unseen(play: Scene, victims: Iterable[str]) -> bool:
    """Say whether asking a player for damage would tell them that someone is there to take it."""
    return not any(map(play.known_to_party, victims))


def for_amount(
    fight: Fight, who: str | None, text: str, dice: Dice | None, *, doubled: bool
) -> list[ForPlayers]:
    """`dice` is None if they are not on file."""
    hint = "Double it, and give the total after doubling" if doubled else ""
    question = ForPlayers("amount", for_players(text), hint, is_doubled=doubled)
    if dice is not None:
        low, high = dice.bounds
        bounds = max(low, 0), max(high, 1) * (2 if doubled else 1)
        question = question._replace(dice=str(dice), bounds=bounds)
    return addressed(fight, who, question)


def for_modifier(who: str, name: str, roll: Wording) -> list[ForPlayers]:
    """Ask a PC's player for a modifier that is not on file, if the roll was theirs to make."""
    if not any(each.wording and who in each.who for each in roll()):
        return []
    hint = "As on your sheet, without the die. It is asked for only once"
    return [ForPlayers("amount", f"Your {name} modifier", hint, bounds=_MODIFIERS, who=(who,))]


def for_choice(
    play: Scene,
    who: str | None,
    text: str,
    options: Mapping[str, object],
    about: Mapping[str, str] | None = None,
) -> list[ForPlayers]:
    """An option whose value is a combatant's id goes by the name that the players know."""
    if not players_of(play.fight, who):
        return []
    choices = []
    for key, value in options.items():
        is_combatant = isinstance(value, str) and value in play.fight.combatants
        label = seen_as(play, str(value)) if is_combatant else key.replace("-", " ").capitalize()
        choices.append((for_players(label), key))
    if not all(label for label, _ in choices):
        return []
    notes = tuple(about.get(key, "") for key in options) if about else ()
    question = ForPlayers("choice", for_players(text), choices=tuple(choices), notes=notes)
    return addressed(play.fight, who, question)


def for_offer(
    fight: Fight, takers: Sequence[str], occasion: str, options: Sequence[str], about: Sequence[str]
) -> list[ForPlayers]:
    """Give each taker their own options, and no sign of anyone else's."""
    questions = []
    for who in dict.fromkeys(takers):
        own = [index for index, taker in enumerate(takers) if taker == who]
        text = f"{occasion}. {options[own[0]] if len(own) == 1 else 'React'}?"
        notes = tuple(without_commands(for_players(about[index])) for index in own)
        choices = tuple((for_players(options[index]), str(index + 1)) for index in own)
        offer = ForPlayers("offer", for_players(text), choices=choices, among=len(options))
        offer = offer._replace(hint=notes[0]) if len(own) == 1 else offer._replace(notes=notes)
        questions += addressed(fight, who, offer)
    return questions


def addressed(fight: Fight, who: str | None, question: ForPlayers) -> list[ForPlayers]:
    """Address a question to those who answer for a combatant, if anyone does."""
    players = players_of(fight, who)
    return [question._replace(who=players)] if players else []
