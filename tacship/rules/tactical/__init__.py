"""Starfinder 2e tactical starship combat."""

from tacship.core.ruleset import RuleSet
from tacship.rules.tactical import content
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.setup import MUSTER, begin, vet_library
from tacship.rules.tactical.state import Battle
from tacship.rules.tactical.verbs import VERBS
from tacship.rules.tactical.view.glossary import glossary
from tacship.rules.tactical.view.players import as_players_know
from tacship.rules.tactical.view.report import report
from tacship.rules.tactical.view.screen import screen

_OUR_WORDS = {
    "fort": "fortitude", "ref": "reflex", "sensors": "sensor-range", "weapons": "strikes",
    "piloting": "skills", "computers": "skills", "crafting": "skills",
    "engine": "generator", "engineer": "generator", "helm": "pilot", "gunner": "gunnery",
    "flat-footed": "off-guard", "laser": "fire", "electric": "electricity",
}  # fmt: skip

RULES = RuleSet(
    name="tactical",
    state=Battle,
    play=BattlePlay,
    verbs=VERBS,
    tables=MUSTER.tables,
    begin=begin,
    view=screen,
    report=report,
    as_players_know=as_players_know,
    glossary=glossary,
    bundled_library=content.library,
    vet_library=vet_library,
    our_words=_OUR_WORDS,
)
