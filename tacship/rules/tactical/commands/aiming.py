"""The words of a `use` line that name gear or aim an area, and the arrows that move the aim."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from tacship.core.commands.line_edits import Chosen, chosen_since
from tacship.core.commands.words import Words, find, name_length, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.names import matching, slug
from tacship.core.views.models import ARROWS, LineEdit
from tacship.kits.decks.destinations import goals, square_after_arrow
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.sf2e.gear import LAUNCHER, grenade_names, grenades
from tacship.rules.tactical.actions import deck_areas, gear
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.deck_areas import AT
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.devices import next_mine
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Unit

_MARKS = {"area-fire": gear.AREA_FIRE, "auto-fire": gear.AUTO_FIRE}


def read_gear(
    words: Words, actor: Unit, listed: Collection[str], every: Mapping[str, Attempt]
) -> Attempt | None:
    """Take the name of a grenade, another item, or a personal weapon's Area Fire or Auto-Fire.

    `listed` and `every` have the actor's actions, whose names come first.
    """
    word = words.peek()
    if not actor.is_creature or word is None:
        return None
    if fired := _read_fire(words, listed, every):
        return fired
    names = _gear_names(actor)
    length = whole_name_length(words.ahead(), names)
    if whole_name_length(words.ahead(), every) >= max(length, 1) or (word.quoted and not length):
        return None
    if length <= 1 and _means_an_action(words, names.get(slug(word.text)), every, actor):
        return None
    key = words.whole_name(names) if length else words.maybe_name(_shortest(names))
    if key == LAUNCHER:
        thrown = {name: each for name, each in names.items() if each in grenade_names()}
        key = words.whole_name(thrown) or words.name("grenade", _shortest(thrown))
        return Attempt(actor.id, gear.grenade(key), words={gear.FROM: "launcher"})
    if key is None or key in every:
        return every.get(key or "")
    if key in grenade_names():
        return Attempt(actor.id, gear.grenade(key))
    name = key.replace("-", " ").title()
    return Attempt(actor.id, Action(name=name, options=("actions",), target="self"))


def _means_an_action(
    words: Words, gear_named: str | None, every: Mapping[str, Attempt], actor: Unit
) -> bool:
    """Say whether the next word is short for an action, such as a pilot's Smoke and Mirrors."""
    word, after = words.ahead()[0], words.peek(1)
    begun = [every[key] for key in matching(slug(word.text), every)]
    if gear_named is None:
        return bool(begun)
    if gear_named in every or (after and after.keyword == AT):
        return False
    return any(each.station is None or each.station.square == actor.square for each in begun)


def _gear_names(actor: Unit) -> dict[str, str]:
    """Map each name of a grenade or an item to its slug. A kind alone is the one that it holds."""
    library, items = grenade_names(), actor.sheet.items
    held = {library[item]: item for item in items if item in library}
    names = {name: held.get(key, key) for name, key in library.items()}
    for key, item in held.items():
        if library[kind := grenades()[key][1]] not in held:
            names[kind] = item
    return names | {item: item for item in items} | {"launcher": LAUNCHER, LAUNCHER: LAUNCHER}


def _shortest(names: Mapping[str, str]) -> dict[str, str]:
    """Leave out the longer names of grenades, so that a few letters can mean one."""
    longer = {LAUNCHER, *(name for name in grenade_names() if "-" in name)}
    return {name: key for name, key in names.items() if name not in longer}


def _read_fire(
    words: Words, listed: Collection[str], every: Mapping[str, Attempt]
) -> Attempt | None:
    """Read `area fire` or `auto-fire` as that of its first such weapon, unless a gunnery has it."""
    weapons = {
        name: attempt
        for name, mark in _MARKS.items()
        for attempt in reversed(list(every.values()))
        if mark in attempt.action.traits and name not in listed
    }
    length = whole_name_length(words.ahead(), weapons) if weapons else 0
    if not length or length < whole_name_length(words.ahead(), every):
        return None
    return words.whole_name(weapons)


def read_aim(play: TacticalPlay, words: Words, attempt: Attempt, chosen: dict[str, Chosen]) -> bool:
    """Take `at` and a square, a place or a creature, if that comes next and the action is aimed."""
    start = words.index
    if not deck_areas.is_aimed_on_deck(play.fight, attempt) or not words.keyword(AT):
        return False
    named = goals(play.fight, play[attempt.actor])
    words.offer(named)
    word = words.peek()
    if word and read_square(word.text) is None:
        words.join(name_length(words.ahead(), named))
    typed = words.take("the square").text
    square = read_square(typed)
    if square is None or slug(typed) in named:
        key = find(typed, named)
        if key is None:
            raise unknown(typed, "square, place or creature", named)
        square = named[key][0]
    across, down = _corners(play, attempt)
    if not (0 <= square[0] < across and 0 <= square[1] < down):
        raise Refusal(f"{typed.upper()} is off the deck")
    attempt.words[AT] = square_name(square)
    chosen[AT] = chosen_since(words, start, attempt.words[AT])
    return True


def _corners(play: TacticalPlay, attempt: Attempt) -> tuple[int, int]:
    """Return how many corners the deck has across and down, which is one more than its squares."""
    deck = play.fight.vessel(play[attempt.actor]).deck
    return deck.width + 1, len(deck.rows) + 1


@contextmanager
def arrows_offered(
    play: TacticalPlay, attempt: Attempt, words: Words, start: int, chosen: Mapping[str, Chosen]
) -> Iterator[None]:
    """Let the arrows move the aim that the attempt settles on, even if it is then refused.

    The action's name ends at `start`. The new line has a square in place of any targets.
    """
    fight, line = play.fight, words.line
    if play.reactions or not deck_areas.is_aimed_on_deck(fight, attempt):
        yield
        return
    choices = (line[each.start : each.end].strip(" !") for n, each in chosen.items() if n != AT)
    head = " ".join([line[:start].strip(" !"), *choices])
    tail = "!" if play.anyway else ""
    if play.answers.typed:
        tail = line[play.answers.typed[0].start :]
    corners = _corners(play, attempt)
    try:
        yield
    finally:
        aim = attempt.template.aim if attempt.template else deck_areas.aimed_square(fight, attempt)
        squares = (fight[who].square for who in (*attempt.targets, attempt.actor))
        aim = aim or next(filter(None, squares))
        for key, (dx, dy) in ARROWS.items():
            square = square_after_arrow(aim, dx, dy, corners)
            if attempt.action.adjust == "deck-mine":
                square = square_name(next_mine(fight, fight[attempt.actor], aim, dx + dy))
            play.arrows.append(LineEdit(key, square, f"{head} {AT} {square} {tail}"))
