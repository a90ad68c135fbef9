"""Flying a ship through the void: how far it may go, ramming and crashes."""

from tacship.core.commands.line_edits import forbid_too_far
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.effects import Effect, Ending
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.grid.views import LitBlock
from tacship.rules.void.content.actions import Weapon
from tacship.rules.void.content.notation import VOID
from tacship.rules.void.mechanics.conditions import pilot, restraint, ship_speed
from tacship.rules.void.mechanics.critical_effects import check_for_effect, refuse_named_effect
from tacship.rules.void.mechanics.damage import deal_damage
from tacship.rules.void.mechanics.geometry import CourseStep, plot_course
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import COURSE, Course
from tacship.rules.void.state.fight import PHASE, VOID_FEET, Unit, VoidFight

_MOST_CRASH_SQUARES = 10
#: A player picks a longer flight in two legs.
_MOST_OFFERED = 40


def set_course(play: VoidPlay, who: str, percent: int, ends: Ending, *, rams: bool) -> None:
    play.end_effects(who, COURSE)
    play.attach(who, Effect(name=COURSE, value=percent, payload=Course(rams=rams), ends=ends))


def means_to_ram(ship: Unit) -> bool:
    return any(isinstance(e.payload, Course) and e.payload.rams for e in ship.effects)


def _helm_is_assumed(fight: VoidFight) -> bool:
    """No one could take a Helm action before round 1, and some tables do not count actions."""
    return fight.round <= 1 or not fight.table.actions


def _speed_percent(fight: VoidFight, ship: Unit) -> int:
    if ship.has(COURSE):
        return ship.value(COURSE)
    return 100 if _helm_is_assumed(fight) or ship.crewing == "weapon" else 0


def grounded(fight: VoidFight, ship: Unit) -> str | None:
    """Why it cannot move in this Starship Phase, if it cannot."""
    if held := restraint(fight, ship):
        return f"is {held}"
    if pilot(fight, ship) is None:
        return "has no pilot"
    if not _speed_percent(fight, ship):
        return "has crashed" if ship.has(COURSE) else "took no Helm action"
    return None


