"""What the encounter editor offers, and what carries over from one fight to the next."""

from tacship.core.drafting import Drafting
from tacship.core.editing import Editing
from tacship.core.state.carry_over import Lasting, damage_taken, lost
from tacship.rules.narrative import content
from tacship.rules.narrative.content.actions import ROLES
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.setup.begin import STAT_BLOCKS
from tacship.rules.narrative.setup.typical import typical_numbers
from tacship.rules.narrative.state.fight import NarrativeFight
from tacship.rules.narrative.state.sheet import SAVES, SKILLS, Encounter

_DCS = ("average_dc", "hard_dc", "dcs")
_PARTY_SHIP = ("name", "tier", *_DCS, "hp", "hp_now", "homebrew", "upgrades", "skills", "actions")


def _carried(fight: NarrativeFight, who: str) -> dict[str, Lasting]:
    unit = fight[who]
    if unit.is_ship:
        return damage_taken(unit)
    left = f"Resolve Points {unit.resolve}/{unit.sheet.resolve or '?'}"
    spent = Lasting(
        "Resolve Points",
        lost(unit, "resolve", unit.resolve),
        left="" if unit.resolve is None else left,
    )
    return {**damage_taken(unit), "resolve_now": spent}


def _drafting() -> Drafting[NarrativeFight]:
    from tacship.rules.narrative.setup.drafting import DRAFTING

    return DRAFTING


EDITING = Editing[NarrativeFight, NarrativePlay](
    summary="Starfinder 1e narrative starship combat: no map, one action for each PC a round.",
    encounter=Encounter,
    new_ship={},
    ship_questions=("tier",),
    seats=tuple({"role": role} for role in ROLES),
    keys={
        "ship": _PARTY_SHIP,
        "ships": _PARTY_SHIP,
        "crew": (
            *("name", "level", "role", "resolve", "skills", "resolve_now", "aboard", *SAVES),
            "notes",
        ),
        "enemies": (
            *("name", "tier", "hp", "threshold", "skill_bonus", *_DCS, "abilities"),
            *("count", "hidden", "reserve", "temperament", "notes"),
        ),
    },
    choices={
        "role": lambda _: ROLES,
        "upgrades": lambda _: content.UPGRADES,
        "actions.skills": lambda _: SKILLS,
    },
    known_words={"skills": lambda _: SKILLS},
    advancement="tier",
    carried=_carried,
    table_of=lambda fight, who: fight[who].table,
    refit=STAT_BLOCKS.refit,
    typical_numbers=typical_numbers,
    drafting=_drafting,
    settings=("tactics", "alternative_dcs", "round_limit", "limit_is_defeat"),
)
