"""All that the readers take from the tactical rules, whose keys they write."""

from tacship.kits.sf2e.content import DAMAGE_TYPES, SIZES, SKILLS
from tacship.rules.tactical.content import ENEMY_ACTIONS, STATIONS
from tacship.rules.tactical.state.sheet import station_word

__all__ = ["DAMAGE_TYPES", "ENEMY_ACTIONS", "RULES", "SIZES", "SKILLS", "STATIONS", "station_word"]

RULES = "tactical"