def squares_left(fight: VoidFight, ship: Unit) -> int | None:
    """How many more squares it may fly in this phase, or None if its speed is not on file."""
    speed = ship_speed(fight, ship)
    if grounded(fight, ship):
        return 0
    if speed is None:
        return None
    return max(max(speed * _speed_percent(fight, ship) // 100 // VOID_FEET, 1) - ship.flown, 0)


def range_blocks(block: Block, weapon: Weapon) -> list[LitBlock]:
    """Return what a weapon covers from `block` at normal range, and at long range if it has one."""
    return [
        LitBlock(block.grown(feet // VOID_FEET), "long" if is_long else "range", weapon.name)
        for feet, is_long in zip(weapon.range, (False, True), strict=False)
    ]


def highlight_range(play: VoidPlay, block: Block, weapon: Weapon) -> None:
    if play.answers.keeps_log:
        play.lit += range_blocks(block, weapon)


def highlight_reach(play: VoidPlay, ship: Unit, block: Block) -> None:
    """Highlight how far a ship can fly, and what its weapons will cover from `block`."""
    play.lit = [each for each in play.lit if not isinstance(each, LitBlock)]
    if play.fight.in_phase and (left := squares_left(play.fight, ship)):
        play.lit.append(LitBlock(ship.block.grown(left), "reach"))
    for weapon in ship.bays.values():
        highlight_range(play, block, weapon)


def _steps(ship: Unit, waypoints: list[Square]) -> list[CourseStep]:
    return plot_course(CourseStep(ship.position or (0, 0), ship.toward, ship.run), waypoints)


def _in_the_way(fight: VoidFight, ship: Unit, square: Square) -> list[Unit]:
    block = ship.block_at(square)
    return [
        other for other in fight.in_void() if other.id != ship.id and not block.gap(other.block)
    ]


def approach(fight: VoidFight, ship: Unit, start: Square, target: Unit, *, ram: bool) -> Square:
    """The square to fly to for a target: inside it for a ram, or else the nearest in reach."""
    goal = target.block.nearest(start)
    if ram or means_to_ram(ship):
        return goal
    left = squares_left(fight, ship) if fight.in_phase else None
    squares = [step.square for step in plot_course(CourseStep(start, (0, 0), 0), [goal])[:left]]
    while squares and _in_the_way(fight, ship, squares[-1]):
        squares.pop()
    return squares[-1] if squares else start


def _until_it_hits(
    fight: VoidFight, ship: Unit, steps: list[CourseStep]
) -> tuple[list[CourseStep], Unit | None]:
    """Cut a flight short at the first object, or at the ship that it would stop in."""
    stopped_in = {other.id for other in _in_the_way(fight, ship, steps[-1].square)}
    solid = [u for u in fight.in_void() if u.kind == "object" and u.block.gap(ship.block)]
    solid += (fight[who] for who in sorted(stopped_in))
    for index, step in enumerate(steps):
        block = ship.block_at(step.square)
        if hit := next((other for other in solid if not block.gap(other.block)), None):
            return steps[: index + 1], hit
    return steps, None


def fly(play: VoidPlay, who: str, waypoints: list[Square], feet: int | None = None) -> None:
    """Fly through the waypoints. In a crash, `feet` takes the place of the straight run."""
    fight, ship = play.fight, play[who]
    if any(VOID.gap(Block.at(square)) for square in waypoints):
        raise Refusal(f"That is off the edge of the void. To leave the fight: out {who} fled")
    steps = _steps(ship, waypoints)
    if not steps:
        raise Refusal(f"{ship.name} is there already")
    steps, hit = _until_it_hits(fight, ship, steps)
    end = steps[-1]
    if play.answers.keeps_log:
        highlight_reach(play, ship, ship.block_at(end.square))
        play.lit.extend(LitBlock(Block.at(step.square), "path") for step in steps)
        play.lit.append(LitBlock(ship.block_at(end.square), "goal"))
    if fight.underway:
        if reason := cannot_fly(fight, ship, len(steps)):
            _forbid_flight(play, ship, reason, waypoints)
        play.forbid(_cannot_hit(fight, ship, hit))
    elif hit:
        play.forbid(f"{hit.name} is in the way")
    if not (hit and fight.underway):
        refuse_named_effect(play, "This flight ends in no crash")
        if feet is not None:
            raise Refusal("feet is the distance to count for a crash, and this flight ends in none")
    play.change(who, position=end.square)
    if fight.underway:
        play.change(who, flown=ship.flown + len(steps), toward=end.toward, run=end.run)
    play.log(f"{play.called(who)} flies {len(steps) * VOID_FEET:,} ft to {square_name(end.square)}")
    if hit and fight.underway:
        crash(play, who, hit.id, feet)
    elif foes := distances(play.fight, play[who]):
        play.log(f"{GM_ONLY}Range to {listing(foes, 'and', most=4)}", "dim")


def _forbid_flight(play: VoidPlay, ship: Unit, reason: str, waypoints: list[Square]) -> None:
    """Forbid a flight. If it is only too long, offer as much of it as ends in no crash."""
    fight = play.fight
    left = 0 if cannot_fly(fight, ship, 1) else squares_left(fight, ship) or 0
    for course in reversed(_shorter_courses(ship, waypoints, left)):
        steps = _steps(ship, course)
        if steps and _until_it_hits(fight, ship, steps)[1] is None:
            names = [square_name(square) for square in course]
            forbid_too_far(play, reason, ship.id, names[-1], " ".join(["move", *names]))
            return
    play.forbid(reason)


def _shorter_courses(ship: Unit, waypoints: list[Square], most: int) -> list[list[Square]]:
    """The waypoints that end a flight after one square, after two, and so on up to `most`."""
    courses: list[list[Square]] = []
    start = ship.position or (0, 0)
    for passed, waypoint in enumerate(waypoints):
        leg = plot_course(CourseStep(start, (0, 0), 0), [waypoint])[: most - len(courses)]
        courses += ([*waypoints[:passed], step.square] for step in leg)
        start = waypoint
    return courses


def distances(fight: VoidFight, ship: Unit) -> list[str]:
    """How far off each hostile ship is, the nearest first."""
    apart = sorted((fight.feet_apart(ship, foe), foe.name) for foe in fight.hostile_ships(ship))
    return [f"{name} {feet:,} ft" for feet, name in apart]


def cannot_fly(fight: VoidFight, ship: Unit, squares: int) -> str | None:
    """Why it cannot fly so many squares now, in a fight that is under way."""
    if not fight.in_phase:
        return "Ships move in the Starship Phase"
    if reason := grounded(fight, ship):
        return f"{ship.name} {reason}"
    if fight.ships.active != ship.id:
        return f"It is not {ship.name}'s turn"
    left = squares_left(fight, ship)
    if left is not None and squares > left:
        return f"That is {squares * VOID_FEET:,} ft, and {ship.name} has {left * VOID_FEET:,} left"
    return None


def cannot_reach(fight: VoidFight, ship: Unit, goal: Square) -> str | None:
    """Why it cannot fly straight to a square."""
    steps = _steps(ship, [goal])
    if not steps:
        return cannot_fly(fight, ship, 1) or f"{ship.name} is there already"
    steps, hit = _until_it_hits(fight, ship, steps)
    return cannot_fly(fight, ship, len(steps)) or _cannot_hit(fight, ship, hit)


def squares_in_reach(fight: VoidFight, ship: Unit) -> list[Square]:
    """The squares where a straight flight can end, of those within `_MOST_OFFERED`."""
    left, start = squares_left(fight, ship), ship.position or (0, 0)
    reach = Block.at(start).grown(_MOST_OFFERED if left is None else min(left, _MOST_OFFERED))
    barred = {start}
    for other in fight.in_void():
        if other.id != ship.id and _cannot_hit(fight, ship, other):
            near = other.block.grown(max(ship.sheet.span)).squares()
            barred.update(at for at in near if not ship.block_at(at).gap(other.block))
    columns = range(max(reach.left, VOID.left), min(reach.right, VOID.right) + 1)
    rows = range(max(reach.top, VOID.top), min(reach.bottom, VOID.bottom) + 1)
    return [(x, y) for y in rows for x in columns if (x, y) not in barred]


def _cannot_hit(fight: VoidFight, ship: Unit, hit: Unit | None) -> str | None:
    may_ram = means_to_ram(ship) or (_helm_is_assumed(fight) and not ship.has(COURSE))
    if hit and hit.is_ship and not may_ram:
        return f"Only a ship that took Ram may stop in {hit.name}'s square"
    return None


def crash(play: VoidPlay, who: str, other: str | None, feet: int | None = None) -> None:
    """Deal one damage roll to both. With no `other`, it hit something that is not on the map."""
    feet = play[who].run * VOID_FEET if feet is None else feet
    dice = read_dice("2d6").times(min(feet // VOID_FEET, _MOST_CRASH_SQUARES))
    into = ""
    if other:
        seen = play.known_to_party(other)
        into = f" into {play.called(other) if seen else redact(play[other].name, 'something')}"
    play.log(f"{play.called(who)} crashes{into} after {feet:,} ft straight: {dice}", "danger")
    amount, _ = play.amount("Crash damage", dice, side=play[who].side, by=who)
    play.change(who, toward=(0, 0), run=0)
    if play.fight.in_phase:
        set_course(play, who, 0, Ending(who=PHASE, edge="end"), rams=False)
    for each in filter(None, (other, who)):
        check_for_effect(
            play, each, deal_damage(play, each, [(amount, "bludgeoning")]), attacked=False
        )
