"""An action's outcomes in the co-pilot's common terms."""

from collections.abc import Iterable, Iterator

from tacship.core.commands.prospects import (
    DAMAGE,
    DELAY,
    EXPOSURE,
    OFFENCE,
    PROGRESS,
    Consequence,
    expected,
    scaled,
)
from tacship.core.dice.expressions import read_dice
from tacship.core.names import slug
from tacship.kits.sf2e.checks import BASIC_SAVE
from tacship.kits.sf2e.consequences import (
    USUALLY_NEEDED,
    WEIGHED_EFFECTS,
    degree_chances,
    of_outcome,
)
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.content.actions import DEGREE_NAMES, Outcome
from tacship.rules.tactical.copilot.scene import Scene, follow_ups, main_gun
from tacship.rules.tactical.copilot.special_rules import (
    NAMED_EFFECTS,
    SETTING_UP,
    SPECIAL_RULES,
    of_fixing,
)
from tacship.rules.tactical.mechanics.position import is_behind, zones_to
from tacship.rules.tactical.state.fight import Unit

#: How often each `when` tends to hold.
_HOW_OFTEN = {"always": 1, "hull": 0.7, "off-guard": 0.35, "hit": 0.6, "critical-hit": 0.1}
_HOW_OFTEN["missed"] = 1 - _HOW_OFTEN["hit"]
_HOW_OFTEN["ordinary-hit"] = _HOW_OFTEN["hit"] - _HOW_OFTEN["critical-hit"]
#: In rounds of a ship's damage: what breaking these stations costs it. Any other is one station.
_BREAKING = {"all": 1.5, "unhelmed": 0.3}
_ONE_STATION = 0.45
#: The keys that `of_outcomes` makes something of.
_UNDERSTOOD = (
    *("damage", "heal", "shields", "drain", "temp_hp", "bonus", "clear", "tick", "spawn", "out"),
    *("breaks", "fix", "push", "pull", "approach", "flip", "deflect", "resist", "intercept"),
    *("use", "allows"),
)


def is_understood(outcome: Outcome) -> bool:
    if outcome.rule:
        return outcome.rule in SPECIAL_RULES
    name = slug(outcome.condition or "")
    if any(
        name in known for known in (Unit.CONDITIONS, WEIGHED_EFFECTS, NAMED_EFFECTS, SETTING_UP)
    ):
        return True
    return any(getattr(outcome, key) for key in _UNDERSTOOD)


def of_outcomes(
    scene: Scene, attempt: Attempt, outcomes: Iterable[Outcome], target: Unit
) -> list[Consequence]:
    found: list[Consequence] = []
    for outcome in outcomes:
        share, to = _HOW_OFTEN[outcome.when], target
        if outcome.on == "allies":
            # It is weighed for what it does to its targets.
            continue
        if outcome.on in ("self", "ship"):
            to = scene.unit if outcome.on == "self" else scene.ship
        elif outcome.on not in ("target", "foes", "chosen") or attempt.action.saved_by != "target":
            share *= crew_share(target)
        result = list(_of_outcome(scene, attempt, outcome, to))
        if outcome.save:
            result = list(_after_save(outcome, result))
        found += result if share == 1 else scaled(result, share)
    return found


def crew_share(ship: Unit) -> float:
    """What is done to each of a crew counts as done this many times to their ship."""
    return 1.5 if ship.kind == "ship" else 0


def _after_save(outcome: Outcome, result: list[Consequence]) -> Iterable[Consequence]:
    shares = [float(name in outcome.results) for name in DEGREE_NAMES]
    return expected(
        degree_chances(USUALLY_NEEDED + 2),
        (scaled(result, share) for share in (shares if outcome.results else BASIC_SAVE)),
    )


def _of_outcome(
    scene: Scene, attempt: Attempt, outcome: Outcome, to: Unit
) -> Iterator[Consequence]:
    if outcome.rule:
        if rule := SPECIAL_RULES.get(outcome.rule):
            yield from rule(scene, attempt, outcome, to)
        return
    times, source = multiplier(scene.fight, attempt) or 1, attempt.source(scene.fight)
    common = of_outcome(scene.fight, outcome, attempt.action.name, source.id, to, times)
    if outcome.spawn:
        common = iter(scaled(common, _reinforcing(scene, attempt, to)))
    if outcome.station:
        common = iter(scaled(common, 0.6 if to.side == source.side else 0.4))
    yield from _as_exploited(scene, attempt, outcome, to, common)
    name = slug(outcome.condition or "")
    if name and not any(slug(effect.name) == name for effect in to.effects):
        if name in NAMED_EFFECTS:
            yield Consequence(OFFENCE, to.id, NAMED_EFFECTS[name], outcome.condition or "")
        if damage := follow_ups(scene.unit.sheet).get(name):
            share = damage / scene.strengths[source.id].deals
            yield Consequence(OFFENCE, source.id, share * 0.8, outcome.condition or "")
    if outcome.allows:
        yield Consequence(OFFENCE, source.id, 0.05)
    if outcome.temp_hp and not to.temp_hp:
        yield Consequence(DAMAGE, to.id, -read_dice(outcome.temp_hp).mean * times / 2)
    yield from _of_stations(scene, attempt, outcome, to)
    yield from _as_exploited(scene, attempt, outcome, to, _of_movement(scene, outcome, to))
    yield from _of_defence(attempt, outcome, source)


