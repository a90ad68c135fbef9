"""The `role` command, which changes a PC's role."""

from tacship.core.commands.targets import who
from tacship.core.commands.words import Words
from tacship.rules.narrative.actions.legality import role_name, seat_holder, why_no_role
from tacship.rules.narrative.content.actions import ROLES
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import Unit

_NONE = "passenger"


def role(play: NarrativePlay, words: Words) -> None:
    unit = play[who(play, words, "PC", lambda each: not each.is_ship)]
    take_role(play, words, unit, by_the_rules=True)


def take_role(play: NarrativePlay, words: Words, unit: Unit, *, by_the_rules: bool) -> None:
    """Read a role and give it to a PC. A captain or pilot who is replaced is left with none."""
    fight, named = play.fight, words.one_of("role", (*ROLES, _NONE))
    wanted = None if named == _NONE else named
    if by_the_rules:
        play.forbid(why_no_role(fight, unit, wanted))
    holder = seat_holder(fight, unit.aboard, wanted)
    if holder and holder.id != unit.id:
        play.change(holder.id, role=None)
        play.log(f"{play.called(holder.id)} is no longer the {wanted}", "dim")
    play.change(unit.id, role=wanted)
    play.log(f"{play.called(unit.id)} is now {role_name(wanted)}")
