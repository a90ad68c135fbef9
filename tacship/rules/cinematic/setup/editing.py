"""What the builder offers, the scene that it makes from a level, and what the crew carries on."""

from copy import deepcopy

from tacship.core.commands.words import read_number
from tacship.core.editing import Editing, Starter
from tacship.core.library import Document
from tacship.core.loading.content import bundled
from tacship.core.loading.documents import as_typed
from tacship.kits.sf2e.carrying import pc_carries
from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES, SKILLS
from tacship.kits.sf2e.levels import LEVELS
from tacship.rules.cinematic import content
from tacship.rules.cinematic.mechanics.arrivals import standard_actions
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.statistics import STATISTICS
from tacship.rules.cinematic.setup.begin import STAT_BLOCKS
from tacship.rules.cinematic.state.fight import CinematicFight
from tacship.rules.cinematic.state.sheet import Encounter

#: Hit Points grow faster than damage, so from this level the enemy makes a second Strike.
_TWO_STRIKES_FROM = 11
_DEFENCES = ("hp", "ac", "sp", "sp_per_round", *SAVES)
_THREAT = (
    *("name", "level", "initiative", *_DEFENCES, "attack", "dc", "skills", "strikes", "actions"),
    *("routine", "aims_at", "side", "count", "hidden", "reserve", "adjustment", "notes"),
)
_RESULTS = ("critical_success", "success", "failure", "critical_failure", "effect")
_OUTCOME = ("on", "tick", "damage", "heal", "condition", "complication", "bonus", "rounds", "clear")


def _scene(typed: str) -> Document:
    """A whole scene. Its numbers are left to its levels, so that changing a level changes them."""
    level = read_number(typed.strip(), "the level", LEVELS[0], LEVELS[-1])
    scene = deepcopy(bundled(content.__name__, "scene"))
    for entry in (*scene["enemies"], *scene["hazards"]):
        entry["level"] = level
    if level >= _TWO_STRIKES_FROM:
        scene["enemies"][0]["routine"] = ["Get Behind Them", "Cannon", "Cannon"]
    actions = scene["ship"]["actions"] + [as_typed(each) for each in standard_actions(level)]
    return scene | {"ship": {"level": level, "strikes": [{"name": "Guns"}], "actions": actions}}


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
)
