"""What the special rules tend to do, in the co-pilot's common terms. It does not use the rest."""

from collections.abc import Callable, Iterable, Iterator

from tacship.core.commands.prospects import (
    DAMAGE,
    EXPOSURE,
    HEALING,
    OFFENCE,
    PROTECTION,
    Consequence,
    scaled,
)
from tacship.core.dice.expressions import read_dice
from tacship.kits.sf2e.consequences import mean_damage, of_effect, of_ending
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.copilot.scene import Scene, follow_ups
from tacship.rules.tactical.mechanics import holds
from tacship.rules.tactical.mechanics.attunement import attunement
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER
from tacship.rules.tactical.mechanics.vitality import most_transferred, pool
from tacship.rules.tactical.state.fight import Unit

Describer = Callable[[Scene, Attempt, Outcome, Unit], Iterable[Consequence]]

#: The effects that a rule looks for by name, with the rounds of damage that each adds.
NAMED_EFFECTS = {"weapon-boosted": 0.3, "supercharged": 0.3, "jury-rigged": 0.25}
#: Those that make the rest of the user's attacks this turn better, by this share.
SETTING_UP = {"aimed-at": 0.3, "feinted": 0.15, "weapon-boosted": 0.01}
#: How much of a crewed ship's strength rests on each kind of station.
STATION_SHARES = {
    "gunnery": 0.7, "pilot": 0.45, "generator": 0.3, "conduit": 0.2, "scanners": 0.15,
    "drones": 0.04,
}  # fmt: skip
#: A repair counts for so many rounds.
_ROUNDS_MENDED = 2.5


def of_fixing(scene: Scene, ship: Unit, stations: Iterable[str | None]) -> Iterator[Consequence]:
    for station in ship.stations:
        if station.id in stations:
            share = _share_lost(scene, ship, station.id, station.kind)
            yield Consequence(OFFENCE, ship.id, share * _ROUNDS_MENDED, f"mends the {station.id}")


def _share_lost(scene: Scene, ship: Unit, station: str, kind: str) -> float:
    if ship.kind == "ship":
        return STATION_SHARES.get(kind, 0.1)
    guns = [(mean_damage(each.damage or "1"), each.station) for each in ship.sheet.strikes]
    down = set(ship.down_stations)
    mended = [damage for damage, needs in guns if station in needs]
    working = max((damage for damage, needs in guns if down.isdisjoint(needs)), default=0)
    if mended or (kind == "gunnery" and not guns):
        return max(1 - working / max(mended, default=1), 0.1)
    return 0.5 if kind == "pilot" and scene.journeys else 0.15


def _gives(kind: str, amount: float, words: str) -> Describer:
    """For a rule that always does about the same for its user, or for their ship."""
    return lambda scene, attempt, *_: [
        Consequence(kind, attempt.source(scene.fight).id, amount, words)
    ]


def _imposes(condition: str, rounds: float = 1) -> Describer:
    def describe(scene: Scene, _: Attempt, outcome: Outcome, to: Unit) -> Iterator[Consequence]:
        name = outcome.condition or condition
        if not to.has(name) and not to.has(condition):
            yield from scaled(of_effect(to, name), rounds)
            if damage := follow_ups(scene.unit.sheet).get(condition):
                share = damage / scene.strengths[scene.unit.id].deals
                yield Consequence(OFFENCE, scene.unit.id, share / 2, condition)

    return describe


def _fortify(_scene: Scene, _attempt: Attempt, _: Outcome, ship: Unit) -> list[Consequence]:
    return [Consequence(PROTECTION, ship.id, ship.sheet.fortify)] if ship.sheet.fortify else []


def _repair_self(scene: Scene, attempt: Attempt, _: Outcome, ship: Unit) -> Iterator[Consequence]:
    level = ship.sheet.level
    yield Consequence(HEALING, ship.id, 1 if level is None else max(level, 0))
    yield from of_fixing(scene, ship, [attempt.words.get("station")])


def _jump_start(_s: Scene, _a: Attempt, outcome: Outcome, ship: Unit) -> Iterator[Consequence]:
    yield Consequence(HEALING, ship.id, read_dice(outcome.heal or "1").mean)
    yield Consequence(OFFENCE, ship.id, 2, "gets the ship going")


def _seek(scene: Scene, attempt: Attempt, *_: object) -> Iterator[Consequence]:
    in_space = attempt.is_starship_scale(scene.fight)
    foes = scene.foes_in_space if in_space else scene.foes_on_deck
    who = attempt.source(scene.fight).id
    if any(foe.has("hidden") and not foe.has("invisible") for foe in foes):
        yield Consequence(OFFENCE, who, 0.25, "to get a clear view")
    elif in_space and not foes:
        yield Consequence(OFFENCE, who, 0.05, "sees no foe")
    elif in_space and scene.journeys and attempt.station:
        yield Consequence(OFFENCE, who, 0.08, "looks for hazards ahead")


