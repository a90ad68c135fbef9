"""Starfinder 1e narrative starship combat: no map, one tactic an enemy and one action a PC."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.ruleset import RuleSet
from tacship.core.views.json_report import Facts
from tacship.core.views.models import Topic
from tacship.rules.narrative import content
from tacship.rules.narrative.actions.options import options
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.begin import SETUP, STAT_BLOCKS
from tacship.rules.narrative.state.fight import NarrativeFight
from tacship.rules.narrative.views.players import as_players_know
from tacship.rules.narrative.views.screen import NarrativeView

if TYPE_CHECKING:
    from tacship.core.copilot import Copilot
    from tacship.core.editing import Editing
    from tacship.core.player_rules import PlayerRules

#: Keys that a GM may bring from other rule sets, and the key that each is here.
_OUR_WORDS = {
    "hull": "hp", "hull-points": "hp", "helm": "pilot", "piloting": "skills", "computers": "skills",
}  # fmt: skip


# These import their modules when first called, to keep launch short.
def _report(fight: NarrativeFight) -> Facts:
    from tacship.rules.narrative.views.json_report import report

    return report(fight)


def _glossary() -> Iterable[Topic]:
    from tacship.rules.narrative.views.glossary import glossary

    return glossary()


def _verbs() -> Mapping[str, Verb[NarrativePlay]]:
    from tacship.rules.narrative.commands import VERBS

    return VERBS


def _fields() -> Fields:
    from tacship.rules.narrative.commands.set_fields import FIELDS

    return FIELDS


def _editing() -> "Editing[NarrativeFight, NarrativePlay]":
    from tacship.rules.narrative.setup.editing import EDITING

    return EDITING


def _jobs() -> Mapping[str, Verb[NarrativePlay]]:
    from tacship.rules.narrative.commands.between_fights import JOBS

    return JOBS


def _copilot() -> "Copilot[NarrativeFight]":
    from tacship.rules.narrative.copilot import COPILOT

    return COPILOT


def _players() -> "PlayerRules[NarrativeFight]":
    from tacship.rules.narrative.commands.players import NarrativePlayers

    return NarrativePlayers()


RULES = RuleSet(
    name="narrative",
    state=NarrativeFight,
    play=NarrativePlay,
    tables=tuple(STAT_BLOCKS.tables),
    begin=SETUP.begin,
    options=options,
    view=NarrativeView.build,
    report=_report,
    as_players_know=as_players_know,
    glossary=_glossary,
    bundled_library=content.library,
    validate_library=SETUP.validate_library,
    rating=STAT_BLOCKS.rating,
    load_verbs=_verbs,
    load_fields=_fields,
    editing=_editing,
    copilot=_copilot,
    players=_players,
    jobs=_jobs,
    our_words=_OUR_WORDS,
)