def _reinforcing(scene: Scene, attempt: Attempt, to: Unit) -> float:
    """What it brings in is not known until it comes, so its worth is judged by what it costs."""
    action, ship = attempt.action, scene.ship
    if to.side != ship.side and to.is_ship:
        return 1.5 * bool(to.sheet.deck)
    if not (action.limit or action.recharge):
        # It could fill the map.
        return 0
    if attempt.cost > 1:
        return 1.5
    return 0 if any(each.zone == ship.zone for each in scene.scenery) else 0.2


def _as_exploited(
    scene: Scene, attempt: Attempt, outcome: Outcome, to: Unit, common: Iterable[Consequence]
) -> Iterator[Consequence]:
    """Count a foe's plight only as far as its attackers can make use of it."""
    source = attempt.source(scene.fight)
    takes, own = scene.strengths[to.id].takes, scene.strengths[source.id].deals
    for each in common:
        if each.kind == EXPOSURE and to.side != source.side and takes and not attempt.station:
            # The user's own attacks this turn are counted by `sets_up`.
            others = 0 if outcome.vs == "me" else max(1 - own / takes, 0)
            lasts = (outcome.rounds or 0) > 1 or outcome.until == "next-turn-end"
            each = each._replace(amount=each.amount * max(others, 0.5 if lasts else 0))
        elif each.kind == DELAY and to.kind == "npc" and not scene.aims:
            # With no pilot to idle and nowhere to get to, it fights as well where it is.
            each = each._replace(amount=each.amount / 4)
        elif each.kind == OFFENCE and each.amount > 0 and lasts_only_its_turn(scene, outcome, to):
            continue
        yield each


def lasts_only_its_turn(scene: Scene, outcome: Outcome, to: Unit) -> bool:
    """A round's help that it aims at itself is over as its next turn starts."""
    return to.id == scene.unit.id and outcome.on == "target" and outcome.rounds == 1


def _of_stations(
    scene: Scene, attempt: Attempt, outcome: Outcome, ship: Unit
) -> Iterator[Consequence]:
    down = ship.down_stations
    if outcome.breaks and len(down) < len(ship.stations) and outcome.breaks not in down:
        lost = _BREAKING.get(outcome.breaks, _ONE_STATION)
        lost *= 1 - len(down) / len(ship.stations)
        if outcome.until or outcome.rounds:
            lost *= 0.5 if outcome.rounds else 0.1
        if outcome.breaks == "identified" and ship.identified[0] in down:
            lost = 0
        yield Consequence(OFFENCE, ship.id, -lost, "breaks a station")
        for aim in scene.aims:
            if aim.usage.endswith("broken") and ship.id in aim.who:
                yield Consequence(PROGRESS, "", aim.weight * lost / 2, f"for {aim.goal}")
    if outcome.fix:
        named = attempt.station_id if outcome.fix == "this" else outcome.fix
        fixed = down if outcome.fix == "all" else [named] if named in down else []
        if outcome.fix in ("chosen", "random", "broken"):
            fixed = down[:1]
        yield from of_fixing(scene, ship, fixed)


def _of_movement(scene: Scene, outcome: Outcome, to: Unit) -> Iterator[Consequence]:
    ship, fight = scene.ship, scene.fight
    if to.side == scene.unit.side:
        if outcome.flip and to is ship and not scene.journeys:
            for foe in scene.foes_in_space[:1]:
                if zones_to(fight, ship, foe):
                    gain = 0.2 if is_behind(fight, ship, foe) else -0.2
                    yield Consequence(OFFENCE, ship.id, gain, f"faces {foe.name}")
        return
    if outcome.pull and to.in_space and (away := abs(zones_to(fight, ship, to))):
        reach = main_gun(ship.sheet)[0]
        yield Consequence(DELAY, to.id, 0.15 * min(outcome.pull, away), "pulls it in")
        if reach is not None and reach < away:
            gain = 0.2 * min(outcome.pull / (away - reach), 1)
            yield Consequence(OFFENCE, ship.id, gain, "pulls it in")
    elif outcome.push or outcome.pull:
        yield Consequence(DELAY, to.id, 0.2, "pushes it" if outcome.push else "pulls it")
    if outcome.flip and to.kind == "npc":
        # Turning back takes it an action.
        yield Consequence(OFFENCE, to.id, -0.25, "turns it about")
    elif outcome.flip:
        yield Consequence(DELAY, to.id, 0.4, "turns it about")


def _of_defence(attempt: Attempt, outcome: Outcome, source: Unit) -> Iterator[Consequence]:
    """What a reaction does about a Strike that is coming in."""
    if outcome.deflect or outcome.resist:
        yield Consequence(EXPOSURE, source.id, -0.05 * outcome.deflect - 0.2 * bool(outcome.resist))
    if outcome.intercept and attempt.shot:
        yield Consequence(DAMAGE, attempt.shot.target, -10)
        yield Consequence(DAMAGE, source.id, 9)
