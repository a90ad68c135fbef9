"""What the builder offers, the scene that it makes from a level, and what the crew carries on."""

from tacship.core.commands.words import read_number
from tacship.core.drafting import Drafting
from tacship.core.editing import Editing, Starter
from tacship.core.library import Document
from tacship.kits.sf2e.carrying import pc_carries
from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES, SKILLS
from tacship.kits.sf2e.levels import LEVELS
from tacship.rules.cinematic import content
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.statistics import STATISTICS
from tacship.rules.cinematic.setup.begin import STAT_BLOCKS
from tacship.rules.cinematic.setup.scene import scene_for
from tacship.rules.cinematic.setup.typical import typical_numbers
from tacship.rules.cinematic.state.fight import CinematicFight
from tacship.rules.cinematic.state.sheet import Encounter

_DEFENCES = ("hp", "ac", "sp", "sp_per_round", *SAVES)
_THREAT = (
    *("name", "level", "initiative", *_DEFENCES, "attack", "dc", "skills", "strikes", "actions"),
    *("routine", "aims_at", "side", "count", "hidden", "reserve", "adjustment"),
    *("temperament", "notes"),
)
_RESULTS = ("critical_success", "success", "failure", "critical_failure", "effect")
_OUTCOME = ("on", "tick", "damage", "heal", "condition", "complication", "bonus", "rounds", "clear")


def _scene(typed: str) -> Document:
    return scene_for(read_number(typed.strip(), "the level", LEVELS[0], LEVELS[-1]))


def _drafting() -> Drafting[CinematicFight]:
    from tacship.rules.cinematic.setup.drafting import DRAFTING

    return DRAFTING


EDITING = Editing[CinematicFight, CinematicPlay](
    summary="Starfinder 2e cinematic starship scenes: roles, Victory Points and threats, no map.",
    encounter=Encounter,
    starter=Starter("Level", "It makes a whole scene for you to change. Esc starts empty.", _scene),
    keys={
        "ship": ("name", "level", "dc", *_DEFENCES, "ai", "roles", "skills", "strikes", "actions"),
        "crew": ("name", "level", "at", "gunnery", "perception", "hero_points", "skills", "notes"),
        "enemies": _THREAT,
        "hazards": _THREAT,
        "strikes": ("name", "attack", "damage", "cost", "role", "traits", "success", "summary"),
        "actions": (
            *("name", "cost", "role", "target", "check", "dc", "dcs", "against", "save", "damage"),
            *(*_RESULTS, "summary"),
        ),
        **dict.fromkeys(_RESULTS, _OUTCOME),
    },
    choices={},
    known_words={
        **dict.fromkeys(("role", "roles"), lambda _: content.ROLES),
        **dict.fromkeys(("skills", "check", "dcs"), lambda _: (*SKILLS, "perception")),
        "at": lambda _: (role.station for role in content.ROLES.values() if role.station),
        "against": lambda _: ("ac", *SAVES),
        "bonus": lambda _: STATISTICS,
        "condition": lambda _: content.CONDITIONS,
        "clear": lambda _: ("complication", *content.CONDITIONS),
    },
    damage_types=DAMAGE_TYPES,
    carried=lambda fight, who: pc_carries(fight[who]) if fight[who].is_creature else {},
    table_of=lambda fight, who: fight[who].kind,
    refit=STAT_BLOCKS.refit,
    typical_numbers=typical_numbers,
    drafting=_drafting,
)
