"""Starfinder 2e cinematic starship scenes: roles and seats, Victory Points, and threats."""

from functools import partial
from typing import TYPE_CHECKING

from tacship.core.loading.content import bundled
from tacship.core.ruleset import RuleSet
from tacship.kits.sf2e.elite_weak import adjusted_rating
from tacship.rules.cinematic import content
from tacship.rules.cinematic.actions.options import options
from tacship.rules.cinematic.commands import VERBS
from tacship.rules.cinematic.commands.standard import FIELDS
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.setup.begin import SETUP, STAT_BLOCKS, borrow_member
from tacship.rules.cinematic.state.fight import CinematicFight
from tacship.rules.cinematic.views.glossary import glossary
from tacship.rules.cinematic.views.json_report import report
from tacship.rules.cinematic.views.players import as_players_know
from tacship.rules.cinematic.views.screen import CinematicView

if TYPE_CHECKING:
    from tacship.core.copilot import Copilot
    from tacship.core.editing import Editing
    from tacship.core.player_rules import PlayerRules

#: Keys that a GM may bring from the book or from other rule sets, and the key that each is here.
_OUR_WORDS = {
    "hull": "hp", "shields": "sp", "fortify": "sp_per_round", "seats": "roles",
    "weapons": "strikes", "threats": "enemies", "flat-footed": "off-guard",
}  # fmt: skip


# These import their modules when first called, to keep launch short.
def _editing() -> "Editing[CinematicFight, CinematicPlay]":
    from tacship.rules.cinematic.setup.editing import EDITING

    return EDITING


def _copilot() -> "Copilot[CinematicFight]":
    from tacship.rules.cinematic.copilot import COPILOT

    return COPILOT


def _players() -> "PlayerRules[CinematicFight]":
    from tacship.rules.cinematic.commands.players import CinematicPlayers

    return CinematicPlayers()


RULES = RuleSet(
    name="cinematic",
    state=CinematicFight,
    play=CinematicPlay,
    tables=tuple(STAT_BLOCKS.tables),
    party_rules="tactical",
    borrow_member=borrow_member,
    begin=SETUP.begin,
    options=options,
    view=CinematicView.build,
    report=report,
    as_players_know=as_players_know,
    glossary=glossary,
    bundled_library=lambda: [bundled(content.__name__, "library")],
    validate_library=SETUP.validate_library,
    rating=partial(adjusted_rating, STAT_BLOCKS.rating),
    load_verbs=lambda: VERBS,
    load_fields=lambda: FIELDS,
    editing=_editing,
    copilot=_copilot,
    players=_players,
    our_words=_OUR_WORDS,
)
