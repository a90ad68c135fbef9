"""Finding the mistakes in a stat block: unknown names, misplaced keys and too many upgrades."""

from collections.abc import Iterator

from tacship.core.dice.expressions import is_dice
from tacship.core.errors import Location, Mistake, among
from tacship.kits.decks.stations import DOOR_KEYS
from tacship.kits.sf2e.adjusting import adjustment_mistakes
from tacship.kits.sf2e.content import DAMAGE_TYPES, SKILLS
from tacship.kits.sf2e.validation import among_skills, misplaced_keys
from tacship.rules.tactical import content
from tacship.rules.tactical.actions.adjustments import ADJUSTMENTS
from tacship.rules.tactical.actions.gear import weapon_area
from tacship.rules.tactical.actions.multipliers import MULTIPLIERS
from tacship.rules.tactical.actions.requirements import NEEDS, TARGET_NEEDS
from tacship.rules.tactical.content.actions import OTHER_MOVES, SPEEDS, STRIKES_BY_KIND, Action
from tacship.rules.tactical.mechanics.stations import grade
from tacship.rules.tactical.mechanics.statistics import SHEET_STATISTICS
from tacship.rules.tactical.state.fight import STARSHIP_IMMUNITIES, Kind
from tacship.rules.tactical.state.sheet import ADJUSTABLE, Sheet, Station

#: What a bonus or penalty can be to.
STATISTICS = (
    *("ac", "fortitude", "reflex", "will", "saves", "perception", "initiative", "speed"),
    *("attack", "melee", "ranged", "attacked", "damage", "checks", "dcs", "area-dc"),
    *("mental-saves", "area-reflex", "ignore-cover", "sensor-range", "repair", "skills", *SKILLS),
)
#: What a weakness or resistance can be to.
DEFENCE_TYPES = (*DAMAGE_TYPES, "all", "area", "physical")
BAY_SLOTS = 4
#: A station's room for upgrades at each grade.
UPGRADE_SLOTS = (0, 1, 2, 2, 3, 3, 4)

_IN_SPACE = ("ship", "npc", "hazard", "feature")
_CREATURES = ("crew", "creature")
#: The keys that only some kinds of combatant take.
_ONLY_FOR: dict[tuple[str, ...], tuple[str, ...]] = {
    ("scanned", "identified"): ("npc",),
    ("frame", "bays", "homebrew"): ("ship",),
    ("sp", "sp_now", "fortify", "stations", "deck", "places", "broken"): ("ship", "npc"),
    (*DOOR_KEYS.values(), "gravity", "air", "not_immune"): ("ship", "npc"),
    ("zone", "heading", "sensor_range"): _IN_SPACE,
    ("at", "aboard"): (*_CREATURES, "hazard"),
    ("wounded", "doomed", "drained", "fatigued", "con"): _CREATURES,
    ("spells", "slots", "focus", "spent"): _CREATURES,
    ("subclass", "feats", "strength", "intelligence", "charisma", "solar_dice"): _CREATURES,
    ("activity", "hero_points"): ("crew",),
    ("gunnery", "gunnery_damage", "hands", "shield_bonus", "items", "character_class"): _CREATURES,
    ("complex", "dormant", "disable", "successes", "routine", "broken_threshold"): ("hazard",),
    ("adjustment",): ADJUSTABLE,
    ("cover", "conceals"): ("hazard", "feature"),
}
_KIND_NAMES = {"ship": "a party ship", "npc": "a stat-block ship", "crew": "a crew member"}


def mistakes_in(sheet: Sheet, kind: Kind) -> Iterator[Mistake]:
    """Yield every mistake in a sheet, each with a path relative to the sheet."""
    yield from misplaced_keys(sheet, _ONLY_FOR, kind, _KIND_NAMES.get(kind, f"a {kind}"))
    yield from among(("frame",), sheet.frame, content.FRAMES, "frame")
    yield from among(("activity",), sheet.activity, content.ACTIVITIES, "exploration activity")
    if sheet.frame and sheet.level is not None and not 1 <= sheet.level <= 20:
        yield Mistake(("level",), "level: a frame goes from level 1 to 20")
    for skill in sheet.skills:
        yield from among_skills(("skills", skill), skill)
    for index, way in enumerate(sheet.disable):
        yield from among_skills(("disable", index, "skill"), way.skill)
        for station in way.station:
            yield from among(("disable", index, "station"), station, content.STATIONS, "station")
    for table, words in (("weaknesses", sheet.weaknesses), ("resistances", sheet.resistances)):
        for word in words:
            yield from among((table, word), word, DEFENCE_TYPES, "damage type")
    yield from adjustment_mistakes(sheet)
    for word in sheet.not_immune:
        yield from among(("not_immune",), word, STARSHIP_IMMUNITIES, "starship immunity")
    yield from _bays(sheet)
    own = {action.key for action in sheet.strikes + sheet.actions}
    for word in sheet.routine:
        yield from among(("routine",), word, own, "Strike or action")
    for index, fitted in enumerate(sheet.stations or ()):
        yield from _station(("stations", index), fitted, sheet, kind, own)
    for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
        for index, action in enumerate(actions):
            yield from _action((table, index), action)
            is_weapon = table == "strikes" and kind in _CREATURES and not action.area
            if is_weapon and action.trait("area") and not weapon_area(action):
                forms = "area cone, area line or area burst 10"
                yield Mistake((table, index, "traits"), f"traits: write {forms}, with an increment")
            # What the crew can do depends on where they stand.
            if kind != "crew":
                yield from _named_actions((table, index), action, own)