def _transfer_vitality(scene: Scene, _a: Attempt, _: Outcome, to: Unit) -> list[Consequence]:
    points = (pool(scene.fight, scene.unit) or (0, 0))[0]
    amount = min(points, most_transferred(scene.level or 1))
    # The network fills slowly, so it is not spent on a scratch.
    return [Consequence(HEALING, to.id, amount), Consequence(OFFENCE, scene.unit.id, -0.3)]


def _get_em(scene: Scene, attempt: Attempt, _: Outcome, foe: Unit) -> list[Consequence]:
    if attempt.cost > 1 or foe.has("Get 'Em"):
        return []
    return [Consequence(EXPOSURE, foe.id, 0.12, "+1 to its side's attacks")]


def _attune(scene: Scene, *_: object) -> list[Consequence]:
    if attunement(scene.unit) or not scene.foes_on_deck:
        return []
    return [Consequence(OFFENCE, scene.unit.id, 1, "for its solar weapons")]


def _escape(scene: Scene, *_: object) -> Iterator[Consequence]:
    for hold in holds.holds_on(scene.unit):
        yield from scaled(of_ending(scene.unit, hold), 0.5)


def _retch(scene: Scene, _a: Attempt, outcome: Outcome, _: Unit) -> list[Consequence]:
    return scaled(of_effect(scene.unit, outcome.condition or ""), -2)


def _regrip(scene: Scene, *_: object) -> list[Consequence]:
    is_fumbled = holds.fumbled(scene.unit)
    return [Consequence(OFFENCE, scene.unit.id, 1.2, "recovers its weapon")] if is_fumbled else []


def _stick_to_cover(scene: Scene, attempt: Attempt, *_: object) -> list[Consequence]:
    ship = scene.ship
    is_near = any(foe.zone == ship.zone for foe in scene.foes_in_space)
    if ship.has(STICK_TO_COVER) or not is_near:
        return []
    return [Consequence(EXPOSURE, ship.id, -0.3 if attempt.station else -0.1, "takes cover")]


def _scan(scene: Scene, _a: Attempt, _: Outcome, foe: Unit) -> list[Consequence]:
    return [] if foe.identified else [Consequence(OFFENCE, scene.ship.id, 0.12, "to know its foe")]


def _routine(scene: Scene, _a: Attempt, _: Outcome, foe: Unit) -> list[Consequence]:
    return [Consequence(DAMAGE, foe.id, scene.strengths[scene.unit.id].deals, "its routine")]


def _hide(scene: Scene, *_: object) -> list[Consequence]:
    return of_effect(scene.unit, "hidden")


def _stabilize(_s: Scene, _a: Attempt, _: Outcome, friend: Unit) -> list[Consequence]:
    return [Consequence(OFFENCE, friend.id, 0.8, f"saves {friend.name}")]


def _nothing_more(*_: object) -> list[Consequence]:
    return []


SPECIAL_RULES: dict[str, Describer] = {
    "fortify": _fortify,
    "repair-self": _repair_self,
    "jump-start": _jump_start,
    "seek": _seek,
    "transfer-vitality": _transfer_vitality,
    "get-em": _get_em,
    "attune": _attune,
    "escape": _escape,
    "ease-condition": _retch,
    "regrip": _regrip,
    "stick-to-cover": _stick_to_cover,
    "identify-all": _scan,
    "identify-one": _scan,
    "routine": _routine,
    "hide": _hide,
    "stabilize": _stabilize,
    "grapple": _imposes("grabbed"),
    "trip": _imposes("prone"),
    "trip-critically": _imposes("prone"),
    "harry": _imposes("off-kilter"),
    "raise-shield": _gives(EXPOSURE, -0.25, "+2 AC"),
    "deploy-drone": _gives(OFFENCE, 0.1, "to have a drone at work"),
    "clear-a-path": _gives(OFFENCE, 0.06, "+1 to the next Strike"),
    "cancel-damage": _gives(EXPOSURE, -0.25, ""),
    "skip-shields": _gives(EXPOSURE, 0.05, ""),
    "block-with-shield": _gives(EXPOSURE, -0.2, ""),
    "foliage": _gives(EXPOSURE, -0.3, ""),
    "snare": _gives(OFFENCE, 0.1, ""),
    # Moves, which `flying` and `walking` describe by where they lead.
    **dict.fromkeys(("boost", "afterburn", "nova-dash", "push-off"), _nothing_more),
}
