"""What drafting a fight has in common under the rule sets built on Starfinder 2e."""

from tacship.core.drafting import Strength
from tacship.core.errors import Refusal
from tacship.core.library import Document
from tacship.core.state.fight import Fight
from tacship.kits.sf2e.typical import party_level

_ADJUSTMENTS = ("weak", "none", "elite")


def level_to_draft_for(fight: Fight) -> int:
    level = party_level(fight)
    if level is None:
        raise Refusal("First give the party's ship a level: select it and press Enter")
    return level


def elite_or_weak(_fight: Fight, foe: Document, steps: int) -> Strength | None:
    place = _ADJUSTMENTS.index(str(foe.get("adjustment", "none")).lower()) + steps
    if foe.get("level") is None or place not in range(len(_ADJUSTMENTS)):
        return None
    adjustment = _ADJUSTMENTS[place]
    words = "neither elite nor weak" if adjustment == "none" else adjustment
    return Strength(words, {"adjustment": adjustment})