def _named_actions(at: Location, action: Action, own: set[str]) -> Iterator[Mistake]:
    for key in (action.after, *(key for outcome in action.outcomes for key in outcome.use)):
        if key is not None and key not in own:
            known = {*own, *content.ENEMY_ACTIONS, *content.GENERAL_ACTIONS, *STRIKES_BY_KIND}
            yield from among(at, key, known, "Strike or action")
    for key in ("after_hit", "after_critical_hit"):
        for word in getattr(action, key):
            yield from among((*at, key), word, {*own, "any"}, "Strike")
    yield from among((*at, "damage_of"), action.damage_of, own, "Strike")


def _bays(sheet: Sheet) -> Iterator[Mistake]:
    for bay in sheet.bays:
        yield from among(("bays",), bay, content.BAYS, "expansion bay")
    used = sum(content.BAYS[bay].slots for bay in sheet.bays if bay in content.BAYS)
    if used > BAY_SLOTS and not sheet.homebrew:
        yield Mistake(("bays",), f"bays: there is room for {BAY_SLOTS}, unless homebrew = true")


def _station(
    at: Location, station: Station, sheet: Sheet, kind: Kind, own: set[str]
) -> Iterator[Mistake]:
    if kind != "ship":
        for word in station.actions or ():
            yield from among((*at, "actions"), word, {*own, *content.ENEMY_ACTIONS}, "action")
        for key in sorted(station.model_fields_set & {"weapon", "upgrades", "drones"}):
            message = f"'{key}' is for a party ship: give this one strikes or actions"
            yield Mistake((*at, key), message)
        return
    yield from among((*at, "kind"), station.kind, content.STATIONS, "kind of station")
    yield from among((*at, "weapon"), station.weapon, content.WEAPONS, "weapon")
    yield from among((*at, "second_weapon"), station.second_weapon, content.WEAPONS, "weapon")
    level, at = sheet.level, (*at, "upgrades")
    for name in station.upgrades:
        yield from among(at, name, content.UPGRADES, "upgrade")
        upgrade = content.UPGRADES.get(name)
        if upgrade and upgrade.station != station.kind:
            yield Mistake(at, f"{upgrade.name} goes in the {upgrade.station}")
        elif upgrade and level is not None and level < upgrade.levels[0] and not sheet.homebrew:
            yield Mistake(at, f"{upgrade.name} needs level {upgrade.levels[0]}, or homebrew = true")
    reached = grade(sheet, station)
    if reached is None or sheet.homebrew:
        return
    if len(station.upgrades) > (room := UPGRADE_SLOTS[reached]):
        message = f"upgrades: at level {level} there is room for {room}, unless homebrew = true"
        yield Mistake(at, message)


def _action(at: Location, action: Action) -> Iterator[Mistake]:
    yield from among((*at, "cost"), action.cost, ("reaction", "free", "passive"), "cost")
    yield from among((*at, "range"), action.range, ("sensors", "any"), "range")
    yield from among((*at, "times"), action.times, MULTIPLIERS, "multiplier")
    yield from among((*at, "adjust"), action.adjust, ADJUSTMENTS, "adjustment")
    if isinstance(action.cost, int) and not 0 <= action.cost <= 3:
        yield Mistake((*at, "cost"), "cost: an action takes from 0 to 3 actions")
    if action.trigger and action.cost not in ("reaction", "free", "passive"):
        yield Mistake((*at, "trigger"), 'trigger: it also needs cost = "reaction"')
    if not is_dice(action.trait("boost") or "1"):
        yield Mistake((*at, "traits"), "traits: write boost with its dice, as in 'boost 1d8'")
    for key, word in (("attack", action.attack), ("dc", action.dc), ("against", action.against)):
        yield from among_skills((*at, key), word, (*SHEET_STATISTICS, "best-dc"))
    for skill in action.check:
        yield from among_skills((*at, "check"), skill, SHEET_STATISTICS)
    for need in action.needs:
        yield from among((*at, "needs"), need, [*NEEDS, *TARGET_NEEDS], "requirement")
    by_degree = ("critical_success", "success", "failure", "critical_failure")
    if action.stages and not action.save:
        yield Mistake((*at, "stages"), "stages: it also needs a save")
    if action.each_round and not {each.stage for each in action.stages} >= set(action.each_round):
        yield Mistake((*at, "each_round"), "each_round: it names a stage that is not in stages")
    for key in ("first", *by_degree, "effect", "on_sustain", "at_turn_end", "stages"):
        for outcome in getattr(action, key):
            if key == "stages" and (outcome.use or outcome.rule):
                yield Mistake((*at, key), "stages: a stage cannot have 'use' or 'rule'")
            if isinstance(outcome.move, str):
                yield from among((*at, key, "move"), outcome.move, (*SPEEDS, *OTHER_MOVES), "move")
            elif outcome.move is not None and outcome.move < 1:
                yield Mistake((*at, key, "move"), "move: a distance is 1 or more")
            if outcome.rule:
                # Imported here, since few files have one and the launch needs none.
                from tacship.rules.tactical.actions.special_rules import RULES

                yield from among((*at, key, "rule"), outcome.rule, RULES, "rule")
            yield from among_skills((*at, key, "dc"), outcome.dc, (*SHEET_STATISTICS, "best-dc"))
            if outcome.allows:
                follow_up = outcome.allows.removeprefix("improved-")
                yield from among((*at, key, "allows"), follow_up, content.FOLLOW_UPS, "follow-up")
            for statistic in outcome.bonus:
                yield from among((*at, key, "bonus"), statistic, STATISTICS, "statistic")
