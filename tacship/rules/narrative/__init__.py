"""Starfinder 1e narrative starship combat: no map, one tactic an enemy and one action a PC."""

from tacship.core.ruleset import RuleSet
from tacship.rules.narrative import content
from tacship.rules.narrative.play import SkirmishPlay
from tacship.rules.narrative.setup import MUSTER, begin, vet_library
from tacship.rules.narrative.state import Skirmish
from tacship.rules.narrative.verbs import VERBS
from tacship.rules.narrative.view.glossary import glossary
from tacship.rules.narrative.view.report import as_players_know, report
from tacship.rules.narrative.view.screen import screen

RULES = RuleSet(
    name="narrative",
    state=Skirmish,
    play=SkirmishPlay,
    verbs=VERBS,
    tables=MUSTER.tables,
    begin=begin,
    view=screen,
    report=report,
    as_players_know=as_players_know,
    glossary=glossary,
    bundled_library=content.library,
    vet_library=vet_library,
    our_words={"piloting": "skills", "computers": "skills", "helm": "pilot"},
)
