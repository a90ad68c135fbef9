"""`move` and `push`."""

from tacship.core.commands.answers import Mode
from tacship.core.commands.targets import maybe_who, mover
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal, unknown
from tacship.core.names import slug
from tacship.kits.decks.destinations import (
    Goal,
    goals,
    named_before,
    read_goal,
    square_after_arrow,
    steer_on_deck,
)
from tacship.kits.decks.drifting import LONGEST_PUSH, read_heading
from tacship.kits.decks.plan import FEET, read_square
from tacship.kits.grid.compass import DIRECTIONS
from tacship.kits.grid.geometry import Square, squares_between
from tacship.rules.void.actions import opportunity_attacks
from tacship.rules.void.content.notation import VOID, read_position
from tacship.rules.void.mechanics import flight
from tacship.rules.void.mechanics.critical_effects import CHOICES, take_answers
from tacship.rules.void.mechanics.movement import push_off, walk, walk_reach
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight


def _goals(fight: VoidFight, walker: Unit) -> dict[str, Goal]:
    """The places that it can name, among them the nearest fire and the nearest breach."""
    ship, here = fight.vessel(walker), walker.square or (0, 0)
    stand_ins = {slug(unit.name) for unit in fight.aboard(ship) if unit.kind == "gunner"}
    named = {key: goal for key, goal in goals(fight, walker).items() if key not in stand_ins}
    for name, squares in (("fire", ship.fires), ("breach", list(ship.breaches))):
        if squares:
            named[name] = min(squares, key=lambda at: squares_between(at, here)), name == "fire"
    return named


def _read_mover(play: VoidPlay, words: Words) -> Unit:
    """A name is the mover's only if a destination follows it, or if it is the active ship's."""
    word, active = words.peek(), play.fight.active
    if play.who is None and word and word.keyword not in DIRECTIONS and not read_square(word.text):
        start = words.index
        named = maybe_who(play, words, lambda unit: unit.is_ship or unit.is_creature)
        after = words.peek()
        follows = after and not after.is_amount and after.keyword not in (*CHOICES, "feet")
        if named and (follows or active is None or named == active.id):
            return play[named]
        words.index = start
    return mover(play, "move helm")


def move(play: VoidPlay, words: Words) -> None:
    unit = _read_mover(play, words)
    if unit.is_creature:
        if play.answers.mode is Mode.PREVIEW:
            play.lit.append(walk_reach(play.fight, unit))
        # A number at the end is the damage of a fire on the way.
        while len(words.words) > words.index + 1 and words.words[-1].is_amount:
            play.answers.typed.appendleft(words.words.pop())
        walk(
            play,
            unit.id,
            read_goal(words, play.fight.vessel(unit), _goals(play.fight, unit)),
            opportunity_attacks.offer,
        )
        return
    ship = play.fight.vessel(unit)
    if not ship.is_ship:
        raise Refusal(f"{ship.name} is fixed. You can still set {ship.id} square F7")
    flight.highlight_reach(play, ship, ship.block)
    waypoints = _read_waypoints(play, words, ship)
    feet = words.number("feet", 0) if words.keyword("feet") else None
    take_answers(play, words.rest())
    flight.fly(play, ship.id, waypoints, feet)


def _read_waypoints(play: VoidPlay, words: Words, ship: Unit) -> list[Square]:
    stops = [ship.position or (0, 0)]
    others = {unit.id for unit in play.fight.in_void()} - {ship.id}
    while (word := words.peek()) is None or word.keyword not in (*CHOICES, "feet", "roll"):
        (x, y), square = stops[-1], word and read_square(word.text)
        if word and word.keyword in DIRECTIONS:
            dx, dy = DIRECTIONS[words.take("the direction").keyword]
            squares = words.number("the squares to fly", 1, VOID.right)
            stops.append((x + dx * squares, y + dy * squares))
        elif square:
            stops.append(read_position(words.take("the square").text))
        elif other := maybe_who(play, words, lambda unit: unit.id in others):
            # Only a crash counts feet, so a name with them after it is rammed.
            after = words.peek()
            ram = after is not None and after.keyword == "feet"
            stops.append(flight.approach(play.fight, ship, (x, y), play[other], ram=ram))
        else:
            break
    if len(stops) == 1:
        raise unknown(words.take("where to").text, "square, direction or ship", sorted(others))
    return stops[1:]


def push(play: VoidPlay, words: Words) -> None:
    unit = mover(play, "push east")
    if not unit.is_creature or unit.square is None:
        raise Refusal(f"{unit.name} is not a creature")
    fires = play.fight.vessel(unit).fires
    toward, reach = read_heading(words, unit, _goals(play.fight, unit), short_of=fires)
    feet = words.maybe_number("feet", FEET, LONGEST_PUSH)
    play.answers.typed.extend(words.rest())
    push_off(
        play, unit.id, toward, feet or reach, opportunity_attacks.offer, exact=feet is not None
    )


def steer(play: VoidPlay, line: str, dx: int, dy: int) -> str | None:
    """Arrows move the last square on the line. After a space they start another waypoint."""
    fight = play.fight
    verb = "push" if "push" in line.split() else "move"
    head, _, tail = line.rpartition(verb)
    typed = tail.split()
    named = named_before(fight, head)
    if verb == "move" and typed and not read_square(typed[0]):
        named = fight.us if typed[0] == "us" else named_before(fight, tail)
    unit = fight[named] if named else fight.active
    if unit is None:
        return None
    last = typed[-1] if typed and read_square(typed[-1]) else ""
    flying = not unit.is_creature
    kept = typed[:-1] if last and not (flying and tail.endswith(" ")) else typed
    if flying:
        start = read_square(last) or fight.vessel(unit).position or (0, 0)
        square = square_after_arrow(start, dx, dy, (VOID.right + 1, VOID.bottom + 1))
    else:
        square = steer_on_deck(fight, unit, last, dx, dy)
    return head + " ".join([verb, *kept, square])
