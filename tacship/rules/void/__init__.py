"""Void battles: starship combat for 5e, on a deck and in the void at once."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.ruleset import RuleSet
from tacship.core.views.json_report import Facts
from tacship.core.views.models import Topic
from tacship.rules.void import content
from tacship.rules.void.actions.options import options
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.setup.begin import SETUP, STAT_BLOCKS
from tacship.rules.void.state.fight import VoidFight
from tacship.rules.void.views.players import as_players_know
from tacship.rules.void.views.screen import VoidView

if TYPE_CHECKING:
    from tacship.core.copilot import Copilot
    from tacship.core.editing import Editing
    from tacship.core.player_rules import PlayerRules

_OUR_WORDS = {
    "hull": "hp", "hull-points": "hp", "armor": "ac", "armor-class": "ac", "station": "at",
    "shield": "sp", "shields": "sp", "shield-points": "sp", "max-sp": "sp",
    "pilot": "helm", "laser": "fire", "electric": "lightning",
}  # fmt: skip


# These import their modules when first called, to keep launch short.
def _report(fight: VoidFight) -> Facts:
    from tacship.rules.void.views.json_report import report

    return report(fight)


def _glossary() -> Iterable[Topic]:
    from tacship.rules.void.views.glossary import glossary

    return glossary()


def _verbs() -> Mapping[str, Verb[VoidPlay]]:
    from tacship.rules.void.commands import VERBS

    return VERBS


def _fields() -> Fields:
    from tacship.rules.void.commands.set_fields import FIELDS

    return FIELDS


def _editing() -> "Editing[VoidFight, VoidPlay]":
    from tacship.rules.void.setup.editing import EDITING

    return EDITING


def _jobs() -> Mapping[str, Verb[VoidPlay]]:
    from tacship.rules.void.commands.between_fights import JOBS

    return JOBS


def _copilot() -> "Copilot[VoidFight]":
    from tacship.rules.void.copilot import COPILOT

    return COPILOT


def _players() -> "PlayerRules[VoidFight]":
    from tacship.rules.void.commands.players import VoidPlayers

    return VoidPlayers()


RULES = RuleSet(
    name="void",
    state=VoidFight,
    play=VoidPlay,
    tables=tuple(STAT_BLOCKS.tables),
    begin=SETUP.begin,
    options=options,
    view=VoidView.build,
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
