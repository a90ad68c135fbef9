"""Void battles: starship combat for 5e, on a deck and in the void at once."""

from tacship.core.ruleset import RuleSet
from tacship.rules.void import content
from tacship.rules.void.play import BattlePlay
from tacship.rules.void.setup import MUSTER, begin, vet_library
from tacship.rules.void.state import Battle
from tacship.rules.void.verbs import VERBS
from tacship.rules.void.view.glossary import glossary
from tacship.rules.void.view.players import as_players_know
from tacship.rules.void.view.report import report
from tacship.rules.void.view.screen import screen

RULES = RuleSet(
    name="void",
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
    our_words={"pilot": "helm", "laser": "fire", "electric": "lightning"},
)
