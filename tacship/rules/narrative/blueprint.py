"""Building, editing and carrying narrative encounters."""

from tacship.core.blueprint import Blueprint
from tacship.core.library import Document
from tacship.core.refitting import damage_carried
from tacship.rules.narrative import content
from tacship.rules.narrative.forms import ROLES, SKILLS, Encounter
from tacship.rules.narrative.setup import refit
from tacship.rules.narrative.state import Skirmish

_DCS = ("average_dc", "hard_dc", "dcs")
_PARTY_SHIP = ("name", "tier", "hp", "upgrades", "skills", "hp_now", *_DCS, "actions", "homebrew")


def _carried(fight: Skirmish, who: str) -> Document:
    unit = fight[who]
    spent = unit.sheet.resolve is not None and unit.resolve != unit.sheet.resolve
    return {**damage_carried(unit), "resolve_now": unit.resolve if spent else None}


BLUEPRINT = Blueprint(
    summary="Starfinder 1e narrative starship combat: no map, one action for each PC a round.",
    encounter=Encounter,
    new_ship={},
    ship_questions=("tier",),
    seats=tuple({"role": role} for role in ROLES),
    keys={
        "ship": _PARTY_SHIP,
        "ships": _PARTY_SHIP,
        "crew": ("name", "role", "level", "skills", "resolve", "resolve_now", "aboard", "notes"),
        "enemies": (
            *("name", "tier", "hp", "threshold", "skill_bonus", "abilities", *_DCS),
            *("count", "hidden", "reserve", "notes"),
        ),
    },
    choices={
        "role": lambda _: ROLES,
        "upgrades": lambda _: content.UPGRADES,
        "actions.skills": lambda _: SKILLS,
    },
    slots={},
    # There is no map to move on.
    nudge=lambda *_: {},
    carried=_carried,
    table_of=lambda fight, who: fight[who].table,
    refit=refit,
)
