"""Starfinder 2e tactical starship combat."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from tacship.core.commands.verbs import Verb
from tacship.core.gm_commands.set_fields import Fields
from tacship.core.ruleset import RuleSet
from tacship.core.views.json_report import Facts
from tacship.core.views.models import Topic
from tacship.kits.sf2e.elite_weak import adjusted_rating
from tacship.rules.tactical import content
from tacship.rules.tactical.actions.options import options
from tacship.rules.tactical.actions.reactions import ReactingPlay
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.setup.begin import SETUP, STAT_BLOCKS, remarks
from tacship.rules.tactical.state.fight import TacticalFight
from tacship.rules.tactical.views.players import as_players_know
from tacship.rules.tactical.views.screen import TacticalView, check_due, openings

if TYPE_CHECKING:
    from tacship.core.copilot import Copilot
    from tacship.core.editing import Editing
    from tacship.core.player_rules import PlayerRules

_OUR_WORDS = {
    "hull": "hp", "hull-points": "hp", "armor": "ac", "armor-class": "ac", "station": "at",
    "shield": "sp", "shields": "sp", "shield-points": "sp", "max-sp": "sp",
    "fort": "fortitude", "ref": "reflex", "sensors": "sensor-range", "weapons": "strikes",
    "piloting": "skills", "computers": "skills", "crafting": "skills",
    "engine": "generator", "engineer": "generator", "helm": "pilot", "gunner": "gunnery",
    "flat-footed": "off-guard", "laser": "fire", "electric": "electricity",
}  # fmt: skip


# These import their modules when first called, to keep launch short.
def _report(fight: TacticalFight) -> Facts:
    from tacship.rules.tactical.views.json_report import report

    return report(fight)


def _glossary() -> Iterable[Topic]:
    from tacship.rules.tactical.views.glossary import glossary

    return glossary()


def _verbs() -> Mapping[str, Verb[TacticalPlay]]:
    from tacship.rules.tactical.commands import VERBS

    return VERBS


def _fields() -> Fields:
    from tacship.rules.tactical.commands.set_fields import FIELDS

    return FIELDS


def _editing() -> "Editing[TacticalFight, TacticalPlay]":
    from tacship.rules.tactical.setup.editing import EDITING

    return EDITING


def _jobs() -> Mapping[str, Verb[TacticalPlay]]:
    from tacship.rules.tactical.commands.between_fights import JOBS

    return JOBS


def _copilot() -> "Copilot[TacticalFight]":
    from tacship.rules.tactical.copilot import COPILOT

    return COPILOT


def _players() -> "PlayerRules[TacticalFight]":
    from tacship.rules.tactical.commands.players import TacticalPlayers

    return TacticalPlayers()


RULES = RuleSet(
    name="tactical",
    state=TacticalFight,
    play=ReactingPlay,
    tables=tuple(STAT_BLOCKS.tables),
    begin=SETUP.begin,
    options=options,
    view=TacticalView.build,
    check_due=check_due,
    openings=openings,
    report=_report,
    as_players_know=as_players_know,
    glossary=_glossary,
    bundled_library=content.library,
    validate_library=SETUP.validate_library,
    remarks=remarks,
    rating=partial(adjusted_rating, STAT_BLOCKS.rating),
    load_verbs=_verbs,
    load_fields=_fields,
    editing=_editing,
    copilot=_copilot,
    players=_players,
    jobs=_jobs,
    our_words=_OUR_WORDS,
)
