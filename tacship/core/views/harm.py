"""What a command has changed for the worse, so that a screen can draw the eye to it."""

from collections.abc import Mapping

from tacship.core.state.fight import Combatant
from tacship.core.views.models import Harm, View
from tacship.core.views.wording import HEALTH_WORDS

#: For each combatant that is worse off, by id, the names of the measures of harm that rose.
Worsened = Mapping[str, frozenset[str]]


def health_harm(unit: Combatant) -> Harm:
    """The harm that every rule set has: health lost, and being out of the fight."""
    if unit.looks:
        lost = HEALTH_WORDS.index(unit.looks) if unit.looks in HEALTH_WORDS else 0
    else:
        lost = unit.taken if unit.hp is None else -unit.hp
    health = ((unit.pool_name, lost),)
    return (*health, (unit.out, 1)) if unit.out else health


def worsened(before: View, after: View) -> Worsened:
    """Compare two views of one fight. A measure that is missing counts as 0."""
    earlier = {row.who: row.harm for row in before.roster}
    found = {}
    for row in after.roster:
        if earlier.get(row.who, row.harm) != row.harm:
            was = dict(earlier[row.who])
            if names := frozenset(name for name, now in row.harm if now > was.get(name, 0)):
                found[row.who] = names
    return found
