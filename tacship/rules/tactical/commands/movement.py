"""`move` and `turn`."""

from tacship.core.commands.answers import Mode
from tacship.core.commands.targets import Fits, give_back_number, join_name, mover, who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug
from tacship.kits.decks.destinations import goals, named_before, read_goal, steer_on_deck
from tacship.kits.decks.positions import places
from tacship.rules.tactical.commands.use import known_actions, take
from tacship.rules.tactical.mechanics.movement import walk
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.routes import stride_reach
from tacship.rules.tactical.state.fight import Unit
from tacship.rules.tactical.state.sheet import station_word


def turn(play: TacticalPlay, words: Words) -> None:
    _take_piloting_action(play, words, mover(play), "change-heading")


def _take_piloting_action(play: TacticalPlay, words: Words, actor: Unit, key: str) -> None:
    _, every = known_actions(play.fight, actor)
    attempt = every.get(key)
    if attempt is None:
        remedy = f"set {actor.id} {'zone N' if key == 'boost-thrusters' else 'heading up'}"
        lacking = "no one at the pilot's console" if actor.kind == "ship" else "no way to fly"
        advice = f". You can still {remedy}" if actor.in_space else ""
        raise Refusal(f"{actor.name} has {lacking}{advice}")
    take(play, attempt, words)


def move(play: TacticalPlay, words: Words) -> None:
    words.unglue(["zone"])
    first = words.peek()
    if first is not None and not first.is_number and first.keyword != "zone":
        _split_name_from_zones(play, words)
        if words.peek(1) is not None and not _rest_is_one_place(play, words):
            play.who = who(play, words)
        elif not words.typing.text and matching(slug(first.text), play.names()):
            # A name and a space: what comes next may be its destination.
            words.index += 1
            words.offer(places(play[play.fight.us]))
            words.index -= 1
    actor, word = mover(play), words.peek()
    if actor.in_space or (word is not None and (word.is_number or word.keyword == "zone")):
        _take_piloting_action(play, words, actor, "boost-thrusters")
        return
    if not actor.is_creature:
        raise Refusal(f"{actor.name} cannot walk. You can still set {actor.id} at PLACE")
    ship = play.fight.vessel(actor)
    if play.answers.mode is Mode.PREVIEW:
        play.lit.append(stride_reach(play.fight, actor))
    goal, beside = read_goal(words, ship, goals(play.fight, actor))
    walk(play, actor.id, goal, beside=beside)


def _split_name_from_zones(play: TacticalPlay, words: Words) -> None:
    """Read the 2 that ends `move raider 2` as zones to fly, and not as part of the name."""
    if _rest_is_one_place(play, words, lambda unit: not unit.in_space):
        return
    join_name(play, words, lambda unit: unit.in_space)
    if words.peek(1) is None:
        give_back_number(play, words, lambda unit: unit.in_space)


def _rest_is_one_place(play: TacticalPlay, words: Words, fits: Fits[Unit] = bool) -> bool:
    """Say whether the remaining words together name a place, or a combatant that `fits`."""
    ahead = words.ahead()
    if ahead[0].quoted and len(ahead) > 1:
        return False
    whole = station_word(slug(" ".join(word.text for word in ahead)))
    return any(whole in places(ship) for ship in play.everyone()) or whole in play.names(fits)


def steer(play: TacticalPlay, line: str, dx: int, dy: int) -> str | None:
    """Return the `move` line after an arrow key: one square or one zone further."""
    fight = play.fight
    head, _, tail = line.rpartition("move")
    last = tail.split()[-1:]
    named = named_before(fight, head)
    actor = fight[named] if named else fight.active
    if actor is None or len(tail.split()) > 1:
        return None
    if actor.in_space or (last and last[0].isdecimal()):
        zones = int(last[0][:4]) if last and last[0].isdecimal() else 0
        zones += dx - dy * fight.vessel(actor).forward
        return f"{head}move {max(zones, 0)}"
    return f"{head}move {steer_on_deck(fight, actor, tail.strip(), dx, dy)}"
