"""What the editor needs to build a void battle, and what carries over to the next one."""

from collections import Counter
from collections.abc import Callable, Iterable

from tacship.core.drafting import Drafting
from tacship.core.editing import Editing
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.state.carry_over import Lasting, damage_taken
from tacship.kits.decks.editing import lasting_faults, place_on_deck, step_on_deck
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Square
from tacship.kits.resources import spent_to_carry
from tacship.rules.void import content
from tacship.rules.void.content.notation import DAMAGE_TYPES, VOID
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.setup.begin import STAT_BLOCKS
from tacship.rules.void.setup.typical import typical_numbers
from tacship.rules.void.state.effects import DISABLED, EXHAUSTION
from tacship.rules.void.state.fight import VoidFight
from tacship.rules.void.state.sheet import ABILITIES, Encounter

_JOINING = ("count", "hidden", "reserve")
_SHIP = (
    *("name", "size", "hp", "ac", "threshold", "sp", "regen", "shield_type"),
    *("speed", "dex", "attack", "stations", "deck", "square", "hp_now", "broken"),
)
_CREATURE = ("name", "hp", "ac", "speed", "spellcaster", *ABILITIES.values(), "weapons", "at")


def _bundled(table: str) -> Callable[[Document], Iterable[str]]:
    return lambda _: (slug(e["name"]) for doc in content.library() for e in doc.get(table, ()))


def _kinds_of_station(sheet: Document) -> Iterable[str]:
    """A weapon's name stands for its bay."""
    return *content.STATIONS, *_bundled("weapons")(sheet)


def _nudge(fight: VoidFight, who: str, dx: int, dy: int) -> Document:
    unit = fight[who]
    if unit.position is None:
        return step_on_deck(fight, unit, dx, dy)
    return {"square": square_name(VOID.nearest((unit.position[0] + dx, unit.position[1] + dy)))}


def _place(fight: VoidFight, who: str, map_kind: str, square: Square) -> Document:
    if map_kind == "grid" and fight[who].position is not None:
        return {"square": square_name(VOID.nearest(square))}
    return place_on_deck(fight, fight[who], map_kind, square)


def _carried(fight: VoidFight, who: str) -> dict[str, Lasting]:
    unit = fight[who]
    if unit.is_creature:
        untimed = (e.value or 0 for e in unit.effects if e.name == EXHAUSTION and e.ends is None)
        return {
            **damage_taken(unit),
            EXHAUSTION: Lasting(EXHAUSTION, max(untimed, default=0)),
            "spent": spent_to_carry(unit, unit.sheet.resources),
        }
    if not unit.is_ship:
        return damage_taken(unit)
    holes = Counter({square_name(at): count for at, count in unit.breaches.items()})
    return {
        **damage_taken(unit),
        "broken": lasting_faults(unit, DISABLED),
        "fires": Lasting("fires", frozenset(map(square_name, unit.fires))),
        "breaches": Lasting("breaches", holes),
    }


def _drafting() -> Drafting[VoidFight]:
    from tacship.rules.void.setup.drafting import DRAFTING

    return DRAFTING


EDITING = Editing[VoidFight, VoidPlay](
    summary="Void battles for 5e: a deck of 5-foot squares, beside a void of 100-foot ones.",
    encounter=Encounter,
    new_ship={},
    ship_questions=("size",),
    seats=tuple({"at": kind} for kind in ("helm", "energy-bay", "shields", "engines", "command")),
    search_words={"creatures": "boarders"},
    keys={
        "ship": (*_SHIP, "notes"),
        "ships": (*_SHIP, "notes"),
        "enemies": (*_SHIP, *_JOINING, "crew", "breaks_up", "temperament", "notes"),
        "crew": (*_CREATURE, "hp_now", "level", "exhaustion", "saves", "spells", "slots", "notes"),
        "creatures": (*_CREATURE, "aboard", *_JOINING, "temperament", "notes"),
        "objects": ("name", "square", "hp", "ac", "span", "notes"),
        "stations": ("kind", "weapon", "name", "emergency"),
    },
    choices={
        "size": _bundled("sizes"),
        "stations.kind": lambda _: content.STATIONS,
        "stations.weapon": _bundled("weapons"),
    },
    known_words={"stations.kind": _kinds_of_station, "at": _kinds_of_station},
    damage_types=DAMAGE_TYPES,
    tables_in_feet=("ship", "ships", "enemies", "crew", "creatures"),
    tables_with_plans=("ship", "ships", "enemies"),
    nudge=_nudge,
    place=_place,
    carried=_carried,
    table_of=lambda fight, who: STAT_BLOCKS.table_of(fight[who]) or "creatures",
    refit=STAT_BLOCKS.refit,
    typical_numbers=typical_numbers,
    unattended_parts=("life-support",),
    drafting=_drafting,
    settings=("actions",),
)
