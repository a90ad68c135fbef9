"""The skills of the mind: First Aid for the dying and the bleeding, and Recall Knowledge."""

from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import Stat
from tacship.kits.d20.rolls import DEGREE_WORDS
from tacship.kits.sf2e.content import PersistentDamage, level_dc
from tacship.kits.sf2e.damage import DamageEvent
from tacship.kits.sf2e.dying import set_dying
from tacship.kits.sf2e.elite_weak import adjusted_level
from tacship.kits.sf2e.turns import check_persistent_damage, deal_persistent_damage
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.first_aid import bleeding
from tacship.rules.tactical.mechanics.play import TacticalPlay

_ASSISTED_DC = Stat(10)


def stabilize(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """End dying or, if it is not dying, give it an easier flat check against its bleed."""
    if play[who].dying_value:
        set_dying(play, who, 0)
    elif bleed := bleeding(play[who]):
        check_persistent_damage(play, who, bleed, _ASSISTED_DC)


def botch_first_aid(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if play[who].dying_value:
        set_dying(play, who, play[who].dying_value + 1)
    elif (bleed := bleeding(play[who])) and isinstance(bleed.payload, PersistentDamage):
        deal_persistent_damage(play, DamageEvent(who), who, bleed.payload)


def recall(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Count the true answers that the party has had about a foe, which it keeps if it returns."""
    if play[attempt.actor].side == PARTY and play[who].side != PARTY:
        play.change(who, recalled=play[who].recalled + (outcome.value or 1))


def ask_level(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Ask for the level that sets the DC, unless the line gives a DC or just a degree."""
    typed = play.answers.typed
    if attempt.action.dc is None and not (typed and typed[0].keyword in DEGREE_WORDS):
        level = adjusted_level(play.number(who, "level"), play[who].sheet.adjustment)
        attempt.action = attempt.action.but(dc=level_dc(level))
